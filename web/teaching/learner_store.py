"""What teaching keeps on disk: games against bots, and attempts at rules away from a table.

A learner is given by name, and the empty name is the guest, whom anybody may play as.
"""

import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from juse.referee import Record, read_record, write_record
from juse.referee.advice.bots import Level
from juse.referee.advice.mastery import Attempt
from juse.referee.engine.names import is_stand_in, stand_ins
from juse.web.storage.anonymous import is_anonymous
from juse.web.storage.database import folded
from juse.web.storage.store import Store

GAMES_KEPT = 20  # For each learner and kind of game: as far back as progress looks.
ATTEMPTS_KEPT = 3_000  # Likewise: about that many games' worth.

_PLAYER = "(SELECT id FROM players WHERE folded_name = :folded)"
# A name that has never played has no id, and must not be taken for the guest.
_THEIRS = f"(player_id = {_PLAYER} OR (:folded = '' AND player_id IS NULL))"


class PracticeRow(NamedTuple):
    id: int
    seed: int
    bots: Level
    penalty: bool
    record: Record
    started_at: str


class AttemptRow(NamedTuple):
    attempt: Attempt
    occasion: str
    made_at: str


class GameRow(NamedTuple):
    id: int
    name: str
    """What its log calls the learner."""
    layout: str
    started_at: str
    last_entry: int
    is_at_table: bool


class LearnerStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def learners(self) -> list[str]:
        with self._store.transaction() as sql:
            rows = sql.execute("SELECT name FROM players ORDER BY folded_name")
            return [name for (name,) in rows if not (is_stand_in(name) or is_anonymous(name))]

    def games(self, who: str, kind: str, *, at_table: bool = False) -> list[GameRow]:
        """The latest real ones that have left their tables, or else that have not. Newest first."""
        with self._store.transaction() as sql:
            rows = sql.execute(
                "SELECT id, name, layout, started_at,"
                " (SELECT max(id) FROM entries WHERE game_id = games.id) AS last_entry,"
                " id IN (SELECT game_id FROM live_games) AS at_table"
                f" FROM games JOIN game_players ON game_id = id WHERE player_id = {_PLAYER}"
                " AND kind = :kind AND last_entry AND at_table = :at_table"
                f" ORDER BY started_at DESC, id DESC LIMIT {GAMES_KEPT}",
                _row(who, kind=kind, at_table=at_table),
            )
            return [GameRow(*row) for row in rows]

    def add_practice(self, who: str, record: Record, seed: int, bots: Level, penalty: bool) -> int:
        """Gives its id, or that of the last game if that has the same terms and no move yet."""
        row = _row(who, kind=record.setup.game, seed=seed, bots=bots.value, penalty=penalty)
        with self._store.transaction() as sql:
            self._enrol(who)
            for last in self._practices("kind = :kind", row, most=1):
                terms = _terms(last.record, last.bots, last.penalty)
                if not last.record.events and terms == _terms(record, bots, penalty):
                    return last.id
            [practice] = sql.execute(
                "INSERT INTO practice_games (player_id, kind, seed, bots, penalty, record)"
                f" VALUES ({_PLAYER}, :kind, :seed, :bots, :penalty, :record) RETURNING id",
                row | {"record": _as_text(record)},
            ).fetchone()
            _keep_latest(sql, "practice_games", GAMES_KEPT, row)
        return int(practice)

    def save_practice(self, practice: int, record: Record) -> None:
        with self._store.transaction() as sql:
            text = _as_text(record)
            sql.execute("UPDATE practice_games SET record = ? WHERE id = ?", (text, practice))

    def practice(self, who: str, practice: int) -> PracticeRow | None:
        return next(iter(self._practices("id = :id", _row(who, id=practice))), None)

    def practices(self, who: str, kind: str) -> list[PracticeRow]:
        """Newest first."""
        return self._practices("kind = :kind", _row(who, kind=kind))

    def add_attempts(self, who: str, kind: str, occasion: str, attempts: Iterable[Attempt]) -> None:
        row = _row(who, kind=kind, occasion=occasion)
        with self._store.transaction() as sql:
            self._enrol(who)
            sql.executemany(
                "INSERT INTO attempts (player_id, kind, skill, is_right, occasion)"
                f" VALUES ({_PLAYER}, :kind, :skill, :right, :occasion)",
                [row | {"skill": str(skill), "right": right} for skill, right in attempts],
            )
            _keep_latest(sql, "attempts", ATTEMPTS_KEPT, row)

    def attempts(self, who: str, kind: str) -> list[AttemptRow]:
        """Oldest first."""
        with self._store.transaction() as sql:
            rows = sql.execute(
                "SELECT skill, is_right, occasion, made_at FROM attempts"
                f" WHERE {_THEIRS} AND kind = :kind ORDER BY id",
                _row(who, kind=kind),
            )
            return [AttemptRow(Attempt(skill, bool(right)), *rest) for skill, right, *rest in rows]

    def forget(self, who: str) -> None:
        """A learner's practice and drills. Their real games stay."""
        with self._store.erasing() as sql:
            for table in ("practice_games", "attempts"):
                sql.execute(f"DELETE FROM {table} WHERE {_THEIRS}", _row(who))

    def _enrol(self, who: str) -> None:
        if who:
            self._store.player_id(who)

    def _practices(
        self, condition: str, row: dict[str, object], most: int = GAMES_KEPT
    ) -> list[PracticeRow]:
        with self._store.transaction() as sql:
            rows = sql.execute(
                "SELECT id, seed, bots, penalty, record, started_at FROM practice_games"
                f" WHERE {_THEIRS} AND {condition} ORDER BY id DESC LIMIT {most}",
                row,
            ).fetchall()
        return [
            PracticeRow(id_, seed, Level(bots), bool(penalty), read_record(text), started_at)
            for id_, seed, bots, penalty, text, started_at in rows
        ]


def _row(who: str, **values: object) -> dict[str, object]:
    return {"folded": folded(who), **values}


def _terms(record: Record, bots: Level, penalty: bool) -> tuple[object, ...]:
    return len(record.setup.players), record.setup.options, bots, penalty


def _keep_latest(sql: sqlite3.Connection, table: str, kept: int, row: dict[str, object]) -> None:
    theirs = f"FROM {table} WHERE {_THEIRS} AND kind = :kind"
    older = f"SELECT id {theirs} ORDER BY id DESC LIMIT -1 OFFSET {kept}"
    sql.execute(f"DELETE FROM {table} WHERE id IN ({older})", row)


def _as_text(record: Record) -> str:
    names = stand_ins(len(record.setup.players))
    return write_record(replace(record, setup=replace(record.setup, players=names)))
