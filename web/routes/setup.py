"""The routes behind the set-up page. All are the referee's alone."""

import secrets

from flask import Blueprint, Response, current_app, request

from juse.referee import Game, SetupError, draw_for_seats, seating
from juse.referee.core.message import tr
from juse.referee.engine.dealing import check_players
from juse.referee.engine.names import checked_names
from juse.vision.detection.sightings import Bounds
from juse.vision.sources.frames import Frame, SourceError
from juse.web import Json
from juse.web.live.settings import TableSettings
from juse.web.live.table import LiveTable
from juse.web.routes.bodies import checked, decoded, sent
from juse.web.services import Services
from juse.web.setup.form import change_settings, form_of, names_of, settings_as_played, settings_of
from juse.web.setup.guide import describe_game, how_to_deal
from juse.web.setup.inspector import Inspector
from juse.web.setup.last_time import last_form, remember
from juse.web.shapes.common import BoundsJson
from juse.web.shapes.setup import CheckupJson, FormJson, FormSeatJson
from juse.web.storage.saved_games import SavedGames
from juse.web.views.play_area import bounds_json, bounds_of


def routes(services: Services) -> Blueprint:
    blueprint, inspector = Blueprint("setup", __name__), Inspector(services.weights)
    sources, preferences, saved = services.sources, services.preferences, services.saved_games

    def frame_of(camera: str) -> Frame:
        if (frame := services.viewfinders.of(sources.get(camera).source).frame()) is None:
            raise SourceError(tr("The camera has given no picture yet."))
        return frame

    def rival_for(settings: TableSettings, but: int | None) -> LiveTable | None:
        """The table that has the camera now. Any `but` that one is a reason to refuse."""
        rival = sources.table_using(settings.source) if settings.source else None
        if rival and rival.id != but:
            raise SetupError(
                tr("table {number} has that camera: choose another", number=rival.id), "source"
            )
        return rival

    def whole_form(settings: TableSettings) -> FormJson:
        camera = settings.source and sources.choice_of(settings.source).id
        return {**form_of(settings), "camera": camera}

    @blueprint.get("/setup")
    def page() -> Response:
        return current_app.send_static_file("setup/setup.html")

    @blueprint.get("/page/setup")
    def opening() -> Json:
        table = request.args.get("table", type=int)
        settings = None if table is None else settings_as_played(services.tables.get(table))
        games = saved.all()
        if settings:
            games.setdefault(settings.game, settings.played)
        return {
            "games": [*map(describe_game, games.values())],
            "decks": services.decks.describe()["decks"],
            "form": whole_form(settings)
            if settings
            else last_form(preferences, services.decks.chosen()),
            "bounds": bounds_json(settings.bounds if settings else Bounds()),
        }

    @blueprint.get("/page/setup/deal")
    def deal() -> Json:
        game, players = _asked_game(saved)
        options = frozenset(request.args.getlist("option"))
        layout = services.decks.deck(request.args.get("deck", "")).layout
        return {"steps": how_to_deal(game, options, players or game.players[0], layout)}

    @blueprint.get("/page/setup/check/<camera>")
    def check(camera: str) -> CheckupJson:
        deck, bounds = services.decks.deck(request.args.get("deck", "")), _asked_bounds()
        return inspector.check(frame_of(camera), deck, *_asked_game(saved), bounds)

    @blueprint.post("/page/setup/lesson/<camera>")
    def teach(camera: str) -> Json:
        deck = services.decks.teach(frame_of(camera).bgr())
        return {"saved": deck and deck.name, **services.decks.describe()}

    @blueprint.post("/page/setup/draw")
    def draw() -> Json:
        form = sent()
        game = saved.named(form.get("game", str))
        names = checked_names(names_of(form.get("seats", list[FormSeatJson])), game)
        drawn = draw_for_seats(game, names, seed=secrets.randbits(64))
        return {"draw": [{"seat": names.index(n), "card": str(drawn[n])} for n in seating(drawn)]}

    @blueprint.post("/page/setup/tables")
    def open_table() -> Json:
        settings = settings_of(sent().whole(FormJson), saved, sources, TableSettings())
        rival = rival_for(settings, but=request.args.get("ending", type=int))
        table = services.tables.open(settings)
        if rival:
            services.tables.close(rival.id)
        remember(preferences, whole_form(settings))
        return {"table": table.id}

    @blueprint.post("/page/setup/tables/<int:table_id>")
    def change_table(table_id: int) -> Json:
        table = services.tables.get(table_id)
        settings = settings_of(sent().whole(FormJson), saved, sources, table.settings)
        rival_for(settings, but=table_id)
        change_settings(services.tables, table, settings)
        remember(preferences, whole_form(settings))
        return {"table": table_id}

    return blueprint


def _asked_game(saved: SavedGames) -> tuple[Game, int | None]:
    game = saved.named(request.args.get("game", ""))
    players = request.args.get("players", type=int)
    if players is not None:
        check_players(game, players)
    return game, players


def _asked_bounds() -> Bounds:
    if "bounds" not in request.args:
        return Bounds()
    return bounds_of(checked(decoded(request.args["bounds"]), BoundsJson, "bounds"))
