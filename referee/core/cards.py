"""Cards and decks."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .errors import UnreadableError, quoted
from .message import tr

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_NAMES = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], start=ACE))


class Suit(StrEnum):
    """A French suit. Batons are clubs, coins diamonds, cups hearts and swords spades."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class Card(NamedTuple):
    """The face of a card. Wherever a card may be unread, the unread card is `None`."""

    rank: int
    """From 1 for an ace to 13 for a king."""
    suit: Suit

    @staticmethod
    def parse(text: str) -> Card:
        """Read `10H`, `th`, `10♥` or `♥10`."""
        card = spelled(text)
        if card is None:
            raise UnreadableError(
                tr(
                    "{text} is not a card: write a rank (A, 2-10, J, Q, K) and a suit (C, D, "
                    "H, S), as in 10H",
                    text=quoted(text),
                )
            )
        return card

    def __str__(self) -> str:
        return RANK_NAMES[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"<{self}>"


def deck_of(ranks: Iterable[int], suits: Iterable[Suit] = Suit) -> tuple[Card, ...]:
    """One card of each rank in each suit."""
    in_order = tuple(ranks)
    return tuple(Card(rank, suit) for suit in suits for rank in in_order)


FULL_DECK = deck_of(range(ACE, KING + 1))
ITALIAN_DECK = tuple(card for card in FULL_DECK if card.rank not in (8, 9, 10))

_SUIT_SIGNS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡", Suit.SPADES: "♠♤"}
_SPELLINGS = {
    spelling: card
    for card in FULL_DECK
    for rank in ((RANK_NAMES[card.rank], "T") if card.rank == 10 else (RANK_NAMES[card.rank],))
    for suit in card.suit + _SUIT_SIGNS[card.suit]
    for spelling in (rank + suit, suit + rank)
}
_EMOJI_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))


def spelled(text: str) -> Card | None:
    """The card that `text` spells, if it spells one."""
    return _SPELLINGS.get(text) or _SPELLINGS.get(text.strip().upper().translate(_EMOJI_SELECTORS))
