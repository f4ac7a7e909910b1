"""Games on disk: who played, the event log, what the camera saw, and pictures of moves."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from juse.referee import Entry, GameLog
from juse.vision.sightings import Look
from juse.web.database import explained, open_database

DATABASE_NAME = "juse.sqlite3"


@dataclass(frozen=True)
class Exhibit:
    """The picture for a call or a question. `corners` outline the card, within `size` pixels."""

    jpeg: bytes
    size: tuple[int, int]
    corners: list[list[float]]


class Store:
    """The database in a data folder. Any thread may use it. Every method raises `StorageError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE_NAME
        self._connection = open_database(self.path)
        self._lock = Lock()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def add_game(self, kind: str, source: str, names: Sequence[str] = ()) -> int:
        """Begin a game, and return its id. A name that has played before is the same player."""
        with self._transaction() as sql:
            game = sql.execute("INSERT INTO games (kind, source) VALUES (?, ?)", (kind, source))
            for name in names:
                row = {"game": game.lastrowid, "name": name, "folded": name.casefold()}
                sql.execute(
                    "INSERT OR IGNORE INTO players (name, folded_name) VALUES (:name, :folded)", row
                )
                sql.execute(
                    "INSERT INTO game_players"
                    " SELECT :game, id, :name FROM players WHERE folded_name = :folded",
                    row,
                )
        assert game.lastrowid is not None
        return game.lastrowid

    def append(
        self,
        game: int,
        entries: Sequence[Entry],
        look: Look | None,
        exhibits: Mapping[int, Exhibit],
    ) -> None:
        """Store all of one moment or none of it. `exhibits` are keyed by entry id."""
        with self._transaction() as sql:
            sql.executemany(
                "INSERT INTO entries VALUES (?, ?, ?)",
                [(game, entry.id, _compact(entry.to_json())) for entry in entries],
            )
            if look is not None:
                sql.execute(
                    "INSERT INTO looks (game_id, time, json) VALUES (?, ?, ?)",
                    (game, look.time, _compact(look.to_json())),
                )
            for entry, exhibit in exhibits.items():
                sql.execute(
                    "INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?)",
                    (game, entry, *exhibit.size, _compact(exhibit.corners), exhibit.jpeg),
                )

    def players(self, game: int) -> dict[str, int]:
        """The lasting id behind each name that was given for a game."""
        with self._transaction() as sql:
            rows = sql.execute("SELECT name, player_id FROM game_players WHERE game_id = ?", [game])
            return dict(rows)

    def log(self, game: int) -> GameLog:
        with self._transaction() as sql:
            rows = sql.execute("SELECT json FROM entries WHERE game_id = ? ORDER BY id", [game])
            return GameLog(Entry.from_json(json.loads(text)) for (text,) in rows)

    def looks(self, game: int) -> list[Look]:
        with self._transaction() as sql:
            rows = sql.execute("SELECT json FROM looks WHERE game_id = ? ORDER BY time, id", [game])
            return [Look.from_json(json.loads(text)) for (text,) in rows]

    def exhibit(self, game: int, entry: int) -> Exhibit | None:
        with self._transaction() as sql:
            row = sql.execute(
                "SELECT jpeg, width, height, corners FROM evidence"
                " WHERE game_id = ? AND entry_id = ?",
                (game, entry),
            ).fetchone()
        if row is None:
            return None
        jpeg, width, height, corners = row
        return Exhibit(jpeg, (width, height), json.loads(corners))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, explained(self.path), self._connection:
            yield self._connection


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
