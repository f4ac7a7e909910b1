"""Plays footage to the pages, and tells them how much room it has."""

from __future__ import annotations

import zlib
from dataclasses import asdict
from typing import TYPE_CHECKING

from flask import Blueprint, Flask, Response, abort, request, send_file
from flask.typing import ResponseReturnValue

from juse.web.access import Role, needs, visitor
from juse.web.footage.catalogue import ROUTES

if TYPE_CHECKING:
    from juse.web.house import House


def install(app: Flask, house: House) -> None:
    footage = house.footage
    footage.recover()
    house.on_close(footage.close)
    routes = Blueprint("footage", __name__, url_prefix=ROUTES)

    @routes.get("")
    def status() -> ResponseReturnValue:
        footage.shed()  # A warning may have stood for long enough by now.
        return asdict(footage.status())

    @routes.post("/cap")
    def set_cap() -> ResponseReturnValue:
        body = request.get_json()
        footage.set_cap(body.get("gigabytes") if isinstance(body, dict) else None)
        return asdict(footage.status())

    @routes.get("/<int:game>/<int:number>.mp4")
    def stretch(game: int, number: int) -> Response:
        if house.tables.is_live(game):  # Replaying it would show where each card has gone.
            abort(403)
        found = [each for each in footage.stretches(game) if each.id == number] or abort(404)
        return send_file(found[0].path.absolute(), "video/mp4")

    @routes.get("/<int:game>/clips/<int:entry>.mp4")
    @needs(Role.VIEWER)
    def clip(game: int, entry: int) -> ResponseReturnValue:
        who = visitor()
        is_watched = any(table.game_id == game and who.sees(table.id) for table in house.tables)
        if not (is_watched or who.role is Role.REFEREE):
            abort(403)
        video = footage.kept_clip(game, entry) or abort(404)
        response = Response(video, mimetype="video/mp4", headers={"Cache-Control": "no-cache"})
        response.set_etag(str(zlib.crc32(video)))
        return response.make_conditional(request, accept_ranges=True, complete_length=len(video))

    app.register_blueprint(routes)
