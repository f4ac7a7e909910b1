"""Holds every route to the roles that it names, and says in plain words why a request fails."""

from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter

from juse.referee.core.message import tr
from juse.web.access.links import LINK_KEY
from juse.web.access.rates import TAPS, Throttle
from juse.web.access.refusals import NOT_ALLOWED, PAGE_HEADERS, TOO_FAST, Refusal
from juse.web.access.roles import Role, admits, visitor

# Many times the largest thing that a page sends. A route for pictures or videos sets its own.
MAX_REQUEST_BYTES = 65_536

_PROBLEMS = {
    400: tr("The request cannot be read. Is it whole, and is it JSON?"),
    403: NOT_ALLOWED.problem,
    404: tr("There is nothing at this address."),
    411: tr("A request must state the length of its body."),
    500: tr("Juse has a fault. Its terminal has the lines to report."),
}


class _StorableInteger(IntegerConverter):
    regex = "[0-9]{1,18}"  # SQLite holds no more.


def guard_routes(app: Flask) -> None:
    app.url_map.converters["int"] = _StorableInteger
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    taps = Throttle(TAPS)

    @app.before_request
    def admit() -> ResponseReturnValue | None:
        who = visitor()
        if request.endpoint in (None, "static"):  # Flask answers the first with 404 or 405.
            return None
        table = (request.view_args or {}).get("table_id")
        is_elsewhere = table is not None and who.table not in (None, table)
        if is_elsewhere or not admits(app.view_functions[str(request.endpoint)], who):
            if request.path == "/":
                return redirect(request.environ["asgi.scope"][LINK_KEY].landing)
            return NOT_ALLOWED.response(request)
        is_tap = who.role in (Role.PLAYER, Role.VIEWER) and request.method not in ("GET", "HEAD")
        if is_tap and not taps.allows((who, request.remote_addr)):
            return TOO_FAST.response(request)
        if "Transfer-Encoding" in request.headers:  # It could not be refused until it had all come.
            abort(411)
        return None

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> ResponseReturnValue:
        status = error.code or 500
        problem = str(error.description)
        if status == 413:
            problem = tr(
                "That is too large: the limit is {limit:,} bytes.", limit=request.max_content_length
            )
        elif error.description == type(error).description:
            problem = _PROBLEMS.get(status, problem)
        response = Refusal(status, problem, has_way_back=True).response(request)
        response.headers.update(each for each in error.get_headers() if each[0] != "Content-Type")
        return response

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in PAGE_HEADERS.items():
            response.headers.setdefault(name, value)
        return response
