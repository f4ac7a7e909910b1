"""The routes of one game's review: its review, its pictures, changes to it, and its exports."""

import math
from functools import partial
from io import BytesIO

from flask import Blueprint, Response, current_app, jsonify, request, send_file, url_for
from flask.typing import ResponseReturnValue

from juse.referee import Card, Event, JuseError
from juse.referee.core.message import tr
from juse.referee.engine.playthrough import without_collecting
from juse.referee.log import stored_form
from juse.referee.messages.commentary import clock
from juse.vision.pipeline.from_video import VideoTerms
from juse.web.editing import corrections
from juse.web.editing.draft import Draft, LaterMoveError
from juse.web.exports.formats import FORMATS, exported, file_name
from juse.web.imports.game_folder import CLIP_AFTER, CLIP_BEFORE
from juse.web.library.close_ups import CloseUps
from juse.web.library.games import NoGameError, check_reviewable
from juse.web.library.review import ReviewView
from juse.web.routes.bodies import Body, sent
from juse.web.routes.library import DONE
from juse.web.services import Services
from juse.web.views.misfits import game_seen, misfit_in, names_for
from juse.web.views.pictures import jpeg_response
from juse.web.views.translating import language_of

GAME = "/page/library/games/<int:game>"


def routes(services: Services) -> Blueprint:
    games, jobs, tables = services.games, services.jobs, services.tables
    blueprint = Blueprint("review", __name__)
    close_ups = CloseUps(games.store)

    @blueprint.get("/games/<int:game>")
    def review_page(game: int) -> Response:
        """The browser asks for the game at once, so that it is judged while the page loads."""
        page = current_app.send_static_file("review/review.html")
        path = url_for(".review", game=game)
        page.headers["link"] = f"<{path}>; rel=preload; as=fetch; crossorigin"
        return page

    @blueprint.get(GAME)
    @without_collecting()
    def review(game: int, **more: object) -> Response:
        return jsonify(ReviewView(games, games.open(game, even_if_live=True)).to_json() | more)

    @blueprint.patch(GAME)
    def rename(game: int) -> ResponseReturnValue:
        games.rename(game, sent().get("title", str))
        return DONE

    @blueprint.delete(GAME)
    def delete(game: int) -> ResponseReturnValue:
        games.delete(game)
        tables.reread_matches()
        return DONE

    @blueprint.post(f"{GAME}/edits")
    def edit(game: int) -> ResponseReturnValue:
        """With a `warning` in answer, nothing has changed. `anyway` overrides it."""
        body, undone = sent(), None
        version, is_undo = body.get("version", int), body.get("undo", bool | None)
        with games.store.transaction() as sql:
            at_table = check_reviewable(sql, game)
        try:
            with tables.editing(game) as editor:
                if (
                    is_undo or not editor.is_live
                ):  # Play goes on, and other changes name their move.
                    editor.check_unchanged(version)
                if is_undo:
                    table = tables.find(at_table) if editor.is_live else None
                    undone = table.undo() if table else editor.undo().words
                elif (names := body.get("players", list[str] | None)) is not None:
                    editor.name_players(names)
                else:
                    editor.make(partial(_make_change, body))
        except LaterMoveError as warning:
            return {"warning": warning.args}
        return review(game, undone=undone)

    @blueprint.post(f"{GAME}/second-look")
    def look_again(game: int) -> ResponseReturnValue:
        return {"job": jobs.look_again(games.open(game))}, 202

    @blueprint.post(f"{GAME}/switch")
    def switch(game: int) -> ResponseReturnValue:
        stored = games.open(game)
        misfit, setup = misfit_in(stored.log), stored.log.record.setup
        seen, names = game_seen(misfit, setup), names_for(misfit, setup.players)
        options = tuple(sorted(setup.options.intersection(seen.options)))
        terms = VideoTerms(seen.name, names, options, rule_file=seen.rule_file)
        return {"job": jobs.look_again(stored, terms)}, 202

    @blueprint.get(f"{GAME}/close-ups/<int:shot>.jpg")
    def close_up(game: int, shot: int) -> Response:
        with games.store.transaction() as sql:
            check_reviewable(sql, game)
        if (jpeg := close_ups.jpeg(game, shot)) is None:
            raise NoGameError(tr("There is no such close-up."))
        return jpeg_response(jpeg)

    @blueprint.get(f"{GAME}/clip.mp4")
    def clip(game: int) -> Response:
        """Around the second `at`. The clip of a `call` outlives the rest of the footage."""
        stored, at = games.open(game, even_if_live=True), request.args.get("at", math.nan, float)
        call = request.args.get("call", 0, int)
        film = math.isfinite(at) and games.footage.clip(game, at - CLIP_BEFORE, at + CLIP_AFTER)
        if not (film := film or games.footage.kept_clip(game, call)):
            raise NoGameError(tr("There is no video of that moment."))
        moment = clock(at).replace(":", "-") if math.isfinite(at) else "call"
        name = file_name(stored, f"{moment}.mp4")
        return send_file(BytesIO(film), "video/mp4", as_attachment=True, download_name=name)

    @blueprint.get(f"{GAME}/export.<any({', '.join(FORMATS)}):suffix>")
    def export(game: int, suffix: str) -> Response:
        stored, media_type = games.open(game), FORMATS[suffix]
        named = send_file(BytesIO(), media_type, True, file_name(stored, suffix)).headers
        headers = {"Content-Disposition": named["Content-Disposition"], "Cache-Control": "no-store"}
        pieces = exported(games, stored, suffix, language_of(request))
        return Response(pieces, mimetype=media_type, headers=headers)

    return blueprint


def _make_change(body: Body, draft: Draft) -> None:
    match body.whole(dict[str, object]):
        case {"correct": int(entry), "event": event}:
            corrections.correct(draft, entry, stored_form.decode(event, Event))
        case {"insert_after": int(entry), "event": event}:
            corrections.insert(draft, entry, stored_form.decode(event, Event))
        case {"delete": int(entry)}:
            corrections.delete(draft, entry)
        case {"centre": [*codes]}:
            cards = [Card.parse(str(code)) if code else None for code in codes]
            corrections.correct_deal(draft, cards)
        case {"keep_game": True}:
            corrections.keep_game(draft)
        case _:
            raise JuseError(tr("That is no change that can be made to a game."))
    if not body.get("anyway", bool | None):
        draft.check_later_moves()
