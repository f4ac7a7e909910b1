"""Games on disk: who played, the event log, what the camera saw, and pictures of moves."""

import bz2
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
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
from juse.web.storage.database import explained, keep_reserve, open_database

DATABASE_NAME = "juse.sqlite3"
LOOKS_A_BATCH = 100  # So few that a live table does not wait while one is packed or read.
_SYNCING = {True: "FULL", False: "NORMAL"}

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
        self._is_in_transaction = self._has_erased = False
        self._is_flushing = True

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
                "INSERT INTO games (kind, source, origin, title, layout, key)"
                " VALUES (?, ?, ?, ?, ?, lower(hex(randomblob(16)))) RETURNING id",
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
        with self.erasing() as sql:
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
                self.pack_looks(game, at_least=LOOKS_A_BATCH)
            for entry, exhibit in exhibits.items():
                corners, piles = _compact(exhibit.corners), _compact(exhibit.piles)
                sql.execute(
                    "INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (game, entry, *exhibit.size, corners, exhibit.jpeg, piles),
                )

    def rename_in(self, game: int, entry: Entry) -> None:
        """Give a stored entry the names that `entry` has."""
        with self.erasing() as sql:
            sql.execute(
                "UPDATE entries SET json = json_replace(json,"
                " '$.body.players', json_extract(:new, '$.body.players'),"
                " '$.body.old', json_extract(:new, '$.body.old'),"
                " '$.body.new', json_extract(:new, '$.body.new'))"
                " WHERE game_id = :game AND id = :id",
                {"new": _compact(entry.to_json()), "game": game, "id": entry.id},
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

    def add_looks(self, game: int, lines: Sequence[str]) -> None:
        """A batch of them, each a line of JSON."""
        last, packed = json.loads(lines[-1])["time"], bz2.compress("".join(lines).encode())
        with self.transaction() as sql:
            sql.execute("INSERT INTO look_batches VALUES (NULL, ?, ?, ?)", (game, last, packed))

    def pack_looks(self, game: int, at_least: int = 1) -> None:
        """Make a batch of the oldest that are not in one, if there are so many."""
        oldest = f"FROM looks WHERE game_id = ? ORDER BY time, id LIMIT {LOOKS_A_BATCH}"
        with self.transaction() as sql:
            # One row, since each costs a wait for the interpreter, with every table locked out.
            [count] = sql.execute("SELECT count(*) FROM looks WHERE game_id = ?", [game]).fetchone()
            if count >= at_least:
                self.add_looks(
                    game, [f"{t}\n" for (t,) in sql.execute(f"SELECT json {oldest}", [game])]
                )
                sql.execute(f"DELETE FROM looks WHERE id IN (SELECT id {oldest})", [game])

    def look_lines(self, game: int) -> Iterator[str]:
        """What the camera saw, as lines of JSON, some at a time."""
        with self.transaction() as sql:
            query = "SELECT lines FROM look_batches WHERE game_id = ? ORDER BY id"
            batches = sql.execute(query, [game]).fetchall()
            query = "SELECT id FROM looks WHERE game_id = ? ORDER BY time, id"
            loose = sql.execute(query, [game]).fetchall()
        yield from (bz2.decompress(lines).decode() for (lines,) in batches)
        for look in loose:  # The first release kept them all so.
            with self.transaction() as sql:
                rows = sql.execute("SELECT json FROM looks WHERE id = ?", look).fetchall()
            yield from (f"{text}\n" for (text,) in rows)

    def looks(self, game: int) -> list[Look]:
        lines = (line for some in self.look_lines(game) for line in some.splitlines())
        return [Look.from_json(json.loads(line)) for line in lines]

    def last_look(self, game: int) -> float | None:
        """Its time."""
        with self.transaction() as sql:
            time: float | None = sql.execute(
                "SELECT coalesce((SELECT max(time) FROM looks WHERE game_id = :game),"
                " (SELECT max(last_time) FROM look_batches WHERE game_id = :game))",
                {"game": game},
            ).fetchone()[0]
        return time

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

    @property
    def size(self) -> int:
        """The bytes that are in use."""
        with self.transaction() as sql:
            [size] = sql.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
        return int(size)

    def rebuild(self) -> None:
        """Write the file afresh. A page that was split may keep a copy of a row that has gone."""
        with self.erasing() as sql:
            sql.execute("VACUUM")

    @contextmanager
    def erasing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that works on a full disk, and leaves nothing of what it deletes."""
        with self.transaction() as sql:
            keep_reserve(self.path.parent)
            self._has_erased = True
            yield sql

    @contextmanager
    def transaction(self, *, is_flushed: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another is part of the outer one.

        Any outlasts the process. It outlasts a power cut once it, or a later one, is flushed.
        """
        with self._lock:
            if self._is_in_transaction:
                yield self._connection
                return
            self._is_in_transaction = True
            try:
                with explained(self.path), self._connection:
                    if is_flushed != self._is_flushing:
                        self._connection.execute(f"PRAGMA synchronous = {_SYNCING[is_flushed]}")
                        self._is_flushing = is_flushed
                    yield self._connection
            finally:
                self._is_in_transaction = False
            self._shrink()

    def _shrink(self) -> None:
        """Give the room of what was erased back, and empty the journal of its copies."""
        if self._has_erased:
            self._has_erased = False
            with suppress(sqlite3.OperationalError):  # Then it waits for the next time.
                self._connection.executescript(
                    "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA incremental_vacuum;"
                    " PRAGMA wal_checkpoint(TRUNCATE)"
                )


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
