"""The entries of a game's log."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from ..core.cards import Card
from ..core.errors import UnreadableError
from ..core.events import Capture, Event, Place, Recount
from ..core.fouls import Foul, FoulKind
from ..core.message import tr
from ..core.record import Setup
from . import stored_form

LOG_FORMAT = 1

SAME_MOMENT = 1.0
"""Seconds within which two readings are of one act: quick players' moves are further apart."""

SAME_CARD_WITHIN = 8.0
"""Seconds by which a later look may move the time of a foul whose card it confirms."""


class Author(StrEnum):
    TRACKER = "tracker"
    USER = "user"


@dataclass(frozen=True, slots=True)
class Retraction:
    """The events that this entry supersedes did not happen."""


@dataclass(frozen=True, slots=True)
class Call:
    """The referee was sure of a foul, and said so unless the table had asked for silence."""

    seat: int
    kind: FoulKind
    time: float | None = None
    """When the foul was made. The entry's own time is when it was announced."""
    card: Card | None = None

    @staticmethod
    def of(foul: Foul) -> Call:
        return Call(foul.seat, foul.kind, foul.time, foul.card)

    def is_about(self, foul: Foul) -> bool:
        if (self.seat, self.kind) != (foul.seat, foul.kind):
            return False
        apart = 0 if self.time is None or foul.time is None else abs(self.time - foul.time)
        return apart <= SAME_MOMENT or (self.card == foul.card and apart <= SAME_CARD_WITHIN)


@dataclass(frozen=True, slots=True)
class Question:
    """The tracker could not tell which play was made at `time`, or whether its `claim` is true."""

    time: float
    options: tuple[Place | Capture, ...]
    """The likeliest first. A claim has none: its answers are yes and no."""
    claim: Call | Recount | None = None
    """That a foul was made, or that a player has no cards left."""


@dataclass(frozen=True, slots=True)
class Denial:
    """The table has said that a foul which the referee asked about was not made."""

    call: Call


@dataclass(frozen=True, slots=True)
class Gap:
    """Moves may be missing from `start` to `end`, so nothing that rests on them is called."""

    start: float
    end: float
    unseen: bool = True
    """The table was out of sight. Otherwise it was in sight, and nothing explained it."""


@dataclass(frozen=True, slots=True)
class Misfit:
    """The table looks far more like this game, with so many seats, than like the one named."""

    game: str
    seats: int


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """The calls that this entry supersedes were mistaken, or the questions are settled."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """Where players call, somebody has. Until then the referee keeps its calls to itself."""

    seat: int | None
    """Who challenged, if that is known."""
    call: int | None
    """The id of the call that bore them out. `None` where there was no such call."""


@dataclass(frozen=True, slots=True)
class Upheld:
    """The table agreed to a call, and means to put its foul right."""

    call: int


@dataclass(frozen=True, slots=True)
class Naming:
    """The players who were called `old` are called `new`, from the start of the game."""

    old: tuple[str, ...]
    new: tuple[str, ...]

    def applied_to(self, setup: Setup) -> Setup:
        """Unchanged if two players would share a name, as they may once another seat is found."""
        new = dict(zip(self.old, self.new, strict=False))
        players = tuple(new.get(name, name) for name in setup.players)
        return replace(setup, players=players) if len(set(players)) == len(players) else setup


@dataclass(frozen=True, slots=True)
class Dealt:
    """The card that lay in the centre at the start, and was taken for `old`, is `new`."""

    old: Card | None
    new: Card | None

    def applied_to(self, setup: Setup) -> Setup:
        centre = list(setup.start.centre if setup.start else setup.centre)
        if self.old not in centre:
            return setup
        centre[centre.index(self.old)] = self.new
        if setup.start:
            return replace(setup, start=replace(setup.start, centre=tuple(centre)))
        return replace(setup, centre=tuple(centre))


Amendment = Naming | Dealt
"""A change to the setup that leaves the tracker free to revise the rest of it."""
Notice = Call | Question | Denial | Gap | Misfit | Challenge | Upheld
Body = Setup | Amendment | Event | Retraction | Notice | Withdrawal


@dataclass(frozen=True, slots=True)
class Grounds:
    """What the tracker's account of a move rests on."""

    confidence: float
    frames: tuple[float, ...] = ()
    """The times of the frames that show its pile before and after."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log. It never changes: a later entry supersedes it."""

    id: int
    """From 1, and rising."""
    time: float
    author: Author
    body: Body
    supersedes: tuple[int, ...] = ()
    """An event takes the place of the first of these, and removes the rest."""
    after: int | None = None
    """The entry whose event an inserted one follows: 0 for the start, `None` for the end."""
    grounds: Grounds | None = None

    @property
    def is_restored(self) -> bool:
        """A user has undone a change, and so put back what the tracker said, with its grounds."""
        return self.author is Author.USER and self.grounds is not None

    def to_json(self) -> dict[str, Any]:
        fields = stored_form.encode(self)
        del fields["type"]
        return {"format": LOG_FORMAT, **fields}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> Entry:
        """Raises `UnreadableError` for anything that `to_json` could not have made."""
        if not isinstance(stored, Mapping) or stored.get("format") != LOG_FORMAT:
            raise UnreadableError(
                tr(
                    "this is not a log entry of format {number}: a newer Juse may have saved it",
                    number=LOG_FORMAT,
                )
            )
        fields = {name: value for name, value in stored.items() if name != "format"}
        entry: Entry = stored_form.decode(fields, Entry)
        return entry
