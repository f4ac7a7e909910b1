"""The user's decks, on disk. Every release must open the format of `docs/reference/formats.md`.

Only pictures are kept, and nothing that a model made of them, so new weights change nothing here.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from juse.referee import JuseError, UnreadableError
from juse.referee.core.errors import quoted
from juse.referee.core.message import joined, tr, with_commas
from juse.vision.decks.deck import (
    BUILT_IN,
    FRENCH,
    LAYOUTS,
    Deck,
    DeckError,
    Example,
    Side,
    checked_name,
    side_named,
)
from juse.vision.private_files import make_private_folder

FILE_NAME = "decks.sqlite3"
FORMAT = 1
APPLICATION_ID = 0x4A444B53  # "JDKS", so that another program's database is never written to
MAX_CORRECTIONS = 200  # for one deck: each adds a little to the time of every read
_SCHEMA = (
    """CREATE TABLE decks (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, layout TEXT NOT NULL,
        chosen INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE crops (
        id INTEGER PRIMARY KEY, deck TEXT NOT NULL REFERENCES decks,
        side TEXT NOT NULL, is_correction INTEGER NOT NULL, png BLOB NOT NULL
    )""",
    """INSERT INTO decks (key, name, layout)
        VALUES ('french', 'french', 'french'), ('italian', 'italian', 'italian')""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class DeckStorageError(JuseError):
    """Decks cannot be stored or read. The message names the file and the cause."""


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    layout: str
    chosen: bool
    corrections: int


class DeckStore:
    """Each change is one transaction. Names that differ only in case are one name."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    def listings(self) -> list[Listing]:
        """The built-in decks, and then the learned ones from the oldest."""
        with self._opened() as db:
            rows = db.execute(
                "SELECT name, layout, chosen, (SELECT count(*) FROM crops"
                " WHERE deck = key AND is_correction) FROM decks ORDER BY rowid"
            ).fetchall()
        chosen = next((name for name, _, is_chosen, _ in rows if is_chosen), FRENCH.name)
        return [Listing(name, layout, name == chosen, count) for name, layout, _, count in rows]

    def chosen(self) -> str:
        return next(listing.name for listing in self.listings() if listing.chosen)

    def load(self, name: str) -> Deck:
        with self._opened() as db:
            key, name, layout = _find(db, name)
            query = "SELECT side, png FROM crops WHERE deck = ? AND is_correction = ? ORDER BY id"
            lesson, corrections = (
                tuple(_example(*row) for row in db.execute(query, (key, is_correction)))
                for is_correction in (False, True)
            )
        return Deck(name, layout, lesson, corrections)

    def free_name(self, typed: str) -> str:
        """The tidied name, if a new deck may have it."""
        with self._opened() as db:
            return _free(db, typed)

    def add(self, deck: Deck) -> None:
        """Save a deck that has just been learned, and choose it."""
        with self._opened(writing=True) as db:
            name = _free(db, deck.name)
            db.execute("UPDATE decks SET chosen = 0")
            db.execute("INSERT INTO decks VALUES (?, ?, ?, 1)", (_key(name), name, deck.layout))
            for example in deck.lesson:
                _insert(db, _key(name), example, is_correction=False)

    def choose(self, name: str) -> None:
        with self._opened(writing=True) as db:
            db.execute("UPDATE decks SET chosen = (key = ?)", _find(db, name)[:1])

    def correct(self, name: str, example: Example) -> None:
        with self._opened(writing=True) as db:
            key, name, layout = _find(db, name)
            if example.side != "back" and not Deck(name, layout).has([example.side]):
                raise DeckError(
                    tr("The deck {name} has no {card}.", name=quoted(name), card=example.side)
                )
            query = "SELECT count(*) FROM crops WHERE deck = ? AND is_correction"
            check_correctable(name, db.execute(query, [key]).fetchone()[0])
            _insert(db, key, example, is_correction=True)

    def undo(self, name: str) -> Side:
        """Drop a deck's latest correction, and give the name that it taught."""
        with self._opened(writing=True) as db:
            key, name, _ = _find(db, name)
            query = "SELECT id, side FROM crops WHERE deck = ? AND is_correction ORDER BY id DESC"
            latest = db.execute(query, [key]).fetchone()
            if latest is None:
                raise DeckError(tr("The deck {name} has no correction to undo.", name=quoted(name)))
            db.execute("DELETE FROM crops WHERE id = ?", latest[:1])
            return side_named(latest[1])

    def forget(self, name: str) -> None:
        """Delete a learned deck. Of a built-in one, only the corrections go."""
        with self._opened(writing=True) as db:
            key = _find(db, name)[0]
            db.execute("DELETE FROM crops WHERE deck = ?", [key])
            if key not in BUILT_IN:
                db.execute("DELETE FROM decks WHERE key = ?", [key])

    @contextmanager
    def _opened(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. Reading creates no file."""
        try:
            if writing:
                make_private_folder(self._path.parent)
            place = self._path if writing or self._path.exists() else ":memory:"
            with closing(sqlite3.connect(place, isolation_level=None)) as db:
                db.execute("PRAGMA secure_delete = ON")  # Forgotten photos leave the disk.
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                self._prepare(db)
                yield db
                db.execute("COMMIT" if writing else "ROLLBACK")
        except OSError as error:
            reason = (
                tr("it is not a folder") if isinstance(error, FileExistsError) else error.strerror
            )
            raise self._unusable(str(reason)) from None
        except sqlite3.OperationalError as error:
            raise self._unusable(str(error)) from None
        except (sqlite3.DatabaseError, UnreadableError):
            raise self._refusal(tr("{path} is damaged.", path=self._path)) from None

    def _prepare(self, db: sqlite3.Connection) -> None:
        owner, version, tables = db.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (owner or version or tables):
            for statement in _SCHEMA:
                db.execute(statement)
        elif owner != APPLICATION_ID:
            raise self._refusal(tr("{path} belongs to another program.", path=self._path))
        elif version > FORMAT:
            raise DeckStorageError(
                tr("{path} is from a newer release. Upgrade Juse to use it.", path=self._path)
            )
        if any(layout not in LAYOUTS for (layout,) in db.execute("SELECT layout FROM decks")):
            raise self._refusal(tr("{path} is damaged.", path=self._path))

    def _unusable(self, reason: str) -> DeckStorageError:
        return DeckStorageError(
            tr(
                "Decks cannot be kept in {folder}: {reason}.",
                folder=self._path.parent,
                reason=reason,
            )
        )

    def _refusal(self, fault: str) -> DeckStorageError:
        return DeckStorageError(joined([fault, tr("Move it away, or give --data a new folder.")]))


def _key(name: str) -> str:
    return checked_name(name).casefold()


def _find(db: sqlite3.Connection, name: str) -> tuple[str, str, str]:
    query = "SELECT key, name, layout FROM decks WHERE key = ?"
    found: tuple[str, str, str] | None = db.execute(query, [_key(name)]).fetchone()
    if found is None:
        known = with_commas(quoted(other) for (other,) in db.execute("SELECT name FROM decks"))
        raise DeckError(
            tr("There is no deck called {name}. There are {known}.", name=quoted(name), known=known)
        )
    return found


def _free(db: sqlite3.Connection, typed: str) -> str:
    name = checked_name(typed)
    if db.execute("SELECT 1 FROM decks WHERE key = ?", [_key(name)]).fetchone():
        what = tr("There is a deck called {name} already.", name=quoted(name))
        advice = (
            tr("Choose another name.")
            if _key(name) in BUILT_IN
            else tr("Choose another name, or forget that deck.")
        )
        raise DeckError(joined([what, advice]))
    return name


def check_correctable(name: str, corrections: int) -> None:
    if corrections >= MAX_CORRECTIONS:
        raise DeckError(
            tr(
                "The deck {name} has {limit} corrections, which is the limit. Learn it afresh"
                " instead.",
                name=quoted(name),
                limit=MAX_CORRECTIONS,
            )
        )


def _insert(db: sqlite3.Connection, key: str, example: Example, *, is_correction: bool) -> None:
    png = cv2.imencode(".png", example.crop)[1].tobytes()
    values = key, str(example.side), is_correction, png
    db.execute("INSERT INTO crops VALUES (NULL, ?, ?, ?, ?)", values)


def _example(side: str, png: bytes) -> Example:
    crop = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) if png else None
    if crop is None:
        raise UnreadableError(tr("a stored crop is no picture"))
    return Example(side_named(side), np.asarray(crop, np.uint8))
