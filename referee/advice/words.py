"""What a learner is told that ranks and piles are called, and why a card fits."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from ..core.cards import ACE, ITALIAN_DECK, JACK, KING, QUEEN, Card
from ..core.events import Centre, DiscardPile, Place
from ..core.message import Message, tr, trp
from ..core.record import Setup
from ..rules.building import Takes


class RankWords(NamedTuple):
    name: Message
    in_sentence: Message
    opening: Message
    """At the start of a sentence."""


_COURTS = {
    ACE: RankWords(tr("ace"), tr("an ace"), tr("An ace")),
    JACK: RankWords(tr("jack"), tr("a jack"), tr("A jack")),
    QUEEN: RankWords(tr("queen"), tr("a queen"), tr("A queen")),
    KING: RankWords(tr("king"), tr("a king"), tr("A king")),
}
_ITALIAN_COURTS = _COURTS | {
    JACK: RankWords(tr("fante (knave)"), tr("a fante"), tr("A fante")),
    QUEEN: RankWords(tr("cavallo (knight)"), tr("a cavallo"), tr("A cavallo")),
    KING: RankWords(tr("re (king)"), trp("Italian pack", "a king"), trp("Italian pack", "A king")),
}
_ITALIAN_RANKS = {card.rank for card in ITALIAN_DECK}


def rank_words(rank: int, deck_ranks: Collection[int] = ()) -> RankWords:
    courts = _ITALIAN_COURTS if set(deck_ranks) == _ITALIAN_RANKS else _COURTS
    name = Message("{number}", {"number": rank})
    if rank == 8:
        return RankWords(name, tr("an 8"), tr("An 8"))
    # Translators: any card of that rank, as in "a 7". A capital letter opens a sentence.
    number = RankWords(name, tr("a {number}", number=rank), tr("A {number}", number=rank))
    return courts.get(rank, number)


def starts_a_pile(rank: int, deck_ranks: Collection[int] = ()) -> Message:
    # Translators: the rank is as in "An ace" or "A 7".
    return tr("{rank} starts a new centre pile.", rank=rank_words(rank, deck_ranks).opening)


def pile_name(play: Place, setup: Setup) -> Message:
    """Where a play goes, as its player would be told."""
    match play.to:
        case DiscardPile(owner) if owner == play.seat:
            return tr("your own pile")
        case DiscardPile(owner):
            return tr("{who}'s pile", who=setup.players[owner])
        case Centre(top) if top:
            return tr("{card} in the centre", card=top)
    return tr("the centre")


_WHY_IT_FITS = {
    ("up", "same"): tr("It is one higher than {card} in the same suit."),
    ("up", "colour"): tr("It is one higher than {card} in the same colour."),
    ("up", "any"): tr("It is one higher than {card}."),
    ("down", "same"): tr("It is one lower than {card} in the same suit."),
    ("down", "colour"): tr("It is one lower than {card} in the same colour."),
    ("down", "any"): tr("It is one lower than {card}."),
}
_GOES_ON = {
    # Translators: as in "An ace goes on a king".
    "same": tr("{rank} goes on {top_rank} in the same suit."),
    "colour": tr("{rank} goes on {top_rank} in the same colour."),
    "any": tr("{rank} goes on {top_rank}."),
}


def why_it_fits(takes: Takes, top: Card, card: Card) -> Message:
    """How `card` stands to a `top` that takes it."""
    if {top.rank, card.rank} in ({ACE, KING}, {takes.ranks[0], takes.ranks[-1]}):
        return goes_on(card.rank, top.rank, takes.ranks, takes.suit)
    return _WHY_IT_FITS[takes.steps[top.rank, card.rank], takes.suit].format(card=top)


def goes_on(rank: int, top_rank: int, deck_ranks: Collection[int], suit: str = "any") -> Message:
    return _GOES_ON[suit].format(
        rank=rank_words(rank, deck_ranks).opening,
        top_rank=rank_words(top_rank, deck_ranks).in_sentence,
    )
