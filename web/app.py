"""The routes and socket events. Only `/` is public: the rest serve that page, and may change."""

import mimetypes
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from flask_socketio import SocketIO, emit

from juse.referee import JuseError, SetupError
from juse.web.access import PAGE_HEADERS, local_only
from juse.web.answers import Answer, AnswerError
from juse.web.deck_routes import deck_routes
from juse.web.live import LiveTable
from juse.web.names import checked_names
from juse.web.preview import jpeg_response
from juse.web.shelf import Shelf
from juse.web.store import Store

# Many times the largest thing that the page sends, photos apart, which is a list of names.
MAX_REQUEST_BYTES = 16_384
_ID = f"int(max={2**63 - 1})"  # SQLite's largest.

# Windows' registry may call scripts plain text, and a browser then refuses to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(
    table: LiveTable, store: Store, shelf: Shelf | None, on_viewer: Callable[[], None]
) -> Flask:
    """The dashboard of one table. `on_viewer` is called whenever a page connects."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    sockets = SocketIO(app, async_mode="threading", max_http_buffer_size=MAX_REQUEST_BYTES)
    app.wsgi_app = local_only(app.wsgi_app)  # type: ignore[assignment, method-assign]
    table.broadcast.listen(lambda update: sockets.emit("update", update))

    def greet(_credentials: Any = None) -> None:
        table.broadcast.send_snapshot(lambda snapshot: emit("snapshot", snapshot))
        on_viewer()

    sockets.on_event("connect", greet)
    if shelf:
        app.register_blueprint(deck_routes(shelf, table))

    @app.get("/")
    def dashboard() -> Response:
        return app.send_static_file("index.html")

    @app.get("/page/picture.jpg")
    def picture() -> ResponseReturnValue:
        if (newest := table.preview.jpeg()) is None:
            return "", 204
        number, jpeg = newest
        response = jpeg_response(jpeg)
        response.set_etag(str(number))
        return response.make_conditional(request)

    @app.get(f"/page/games/<{_ID}:game>/evidence/<{_ID}:entry>.jpg")
    def evidence(game: int, entry: int) -> Response:
        return jpeg_response((store.exhibit(game, entry) or abort(404)).jpeg)

    @app.post(f"/page/games/<{_ID}:game>/questions/<{_ID}:question>")
    def answer(game: int, question: int) -> ResponseReturnValue:
        match request.get_json():
            case {"option": None | int() as option} if not isinstance(option, bool):
                table.answer(Answer(game, question, option))
                return "", 204
        return {"problem": "an answer is the number of an option, or null"}, 400

    @app.post("/page/new-game")
    def new_game() -> ResponseReturnValue:
        table.new_game(checked_names(request.get_json(), table.kind))
        return "", 202

    @app.errorhandler(AnswerError)
    def refuse(error: AnswerError) -> ResponseReturnValue:
        return {"problem": str(error)}, 409

    @app.errorhandler(JuseError)
    def explain(error: JuseError) -> ResponseReturnValue:
        return {"problem": str(error)}, 400 if isinstance(error, SetupError) else 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(PAGE_HEADERS)
        return response

    return app
