"""Gives a player another name wherever it is stored. It is the one change that a log allows."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from juse.referee import Entry, GameLog, JuseError, Naming, Setup, SetupError
from juse.referee.core.errors import quoted
from juse.referee.core.message import tr
from juse.referee.engine.names import MAX_NAME_CHARACTERS
from juse.web.club.roster import checked_name, everyone, find_player, name_of
from juse.web.library.games import BusyError, Games, StoredGame, as_title
from juse.web.storage.database import folded
from juse.web.storage.store import Store

_TABLES_OF_PLAYERS = (
    *("game_players", "player_keys", "links", "practice_games", "attempts"),
    *("attendance", "seats", "placings"),
)
_NAMES_IN_ENTRIES = (
    "SELECT game_id, value AS name FROM entries, json_tree(entries.json, '$.body')"
    """ WHERE (entries.json LIKE '%"Setup"%' OR entries.json LIKE '%"Naming"%')"""
    " AND path IN ('$.body.players', '$.body.old', '$.body.new')"
)


class Renaming:
    """`others` are the names to leave alone, such as Ann Lee where Ann is renamed."""

    def __init__(self, new: Mapping[str, str], others: Iterable[str]) -> None:
        self._new = {folded(old): name for old, name in new.items()}
        longer = (each for each in others if any(old in folded(each) for old in self._new))
        names = sorted({*new, *longer}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_as_a_word, names)) or "(?!)", re.IGNORECASE)

    def name(self, name: str) -> str:
        return self._new.get(folded(name), name)

    def text(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        changed = self._pattern.sub(lambda found: self.name(found[0]), composed)
        return text if changed == composed else changed

    def is_in(self, text: str) -> bool:
        return self.text(text) != text

    def log(self, log: GameLog) -> GameLog:
        """Raises a `JuseError` if two of its players would be one."""
        players = tuple(map(self.name, log.record.setup.players))
        if len({*map(folded, players)}) == len(players):
            with suppress(SetupError):
                renamed = GameLog(map(self._entry, log.entries))
                if renamed.record.setup.players == players:
                    return renamed
        raise JuseError(tr("They have played in the same game, so they are two people."))

    def game(self, game: StoredGame) -> StoredGame:
        return replace(
            game,
            log=self.log(game.log),
            title=as_title(self.text(game.title)),
            source=self.text(game.source),
            note=self.text(game.note),
            remarks=[each._replace(text=self.text(each.text)) for each in game.remarks],
        )

    def _entry(self, entry: Entry) -> Entry:
        match entry.body:
            case Setup() as setup:
                players = tuple(map(self.name, setup.players))
                return replace(entry, body=replace(setup, players=players))
            case Naming(old, new):
                body = Naming(tuple(map(self.name, old)), tuple(map(self.name, new)))
                return replace(entry, body=body)
        return entry


def rename(games: Games, player: int, typed: str) -> None:
    name = checked_name(typed)
    if find_player(games.store, name) not in (None, player):
        raise JuseError(
            tr(
                "{name} is on the roster already. If it is one person, merge them.",
                name=quoted(name),
            )
        )
    with games.store.erasing():
        check_no_table_has(games.store, player)
        respell(games.store, player, name)


def merge(games: Games, player: int, kept: int) -> None:
    """All that was `player`'s becomes `kept`'s."""
    store, both = games.store, {"player": player, "kept": kept}
    with store.erasing() as sql:
        for table, group in (("seats", "seating_id"), ("placings", "result_id")):
            theirs = f"SELECT {group} FROM {table} WHERE player_id ="
            if (
                player == kept
                or sql.execute(f"{theirs} :player INTERSECT {theirs} :kept", both).fetchone()
            ):
                raise JuseError(tr("They have sat at the same table, so they are two people."))
        check_no_table_has(store, player)
        _rewrite(store, name_of(store, player), name_of(store, kept), is_everywhere=False)
        for table in _TABLES_OF_PLAYERS:
            query = f"UPDATE OR REPLACE {table} SET player_id = :kept WHERE player_id = :player"
            sql.execute(query, both)
        sql.execute("DELETE FROM players WHERE id = :player", both)


def respell(store: Store, player: int, name: str, *, is_everywhere: bool = False) -> None:
    """Titles and comments change in their own games, or else in all."""
    with store.transaction() as sql:
        _rewrite(store, name_of(store, player), name, is_everywhere=is_everywhere)
        query = "UPDATE players SET name = ?1, folded_name = casefold(?1) WHERE id = ?2"
        sql.execute(query, (name, player))


def check_no_table_has(store: Store, player: int) -> None:
    """A running service holds each open table's match in memory, and would store the old name."""
    name = name_of(store, player)
    with store.transaction() as sql:
        row = sql.execute(
            "SELECT id, json_extract(settings, '$.title') FROM tables WHERE is_open"
            " AND (? IN (SELECT casefold(value) FROM json_each(settings, '$.names'))"
            " OR (id, match) IN (SELECT table_id, match FROM games"
            "  WHERE id IN (SELECT value FROM json_each(?))))",
            (folded(name), json.dumps(games_naming(store, name))),
        ).fetchone()
    if row:
        table = row[1] or tr("Table {number}", number=row[0])
        raise BusyError(
            tr("{name} is playing at {table}. Close that table first.", name=name, table=table)
        )


