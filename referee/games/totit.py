"""Totit, from Java: capture cards of the same rank, and score for identical pairs."""

from ..core.cards import ACE, JACK, KING, Card, Suit, deck_of
from ..core.game import Game
from ..core.message import tr, trp
from ..rules.capturing import COPIES, Capturing, hand_size


def _deck(numbers: Suit, courts: Suit) -> tuple[Card, ...]:
    pips = deck_of(range(ACE, 10), (numbers, Suit.DIAMONDS, Suit.HEARTS))
    return (pips + deck_of(range(JACK, KING + 1), [courts])) * COPIES


CLUB_COURTS, SPADE_COURTS = _deck(Suit.SPADES, Suit.CLUBS), _deck(Suit.CLUBS, Suit.SPADES)


TOTIT = Game(
    name="totit",
    title=trp("game", "Totit"),
    origin=trp("origin", "Java"),
    call=trp("shout", "Totit!"),
    players=range(2, 7),
    deck=lambda options: SPADE_COURTS if "spade-courts" in options else CLUB_COURTS,
    hand_size=hand_size,
    dealt_to_centre=lambda players: 18,
    options={
        "must-capture": tr("A card that can capture may not be laid down."),
        "weighted-pairs": tr("A pair of nines scores 3, and a pair of ones 2."),
        "open-captures": tr("Captured cards lie face up."),
        "spade-courts": tr("The courts are spades, and the black number cards clubs."),
    },
    option_titles={
        "must-capture": tr("Capture if you can"),
        "weighted-pairs": tr("Nines and ones score more"),
        "open-captures": tr("Captures face up"),
        "spade-courts": tr("Spade picture cards"),
    },
    result="scores",
    rules=Capturing(),
)
