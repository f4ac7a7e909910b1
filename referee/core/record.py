"""A game as data: how it was set up, and what happened."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from .cards import Card
from .events import Event, Snapshot


class Direction(StrEnum):
    CLOCKWISE = "clockwise"
    COUNTER_CLOCKWISE = "counter-clockwise"


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that is settled before the first event."""

    game: str
    players: tuple[str, ...]
    """In order of play, from whoever was dealt the first card."""
    centre: tuple[Card | None, ...] = ()
    """The cards dealt face up. Left empty in a game that has some, they count as unread."""
    options: frozenset[str] = frozenset()
    first: int | None = None
    """Who moves first, if not the player whom the rules name. For a camera: anyone may."""
    direction: Direction | None = None
    """Which way round the table `players` runs, if not the game's usual way."""
    start: Snapshot | None = None
    """The table where the record begins, if that is not the deal."""
    jokers: int = 0
    """Jokers that were left in the deck, and so were dealt."""
    camera: bool = False
    """The events come from a camera, so what is seen overrules what is believed.

    No event is then an error. A pile is turned over, and a player is out of cards, only once that
    is seen: see `TurnOver` and `Recount`.
    """
    rule_file: str = field(default="", repr=False)
    """The rules of a user's game, as they were when it was played. A built-in game has none."""


@dataclass(frozen=True, slots=True)
class Comment:
    """A remark in a written record."""

    index: int
    """The event that it stands before or beside. -1 puts it above the header."""
    text: str
    beside: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    """A whole game, or the part played so far."""

    setup: Setup
    events: tuple[Event, ...] = ()
    title: str = ""
    comments: tuple[Comment, ...] = ()
    lines: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """For a record that was read from text, the line of each event."""
    dates: tuple[datetime, ...] = ()
    """When it says that it was played, in local time. A date like 3/4/2025 has two meanings."""
    winners: tuple[int, ...] = ()
    """Who it says has won. The moves decide, and a verdict notes it if they disagree."""
    losers: tuple[int, ...] = ()
