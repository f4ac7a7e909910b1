"""The set-up page: from a camera and a game to an open table."""

from flask import Flask

from juse.web.cameras import cameras_of
from juse.web.house import House
from juse.web.setup.last_time import suggest
from juse.web.setup.routes import setup_routes

__all__ = ["install", "suggest"]


def install(app: Flask, house: House) -> None:
    app.register_blueprint(setup_routes(house, cameras_of(app)))
