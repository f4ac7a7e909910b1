"""The routes behind the join dialog and the settings page."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import asdict
from io import BytesIO
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, current_app, request
from flask.typing import ResponseReturnValue

from juse.referee import GAMES, SetupError
from juse.web import Json
from juse.web.access.links import Link
from juse.web.access.roles import Role, Visitor, needs, visitor
from juse.web.fields import Fields, sent
from juse.web.server.addresses import network_addresses

if TYPE_CHECKING:
    from juse.web.access.reception import Access
    from juse.web.house import House

_SEATS = range(max(game.players[-1] for game in GAMES.values()))
_CAMERAS = range(1, 25)  # As many as set-up remembers.


def access_routes(house: House, access: Access) -> Blueprint:
    routes = Blueprint("access", __name__)

    def describe(link: Link) -> Json:
        return asdict(link.holder) | {
            "id": link.id,
            "for": _whom(link.holder, house),
            "url": access.url(link),
            "was_used": link.id in access.door.opened,
        }

    def link_numbered(number: int) -> Link:
        return next((link for link in access.links if link.id == number), None) or abort(404)

    @routes.get("/settings")
    def page() -> Response:
        return current_app.send_static_file("access/settings.html")

    @routes.get("/page/visitor")
    @needs(*Role)
    def who() -> ResponseReturnValue:
        return asdict(visitor())

    @routes.get("/page/access")
    def state() -> ResponseReturnValue:
        tables = {None, *(table.id for table in house.tables)}
        return {
            "origin": access.lan.origin,
            "address": access.lan.address,
            "addresses": network_addresses(),
            "fingerprint": access.lan.fingerprint,
            "links": [describe(link) for link in access.links if link.holder.table in tables],
        }

    @routes.post("/page/access/lan")
    def switch() -> ResponseReturnValue:
        match request.get_json():
            case {"address": address}:
                access.lan.choose_address(address)
            case {"on": True}:
                access.lan.turn_on()
            case {"on": False}:
                access.lan.turn_off()
            case _:
                raise SetupError("Send `on` as true or false, or an `address`.")
        return state()

    @routes.post("/page/access/links")
    def issue() -> ResponseReturnValue:
        link = access.links.issue(_holder(sent(), house))
        return describe(link) | {"short_path": access.links.short_path(link)}

    @routes.post("/page/access/links/<int:number>/revoke")
    def revoke(number: int) -> ResponseReturnValue:
        access.revoke(link_numbered(number))
        return state()

    @routes.get("/page/access/links/<int:number>.svg")
    def code(number: int) -> Response:
        import segno

        picture = BytesIO()
        url = access.url(link_numbered(number)) or abort(404)
        segno.make_qr(url, error="m").save(picture, "svg", light="#fff", omitsize=True)
        headers = {"Cache-Control": "no-store"}
        return Response(picture.getvalue(), mimetype="image/svg+xml", headers=headers)

    return routes


def _holder(asked: Fields, house: House) -> Visitor:
    def tie(name: str, allowed: Container[int]) -> int | None:
        if (number := asked.maybe(name, int)) is not None and number not in allowed:
            raise SetupError(f"There is no such {name}.")
        return number

    role, tables = asked.choice("role", Role), [table.id for table in house.tables]
    return Visitor(role, tie("table", tables), tie("seat", _SEATS), tie("camera", _CAMERAS))


def _whom(holder: Visitor, house: House) -> str:
    if holder.role is Role.CAMERA:
        return f"Phone camera {holder.camera}"
    table = next((table for table in house.tables if table.id == holder.table), None)
    if table is None:
        return "Another referee" if holder.role is Role.REFEREE else "Viewers of every table"
    if holder.seat is None:
        return f"Viewers of {table.title}"
    return f"{table.settings.name_at(holder.seat)}, playing at {table.title}"
