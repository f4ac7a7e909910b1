"""The table between two events, as far as an onlooker can know it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, NamedTuple

from .cards import Card
from .fouls import Foul
from .record import Setup

if TYPE_CHECKING:
    from .game import Game
    from .history import Frame

Pile = tuple[Card | None, ...]
"""Cards from the bottom to the top."""


class Tally(IntEnum):
    """How far the size of a draw pile can be trusted."""

    UNKNOWN = 0
    """Not at all: `draw` lists only the cards known to lie on top."""
    ASSUMED = 1
    """It follows from a fair deal or from counting down, and nobody has checked."""
    TOTAL = 2
    """Both piles together hold this many, but an unread card may be in either."""
    EXACT = 3


class Held(NamedTuple):
    """A card that is drawn and not yet placed."""

    card: Card | None
    called: bool = False
    """Drawing it was a foul, so placing it draws no second call."""


class Piles(NamedTuple):
    """One player's cards. In Totit, `draw` is the hand and `discard` the captures."""

    draw: Pile = ()
    discard: Pile = ()
    held: tuple[Held, ...] = ()
    tally: Tally = Tally.EXACT
    deep: bool = False
    """The unread card at the bottom of `discard` stands for any number of cards, or none."""
    just_turned: bool = False
    """The draw pile is the old discard pile, and nothing has been drawn from it."""

    @property
    def discard_top(self) -> Card | None:
        """`None` for an empty pile as for an unread card: `discard` tells them apart."""
        return self.discard[-1] if self.discard else None

    @property
    def cards_left(self) -> int | None:
        """How many cards the player has, where that is known."""
        if self.tally < Tally.TOTAL or self.deep:
            return None
        return len(self.draw) + len(self.discard) + len(self.held)

    @property
    def drawn_out(self) -> bool:
        """The draw pile is known to be empty."""
        return not self.draw and self.tally is Tally.EXACT

    @property
    def out(self) -> bool:
        """The player is known to have no cards."""
        return not (self.draw or self.discard or self.held) and self.tally >= Tally.TOTAL


class Turn(NamedTuple):
    """Whose turn it is, and how far it has got."""

    seat: int
    played: bool = False
    drew: bool | None = False
    """`None` where the start of the turn was not seen."""
    buried: Card | None = None
    """The discard top that the player has just turned over in order to draw."""


class Ending(StrEnum):
    FIRST_OUT = "first-out"
    LAST_WITH_CARDS = "last-with-cards"
    BLOCKED = "blocked"
    HANDS_PLAYED = "hands-played"
    DRAWN = "drawn"


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended, in the game's own terms: winners, losers or scores."""

    reason: Ending
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    scores: tuple[int | None, ...] = ()
    """By seat. `None` where a captured card is unread."""


@dataclass(frozen=True, slots=True)
class Position:
    """Immutable. Two positions are equal when the cards and the turn are, however they arose."""

    setup: Setup = field(compare=False, repr=False)
    game: Game = field(compare=False, repr=False)
    seats: tuple[Piles, ...]
    centre: tuple[Pile, ...]
    turns: tuple[Turn, ...]
    """Whose turn it may be: one, except after a play out of turn or a gap."""
    outcome: Outcome | None = None
    index: int = field(default=0, compare=False)
    """How many events have been applied."""
    turns_ended: int = field(default=0, compare=False)
    fouls: tuple[Foul, ...] = field(default=(), compare=False, repr=False)
    """The most recent fouls, oldest first, as they now stand."""
    history: Frame | None = field(default=None, compare=False, repr=False)

    @property
    def to_move(self) -> int | None:
        """Whose turn it is. `None` once the game is over, or while anyone may move."""
        players = len(self.seats)
        if self.outcome or len({turn.seat for turn in self.turns}) == players:
            return None
        in_order = ((self.turns[0].seat + step) % players for step in range(players))
        return next((seat for seat in in_order if not self.game.rules.out(self.seats[seat])), None)

    @property
    def centre_tops(self) -> tuple[Card | None, ...]:
        return tuple(pile[-1] for pile in self.centre)

    @property
    def cards_left(self) -> tuple[int | None, ...]:
        return tuple(piles.cards_left for piles in self.seats)
