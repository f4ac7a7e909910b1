"""The rows from which tables are resumed."""

import json
from typing import Literal, NamedTuple

import msgspec

from juse.web.live.settings import Lineup, TableSettings
from juse.web.storage.store import Store

Hold = Literal["paused", "over"]
"""Why a table takes no moves: it is paused, or has ended its match."""


class TableRow(NamedTuple):
    id: int
    settings: TableSettings
    match: int = 1
    hold: Hold | None = None


class LiveRow(NamedTuple):
    game_id: int
    lineup: Lineup
    video_start: float = 0.0
    age: float = 0.0
    """Seconds since the game began, by the computer's clock."""


class TableRows:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add_table(self, settings: TableSettings) -> TableRow:
        with self._store.transaction() as sql:
            [id_] = sql.execute(
                "INSERT INTO tables (settings) VALUES (?) RETURNING id",
                [msgspec.json.encode(settings).decode()],
            ).fetchone()
        return TableRow(id_, settings)

    def save_table(self, row: TableRow) -> None:
        with self._store.transaction() as sql:
            sql.execute(
                "UPDATE tables SET settings = ?, match = ?, hold = ? WHERE id = ?",
                (msgspec.json.encode(row.settings).decode(), row.match, row.hold, row.id),
            )
            self._note_settings(row)

    def close_table(self, table: int) -> None:
        """Its camera's address, which may hold a password, is not kept."""
        with self._store.erasing() as sql:
            sql.execute("DELETE FROM live_games WHERE table_id = ?", [table])
            sql.execute(
                "UPDATE tables SET is_open = 0, settings = json_remove(settings, '$.source')"
                " WHERE id = ?",
                [table],
            )

    def open_tables(self) -> list[TableRow]:
        with self._store.transaction() as sql:
            rows = sql.execute(
                "SELECT id, settings, match, hold FROM tables WHERE is_open ORDER BY id"
            ).fetchall()
        return [
            TableRow(id_, msgspec.json.decode(text, type=TableSettings), match, hold)
            for id_, text, match, hold in rows
        ]

    def seat_game(self, table: TableRow, game: int, lineup: Lineup, start: float) -> None:
        with self._store.transaction() as sql:
            sql.execute(
                "UPDATE games SET table_id = ?, match = ? WHERE id = ?",
                (table.id, table.match, game),
            )
            sql.execute(
                "INSERT OR REPLACE INTO live_games VALUES (?, ?, ?, ?)",
                (table.id, game, json.dumps(lineup), start),
            )
            self._note_settings(table)

    def live_game(self, table: int) -> LiveRow | None:
        with self._store.transaction() as sql:
            row = sql.execute(
                "SELECT game_id, lineup, video_start,"
                " (julianday('now') - julianday(started_at)) * 86400"
                " FROM live_games JOIN games ON id = game_id WHERE live_games.table_id = ?",
                [table],
            ).fetchone()
        if row is None:
            return None
        return LiveRow(row[0], msgspec.json.decode(row[1], type=Lineup), *row[2:])

    def move_to_match(self, game: int, match: int) -> None:
        with self._store.transaction() as sql:
            sql.execute("UPDATE games SET match = ? WHERE id = ?", (match, game))

    def _note_settings(self, table: TableRow) -> None:
        with self._store.transaction() as sql:
            sql.execute(
                "UPDATE games SET style = ?"
                " WHERE id = (SELECT game_id FROM live_games WHERE table_id = ?)",
                (table.settings.style, table.id),
            )