def games_naming(store: Store, name: str) -> list[int]:
    """Also those in which the name was given and then changed."""
    query = f"SELECT DISTINCT game_id FROM ({_NAMES_IN_ENTRIES}) WHERE casefold(name) = ?"
    with store.transaction() as sql:
        return [game for (game,) in sql.execute(query, [folded(name)])]


def _rewrite(store: Store, old: str, new: str, *, is_everywhere: bool) -> None:
    renaming, theirs = Renaming({old: new}, everyone(store).values()), games_naming(store, old)
    with store.transaction() as sql:
        for game in theirs:
            log = store.log(game)
            for before, after in zip(log.entries, renaming.log(log).entries, strict=True):
                if before != after:
                    store.rename_in(game, after)
            sql.execute("DELETE FROM summaries WHERE game_id = ?", [game])
        query = "UPDATE game_players SET name = ? WHERE casefold(name) = ?"
        sql.execute(query, (new, folded(old)))
        _rewrite_texts(sql, renaming, None if is_everywhere else theirs)
        _rewrite_settings(sql, renaming)


def _rewrite_texts(sql: sqlite3.Connection, renaming: Renaming, games: list[int] | None) -> None:
    def remarks(stored: str) -> str:
        return json.dumps([[at, renaming.text(text), by] for at, text, by in json.loads(stored)])

    for table, game, column, change in (
        ("games", "id", "title", lambda title: as_title(renaming.text(title))),
        ("games", "id", "source", renaming.text),
        ("imported_games", "game_id", "note", renaming.text),
        ("imported_games", "game_id", "comments", remarks),
    ):
        for row, its_game, text in sql.execute(
            f"SELECT rowid, {game}, {column} FROM {table}"
        ).fetchall():
            if (games is None or its_game in games) and change(text) != text:
                sql.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (change(text), row))
    for key, title in sql.execute("SELECT key, title FROM match_titles").fetchall():
        query = "UPDATE match_titles SET title = ? WHERE key = ?"
        sql.execute(query, (as_title(renaming.text(title)), key))


def _rewrite_settings(sql: sqlite3.Connection, renaming: Renaming) -> None:
    """Those of tables, of the coach at each, and of set-up's last form."""
    for table, stored in sql.execute("SELECT id, settings FROM tables").fetchall():
        settings = json.loads(stored)
        settings |= {key: [*map(renaming.name, settings[key])] for key in ("names", "learners")}
        settings["title"] = renaming.text(settings["title"])[:MAX_NAME_CHARACTERS]
        sql.execute("UPDATE tables SET settings = ? WHERE id = ?", (json.dumps(settings), table))
    for table, stored in sql.execute("SELECT table_id, lineup FROM live_games").fetchall():
        names, places = json.loads(stored)
        lineup = json.dumps([[*map(renaming.name, names)], places])
        sql.execute("UPDATE live_games SET lineup = ? WHERE table_id = ?", (lineup, table))
    query = "SELECT key, json FROM settings WHERE key = 'setup' OR key LIKE 'coaching %'"
    for key, stored in sql.execute(query).fetchall():
        value = json.loads(stored)
        if key == "setup":
            value["seats"] = [
                seat | {"name": renaming.name(seat["name"])} for seat in value["seats"]
            ]
            value["title"] = renaming.text(value["title"])[:MAX_NAME_CHARACTERS]
        else:
            value = {renaming.name(name): level for name, level in value.items()}
        sql.execute("UPDATE settings SET json = ? WHERE key = ?", (json.dumps(value), key))


def _as_a_word(name: str) -> str:
    """Ann is no part of Joanna. Scripts without capitals may join a name to the next word."""
    name = unicodedata.normalize("NFC", name)
    before = r"(?<![^\W\d_])" if name[0].lower() != name[0].upper() else ""
    after = r"(?![^\W\d_])" if name[-1].lower() != name[-1].upper() else ""
    return before + re.escape(name) + (r"(?!\d)" if name[-1].isdigit() else after)
