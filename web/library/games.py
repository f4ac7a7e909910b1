"""A stored game, with all that is kept about it apart from pictures."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from juse.referee import Call, Comment, GameLog, JuseError, Record, Withdrawal, game_of
from juse.referee.core.message import joined, tr, trn, with_commas
from juse.referee.log.entries import Naming
from juse.referee.log.insight import Insight, insight
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.web.footage.footage import Footage
from juse.web.storage.messages import recognised
from juse.web.storage.store import Origin, Store

MAX_TITLE_CHARACTERS = 120
# Translators: {title} is that of a video which shows several games.
LATER_GAME = tr("{title}, game {number}")
# Rows that are written, read or deleted at a time. A live table waits for no more than that.
BATCH = 50
_WHEN = tr("Wait until the next game there has begun, or the table is closed.")

_NOTES = (
    tr("The video is cut off at {end} of {length}."),
    tr("The video is cut off at {end}."),
    tr("It was analysed as far as it goes."),
)

MATCH_KEY = "coalesce('t' || games.table_id || '-' || games.match, 'v' || imported_games.video)"
GAME_ROWS = "games LEFT JOIN imported_games ON imported_games.game_id = games.id"
IS_WHOLE = "imported_games.is_whole IS NOT 0"
IS_LIVE = "games.id IN (SELECT game_id FROM live_games)"


class NoGameError(JuseError):
    """There is no such game, or nothing of it to show."""


class BusyError(JuseError):
    """A game is still being played, or has just been changed by somebody else."""


class ChangedError(BusyError):
    def __str__(self) -> str:
        return tr("This game has just been changed in another window. Look again, and try again.")


class EditKind(StrEnum):
    CORRECTION = "correction"
    SECOND_LOOK = "second-look"
    AT_THE_TABLE = "at-the-table"
    """It is part of the game as it was played."""
    END_OF_MATCH = "end-of-match"


@dataclass(frozen=True)
class Edit:
    """A run of entries that one act of a user's added to the log."""

    kind: EditKind
    first_entry: int
    entries: int
    is_undone: bool = False


class Remark(NamedTuple):
    """A comment in a typed record. It is tied to an entry, so that it stays with its move."""

    entry: int | None
    """0 is above the header, and `None` below the last move."""
    text: str
    beside: bool


@dataclass(frozen=True)
class StoredGame:
    log: GameLog
    title: str
    origin: Origin
    source: str
    layout: str
    started_at: str
    style: str = "referee"
    note: str = ""
    edits: Sequence[Edit] = ()
    """Those made after the game."""
    edits_at_table: Sequence[Edit] = ()
    remarks: Sequence[Remark] = ()
    id: int = 0
    key: str = ""
    """The same in every installation. A game that is not stored yet may have none."""
    match: str | None = None
    at_table: int | None = None
    """The table that is still playing it."""

    @property
    def name(self) -> str:
        setup = self.log.record.setup
        untitled = joined([game_of(setup).title, with_commas(setup.players)], ": ")
        return shown_title(self.title, self.origin) or untitled

    @property
    def version(self) -> int:
        """The id of the last entry, which any change raises."""
        return self.log.last_id

    @cached_property
    def as_played(self) -> GameLog:
        """The log as it was when the game ended."""
        return self._before(self.edits)

    @cached_property
    def insight(self) -> Insight:
        made = (e for e in self.edits if e.kind is EditKind.CORRECTION and not e.is_undone)
        corrections = [edit for edit in made if not self._changes_no_move(edit)]
        return insight(self.log, self.heard, self._before(corrections))

    def _changes_no_move(self, edit: Edit) -> bool:
        first = self.log.entry(edit.first_entry).body if edit.entries else None
        return isinstance(first, Naming | Withdrawal | None)

    @property
    def heard(self) -> list[Call]:
        """The calls that were made aloud. Nobody in a video hears those of its analysis."""
        if self.origin == "video":
            return []
        then = self.as_played
        raised = {challenge.call for challenge in then.challenges.values()} | then.upheld
        return [call for n, call in then.calls.items() if self.style == "referee" or n in raised]

    @cached_property
    def record(self) -> Record:
        """With its title and comments."""
        in_force = self.log.event_entries
        places: dict[int | None, int] = {0: -1}
        for index, entry in enumerate(in_force):
            places[entry.id] = index
        for entry in reversed(self.log.entries if self.remarks else ()):
            if entry.id in places:
                places.update(dict.fromkeys(entry.supersedes, places[entry.id]))
        comments = tuple(
            Comment(places.get(entry, len(in_force)), text, beside and entry in places)
            for entry, text, beside in self.remarks
        )
        return Record(self.log.record.setup, self.log.record.events, self.title, comments)

    def _before(self, edits: Sequence[Edit]) -> GameLog:
        if not any(edit.entries for edit in edits):
            return self.log
        return GameLog(entry for entry in self.log.entries if entry.id < edits[0].first_entry)


