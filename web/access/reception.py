"""Puts the links, the door and the LAN listener in front of one application."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flask import Flask

from juse.web.access.door import Door
from juse.web.access.guard import guard_routes
from juse.web.access.lan import Lan
from juse.web.access.links import Link, Links
from juse.web.access.routes import access_routes

if TYPE_CHECKING:
    from juse.web.house import House


class Access:
    """Making one guards `app` and the house's sockets."""

    def __init__(self, app: Flask, house: House) -> None:
        self._sockets = house.sockets
        self._sockets.init_app(app)
        self.links = Links(house.store)
        self.door = Door(app.wsgi_app, self.links)
        self.lan = Lan(app, house.folder, house.settings)
        app.wsgi_app = self.door  # type: ignore[method-assign]
        guard_routes(app)

    def url(self, link: Link) -> str | None:
        """None while LAN access is off."""
        return origin + link.path if (origin := self.lan.origin) else None

    def revoke(self, link: Link) -> None:
        self.links.revoke(link)
        self._sockets.expel(link)


def install(app: Flask, house: House) -> None:
    """It comes before every other area."""
    house.access = Access(app, house)
    app.register_blueprint(access_routes(house, house.access))
