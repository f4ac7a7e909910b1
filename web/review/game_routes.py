"""The routes of one game's review: its story, its pictures, changes to it, and its exports."""

import math
from io import BytesIO

from flask import Blueprint, Response, current_app, request, send_file
from flask.typing import ResponseReturnValue

from juse.referee import Card, Entry, Event, JuseError, UnreadableError
from juse.referee.commentary import clock
from juse.referee.entries import LOG_FORMAT
from juse.web import Json
from juse.web.fields import sent
from juse.web.preview import jpeg_response
from juse.web.review.analysis import Terms
from juse.web.review.close_ups import CloseUps
from juse.web.review.editing import Editor
from juse.web.review.exports import FORMATS, file_name
from juse.web.review.games import Games, NoGameError, check_over
from juse.web.review.jobs import Jobs
from juse.web.review.library_routes import DONE
from juse.web.review.parcel import CLIP_AFTER, CLIP_BEFORE
from juse.web.review.story import Story

GAME = "/page/library/games/<int:game>"


def game_routes(games: Games, jobs: Jobs) -> Blueprint:
    routes = Blueprint("review", __name__)
    close_ups = CloseUps(games.store)

    def must_be_over(game: int) -> None:
        with games.store.transaction() as sql:
            check_over(sql, game)

    @routes.get("/games/<int:game>")
    def review_page(game: int) -> Response:
        return current_app.send_static_file("review/review.html")

    @routes.get(GAME)
    def story(game: int) -> Json:
        stored = games.open(game)
        told = Story(stored, close_ups.shots(game)).to_json()
        stretches = games.footage.stretches(game)
        for call in told["calls"]:
            is_filmed = any(each.overlaps(call["time"], call["time"]) for each in stretches)
            call["has_clip"] = is_filmed or bool(games.footage.kept_clip(game, call["id"]))
        return told | {
            "footage": [{"start": s.start, "end": s.end, "url": s.url} for s in stretches],
            "has_looks": games.has_looks(game),
            "match": stored.match and {"key": stored.match, "games": games.of_match(stored.match)},
        }

    @routes.patch(GAME)
    def rename(game: int) -> ResponseReturnValue:
        games.rename(game, sent().get("title", str))
        return DONE

    @routes.delete(GAME)
    def delete(game: int) -> ResponseReturnValue:
        games.delete(game)
        return DONE

    @routes.post(f"{GAME}/edits")
    def edit(game: int) -> Json:
        _apply(Editor(games, game, sent().get("version", int)), request.get_json())
        return story(game)

    @routes.post(f"{GAME}/second-look")
    def look_again(game: int) -> ResponseReturnValue:
        return {"job": jobs.look_again(games.open(game))}, 202

    @routes.post(f"{GAME}/switch")
    def switch(game: int) -> ResponseReturnValue:
        stored = games.open(game)
        return {"job": jobs.look_again(stored, Terms.fitting(stored.log))}, 202

    @routes.get(f"{GAME}/close-ups/<int:shot>.jpg")
    def close_up(game: int, shot: int) -> Response:
        must_be_over(game)
        if (jpeg := close_ups.jpeg(game, shot)) is None:
            raise NoGameError("There is no such close-up.")
        return jpeg_response(jpeg)

    @routes.get(f"{GAME}/clip.mp4")
    def clip(game: int) -> Response:
        """Around the second `at`. The clip of a `call` outlives the rest of the footage."""
        stored, at = games.open(game), request.args.get("at", math.nan, float)
        call = request.args.get("call", 0, int)
        film = math.isfinite(at) and games.footage.clip(game, at - CLIP_BEFORE, at + CLIP_AFTER)
        if not (film := film or games.footage.kept_clip(game, call)):
            raise NoGameError("There is no video of that moment.")
        moment = clock(at).replace(":", "-") if math.isfinite(at) else "call"
        name = file_name(stored, f"{moment}.mp4")
        return send_file(BytesIO(film), "video/mp4", as_attachment=True, download_name=name)

    @routes.get(f"{GAME}/export.<any({', '.join(FORMATS)}):suffix>")
    def export(game: int, suffix: str) -> Response:
        stored, (media_type, pieces) = games.open(game), FORMATS[suffix]
        named = send_file(BytesIO(), media_type, True, file_name(stored, suffix)).headers
        headers = {"Content-Disposition": named["Content-Disposition"], "Cache-Control": "no-store"}
        return Response(pieces(games, stored), mimetype=media_type, headers=headers)

    return routes


def _apply(editor: Editor, asked: Json) -> None:
    match asked:
        case {"correct": int(entry), "event": event}:
            editor.correct(entry, _event(event))
        case {"insert_after": int(entry), "event": event}:
            editor.insert(entry, _event(event))
        case {"delete": int(entry)}:
            editor.delete(entry)
        case {"players": names}:
            editor.name_players(names)
        case {"centre": [*cards]}:
            editor.correct_deal([Card.parse(str(card)) if card else None for card in cards])
        case {"keep_game": True}:
            editor.keep_game()
        case {"undo": True}:
            editor.undo()
        case _:
            raise JuseError("That is no change that can be made to a game.")


def _event(sent_event: object) -> Event:
    stored = {"format": LOG_FORMAT, "id": 1, "time": 0, "author": "user", "body": sent_event}
    if not isinstance(event := Entry.from_json(stored).body, Event):
        raise UnreadableError("That is not something that happens at the table.")
    return event