class Games:
    def __init__(self, store: Store, footage: Footage) -> None:
        self.store, self.footage = store, footage
        self._being_saved: list[Collection[int]] = []

    @contextmanager
    def saving(self, games: Collection[int]) -> Iterator[None]:
        """Meanwhile they cannot be deleted here: a download goes on long after its click."""
        self._being_saved.append(games)
        try:
            yield
        finally:
            self._being_saved.remove(games)

    def check_not_being_saved(self, games: Container[int] | None = None) -> None:
        """Before anything is deleted from `games`, or else from any game."""
        for game in chain.from_iterable(self._being_saved.copy()):
            if games is None or game in games:
                raise BusyError(
                    tr(
                        "Game {number} is still being saved to a file. Try again later.",
                        number=game,
                    )
                )

    def open(self, game: int, *, even_if_live: bool = False) -> StoredGame:
        with self.store.transaction() as sql:
            at_table = check_reviewable(sql, game)
            if not even_if_live:
                check_over(sql, game)
            *facts, note, remarks, key, match = sql.execute(
                f"SELECT title, origin, source, layout, started_at, style, note, comments,"
                f" games.key, {MATCH_KEY} FROM {GAME_ROWS} WHERE games.id = ?",
                [game],
            ).fetchone()
            rows = sql.execute(
                "SELECT kind, first_entry, entries, is_undone FROM edits"
                " WHERE game_id = ? ORDER BY id",
                [game],
            ).fetchall()
        log = self.store.log(game)
        if log.setup is None:
            raise NoGameError(tr("No cards were dealt in game {number}.", number=game))
        title, origin, source, layout, started_at, style = facts
        edits = [Edit(EditKind(kind), at, n, bool(undone)) for kind, at, n, undone in rows]
        later = EditKind.CORRECTION, EditKind.SECOND_LOOK
        return StoredGame(
            log,
            title,
            origin,
            source,
            layout,
            started_at,
            style,
            note=note or "",
            edits=[edit for edit in edits if edit.kind in later],
            edits_at_table=[edit for edit in edits if edit.kind is EditKind.AT_THE_TABLE],
            remarks=[Remark(*remark) for remark in json.loads(remarks or "[]")],
            id=game,
            key=key,
            match=match,
            at_table=at_table,
        )

    def existing(self, games: Iterable[int]) -> list[int]:
        """Those that have not been deleted."""
        with self.store.transaction() as sql:
            query = "SELECT 1 FROM games WHERE id = ?"
            return [game for game in games if sql.execute(query, [game]).fetchone()]

    def with_key(self, key: str) -> int | None:
        query = f"SELECT games.id FROM {GAME_ROWS} WHERE key = ? AND {IS_WHOLE}"
        with self.store.transaction() as sql:
            row = sql.execute(query, [key]).fetchone()
        return row[0] if row else None

    def of_match(self, key: str) -> list[int]:
        """From the first, without one that is still being played or was never dealt."""
        with self.store.transaction() as sql:
            rows = sql.execute(
                f"SELECT games.id FROM {GAME_ROWS} WHERE {MATCH_KEY} = ? AND {IS_WHOLE}"
                f" AND NOT {IS_LIVE} AND EXISTS (SELECT 1 FROM entries WHERE game_id = games.id)"
                " ORDER BY started_at, games.id",
                [key],
            )
            return [game for (game,) in rows]

    def others_of_match(self, game: int) -> list[int]:
        """With one that is still being played."""
        key = f"SELECT {MATCH_KEY} FROM {GAME_ROWS} WHERE games.id = :game"
        query = (
            f"SELECT games.id FROM {GAME_ROWS} WHERE {MATCH_KEY} = ({key}) AND games.id != :game"
        )
        query += f" AND {IS_WHOLE} ORDER BY games.id"
        with self.store.transaction() as sql:
            return [other for (other,) in sql.execute(query, {"game": game})]

    def table_of(self, game: int) -> int | None:
        """The one that it is, or was, played at."""
        with self.store.transaction() as sql:
            row = sql.execute("SELECT table_id FROM games WHERE id = ?", [game]).fetchone()
        return row[0] if row else None

    def thinking_time(self, game: StoredGame) -> ThinkingTime:
        """That of the table that it was played at."""
        with self.store.transaction() as sql:
            row = sql.execute(
                "SELECT settings FROM tables JOIN games ON table_id = tables.id WHERE games.id = ?",
                [game.id],
            ).fetchone()
        if row is None:
            return ThinkingTime()
        settings = json.loads(row[0])
        seats = enumerate(game.log.record.setup.players)
        learners = frozenset(seat for seat, name in seats if name in settings["learners"])
        return ThinkingTime(settings["thinking_time"], learners)

    def has_looks(self, game: int) -> bool:
        return self.store.last_look(game) is not None

    def rename(self, game: int, title: str) -> None:
        with self.store.transaction() as sql:
            check_reviewable(sql, game)
            sql.execute("UPDATE games SET title = ? WHERE id = ?", (checked_title(title), game))

    def delete(self, game: int) -> None:
        """With its footage and everything else that hangs on it."""
        with self.store.transaction() as sql:
            check_over(sql, game)
        self.check_not_being_saved([game])
        self.discard(game)

    def discard(self, game: int) -> None:
        """The same, with no check, so also for a game that was only half imported."""
        self.delete_pictures(game)  # First, to make room on a full disk.
        self._delete_rows(game, "looks", "look_batches")
        self.store.delete_game(game)

    def delete_pictures(self, game: int) -> None:
        """With its video."""
        self.footage.forget(game)
        self._delete_rows(game, "close_ups", "evidence")

    def _delete_rows(self, game: int, *tables: str) -> None:
        for table in tables:
            some, deleted = f"SELECT rowid FROM {table} WHERE game_id = ? LIMIT {BATCH}", BATCH
            while deleted == BATCH:
                with self.store.erasing() as sql:
                    deleted = sql.execute(
                        f"DELETE FROM {table} WHERE rowid IN ({some})", [game]
                    ).rowcount


