"""Games on disk: who played, the event log, what the camera saw, and pictures of moves."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path
from threading import RLock
from types import MappingProxyType
from typing import Literal

from juse.referee import Entry, GameLog
from juse.referee.engine.names import is_stand_in
from juse.vision.detection.sightings import Look
from juse.web.shapes.common import Corners, SeenPileJson
from juse.web.storage.database import explained, open_database

DATABASE_NAME = "juse.sqlite3"

Origin = Literal["camera", "taps", "video", "record", "practice"]


@dataclass(frozen=True)
class Exhibit:
    """The picture for a call or a question. `corners` outline the card, within `size` pixels."""

    jpeg: bytes
    size: tuple[int, int]
    corners: Corners
    piles: list[SeenPileJson] = field(default_factory=list)


class Store:
    """The database in a data folder. Any thread may use it. Every method raises `StorageError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE_NAME
        self._connection = open_database(self.path)
        self._lock = RLock()
        self._is_in_transaction = False

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def add_game(
        self,
        kind: str,
        source: str,
        names: Sequence[str] = (),
        *,
        origin: Origin = "camera",
        title: str = "",
        layout: str = "french",
    ) -> int:
        """Begin a game, and return its id."""
        with self.transaction() as sql:
            [game] = sql.execute(
                "INSERT INTO games (kind, source, origin, title, layout) VALUES (?, ?, ?, ?, ?)"
                " RETURNING id",
                (kind, source, origin, title, layout),
            ).fetchone()
            self.set_players(game, names)
        return int(game)

    def set_players(self, game: int, names: Sequence[str]) -> None:
        """A name that has played before is the same player, and P1, P2... are nobody."""
        with self.transaction() as sql:
            sql.execute("DELETE FROM game_players WHERE game_id = ?", [game])
            for name in filterfalse(is_stand_in, names):
                row = game, self.player_id(name), name
                sql.execute("INSERT INTO game_players VALUES (?, ?, ?)", row)

    def player_id(self, name: str) -> int:
        """A new one, for a name that has not been seen before."""
        named = {"name": name}
        find = "SELECT id FROM players WHERE folded_name = casefold(:name)"
        add = "INSERT INTO players (name, folded_name) VALUES (:name, casefold(:name)) RETURNING id"
        with self.transaction() as sql:
            row = sql.execute(find, named).fetchone() or sql.execute(add, named).fetchone()
        return int(row[0])

    def player_name(self, player: int) -> str:
        with self.transaction() as sql:
            return str(sql.execute("SELECT name FROM players WHERE id = ?", [player]).fetchone()[0])

    def is_live(self, game: int) -> bool:
        """Whether a table is still on it."""
        with self.transaction() as sql:
            return bool(
                sql.execute("SELECT 1 FROM live_games WHERE game_id = ?", [game]).fetchone()
            )

    def delete_game(self, game: int) -> None:
        """With every row that hangs on it."""
        with self.transaction() as sql:
            sql.execute("DELETE FROM games WHERE id = ?", [game])

    def append(
        self,
        game: int,
        entries: Sequence[Entry],
        look: Look | None = None,
        exhibits: Mapping[int, Exhibit] = MappingProxyType({}),
    ) -> None:
        """Store all of one moment or none of it. `exhibits` are keyed by entry id."""
        with self.transaction() as sql:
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
                corners, piles = _compact(exhibit.corners), _compact(exhibit.piles)
                sql.execute(
                    "INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (game, entry, *exhibit.size, corners, exhibit.jpeg, piles),
                )

    def players(self, game: int) -> dict[str, int]:
        """The lasting id behind each name that was given for a game."""
        with self.transaction() as sql:
            rows = sql.execute("SELECT name, player_id FROM game_players WHERE game_id = ?", [game])
            return dict(rows)

    def log(self, game: int) -> GameLog:
        return GameLog(self.entries(game))

    def entries(self, game: int, after: int = 0) -> list[Entry]:
        query = "SELECT json FROM entries WHERE game_id = ? AND id > ? ORDER BY id"
        with self.transaction() as sql:
            rows = sql.execute(query, (game, after)).fetchall()
        return [Entry.from_json(json.loads(text)) for (text,) in rows]

    def looks(self, game: int) -> list[Look]:
        with self.transaction() as sql:
            rows = sql.execute("SELECT json FROM looks WHERE game_id = ? ORDER BY time, id", [game])
            return [Look.from_json(json.loads(text)) for (text,) in rows]

    def last_look(self, game: int) -> float:
        """Its time, or 0."""
        with self.transaction() as sql:
            [time] = sql.execute("SELECT max(time) FROM looks WHERE game_id = ?", [game]).fetchone()
        return float(time or 0)

    def exhibit(self, game: int, entry: int) -> Exhibit | None:
        with self.transaction() as sql:
            row = sql.execute(
                "SELECT jpeg, width, height, corners, piles FROM evidence"
                " WHERE game_id = ? AND entry_id = ?",
                (game, entry),
            ).fetchone()
        if row is None:
            return None
        jpeg, width, height, corners, piles = row
        return Exhibit(jpeg, (width, height), json.loads(corners), json.loads(piles))

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when it ends. One inside another is part of the outer one."""
        with self._lock:
            if self._is_in_transaction:
                yield self._connection
                return
            self._is_in_transaction = True
            try:
                with explained(self.path), self._connection:
                    yield self._connection
            finally:
                self._is_in_transaction = False


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
