"""The routes behind the join dialog and the settings page."""

from collections.abc import Container
from dataclasses import asdict
from io import BytesIO

from flask import Blueprint, Response, abort, current_app
from flask.typing import ResponseReturnValue

from juse.referee import SetupError
from juse.referee.core.message import tr
from juse.web import Json
from juse.web.access.links import Link
from juse.web.access.roles import Role, Visitor, needs, visitor
from juse.web.routes.asker import player_name
from juse.web.routes.bodies import Body, Whole, sent
from juse.web.server.addresses import network_addresses
from juse.web.services import Services

_CAMERAS = range(1, 25)  # As many as set-up remembers.


def routes(services: Services) -> Blueprint:
    blueprint, links, lan = Blueprint("access", __name__), services.links, services.lan

    def describe_visitor(who: Visitor) -> Json:
        return asdict(who) | {"player": player_name(services, who)}

    def describe(link: Link) -> Json:
        return describe_visitor(link.holder) | {
            "id": link.id,
            "for": _whom(link.holder, services),
            "url": lan.url(link),
            "expires_at": link.expires_at,
            "was_used": link.id in links.used,
        }

    def link_numbered(number: int) -> Link:
        return next((link for link in links if link.id == number), None) or abort(404)

    @blueprint.get("/settings")
    def page() -> Response:
        return current_app.send_static_file("access/settings.html")

    @blueprint.get("/page/visitor")
    @needs(*Role)
    def who() -> ResponseReturnValue:
        return describe_visitor(visitor())

    @blueprint.get("/page/access")
    def state() -> ResponseReturnValue:
        tables = {None, *(table.id for table in services.tables)}
        return {
            "origin": lan.origin,
            "address": lan.address,
            "addresses": network_addresses(),
            "fingerprint": lan.fingerprint,
            "links": [describe(link) for link in links if link.holder.table in tables],
        }

    @blueprint.post("/page/access/lan")
    def switch() -> ResponseReturnValue:
        if address := sent().get("address", str | None):
            lan.choose_address(address)
        elif sent().get("on", bool):
            lan.turn_on()
        else:
            lan.turn_off()
        return state()

    @blueprint.post("/page/access/links")
    def issue() -> ResponseReturnValue:
        link = links.issue(_holder(sent(), services), is_lasting=sent().get("lasting", bool | None))
        return describe(link) | {"short_path": links.short_path(link)}

    @blueprint.post("/page/access/links/<int:number>/revoke")
    def revoke(number: int) -> ResponseReturnValue:
        links.revoke(link_numbered(number))
        services.sockets.expel_ended()
        return state()

    @blueprint.get("/page/access/links/<int:number>.svg")
    def code(number: int) -> Response:
        import segno

        picture = BytesIO()
        url = lan.url(link_numbered(number)) or abort(404)
        segno.make_qr(url, error="m").save(picture, "svg", light="#fff", omitsize=True)
        headers = {"Cache-Control": "no-store"}
        return Response(picture.getvalue(), mimetype="image/svg+xml", headers=headers)

    return blueprint


def _holder(asked: Body, services: Services) -> Visitor:
    def tie(name: str, allowed: Container[int]) -> int | None:
        if (number := asked.get(name, Whole | None)) is not None and number not in allowed:
            raise SetupError(
                tr("There is no such table.") if name == "table" else tr("There is no such camera.")
            )
        return number

    role, tables = asked.get("role", Role), [table.id for table in services.tables]
    table, name = tie("table", tables), asked.get("player", str | None)
    if name is None:
        return Visitor(role, table, camera=tie("camera", _CAMERAS))
    if table is None or name not in services.tables.get(table).everyone:
        raise SetupError(tr("There is no such player."))
    return Visitor(role, table, services.store.player_id(name), tie("camera", _CAMERAS))


def _whom(holder: Visitor, services: Services) -> str:
    if holder.role is Role.CAMERA:
        return tr("Phone camera {number}", number=holder.camera)
    table = services.tables.find(holder.table)
    if table is None:
        return (
            tr("Another referee") if holder.role is Role.REFEREE else tr("Viewers of every table")
        )
    if holder.player is None:
        return tr("Viewers of {table}", table=table.title)
    return tr("{name}, playing at {table}", name=player_name(services, holder), table=table.title)
