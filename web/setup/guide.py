"""What set-up says about each game, worked out from the facts that the game declares."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from juse.referee import FULL_DECK, Card, Direction, Game
from juse.referee.core.cards import RANK_NAMES
from juse.vision.decks.deck import LAYOUTS, Deck
from juse.web.shapes.setup import OfferedGameJson

_COPIES = {1: "", 2: "two each of "}


def describe_game(game: Game) -> OfferedGameJson:
    return {
        "name": game.name,
        "title": game.title,
        "origin": game.origin,
        "call": game.call,
        "players": (game.players[0], game.players[-1]),
        "clockwise": game.direction is Direction.CLOCKWISE,
        "has_draw_piles": game.rules.has_draw_piles,
        "layouts": [name for name in LAYOUTS if Deck(name, name).suits(game)],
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
    way = "clockwise from the dealer's left" if is_clockwise else "anticlockwise from their right"
    steps = [f"The dealer shuffles {_deck_in_words(cards, layout)}."]
    if game.hand_size:
        return [
            *steps,
            f"Deal {game.hand_size(players)} cards each, {way}. Hide them from the camera.",
            f"Lay {centre} face up in the centre, with none touching. Put any others away.",
        ]
    last = "the last card" if centre == 1 else f"the last {centre}"
    rest = f" Turn {last} face up in the centre." if centre else ""
    return [
        *steps,
        f"Deal them all face down, {way}.{rest}",
        "Each player squares up their pile without looking, with room beside it for discards.",
    ]


def _deck_in_words(cards: Sequence[Card], layout: str) -> str:
    copies = Counter(cards)
    if copies == Counter(FULL_DECK):
        return f"{len(cards)} cards, with no jokers"
    suits_with: dict[str, list[str]] = defaultdict(list)
    for suit, same in groupby(sorted(copies, key=lambda card: card[::-1]), lambda card: card.suit):
        ranks = list(same)
        each = _COPIES[copies[ranks[0]]] + _runs([card.rank for card in ranks])
        suits_with[each].append(suit.name.lower())
    if len(suits_with) > 1:
        parts = (f"{each} in {_listed(suits)}" for each, suits in suits_with.items())
        return f"{len(cards)} cards: {'; '.join(parts)}"
    ranks_kept = "" if layout == "italian" else f": {next(iter(suits_with))} of each suit"
    return f"{len(cards)} cards{ranks_kept}"


def _runs(ranks: Sequence[int]) -> str:
    """As in "A to 7 and J to K"."""
    runs = (
        [rank for _, rank in run] for _, run in groupby(enumerate(ranks), lambda p: p[1] - p[0])
    )
    ends = (dict.fromkeys([RANK_NAMES[run[0]], RANK_NAMES[run[-1]]]) for run in runs)
    return _listed([*map(" to ".join, ends)])


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
