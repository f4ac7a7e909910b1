"""Gathers every area's routes and socket events into one application."""

import mimetypes

from flask import Flask
from flask.typing import ResponseReturnValue

from juse.referee import JuseError
from juse.vision.decks.store import DeckStorageError
from juse.web import access, cameras, footage, review, setup, teaching
from juse.web.database import StorageError
from juse.web.house import House
from juse.web.review.close_ups import CloseUps
from juse.web.tables import NoTableError, routes

# Windows' registry may call scripts plain text, and a browser then refuses to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(house: House) -> Flask:
    app = Flask(__name__)
    for area in (access, routes, cameras, setup, footage, review, teaching):
        area.install(app, house)
    house.keepers.append(CloseUps(house.store).keep)

    @app.errorhandler(JuseError)
    def explain(error: JuseError) -> ResponseReturnValue:
        return {"problem": str(error)}, _status_of(error)

    return app


def _status_of(error: JuseError) -> int:
    if isinstance(error, StorageError | DeckStorageError):
        return 500
    return 404 if isinstance(error, NoTableError) else 400
