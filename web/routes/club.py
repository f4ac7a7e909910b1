"""The routes of the club: its roster, its evenings and its league."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Annotated

from flask import Blueprint, Response, current_app, request, send_file
from flask.typing import ResponseReturnValue
from msgspec import Meta

from juse.web import Json
from juse.web.access.roles import Role, needs, visitor
from juse.web.club import renaming, roster
from juse.web.club.class_list import names_in
from juse.web.club.evenings import evening_game
from juse.web.club.forgetting import forget, jobs_naming
from juse.web.club.league import league
from juse.web.club.results import Scope
from juse.web.club.sheets import evening_csv, league_csv
from juse.web.library.games import stamp
from juse.web.routes.bodies import Whole, sent
from juse.web.routes.library import DONE, moment_in
from juse.web.services import Services
from juse.web.setup.last_time import suggest_players
from juse.web.shapes.club import ClubJson, EveningJson

MAX_LIST_BYTES = 1_000_000

Count = Annotated[int, Meta(gt=0, lt=1000)]


def routes(services: Services) -> Blueprint:
    blueprint, games, store = Blueprint("club", __name__), services.games, services.store
    organiser, evenings = services.organiser, services.organiser.evenings

    def under_way() -> EveningJson | None:
        evening = evenings.under_way()
        return evenings.describe(evening) if evening else None

    def revoke_links(player: int) -> None:
        for link in (link for link in services.links if link.holder.player == player):
            services.links.revoke(link)
        services.sockets.expel_ended()

    @blueprint.get("/club")
    def evening_page() -> Response:
        return current_app.send_static_file("club/evening.html")

    @blueprint.get("/club/<any(roster,league):page>")
    def other_page(page: str) -> Response:
        return current_app.send_static_file(f"club/{page}.html")

    @blueprint.get("/club/evenings/<int:evening>")
    def sheet_page(evening: int) -> Response:
        return current_app.send_static_file("club/sheet.html")

    @blueprint.get("/page/club")
    def club() -> ClubJson:
        return {
            "roster": roster.members(store),
            "games": [*map(evening_game, services.saved_games.all().values())],
            "evenings": evenings.listed(),
            "evening": under_way(),
        }

    # The roster

    @blueprint.post("/page/club/list")
    def read_list() -> Json:
        request.max_content_length = MAX_LIST_BYTES
        return {"names": names_in(request.get_data())}

    @blueprint.post("/page/club/players")
    def enrol() -> Json:
        names = names_in(sent().get("names", str).encode())
        return {"known": roster.enrol(store, names)}

    @blueprint.patch("/page/club/players/<int:player>")
    def rename(player: int) -> ResponseReturnValue:
        renaming.rename(games, player, sent().get("name", str))
        return DONE

    @blueprint.post("/page/club/players/<int:player>/merge")
    def merge(player: int) -> ResponseReturnValue:
        renaming.merge(games, player, sent().get("into", Whole))
        revoke_links(player)
        return DONE

    @blueprint.delete("/page/club/players/<int:player>")
    def forget_player(player: int) -> Json:
        jobs = jobs_naming(store, player)
        left = forget(games, player, with_pictures=sent().get("pictures", bool))
        for job in {*jobs} & {each["id"] for each in services.jobs.describe()}:
            services.jobs.remove(job)
        revoke_links(player)
        return {"left": left}

    # The evening that is under way

    @blueprint.get("/page/club/evening")
    @needs(Role.VIEWER)
    def board() -> Json:
        return {"evening": under_way() if visitor().sees(None) else None}

    @blueprint.post("/page/club/evening")
    def begin() -> ClubJson:
        evenings.begin(services.saved_games.named(sent().get("game", str)))
        return club()

    @blueprint.post("/page/club/evening/end")
    def end() -> ClubJson:
        organiser.end()
        return club()

    @blueprint.post("/page/club/evening/attendance")
    def mark() -> ClubJson:
        for player in sent().get("players", list[Whole]):
            organiser.mark(player, is_present=sent().get("present", bool))
        return club()

    @blueprint.post("/page/club/evening/rounds")
    def draw() -> ClubJson:
        asked = sent()
        number, tables = asked.get("round", Count), asked.get("tables", Count)
        organiser.draw_round(number, tables, by_standing=asked.get("by_standing", bool))
        return club()

    @blueprint.post("/page/club/evening/swap")
    def swap() -> ClubJson:
        organiser.swap(*sent().get("players", tuple[Whole, Whole]))
        return club()

    @blueprint.post("/page/club/seatings/<int:seating>/referee")
    def prepare_set_up(seating: int) -> ResponseReturnValue:
        game, names = organiser.evening()["game"]["name"], organiser.names_at(seating)
        suggest_players(services.preferences, game, names, sent().get("title", str))
        return DONE

    @blueprint.post("/page/club/seatings/<int:seating>/results")
    def enter_result(seating: int) -> ResponseReturnValue:
        evenings.enter_result(seating, dict(sent().get("figures", list[tuple[Whole, Whole]])))
        return DONE

    @blueprint.delete("/page/club/results/<int:result>")
    def strike_result(result: int) -> ResponseReturnValue:
        evenings.strike_result(result)
        return DONE

    # Any evening, and the league

    @blueprint.get("/page/club/evenings/<int:evening>")
    def one_evening(evening: int) -> EveningJson:
        return evenings.describe(evenings.numbered(evening))

    @blueprint.get("/page/club/evenings/<int:evening>.csv")
    def export_evening(evening: int) -> Response:
        described = one_evening(evening)
        return _download(evening_csv(described), "evening", moment_in(described["started_at"]))

    @blueprint.delete("/page/club/evenings/<int:evening>")
    def delete_evening(evening: int) -> ResponseReturnValue:
        evenings.delete(evening)
        return DONE

    @blueprint.get("/page/club/league.csv")
    def export_league() -> Response:
        return _download(league_csv(league(games, asked_scope())), "league")

    return blueprint


def asked_scope() -> Scope:
    since = moment_in(request.args.get("since"))
    return Scope(request.args.get("game") or None, stamp(since) if since else None)


def _download(sheet: bytes, what: str, day: datetime | None = None) -> Response:
    name = f"{(day or datetime.now(UTC)).astimezone().date()} {what}.csv"
    return send_file(BytesIO(sheet), "text/csv", as_attachment=True, download_name=name)
