"""What an onlooker sees happen at the table.

A seat is an index into the setup's players. A card of `None` is one that nobody could read.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from .cards import Card


@dataclass(frozen=True, slots=True)
class DiscardPile:
    """A seat's discard pile."""

    seat: int


@dataclass(frozen=True, slots=True)
class Centre:
    """The centre pile that shows `top`. Without a top: wherever in the centre the card belongs."""

    top: Card | None = None


@dataclass(frozen=True, slots=True)
class NewPile:
    """A bare place in the centre."""


Target = DiscardPile | Centre | NewPile


class Source(StrEnum):
    """Which of a player's piles gave a card."""

    DRAW = "draw"
    DISCARD = "discard"


@dataclass(frozen=True, slots=True)
class Seen:
    """One seat's piles at a glance. `None` is unknown, so `Seen()` is a hidden seat."""

    top: Card | None = None
    """The discard pile's top card."""
    discards: int | None = None
    """Cards in the discard pile, the top included: 0 for an empty one."""
    draw: int | None = None
    """Cards in the draw pile. In Totit: cards in the hand."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The table at a glance, in the middle of a game."""

    seats: tuple[Seen, ...]
    centre: tuple[Card | None, ...] = ()
    """The top of each centre pile."""
    to_move: int | None = None
    """Whose turn it is. Unknown, anyone may move next."""


@dataclass(frozen=True, slots=True)
class _Timed:
    time: float | None = field(default=None, kw_only=True)
    """Seconds since the recording began."""


@dataclass(frozen=True, slots=True)
class Place(_Timed):
    """A card was put on a pile.

    Without a `source`, it came off the discard pile if it was that pile's top, and was drawn if
    not.
    """

    seat: int
    card: Card | None
    to: Target
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Capture(_Timed):
    """Totit: a card from the hand took a card from the centre."""

    seat: int
    card: Card | None
    takes: Card | None


@dataclass(frozen=True, slots=True)
class Draw(_Timed):
    """A card was lifted off the draw pile and is not yet placed. Optional: `Place` implies it."""

    seat: int
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Touch(_Timed):
    """A player touched their draw pile, and lifted no card."""

    seat: int


@dataclass(frozen=True, slots=True)
class TurnOver(_Timed):
    """A discard pile was turned face down, to be drawn from."""

    seat: int
    shuffled: bool = False


@dataclass(frozen=True, slots=True)
class Undo(_Timed):
    """The last card placed was taken back."""


@dataclass(frozen=True, slots=True)
class Accident(_Timed):
    """The last card placed fell there. It goes back, and no foul that it made counts."""


@dataclass(frozen=True, slots=True)
class Shout(_Timed):
    """Players made the game's call. It is one challenge, however many shout."""

    by: tuple[int, ...] = ()
    """Empty where nobody knows who."""


@dataclass(frozen=True, slots=True)
class Leave(_Timed):
    """A player left for good, and their cards went out of the game."""

    seat: int


@dataclass(frozen=True, slots=True)
class Penalty(_Timed):
    """The penalty for `seat`'s last foul was paid: by `givers`, or by all who owe a card."""

    seat: int
    givers: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Waive(_Timed):
    """The table let `seat`'s last foul go."""

    seat: int


@dataclass(frozen=True, slots=True)
class NoFoul(_Timed):
    """What the last move makes a foul of `seat`'s is not counted: it may have been misread."""

    seat: int


@dataclass(frozen=True, slots=True)
class Skip(_Timed):
    """The table passed over one turn of a player who is away."""

    seat: int


@dataclass(frozen=True, slots=True)
class Recount(_Timed):
    """A draw pile (in Totit, a hand) holds `draw` cards. 0 says that it was seen to be empty."""

    seat: int
    draw: int


@dataclass(frozen=True, slots=True)
class Shows(_Timed):
    """A discard pile was seen to show `top`, or to be `empty`."""

    seat: int
    top: Card | None = None
    empty: bool = False


@dataclass(frozen=True, slots=True)
class SetAside(_Timed):
    """A joker came off a draw pile and was put out of the game. The turn goes on."""

    seat: int


@dataclass(frozen=True, slots=True)
class Resync(_Timed):
    """After a gap, the table is now like this. Nothing that was known before is relied on."""

    table: Snapshot


@dataclass(frozen=True, slots=True)
class AgreeDraw(_Timed):
    """The table agreed to a drawn game."""


Play = Place | Capture | Draw
Event = (
    Play
    | Touch
    | TurnOver
    | Undo
    | Accident
    | Shout
    | Leave
    | Penalty
    | Waive
    | NoFoul
    | Skip
    | Recount
    | Shows
    | SetAside
    | Resync
    | AgreeDraw
)
