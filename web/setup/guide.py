"""What set-up says about each game, worked out from the facts that the game declares."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from juse.referee import FULL_DECK, Card, Direction, Game, Suit
from juse.referee.core.cards import RANK_NAMES
from juse.referee.core.message import all_of, joined, tr, trn, trp
from juse.vision.decks.deck import layouts_for
from juse.web.shapes.setup import OfferedGameJson

_SUITS = {
    Suit.CLUBS: tr("clubs"),
    Suit.DIAMONDS: tr("diamonds"),
    Suit.HEARTS: tr("hearts"),
    Suit.SPADES: tr("spades"),
}


def describe_game(game: Game) -> OfferedGameJson:
    return {
        "name": game.name,
        "title": game.title,
        "origin": game.origin,
        "call": game.call,
        "players": (game.players[0], game.players[-1]),
        "clockwise": game.direction is Direction.CLOCKWISE,
        "has_draw_piles": game.rules.has_draw_piles,
        "layouts": layouts_for(game),
        "options": dict(game.options),
        "seats_to_first": {players: seats_to_first(game, players) for players in game.players},
    }


def seats_to_first(game: Game, players: int) -> int:
    """How many seats on from the dealer the first to move sits."""
    return (1 + game.first_mover(players)) % players


def how_to_deal(game: Game, options: frozenset[str], players: int, layout: str) -> list[str]:
    """Steps, for a deck of that `layout`."""
    cards, centre = game.deck(options), game.dealt_to_centre(players)
    is_clockwise = game.direction is Direction.CLOCKWISE
    shuffle = tr("The dealer shuffles {deck}.", deck=_deck_in_words(cards, layout))
    if game.hand_size:
        size = game.hand_size(players)
        deal = (
            trn(
                "Deal {count} card each, clockwise from the dealer's left.",
                "Deal {count} cards each, clockwise from the dealer's left.",
                size,
            )
            if is_clockwise
            else trn(
                "Deal {count} card each, anticlockwise from their right.",
                "Deal {count} cards each, anticlockwise from their right.",
                size,
            )
        )
        return [
            shuffle,
            joined([deal, tr("Hide them from the camera.")]),
            tr(
                "Lay {count} face up in the centre, with none touching. Put any others away.",
                count=centre,
            ),
        ]
    deal = (
        tr("Deal them all face down, clockwise from the dealer's left.")
        if is_clockwise
        else tr("Deal them all face down, anticlockwise from their right.")
    )
    turn = trn(
        "Turn the last card face up in the centre.",
        "Turn the last {count} face up in the centre.",
        centre,
    )
    return [
        shuffle,
        joined([deal, turn if centre else ""]),
        tr("Each player squares up their pile without looking, with room beside it for discards."),
    ]


def _deck_in_words(cards: Sequence[Card], layout: str) -> str:
    copies = Counter(cards)
    # Translators: This and the next six make up the deck in "The dealer shuffles {deck}."
    count = trn("{count} card", "{count} cards", len(cards))
    if copies == Counter(FULL_DECK):
        return tr("{cards}, with no jokers", cards=count)
    suits_with: dict[str, list[str]] = defaultdict(list)
    for suit, same in groupby(sorted(copies, key=lambda card: card[::-1]), lambda card: card.suit):
        ranks = list(same)
        runs = _runs([card.rank for card in ranks])
        each = runs if copies[ranks[0]] == 1 else tr("two each of {ranks}", ranks=runs)
        suits_with[each].append(_SUITS[suit])
    if len(suits_with) > 1:
        parts = (
            tr("{ranks} in {suits}", ranks=each, suits=all_of(suits))
            for each, suits in suits_with.items()
        )
        return joined([count, joined(parts, "; ")], ": ")
    if layout == "italian":
        return count
    return tr("{cards}: {ranks} of each suit", cards=count, ranks=next(iter(suits_with)))


def _runs(ranks: Sequence[int]) -> str:
    """As in "A to 7 and J to K"."""
    runs = (
        [rank for _, rank in run] for _, run in groupby(enumerate(ranks), lambda p: p[1] - p[0])
    )
    ends = ((RANK_NAMES[run[0]], RANK_NAMES[run[-1]]) for run in runs)
    return all_of(
        last
        if first == last
        else trp("a run of cards", "{first} to {last}", first=first, last=last)
        for first, last in ends
    )
