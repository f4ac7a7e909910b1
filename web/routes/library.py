"""The routes of the library: finding games, importing them, and each player's trends."""

from datetime import UTC, datetime

from flask import Blueprint, Response, current_app, request
from flask.typing import ResponseReturnValue

from juse.referee import JuseError
from juse.referee.core.errors import quoted
from juse.referee.core.message import tr
from juse.referee.games import AUTO
from juse.vision.decks.store import DeckStore
from juse.vision.pipeline.from_video import VideoTerms
from juse.web import Json
from juse.web.imports.file_kinds import AmbiguousDateError
from juse.web.imports.limits import GIGABYTE, MAX_FILE_BYTES, MAX_VIDEO_HOURS
from juse.web.library import search, trends
from juse.web.library.games import Games, as_title
from juse.web.routes.bodies import sent
from juse.web.services import Services
from juse.web.shapes.library import ImportChoicesJson, ListingJson

DONE = "", 204


def routes(services: Services) -> Blueprint:
    games, jobs, decks = services.games, services.jobs, DeckStore(services.folder)
    blueprint = Blueprint("library", __name__)

    @blueprint.get("/games")
    def library_page() -> Response:
        return current_app.send_static_file("review/library.html")

    @blueprint.get("/players")
    def players_page() -> Response:
        return current_app.send_static_file("review/players.html")

    @blueprint.get("/page/library")
    def find() -> Json:
        found, total = asked_games(games)
        return {"games": found, "total": total}

    @blueprint.get("/page/library/choices")
    def choices() -> ImportChoicesJson:
        return {
            "games": [
                {"name": game.name, "title": game.title, "options": dict(game.options)}
                for game in services.saved_games.all().values()
            ],
            "decks": [deck.name for deck in decks.listings()],
            "chosen_deck": decks.chosen(),
            "gigabytes": MAX_FILE_BYTES // GIGABYTE,
            "hours": MAX_VIDEO_HOURS,
        }

    @blueprint.get("/page/library/matches/<key>")
    def match(key: str) -> Json:
        return search.describe_match(games, key)

    @blueprint.patch("/page/library/matches/<key>")
    def rename_match(key: str) -> ResponseReturnValue:
        search.rename_match(games, key, sent().get("title", str))
        return DONE

    @blueprint.delete("/page/library/matches/<key>")
    def delete_match(key: str) -> ResponseReturnValue:
        search.delete_match(games, key)
        services.tables.reread_matches()
        return DONE

    @blueprint.get("/page/library/players")
    def players() -> Json:
        return {"players": trends.players(games)}

    @blueprint.get("/page/library/trends")
    def player() -> Json:
        return trends.trends(games, request.args.get("name", ""), request.args.get("game") or None)

    @blueprint.get("/page/library/jobs")
    def list_jobs() -> Json:
        return {"jobs": [{**job, "games": games.existing(job["games"])} for job in jobs.describe()]}

    @blueprint.post("/page/library/jobs")
    def upload() -> ResponseReturnValue:
        request.max_content_length = MAX_FILE_BYTES
        name = as_title(request.args.get("name", "")) or tr("The file")
        modified = moment_in(request.args.get("modified")) or datetime.now(UTC)
        size, day = request.content_length or 0, request.args.get("day", "")
        try:
            return jobs.receive(name, request.stream, size, modified, day), 201
        except AmbiguousDateError as error:
            return {"problem": str(error), "days": error.days}, 409

    @blueprint.post("/page/library/jobs/<int:job>")
    def begin(job: int) -> ResponseReturnValue:
        asked = sent()
        name, players = asked.get("game", str), asked.get("players", str)
        game = None if name == AUTO else services.saved_games.named(name)
        deck = decks.load(asked.get("deck", str))
        jobs.begin(
            job, VideoTerms.typed(game, players, asked.get("options", tuple[str, ...]), deck)
        )
        return DONE

    @blueprint.delete("/page/library/jobs/<int:job>")
    def remove(job: int) -> ResponseReturnValue:
        jobs.remove(job)
        return DONE

    return blueprint


def asked_games(games: Games) -> tuple[list[ListingJson], int]:
    """Those that the address asks for, and how many there are in all."""
    asked = request.args
    wanted = search.Query(
        asked.get("words", ""),
        asked.get("game"),
        moment_in(asked.get("since")),
        moment_in(asked.get("before")),
        asked.get("match"),
        asked.get("player"),
    )
    skip = min(max(asked.get("skip", 0, int), 0), 2**31)
    most = min(max(asked.get("most", 0, int), search.PAGE), 2**31)
    return search.find(games, wanted, skip, most)


def moment_in(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(text).astimezone(UTC) if text else None
    except (ValueError, OverflowError):
        raise JuseError(
            tr("{text} is not a date: write it as 2025-03-31.", text=quoted(text or ""))
        ) from None
