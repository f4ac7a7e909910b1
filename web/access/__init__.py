"""Who may see and do what: roles, join links, and the checks on every request and socket event."""

from typing import Any

from flask import Flask, Response

from juse.web.access.origin import PAGE_HEADERS, local_only
from juse.web.access.roles import Role, Visitor, needs, visitor
from juse.web.access.sockets import Sockets

__all__ = [
    "PAGE_HEADERS",
    "Role",
    "Sockets",
    "Visitor",
    "install",
    "local_only",
    "needs",
    "visitor",
]

# Many times the largest thing that a page sends, pictures and videos apart.
MAX_REQUEST_BYTES = 65_536


def install(app: Flask, house: Any) -> None:
    """Attach the house's sockets to `app`, and guard both."""
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    house.sockets.init_app(app)
    app.wsgi_app = local_only(app.wsgi_app)  # type: ignore[assignment, method-assign]

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(PAGE_HEADERS)
        return response
