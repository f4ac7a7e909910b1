"""The routes and socket events behind the tables' pages. They may change in any release."""

from flask import Blueprint, Response, abort, current_app, redirect
from flask.typing import ResponseReturnValue

from juse.referee.core.message import tr
from juse.web import Json
from juse.web.access.roles import Role, needs, visitor
from juse.web.access.sockets import Client
from juse.web.editing.draft import ActError
from juse.web.live.table import LiveTable
from juse.web.routes import acts
from juse.web.routes.asker import player_name
from juse.web.routes.bodies import Whole, sent
from juse.web.services import Services
from juse.web.shapes.table import ActedJson
from juse.web.views.pictures import jpeg_response


def routes(services: Services) -> Blueprint:
    blueprint, tables = Blueprint("tables", __name__), services.tables
    sockets = services.sockets
    tables.listen(lambda table, update: sockets.emit("update", update, to=f"page {table.id}"))

    @sockets.on("watch")
    @needs(Role.VIEWER)
    def watch(client: Client, table_id: object = None) -> Json:
        if type(table_id) is not int or not client.visitor.sees(table_id):
            return {"problem": tr("Your link is not for that table.")}
        table = tables.get(table_id)
        sockets.join(client, f"page {table.id}")
        table.broadcast.send_snapshot(lambda state: sockets.emit("snapshot", state, to=client.id))
        table.start()
        return {}

    @blueprint.get("/")
    @needs(Role.VIEWER)
    def overview() -> ResponseReturnValue:
        if visitor().table is not None:
            return redirect(f"/tables/{visitor().table}")
        return current_app.send_static_file("index.html")

    @blueprint.get("/overlay")
    @needs(Role.READER)
    def overlay() -> Response:
        return current_app.send_static_file("overlay/overlay.html")

    @blueprint.get("/tables/<int:table_id>")
    @needs(Role.VIEWER)
    def page(table_id: int) -> Response:
        return current_app.send_static_file("table/table.html")

    @blueprint.get("/page/tables/<int:table_id>/picture.jpg")
    @needs(Role.VIEWER)
    def picture(table_id: int) -> Response:
        return tables.get(table_id).preview.response()

    @blueprint.get("/page/tables/<int:table_id>/evidence/<int:game>/<int:entry>.jpg")
    @needs(Role.VIEWER)
    def evidence(table_id: int, game: int, entry: int) -> Response:
        if not _may_show(tables.get(table_id), game, entry):
            abort(404)
        return jpeg_response((services.store.exhibit(game, entry) or abort(404)).jpeg)

    @blueprint.post("/page/tables/<int:table_id>/challenge")
    @needs(Role.PLAYER)
    def challenge(table_id: int) -> Json:
        table, name = tables.get(table_id), player_name(services, visitor())
        with table.meaning(sent().get("game", Whole)):
            if name is not None and name not in table.players:
                raise ActError(tr("you have no seat in this game"))
            table.challenge(None if name is None else table.players.index(name))
        return {}

    @blueprint.post("/page/tables/<int:table_id>/acts/<act>")
    def act(table_id: int, act: str) -> ActedJson:
        if act not in acts.EDITS and act not in acts.CONTROLS:
            abort(404)
        return acts.perform(tables.get(table_id), act, sent())

    @blueprint.delete("/page/tables/<int:table_id>")
    def close(table_id: int) -> Json:
        tables.close(table_id)
        return {}

    return blueprint


def _may_show(table: LiveTable, game: int, entry: int) -> bool:
    with table.lock:
        asked = () if table.settings.hides_fouls else table.log.questions
        return game == table.game_id and entry in {*table.settings.heard(table.log), *asked}
