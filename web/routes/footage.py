"""Plays footage to the pages, and tells them how much room it has."""

import zlib
from dataclasses import asdict

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue

from juse.web.access.roles import Role, needs, visitor
from juse.web.footage.index import ROUTES
from juse.web.library.games import check_reviewable
from juse.web.routes.bodies import sent
from juse.web.services import Services


def routes(services: Services) -> Blueprint:
    footage = services.footage
    blueprint = Blueprint("footage", __name__, url_prefix=ROUTES)

    @blueprint.get("")
    def status() -> ResponseReturnValue:
        return asdict(footage.status())

    @blueprint.post("/delete-oldest")
    def delete_oldest() -> ResponseReturnValue:
        services.games.check_not_being_saved()
        footage.delete_oldest(sent().get("bytes", int))
        return asdict(footage.status())

    @blueprint.post("/cap")
    def set_cap() -> ResponseReturnValue:
        footage.set_cap(sent().get("gigabytes", object))
        return asdict(footage.status())

    @blueprint.get("/<int:game>/<int:number>.mp4")
    def stretch(game: int, number: int) -> Response:
        with services.store.transaction() as sql:
            check_reviewable(sql, game)
        found = [each for each in footage.stretches(game) if each.id == number] or abort(404)
        return send_file(found[0].path.absolute(), "video/mp4")

    @blueprint.get("/<int:game>/clips/<int:entry>.mp4")
    @needs(Role.VIEWER)
    def clip(game: int, entry: int) -> ResponseReturnValue:
        who = visitor()
        is_watched = any(table.game_id == game and who.sees(table.id) for table in services.tables)
        if not (is_watched or who.role is Role.REFEREE):
            abort(403)
        video = footage.kept_clip(game, entry) or abort(404)
        response = Response(video, mimetype="video/mp4", headers={"Cache-Control": "no-cache"})
        response.set_etag(str(zlib.crc32(video)))
        return response.make_conditional(request, accept_ranges=True, complete_length=len(video))

    return blueprint
