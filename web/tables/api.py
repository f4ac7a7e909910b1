"""The public routes and socket events, which `docs/http.md` describes. Fields are only added."""

from threading import Lock

from flask import Flask
from flask_socketio import emit, join_room

from juse.web import Json
from juse.web.access import Role, needs, visitor
from juse.web.house import House
from juse.web.phrases import Phrase
from juse.web.tables.table import Table

NAMESPACE = "/api/v1"
_EVERY_TABLE = "every table"


def install(app: Flask, house: House) -> None:
    sockets, lock = house.sockets, Lock()
    sent: dict[int, Json] = {}

    def visible() -> list[Json]:
        return [scoreboard(t.broadcast.state) for t in house.tables if visitor().sees(t.id)]

    def announce(table: Table, update: Json) -> None:
        if not update.keys() & {"terms", "status", "game", "match"}:
            return
        board = scoreboard(table.broadcast.state)
        with lock:
            if board != sent.get(table.id):
                sent[table.id] = board
                sockets.emit("table", board, to=[_EVERY_TABLE, f"{table.id}"], namespace=NAMESPACE)

    house.tables.listen(announce)

    @app.get(f"{NAMESPACE}/tables")
    @needs(Role.VIEWER)
    def list_tables() -> Json:
        return {"tables": visible()}

    @app.get(f"{NAMESPACE}/tables/<int:table_id>")
    @needs(Role.VIEWER)
    def one_table(table_id: int) -> Json:
        return scoreboard(house.tables.get(table_id).broadcast.state)

    @needs(Role.VIEWER)
    def greet(_credentials: object = None) -> None:
        with lock:
            join_room(_EVERY_TABLE if visitor().table is None else f"{visitor().table}")
            emit("tables", {"tables": visible()})

    sockets.on_event("connect", greet, namespace=NAMESPACE)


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
        "match": match
        and {
            key: match[key]
            for key in (
                "number",
                "games",
                "ranks_by",
                "standings",
                "dealer",
                "next_dealer",
                "winners",
                "result",
            )
        },
    }


def _player(seat: Json) -> Json:
    counts = {key: seat.get(key) for key in ("name", "draw", "discards", "discard_top")}
    return counts | {"captured": seat.get("stack")}


def _call(call: Json) -> Json:
    facts = {key: call[key] for key in ("id", "time", "kind", "card", "status", "word")}
    return facts | {"player": call["who"], "is_open": call["is_due"], "why": _plain(call["why"])}


def _plain(phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else part["card"] for part in phrase)
