"""The routes and socket events behind the tables' pages. They may change in any release."""

from flask import Blueprint, Flask, Response, abort, current_app, redirect
from flask.typing import ResponseReturnValue
from flask_socketio import emit, join_room

from juse.web import Json
from juse.web.access import Role, needs, visitor
from juse.web.fields import sent
from juse.web.house import House
from juse.web.preview import jpeg_response
from juse.web.tables import acts, api
from juse.web.tables.deck_routes import deck_routes
from juse.web.tables.draft import ActError, heard
from juse.web.tables.table import Table


def install(app: Flask, house: House) -> None:
    app.register_blueprint(_routes(house))
    app.register_blueprint(deck_routes(house))
    api.install(app, house)
    house.tables.listen(
        lambda table, update: house.sockets.emit("update", update, to=f"page {table.id}")
    )

    @needs(Role.VIEWER)
    def watch(table_id: object = None) -> Json:
        if type(table_id) is not int or not visitor().sees(table_id):
            return {"problem": "Your link is not for that table."}
        table = house.tables.get(table_id)
        join_room(f"page {table.id}")
        table.broadcast.send_snapshot(lambda snapshot: emit("snapshot", snapshot))
        table.start()
        return {}

    house.sockets.on_event("watch", watch)


def _routes(house: House) -> Blueprint:
    routes, tables = Blueprint("tables", __name__), house.tables

    @routes.get("/")
    @needs(Role.VIEWER)
    def overview() -> ResponseReturnValue:
        if visitor().table is not None:
            return redirect(f"/tables/{visitor().table}")
        return current_app.send_static_file("index.html")

    @routes.get("/tables/<int:table_id>")
    @needs(Role.VIEWER)
    def page(table_id: int) -> Response:
        return current_app.send_static_file("table/table.html")

    @routes.get("/page/tables/<int:table_id>/picture.jpg")
    @needs(Role.VIEWER)
    def picture(table_id: int) -> Response:
        return tables.get(table_id).preview.response()

    @routes.get("/page/tables/<int:table_id>/evidence/<int:game>/<int:entry>.jpg")
    @needs(Role.VIEWER)
    def evidence(table_id: int, game: int, entry: int) -> Response:
        if not _may_show(tables.get(table_id), game, entry):
            abort(404)
        return jpeg_response((house.store.exhibit(game, entry) or abort(404)).jpeg)

    @routes.post("/page/tables/<int:table_id>/challenge")
    @needs(Role.PLAYER)
    def challenge(table_id: int) -> Json:
        table, seat = tables.get(table_id), visitor().seat
        with table.meaning(sent().get("game", int)):
            challenger = None if seat is None else table.seat_in_game(seat)
            if seat is not None and challenger is None:
                raise ActError("you have no seat in this game")
            table.challenge(challenger)
        return {}

    @routes.post("/page/tables/<int:table_id>/acts/<act>")
    def act(table_id: int, act: str) -> Json:
        if act not in acts.EDITS and act not in acts.CONTROLS:
            abort(404)
        acts.perform(tables.get(table_id), act, sent())
        return {}

    @routes.delete("/page/tables/<int:table_id>")
    def close(table_id: int) -> Json:
        tables.close(table_id)
        return {}

    return routes


def _may_show(table: Table, game: int, entry: int) -> bool:
    with table.lock:
        asked = () if table.hides_fouls else table.log.questions
        return game == table.game_id and entry in {*heard(table.log, table.settings), *asked}
