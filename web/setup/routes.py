"""The routes behind the set-up page. All are the referee's alone."""

import json
import secrets
from dataclasses import asdict

from flask import Blueprint, Response, current_app, request

from juse.referee import GAMES, Game, SetupError, UnreadableError, draw_for_seats, seating
from juse.referee.dealing import check_players, game_named
from juse.vision.detection.sightings import Bounds
from juse.vision.sources.frames import Frame, SourceError
from juse.web import Json
from juse.web.cameras import Cameras
from juse.web.fields import Fields, sent
from juse.web.house import House
from juse.web.names import checked_names
from juse.web.play_area import bounds_of
from juse.web.setup.form import form_of, names_of, settings_as_played, settings_of
from juse.web.setup.guide import describe_game, how_to_deal
from juse.web.setup.inspector import Inspector
from juse.web.setup.last_time import last_form, remember
from juse.web.tables import Table, TableSettings


def setup_routes(house: House, cameras: Cameras) -> Blueprint:
    routes, inspector = Blueprint("setup", __name__), Inspector(house.weights)
    catalogue = cameras.catalogue

    def frame_of(camera: str) -> Frame:
        if (frame := cameras.viewfinders.of(catalogue.get(camera).source).frame()) is None:
            raise SourceError("The camera has given no picture yet.")
        return frame

    def rival_for(settings: TableSettings, but: int | None) -> Table | None:
        """The table that has the camera now. Any `but` that one is a reason to refuse."""
        rival = catalogue.table_using(settings.source) if settings.source else None
        if rival and rival.id != but:
            raise SetupError(f"table {rival.id} has that camera: choose another", "source")
        return rival

    def whole_form(settings: TableSettings) -> Json:
        camera = settings.source and catalogue.choice_of(settings.source).id
        return form_of(settings) | {"camera": camera}

    @routes.get("/setup")
    def page() -> Response:
        return current_app.send_static_file("setup/setup.html")

    @routes.get("/page/setup")
    def opening() -> Json:
        table = request.args.get("table", type=int)
        settings = None if table is None else settings_as_played(house.tables.get(table))
        return {
            "games": [*map(describe_game, GAMES.values())],
            "decks": house.shelf.describe()["decks"],
            "form": whole_form(settings) if settings else last_form(house),
            "bounds": asdict(settings.bounds if settings else Bounds()),
        }

    @routes.get("/page/setup/deal")
    def deal() -> Json:
        game, players = _asked_game()
        options = frozenset(request.args.getlist("option"))
        layout = house.shelf.deck(request.args.get("deck", "")).layout
        return {"steps": how_to_deal(game, options, players or game.players[0], layout)}

    @routes.get("/page/setup/check/<camera>")
    def check(camera: str) -> Json:
        deck, bounds = house.shelf.deck(request.args.get("deck", "")), _asked_bounds()
        return inspector.check(frame_of(camera), deck, *_asked_game(), bounds)

    @routes.post("/page/setup/lesson/<camera>")
    def teach(camera: str) -> Json:
        deck = house.shelf.teach(frame_of(camera).bgr())
        return {"saved": deck and deck.name, **house.shelf.describe()}

    @routes.post("/page/setup/draw")
    def draw() -> Json:
        form = sent()
        game = game_named(form.get("game", str))
        names = checked_names(names_of(form), game.name)
        drawn = draw_for_seats(game.name, names, seed=secrets.randbits(64))
        return {"draw": [{"seat": names.index(n), "card": str(drawn[n])} for n in seating(drawn)]}

    @routes.post("/page/setup/tables")
    def open_table() -> Json:
        settings = settings_of(sent(), catalogue, TableSettings())
        rival = rival_for(settings, but=request.args.get("ending", type=int))
        table = house.tables.open(settings)
        if rival:
            house.tables.close(rival.id)
        remember(house, whole_form(settings))
        return {"table": table.id}

    @routes.post("/page/setup/tables/<int:table_id>")
    def change_table(table_id: int) -> Json:
        settings = settings_of(sent(), catalogue, house.tables.get(table_id).settings)
        rival_for(settings, but=table_id)
        house.tables.change(table_id, settings)
        remember(house, whole_form(settings))
        return {"table": table_id}

    return routes


def _asked_game() -> tuple[Game, int | None]:
    game, players = game_named(request.args.get("game", "")), request.args.get("players", type=int)
    if players is not None:
        check_players(game, players)
    return game, players


def _asked_bounds() -> Bounds:
    if "bounds" not in request.args:
        return Bounds()
    try:
        said = json.loads(request.args["bounds"])
    except (ValueError, RecursionError):
        raise UnreadableError("the request lacks usable bounds") from None
    return bounds_of(Fields(said))
