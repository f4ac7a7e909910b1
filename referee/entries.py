"""The entries of a game's log, and their stored form."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from .cards import Card
from .errors import UnreadableError, quoted
from .events import Capture, Event, Place, Recount
from .fouls import Foul, FoulKind
from .record import Setup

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
        return {"format": LOG_FORMAT, **_encode_fields(self)}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> Entry:
        """Raises `UnreadableError` for anything that `to_json` could not have made."""
        if not isinstance(stored, Mapping) or stored.get("format") != LOG_FORMAT:
            raise UnreadableError(
                f"this is not a log entry of format {LOG_FORMAT}: a newer Juse may have saved it"
            )
        entry: Entry = _build(Entry, stored, "format")
        return entry


_PLAIN = frozenset({NoneType, bool, int, float, str})


def _encode_fields(value: Any) -> dict[str, Any]:
    kind: type = type(value)
    return {name: _encode(getattr(value, name)) for name in _field_types(kind)}


def _encode(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Card | StrEnum):
        return str(value)
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple):
        return [_encode(item) for item in value]
    if is_dataclass(value):
        return {"type": type(value).__name__, **_encode_fields(value)}
    return value


@cache
def _field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _build(kind: Any, stored: Mapping[str, Any], label: str) -> Any:
    """`label` is the one key that is no field."""
    types, parts = _field_types(kind), {}
    for name, value in stored.items():
        if name in types:
            parts[name] = _decode(types[name], value, name)
        elif name != label:
            raise UnreadableError(f"a stored {kind.__name__} has no field {quoted(name)}")
    try:
        return kind(**parts)
    except TypeError:
        missing = ", ".join(name for name in types if name not in parts)
        raise UnreadableError(f"a stored {kind.__name__} lacks one of: {missing}") from None


@cache
def _kinds(expected: Any) -> dict[object, Any]:
    """Each type that `expected` allows, by its stored form: a type of JSON, or a class's name."""
    kinds: dict[object, Any] = {}
    is_union = get_origin(expected) in (UnionType, Union)
    for kind in get_args(expected) if is_union else (expected,):
        if get_origin(kind):
            kinds[list] = kind
        elif kind is Card or issubclass(kind, StrEnum):
            kinds[str] = kind
        elif kind is float:
            kinds |= {int: int, float: float}
        else:
            kinds[kind if kind in (NoneType, bool, int, str) else kind.__name__] = kind
    return kinds


def _decode(expected: Any, value: Any, name: str) -> Any:
    """Read a stored value as whichever of the `expected` types it is."""
    form = str(value.get("type")) if isinstance(value, dict) else type(value)
    kind = _kinds(expected).get(form)
    if kind is form and (form is not float or math.isfinite(value)):
        return value
    if kind and form is list:
        return get_origin(kind)(_decode(get_args(kind)[0], item, name) for item in value)
    if kind and isinstance(form, str):
        return _build(kind, value, "type")
    if kind is Card:
        return Card.parse(value)
    if kind and form is str and value in list(kind):
        return kind(value)
    raise UnreadableError(f"a stored entry cannot have {quoted(str(value))} as its {name}")
