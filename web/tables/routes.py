"""The routes and socket events behind a table's page. They may change in any release."""

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from flask_socketio import emit, join_room

from juse.web.access import Role, needs, visitor
from juse.web.house import House
from juse.web.preview import jpeg_response
from juse.web.tables.table import Table


def install(app: Flask, house: House) -> None:
    tables, sockets = house.tables, house.sockets
    heard: set[int] = set()

    def listen(table: Table) -> None:
        if table.id not in heard:
            heard.add(table.id)
            room = f"table {table.id}"
            table.broadcast.listen(lambda update: sockets.emit("update", update, to=room))

    tables.observe(listen)

    @needs(Role.VIEWER)
    def watch(table_id: int) -> None:
        if visitor().sees(table_id):
            table = tables.get(table_id)
            join_room(f"table {table.id}")
            table.broadcast.send_snapshot(lambda snapshot: emit("snapshot", snapshot))
            table.start()

    sockets.on_event("watch", watch)

    @app.get("/")
    @needs(Role.VIEWER)
    def overview() -> Response:
        return app.send_static_file("index.html")

    @app.get("/page/tables/<int:table_id>/picture.jpg")
    @needs(Role.VIEWER)
    def picture(table_id: int) -> ResponseReturnValue:
        if (newest := tables.get(table_id).preview.jpeg()) is None:
            return "", 204
        number, jpeg = newest
        response = jpeg_response(jpeg)
        response.set_etag(str(number))
        return response.make_conditional(request)