def check_reviewable(sql: sqlite3.Connection, game: int) -> int | None:
    """Returns the table that is still playing it, unless a review would give a foul away there."""
    row = sql.execute(
        "SELECT tables.id, json_extract(settings, '$.style') = 'players'"
        " OR json_extract(settings, '$.works_out')"
        f" FROM {GAME_ROWS} LEFT JOIN live_games ON live_games.game_id = games.id"
        f" LEFT JOIN tables ON tables.id = live_games.table_id WHERE games.id = ? AND {IS_WHOLE}",
        [game],
    ).fetchone()
    if row is None:
        raise NoGameError(tr("There is no game {number}.", number=game))
    if row[1]:
        cause = tr(
            "Game {number} is still at its table, where no foul may be given away.", number=game
        )
        raise BusyError(joined([cause, _WHEN]))
    return None if row[0] is None else int(row[0])


def check_over(sql: sqlite3.Connection, game: int) -> None:
    if check_reviewable(sql, game):
        raise BusyError(joined([tr("Game {number} is still at its table.", number=game), _WHEN]))


def add_edit(sql: sqlite3.Connection, game: int, edit: Edit, act: int | None = None) -> int:
    """Returns the number of its act: a new one, unless it is part of `act`."""
    [act] = sql.execute(
        "INSERT INTO edits (game_id, kind, first_entry, entries, is_undone, act)"
        " SELECT ?, ?, ?, ?, ?, coalesce(?, max(id) + 1, 1) FROM edits RETURNING act",
        (game, *astuple(edit), act),
    ).fetchone()
    return int(act)


def checked_title(typed: str) -> str:
    if len(typed.strip()) > MAX_TITLE_CHARACTERS:
        raise JuseError(
            trn(
                "A title is text of at most {count} character.",
                "A title is text of at most {count} characters.",
                MAX_TITLE_CHARACTERS,
            )
        )
    return as_title(typed)


def shown_title(title: str, origin: str) -> str:
    """One that Juse made up is a message again."""
    return recognised(title, LATER_GAME) if origin == "video" else title


def shown_note(note: str | None) -> str:
    sentences = re.split(r"(?<=\.) ", note or "")
    return joined(recognised(each, *_NOTES) for each in sentences) if note else ""


def as_title(text: str) -> str:
    """Any text, such as a file's name, on one printable line."""
    unprintable = "Cc", "Cs"  # Not for readers
    printable = (" " if unicodedata.category(each) in unprintable else each for each in text)
    line = " ".join(unicodedata.normalize("NFC", "".join(printable)).split())
    return line[:MAX_TITLE_CHARACTERS]


def stamp(moment: datetime) -> str:
    """As `games.started_at` has it. A time with no zone is local."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
