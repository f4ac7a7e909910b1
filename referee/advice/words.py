"""Small pieces of the sentences that are said to a learner."""

from __future__ import annotations

from ..core.cards import ACE, JACK, KING, QUEEN, Card, Suit
from ..core.events import Centre, DiscardPile, Place
from ..core.record import Setup
from ..rules.building import Takes

_RANK_WORDS = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}


def rank_word(rank: int) -> str:
    return _RANK_WORDS.get(rank, str(rank))


def a_rank(rank: int) -> str:
    return f"{'an' if rank in (ACE, 8) else 'a'} {rank_word(rank)}"


def suit_word(suit: Suit) -> str:
    return suit.name.lower()


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def pile_word(play: Place, setup: Setup) -> str:
    """Where a play goes, as its player would be told."""
    match play.to:
        case DiscardPile(owner):
            return "your own pile" if owner == play.seat else f"{setup.players[owner]}'s pile"
        case Centre(top) if top:
            return f"{top} in the centre"
    return "the centre"


def needs_suit(takes: Takes, top: Card, card: Card) -> bool:
    """Whether a pile that takes `card` would refuse its rank in some other suit."""
    return not all(takes(top, Card(card.rank, suit)) for suit in Suit)


def why_it_fits(takes: Takes, top: Card, card: Card) -> str:
    """A clause on how `card` stands to a `top` that takes it."""
    if {top.rank, card.rank} == {ACE, KING}:
        clause = f"{a_rank(card.rank)} goes on {a_rank(top.rank)}"
    else:
        clause = f"it is one {'higher' if card.rank > top.rank else 'lower'} than {top}"
    return f"{clause} in the same suit" if needs_suit(takes, top, card) else clause
