"""Gathers every page's routes and socket events into one application."""

import mimetypes
from typing import Any

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue

from juse.referee import JuseError
from juse.vision.decks.store import DeckStorageError
from juse.web.access.authorization import guard_routes
from juse.web.library.games import BusyError, NoGameError
from juse.web.live.table_registry import NoTableError
from juse.web.routes import (
    access,
    api,
    backups,
    cameras,
    club,
    coach,
    decks,
    drills,
    footage,
    languages,
    learning,
    library,
    phone,
    practice,
    review,
    rules_editor,
    setup,
    tables,
)
from juse.web.services import Services
from juse.web.storage.database import StorageError
from juse.web.views.translating import language_of, translated

# A page has some thirty scripts, and asking after each doubles its time to open. A browser may
# keep them for long enough to go from page to page, and not for long after an upgrade.
SCRIPTS_KEEP_SECONDS = 600
ROUTES = (
    *(access.routes, cameras.routes, phone.routes, setup.routes, decks.routes),
    *(tables.routes, api.routes, footage.routes, library.routes, review.routes),
    *(languages.routes, learning.routes, coach.routes, practice.routes, drills.routes),
    *(rules_editor.routes, club.routes, backups.routes),
)

# Windows' registry may call scripts plain text, and a browser then refuses to run them.
mimetypes.add_type("text/javascript", ".js")


class _TranslatedJson(DefaultJSONProvider):
    def response(self, *content: Any, **_: Any) -> Any:
        return super().response(*translated(content, language_of(request)))


def create_app(services: Services) -> Flask:
    app = Flask(__name__)
    app.json = _TranslatedJson(app)
    guard_routes(app)
    for routes in ROUTES:
        app.register_blueprint(routes(services))

    @app.after_request
    def let_keep(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code in (200, 304):  # Not for readers
            response.headers["Cache-Control"] = f"private, max-age={SCRIPTS_KEEP_SECONDS}"
        return response

    @app.errorhandler(JuseError)
    def explain(error: JuseError) -> ResponseReturnValue:
        return {"problem": str(error)}, _status_of(error)

    return app


def _status_of(error: JuseError) -> int:
    if isinstance(error, StorageError | DeckStorageError):
        return 500
    if isinstance(error, NoTableError | NoGameError):
        return 404
    return 409 if isinstance(error, BusyError) else 400
