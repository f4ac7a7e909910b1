"""One player's cards."""

from enum import IntEnum
from typing import NamedTuple

from .cards import Card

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
    has_left: bool = False
    """The player has gone, so is `out` without having won."""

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
