"""How good a legal play is, judged from what its player has seen and remembers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from ..core.cards import Card
from ..core.events import Capture, DiscardPile, Draw, Place, Play
from ..core.position import Position
from ..engine.steps import legal_plays, step
from ..rules import capturing
from ..rules.shedding import Shedding
from ..rules.table import Table

# In the shedding games, worth is counted in cards of the player's own.
LOOK_AHEAD = 5  # Plays within one turn. Few turns are longer, and the search grows fast.
STILL_TO_PLAY = 0.4  # About what one more draw sheds.
RIVAL_CARD = 0.6  # A card given to the rival who matters most.
OTHERS_CARD = 0.2  # A card given to the rivals, on average.
WON = 100.0

# In Totit, worth is counted in points. These are rough chances of getting a captured card's twin.
TWIN_IN_HAND, TWIN_IN_CENTRE, TWIN_UNSEEN = 0.55, 0.35, 0.2
SPOILING = 0.5  # The share of a pair that is taken from a rival by capturing its second card.


def shedding_worth(position: Position, play: Play, depth: int = LOOK_AHEAD) -> float:
    """The best that the turn can come to, through the draws whose cards are remembered."""
    seat, after = play.seat, step(position, play).position
    if isinstance(play, Draw) and after.seats[seat].held[-1].card is None:
        return _standing(position, seat) + STILL_TO_PLAY
    goes_on = after.turns_ended == position.turns_ended
    following = [each for each in legal_plays(after) if each.seat == seat] if goes_on else []
    if not following:
        return _standing(after, seat) - _threat(after, seat)
    if depth <= 1:
        return _standing(after, seat) + STILL_TO_PLAY
    return max(shedding_worth(after, each, depth - 1) for each in following)


def _standing(position: Position, seat: int) -> float:
    counts = [len(piles.draw) + len(piles.discard) + len(piles.held) for piles in position.seats]
    mine = counts.pop(seat)
    if not mine:
        return WON
    # To win, hold back the leader. Not to lose, keep somebody further behind.
    rival = min(counts) if position.game.result == "winners" else max(counts)
    return RIVAL_CARD * rival + OTHERS_CARD * sum(counts) / len(counts) - mine


def _threat(position: Position, seat: int) -> float:
    """The cards that the rivals can be expected to shed at once, in what they are worth."""
    rules, table = position.game.rules, Table(position)
    assert isinstance(rules, Shedding)
    threat = 0.0
    for distance, rival in enumerate(table.others(seat), start=1):
        piles = position.seats[rival]
        if rules.turn_lasts != "one card":
            cards = [piles.discard_top]
        elif piles.draw and piles.draw[-1]:
            cards = [piles.draw[-1]]
        else:
            cards = [*_unseen(position)] or [None]
        places = [rules.building.right_places(table, rival, card) for card in cards if card]
        shed = sum(RIVAL_CARD + (to == [DiscardPile(seat)]) for to in places if to)
        threat += shed / len(cards) / (1 + distance)
    return threat


def _unseen(position: Position) -> list[Card]:
    seen = {card for pile in position.centre for card in pile}
    seen.update(card for piles in position.seats for card in (*piles.draw, *piles.discard))
    return [card for card in position.game.deck(position.setup.options) if card not in seen]


def totit_worth(
    position: Position, seat: int, hand: Sequence[Card]
) -> Callable[[Place | Capture], float]:
    """A measure of the plays of `hand`. Every card in a stack was seen on its way there."""
    mine, centre, held = set(position.seats[seat].discard), position.centre_tops, Counter(hand)
    theirs = {card for piles in position.seats for card in piles.discard} - mine
    rivals = len(position.seats) - 1

    def points(card: Card) -> int:
        return capturing.score((card, card), position.setup.options) or 0

    def won(card: Card, twin_in_hand: bool, twin_in_centre: bool) -> float:
        if card in mine:
            return points(card)
        if card in theirs:
            return points(card) * SPOILING / rivals
        chance = TWIN_IN_HAND if twin_in_hand else TWIN_IN_CENTRE if twin_in_centre else TWIN_UNSEEN
        return points(card) * chance

    def worth(play: Place | Capture) -> float:
        card = play.card
        assert card
        kept = won(card, held[card] > 1, card in centre)
        if isinstance(play, Place) or play.takes is None:
            return -kept
        if play.takes == card:
            return 2 * points(card)  # It comes first, since anyone may break it up.
        taken = won(play.takes, play.takes in held, centre.count(play.takes) > 1)
        # A card that completes a pair is safe in the hand, and one in the centre is not.
        return taken + kept / 2 - (points(card) if card in centre else 0) / 2

    return worth
