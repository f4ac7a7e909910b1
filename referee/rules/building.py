"""Which piles take a card, in the shedding games.

An unread card makes the answer `None`: neither a play that was owed, nor one that was wrong.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from ..core.cards import FULL_DECK, Card, Suit
from ..core.errors import AmbiguousError
from ..core.events import Centre, DiscardPile, NewPile, Target
from ..core.message import one_of, tr, trp
from ..core.record import Setup
from .table import Table

Builds = Literal["up", "down", "both"]
SuitRule = Literal["same", "colour", "any"]
Wraps = Literal["no", "yes", "high-on-low"]
"""Whether the two ends of the ranks meet, or meet only for the highest to go on the lowest."""

_RED = (Suit.DIAMONDS, Suit.HEARTS)


@dataclass(frozen=True)
class Takes:
    """Called with two cards: whether a pile with the first on top takes the second."""

    ranks: tuple[int, ...]
    """From low to high."""
    builds: Builds
    suit: SuitRule
    wraps: Wraps

    @cached_property
    def steps(self) -> dict[tuple[int, int], Literal["up", "down"]]:
        """Each top's rank with a rank that goes on it."""
        low, high = self.ranks[0], self.ranks[-1]
        ups = [*pairwise(self.ranks), *[(high, low)] * (self.wraps == "yes")]
        downs = [*pairwise(self.ranks[::-1]), *[(low, high)] * (self.wraps != "no")]
        return {
            **dict.fromkeys(ups if self.builds != "down" else (), "up"),
            **dict.fromkeys(downs if self.builds != "up" else (), "down"),
        }

    def __call__(self, top: Card, card: Card) -> bool:
        if (top.rank, card.rank) not in self.steps:
            return False
        if self.suit == "colour":
            return (top.suit in _RED) == (card.suit in _RED)
        return self.suit == "any" or top.suit is card.suit


Fits = dict[Card, frozenset[Card]]
"""For each card, the tops that take it."""


@dataclass(frozen=True)
class Building:
    starting_rank: int | Literal["dealt"] | None
    """That of the cards which start a centre pile."""
    centre_takes: Takes
    opponent_takes: Takes
    nearest_opponent_first: bool
    one_pile_a_suit: bool
    """Each centre pile is of one suit, and waits for one card."""

    @cached_property
    def _in_centre(self) -> Fits:
        return _fits(self.centre_takes)

    @cached_property
    def _on_opponent(self) -> Fits:
        return _fits(self.opponent_takes)

    def starts_pile(self, setup: Setup, card: Card) -> bool | None:
        if self.starting_rank != "dealt":
            return card.rank == self.starting_rank
        dealt = setup.centre[0] if setup.centre else None
        return card.rank == dealt.rank if dealt else None

    def centre_plays(self, table: Table, card: Card) -> list[Target]:
        """The places in the centre that are known to take `card`."""
        tops = self._in_centre[card]
        plays: list[Target] = [Centre(pile[-1]) for pile in table.centre if pile[-1] in tops]
        if self.starts_pile(table.setup, card):
            plays.append(NewPile())
        return plays

    def opponent_plays(self, table: Table, seat: int, card: Card) -> list[Target]:
        """The opponents' piles that are known to take `card`, the nearest first."""
        tops, seats = self._on_opponent[card], table.seats
        return [
            DiscardPile(other)
            for other in table.others(seat)
            if (pile := seats[other].discard) and pile[-1] in tops
        ]

    def right_places(self, table: Table, seat: int, card: Card) -> list[Target]:
        """Where `card` may be played: the centre if it can be, and otherwise an opponent."""
        if in_centre := self.centre_plays(table, card):
            return in_centre
        on_opponents = self.opponent_plays(table, seat, card)
        return on_opponents[:1] if self.nearest_opponent_first else on_opponents

    def may_take(self, table: Table, card: Card, to: Target) -> bool:
        """Whether `card` fits there, or would if the unread cards were the right ones."""
        if isinstance(to, DiscardPile):
            pile = table.seats[to.seat].discard
            return bool(pile) and (pile[-1] is None or pile[-1] in self._on_opponent[card])
        unread = not all(pile[-1] for pile in table.centre)
        starts = self.starts_pile(table.setup, card) is not False
        return unread or starts or bool(self.centre_plays(table, card))

    def put(self, table: Table, card: Card | None, to: Target) -> tuple[Card | None, bool | None]:
        """Put a card down. Returns the card that it covers, and whether that place takes it."""
        if isinstance(to, DiscardPile):
            pile, takes = table.seats[to.seat].discard, self.opponent_takes
            table.set_discard(to.seat, (*pile, card))
            if not pile:
                return None, None if card is None else False
        else:
            number = None if isinstance(to, NewPile) else self._centre_pile(table, card, to.top)
            if number is None:
                table.centre.append((card,))
                return None, self.starts_pile(table.setup, card) if card else None
            pile, takes = table.centre[number], self.centre_takes
            table.centre[number] = (*pile, card)
        top = pile[-1]
        return top, takes(top, card) if top and card else None

    def _centre_pile(self, table: Table, card: Card | None, top: Card | None) -> int | None:
        """The centre pile that an event means, or `None` for a new one."""
        tops = [pile[-1] for pile in table.centre]
        if top:
            return tops.index(top) if top in tops else self._pile_now_showing(table, top)
        if card is None:
            # A suit's pile waits for one card. If that card turns up later, the unread card was
            # not it, so the old top stays good. Any other kind of pile may now be covered.
            if self.one_pile_a_suit or not tops:
                return None
            _forget_tops(table, range(len(tops)))
            return 0
        takers = [number for number, shown in enumerate(tops) if shown in self._in_centre[card]]
        if len(takers) > 1:
            if not table.setup.camera:
                cause = tr("{card} fits more than one centre pile", card=card)
                choices = one_of(f"'on {tops[number]}'" for number in takers)
                raise AmbiguousError(tr("{cause}: write {choices}", cause=cause, choices=choices))
            _forget_tops(table, takers)
        if takers:
            return takers[0]
        if None in tops and not self.starts_pile(table.setup, card):
            return tops.index(None)
        return None

    def _pile_now_showing(self, table: Table, top: Card) -> int:
        """Find room for a centre top that was not known to be one."""
        if all(pile[-1] for pile in table.centre):
            shown = ", ".join(str(pile[-1]) for pile in table.centre) or trp("no cards", "nothing")
            cause = tr("no centre pile shows {card}", card=top)
            table.contradict(
                tr("{cause}: the centre shows {shown}", cause=cause, shown=shown), card=top
            )
            table.centre.append((None,))
        number = [pile[-1] for pile in table.centre].index(None)
        table.claim(top)
        table.centre[number] = (*table.centre[number][:-1], top)
        return number


def _fits(takes: Takes) -> Fits:
    return {card: frozenset(top for top in FULL_DECK if takes(top, card)) for card in FULL_DECK}


def _forget_tops(table: Table, numbers: Iterable[int]) -> None:
    for number in numbers:
        table.centre[number] = (*table.centre[number][:-1], None)
