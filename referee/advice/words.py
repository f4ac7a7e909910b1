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


_COURTS = {
    ACE: RankWords(tr("ace"), tr("an ace")),
    JACK: RankWords(tr("jack"), tr("a jack")),
    QUEEN: RankWords(tr("queen"), tr("a queen")),
    KING: RankWords(tr("king"), tr("a king")),
}
_ITALIAN_COURTS = _COURTS | {
    JACK: RankWords(tr("fante (knave)"), tr("a fante")),
    QUEEN: RankWords(tr("cavallo (knight)"), tr("a cavallo")),
    KING: RankWords(tr("re (king)"), trp("Italian pack", "a king")),
}
_ITALIAN_RANKS = {card.rank for card in ITALIAN_DECK}


def rank_words(rank: int, deck_ranks: Collection[int] = ()) -> RankWords:
    courts = _ITALIAN_COURTS if set(deck_ranks) == _ITALIAN_RANKS else _COURTS
    name = Message("{number}", {"number": rank})
    if rank == 8:
        return RankWords(name, tr("an 8"))
    # Translators: any card of that rank, as in "a 7".
    number = RankWords(name, tr("a {number}", number=rank))
    return courts.get(rank, number)


def starts_a_pile(rank: int, deck_ranks: Collection[int] = ()) -> Message:
    # Translators: the rank is as in "an ace" or "a 7".
    return tr("{rank} starts a new centre pile", rank=rank_words(rank, deck_ranks).in_sentence)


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
    # Translators: a reason. It follows a colon, or is given a capital and a full stop.
    ("up", "same"): tr("it is one higher than {card} in the same suit"),
    ("up", "colour"): tr("it is one higher than {card} in the same colour"),
    ("up", "any"): tr("it is one higher than {card}"),
    ("down", "same"): tr("it is one lower than {card} in the same suit"),
    ("down", "colour"): tr("it is one lower than {card} in the same colour"),
    ("down", "any"): tr("it is one lower than {card}"),
}
_GOES_ON = {
    # Translators: as in "an ace goes on a king".
    "same": tr("{rank} goes on {top_rank} in the same suit"),
    "colour": tr("{rank} goes on {top_rank} in the same colour"),
    "any": tr("{rank} goes on {top_rank}"),
}


def why_it_fits(takes: Takes, top: Card, card: Card) -> Message:
    """How `card` stands to a `top` that takes it."""
    if {top.rank, card.rank} in ({ACE, KING}, {takes.ranks[0], takes.ranks[-1]}):
        return goes_on(card.rank, top.rank, takes.ranks, takes.suit)
    return _WHY_IT_FITS[takes.steps[top.rank, card.rank], takes.suit].format(card=top)


def goes_on(rank: int, top_rank: int, deck_ranks: Collection[int], suit: str = "any") -> Message:
    return _GOES_ON[suit].format(
        rank=rank_words(rank, deck_ranks).in_sentence,
        top_rank=rank_words(top_rank, deck_ranks).in_sentence,
    )
