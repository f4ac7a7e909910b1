"""Gathers every area's routes and socket events into one application."""

import mimetypes

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue

from juse.referee import JuseError
from juse.vision.decks.store import DeckStorageError
from juse.web import access, cameras, footage, review, setup, teaching
from juse.web.database import StorageError
from juse.web.house import House
from juse.web.tables import NoTableError, routes

# A page has some thirty scripts, and asking after each doubles its time to open. A browser may
# keep them for long enough to go from page to page, and not for long after an upgrade.
SCRIPTS_KEEP_SECONDS = 600

# Windows' registry may call scripts plain text, and a browser then refuses to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(house: House) -> Flask:
    app = Flask(__name__)
    for area in (access, routes, cameras, setup, footage, review, teaching):
        area.install(app, house)

    @app.after_request
    def let_keep(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code in (200, 304):
            response.headers["Cache-Control"] = f"private, max-age={SCRIPTS_KEEP_SECONDS}"
        return response

    @app.errorhandler(JuseError)
    def explain(error: JuseError) -> ResponseReturnValue:
        return {"problem": str(error)}, _status_of(error)

    return app


def _status_of(error: JuseError) -> int:
    if isinstance(error, StorageError | DeckStorageError):
        return 500
    return 404 if isinstance(error, NoTableError) else 400
