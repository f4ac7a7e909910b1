"""A deck that Juse can read, and the order in which one is laid out to be learned."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from juse.referee import FULL_DECK, ITALIAN_DECK, Card, Game, JuseError
from juse.referee.core.cards import ACE, JACK, Suit, deck_of
from juse.referee.core.errors import quoted
from juse.referee.core.message import tr
from juse.vision.sources.frames import Pixels

MAX_NAME_CHARACTERS = 40  # room for a maker and a pattern, and short enough for a phone
# Control characters, halves of surrogate pairs, and line and paragraph breaks.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}

Side = Card | Literal["back"]
Row = tuple[Card, ...]


class DeckError(JuseError):
    """What was asked of a deck cannot be done. The message says what to put right."""


def _by_suit(cards: Iterable[Card]) -> tuple[Row, ...]:
    return tuple(tuple(card for card in cards if card.suit is suit) for suit in Suit)


LAYOUTS: dict[str, tuple[Row, ...]] = {
    "french": _by_suit(FULL_DECK),
    "italian": _by_suit(ITALIAN_DECK),
    "totit": tuple(
        (*deck_of(range(ACE, 10), [suit]), Card(JACK + number, Suit.CLUBS))
        for number, suit in enumerate((Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES))
    ),
}
"""The rows of each kind of deck. Stored decks name these keys, so none may ever go."""


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    """A picture of one side of a card, warped flat."""

    side: Side
    crop: Pixels


@dataclass(frozen=True, slots=True, eq=False)
class Deck:
    name: str
    layout: str
    lesson: tuple[Example, ...] = ()
    """Empty for a built-in deck, which the reader's network names."""
    corrections: tuple[Example, ...] = ()
    """Oldest first."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for row in LAYOUTS[self.layout] for card in row)

    def has(self, cards: Iterable[Card]) -> bool:
        return set(cards) <= set(self.cards)

    def suits(self, game: Game) -> bool:
        return self.has(game.deck(frozenset()))


FRENCH, ITALIAN = Deck("french", "french"), Deck("italian", "italian")
BUILT_IN = {deck.name: deck for deck in (FRENCH, ITALIAN)}


def layouts_for(game: Game) -> list[str]:
    return [layout for layout in LAYOUTS if Deck(layout, layout).suits(game)]


def check_playable(deck: Deck, game: Game) -> None:
    if not deck.suits(game):
        name = deck.name if deck.name in BUILT_IN else quoted(deck.name)
        raise DeckError(
            tr("{game} cannot be played with the {name} deck.", game=game.title, name=name)
        )


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed.strip())
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise DeckError(
            tr("A deck's name must have 1 to {limit} characters.", limit=MAX_NAME_CHARACTERS)
        )
    if _UNPRINTABLE.intersection(map(unicodedata.category, name)):
        raise DeckError(
            tr("{name} cannot name a deck: use printable text on one line.", name=quoted(name))
        )
    return name


def side_named(text: str) -> Side:
    return "back" if text.strip().lower() == "back" else Card.parse(text)
