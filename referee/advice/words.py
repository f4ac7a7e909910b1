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


_WHY_IT_FITS = {
    ("up", "same"): "it is one higher than {top} in the same suit",
    ("up", "colour"): "it is one higher than {top} in the same colour",
    ("up", "any"): "it is one higher than {top}",
    ("down", "same"): "it is one lower than {top} in the same suit",
    ("down", "colour"): "it is one lower than {top} in the same colour",
    ("down", "any"): "it is one lower than {top}",
    ("round", "same"): "{rank} goes on {top_rank} in the same suit",
    ("round", "colour"): "{rank} goes on {top_rank} in the same colour",
    ("round", "any"): "{rank} goes on {top_rank}",
}


def why_it_fits(takes: Takes, top: Card, card: Card) -> str:
    """A clause on how `card` stands to a `top` that takes it."""
    is_round = {top.rank, card.rank} in ({ACE, KING}, {takes.ranks[0], takes.ranks[-1]})
    clause = _WHY_IT_FITS["round" if is_round else takes.steps[top.rank, card.rank], takes.suit]
    return clause.format(top=top, rank=a_rank(card.rank), top_rank=a_rank(top.rank))
