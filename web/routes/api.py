"""The public routes and socket events of `docs/reference/http.md`. Fields are only added."""

from threading import Lock

from flask import Blueprint, abort

from juse.web import Json
from juse.web.access.roles import Role, Visitor, needs, visitor
from juse.web.access.sockets import Client
from juse.web.club.league import league
from juse.web.club.roster import members
from juse.web.library.search import listed
from juse.web.live.table import LiveTable
from juse.web.routes.club import asked_scope
from juse.web.routes.library import asked_games
from juse.web.services import Services

NAMESPACE = "/api/v1"
_BOARDS = "/boards"  # The same events for Juse's own pages, in each viewer's language.
_OF_A_MATCH = (
    *("number", "games", "ranks_by", "standings"),
    *("dealer", "next_dealer", "winners", "result", "note"),
)
_EVERY_TABLE = "every-table"


def routes(services: Services) -> Blueprint:
    blueprint = Blueprint("api", __name__, url_prefix=NAMESPACE)
    sockets, lock = services.sockets, Lock()
    sent: dict[int, Json] = {}

    def visible(who: Visitor) -> list[Json]:
        return [scoreboard(t.broadcast.state) for t in services.tables if who.sees(t.id)]

    def announce(table: LiveTable, update: Json) -> None:
        if not update.keys() & {"terms", "status", "game", "match"}:
            return
        board = scoreboard(table.broadcast.state)
        with lock:
            if board != sent.get(table.id):
                sent[table.id] = board
                for namespace in (NAMESPACE, _BOARDS):
                    sockets.emit("table", board, [_EVERY_TABLE, f"{table.id}"], namespace)

    services.tables.listen(announce)

    @blueprint.get("/tables")
    @needs(Role.READER)
    def list_tables() -> Json:
        return {"tables": visible(visitor())}

    @blueprint.get("/tables/<int:table_id>")
    @needs(Role.READER)
    def one_table(table_id: int) -> Json:
        return scoreboard(services.tables.get(table_id).broadcast.state)

    @blueprint.get("/league")
    @needs(Role.READER)
    def whole_league() -> Json:
        _check_sees_every_table()
        return {"league": league(services.games, asked_scope())}

    @blueprint.get("/players")
    @needs(Role.READER)
    def list_players() -> Json:
        _check_sees_every_table()
        return {"players": members(services.store)}

    @blueprint.get("/games")
    @needs(Role.READER)
    def list_games() -> Json:
        _check_sees_every_table()
        found, total = asked_games(services.games)
        return {"games": [*map(listed, found)], "total": total}

    @sockets.on("connect", NAMESPACE)
    @sockets.on("connect", _BOARDS)
    @needs(Role.READER)
    def greet(client: Client) -> None:
        with lock:
            sockets.join(client, f"{client.visitor.table or _EVERY_TABLE}")
            sockets.emit("tables", {"tables": visible(client.visitor)}, client.id, client.namespace)

    return blueprint


def scoreboard(state: Json) -> Json:
    """Made from what the table's page is told, so it can give no more away."""
    terms, game, match = state["terms"], state["game"], state["match"]
    position = game["table"] or {"seats": [], "centre": [], "to_move": None}
    players = [seat["name"] for seat in position["seats"]]
    return {
        "id": terms["id"],
        "title": terms["title"],
        "style": terms["style"],
        "layout": terms["layout"],
        "has_camera": not terms["by_taps"],
        "state": state["status"]["phase"],
        "game": {
            "id": game["id"],
            "kind": terms["game"],
            "title": terms["game_title"],
            "options": terms["options"],
            "players": [_player(seat) for seat in position["seats"]],
            "centre": position["centre"],
            "to_move": None if position["to_move"] is None else players[position["to_move"]],
            "calls": [_call(call) for call in game["calls"]],
            "result": game["result"],
        },
        "match": match and {key: match[key] for key in _OF_A_MATCH},
    }


def _check_sees_every_table() -> None:
    if not visitor().sees(None):
        abort(403)


def _player(seat: Json) -> Json:
    counts = {key: seat.get(key) for key in ("name", "draw", "discards", "discard_top")}
    return counts | {"captured": seat.get("stack")}


def _call(call: Json) -> Json:
    facts = {key: call[key] for key in ("id", "time", "kind", "card", "status", "word")}
    return facts | {"player": call["who"], "is_open": call["is_due"], "why": call["why"].message}
