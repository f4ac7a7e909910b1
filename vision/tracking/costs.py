"""How surprising things are. A cost is minus the natural logarithm of a chance: 2.3 is 1 in 10."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from juse.referee import Card, FoulKind, NoteKind, Position
from juse.vision.geometry import Point, angle_between, bearing, middle
from juse.vision.scene.observations import Odds, View

FOUL = 2.3  # the rules are only a mild prior, or no foul could ever be seen
FOULS = {FoulKind.OUT_OF_TURN: 3.5}
NOTES = {
    NoteKind.TURNED_EARLY: 4.0,
    NoteKind.PENALTY_WITHOUT_FOUL: 4.0,
    NoteKind.AFTER_THE_END: 2.0,
}
BEFORE_THE_GAME = 9.0  # a face was shown and covered again before the game began
NO_FRESH_DEAL = 4.0  # the camera began in mid-game, or the centre was dealt wrongly
OTHER_DIRECTION = 2.6  # the table plays the other way round, or the picture is mirrored

MISREAD = 0.003  # the chance that a reading, however sure, says nothing about the card
SAME_MISTAKE = 2.0  # the cost below which a second reading only repeats the first one's doubt
CHANGED_READING = 1.5  # more, for a card that is now read as quite another
MISFIT = 4.0  # the cost of a reading from which it is of another card than the story's
UNREAD = 3.5  # a card that the story could not name turns out to be this one
WILDCARD = 1.5  # more for a card left unread, which fits anywhere and so excuses any foul
NUDGED = 1.5  # a top card has shifted, and no more
EXACTLY_ON_TOP = 1.0  # a card has landed just where the last one lay
REPEATED = 0.1  # the share of a view's cost that is paid again when it looks the same again
BROUGHT_BACK = 3.0  # more, if that same card was seen being carried to the pile
OUT_OF_ORDER = 1.0  # two moves came into sight in the opposite order to that of play

LIFTED = 0.5  # a top card has gone, and has yet to land
UNCOVERS_UNKNOWN = 1.5  # more, if nothing is known of the card beneath, so that any would do
STILL_LIFTED = 3.5  # another card is played meanwhile
PUT_BACK = 1.5
TAKEN_BACK = 1.0  # while there is a foul to put right
TAKEN_BACK_FOR_NOTHING = 5.0
LEFT_UNCORRECTED = 2.0  # a wrong card is paid for, and then played on instead of being taken back
UNSEEN_PLAY = 2.5  # a known discard top went to its right place under a hand
UNSEEN_CARD = 7.5  # a card was drawn and placed, and nobody saw it
UNSEEN_AT_LEISURE = 2.5  # the same, with fingers seen at the draw pile and time enough under cover
TURN_UNSEEN = 3.0  # more, for a whole turn of which nothing can be told
NEW_PILE_FOUL = 1.5  # more than another foul: few people begin a centre pile with a wrong card
OPENS_WRONGLY = 3.0  # more, if a game's very first card begins another player's discard pile
NEW_PLACE = 1.0  # a pile is begun somewhere else than where it was
VANISHED = 5.0  # a top card has gone, and never lands
GIVEN = 1.5  # the same, from a player who owes a penalty
TURNED_BACK = 2.0  # a pile is turned face up again, in putting a foul right
SLID = 3.0
PICKED_UP = 2.5  # a whole pile has left the table, for now or for good
PUT_DOWN = 0.7  # and is back
UNFINISHED = 3.0  # more, for a centre pile that could still take a card
JOKER = 2.5
SHUFFLED = 3.0  # a pile that was turned over is not in the order remembered
RAN_OUT = 0.7  # a draw pile that is out of sight is used up, and again if that is far too soon
TURNED_UNSEEN = 1.0
HELD_PILE = 1.5  # a card is drawn by a player whose draw pile is not on the table
HOLDER = 3.0  # a player has kept their draw pile in their hand from the start
SPARE_PILE = 4.0  # a face-down pile is nobody's
UNPAID_VISIT = 1.5  # an opponent's hand goes to the offender's draw pile, and brings no card

STRAY_BACK = 3.0  # a card lies face down, and is no pile
OVERLOOKED = 6.5  # a pile seems to have gone, and is still in play
STRAY_FACE = 11.0  # a card lies face up, and has not been played
HANDLED = 2.0  # more, if it is read beyond doubt and a hand was seen to leave it on a pile
GLIMPSE = 4.0  # less if it was gone again at once: it was in a hand, or half under one
FLICKER = 2.5  # and less still if no hand brought it: an arm half hid the card that lies there
HIDDEN_BENEATH = 2.5  # a card that is taken off a pile uncovers one that nobody saw land
HOVERED = (2.5, 5.5)  # a card seen once, or more often, on its way to a pile did not land there
UNNOTICED = 6.0  # a pile has changed while it seemed to stay in sight and the same
LOST_A_PILE = 12.0  # nothing explains what a pile shows, so the story picks up from there

STIRRED_ONLY = 2.5  # something passed over the draw pile, but no fingers were seen on it
EARLY_TOUCH = 0.7  # the draw pile was last touched while somebody else was still playing
STALE_TOUCH = 2.0  # the draw pile was last touched well before somebody else played
PAYING_TOUCH = 3.5  # the draw pile was last touched in giving or taking a penalty
BURIED = 1.0  # the draw pile was out of sight for long enough
UNTOUCHED = 7.0
WRONG_ARM = 3.5  # at most: a neighbour or a parent may place the card
HELPED = 1.0  # the same, by somebody who has done so before
ARM_SLACK = math.radians(25)  # a forearm points this far off the line to its owner at no cost
BODY_BEHIND = 3.0  # card widths from a draw pile out to its owner's shoulders
OWN_PILE_WITHIN = 1.9  # card widths between the middles of a player's two piles
PLAIN = 4.3  # the most that a lawful move costs, if all of it was seen
CENTRE_BEYOND = 2.2  # card widths from any draw pile


def reading(card: Card | None, odds: Odds) -> float:
    """That `card` would be read like this."""
    return UNREAD if card is None else -math.log(odds.get(card, 0) + MISREAD / 52)


def rereading(card: Card | None, odds: Odds) -> float:
    """The same for a card that has been read before. A card that was misread once will be again."""
    cost = reading(card, odds)
    return (
        0.0 if cost < SAME_MISTAKE else cost + CHANGED_READING * (card is not None and bool(odds))
    )


def stray(view: View) -> float:
    """That a face was seen where none has been played. A poor reading is more often of nothing."""
    if view.struck:
        return 0.0
    if view.glimpses:
        return HOVERED[view.glimpses > 1]
    if view.brief and view.arm is None and not view.brought:
        return FLICKER
    doubt = 1 - sum(islice(view.odds.values(), 2))
    return min(STRAY_FACE, 6.0 - math.log(max(doubt, 1e-6))) - GLIMPSE * view.brief + handled(view)


def handled(view: View) -> float:
    """More, for any story that leaves a view unexplained."""
    return HANDLED * bool(view.was and view.sure_card and view.arms and not view.brief)


def drawing(position: Position, seat: int, card: Card | None) -> float:
    """That the next card of a draw pile is `card`. The remembered order is only a belief."""
    draw = position.seats[seat].draw
    remembered = draw[-1] if draw else None
    if card is not None and card == remembered:
        return 0.0
    if card is not None and card in draw:
        return SHUFFLED + math.log(len(draw))
    cost = UNREAD + (2.5 if remembered else 0)
    if card is None:
        return cost + WILDCARD
    if any(card in pile for pile in (*position.centre, *(each.discard for each in position.seats))):
        return cost + 5
    return cost + (1.5 if any(card in each.draw for each in position.seats) else 0)


@lru_cache(maxsize=256)
def arm(seen: float, at: Point, seat: int, draw_piles: tuple[Point, ...]) -> float:
    """That an arm with this bearing, whose hand is `at`, belongs to `seat`."""
    x, y = draw_piles[seat]
    outward = bearing(middle(draw_piles), (x, y))
    body = x + BODY_BEHIND * math.cos(outward), y + BODY_BEHIND * math.sin(outward)
    excess = max(0, angle_between(seen, bearing(at, body)) - ARM_SLACK)
    return min(WRONG_ARM, (excess / ARM_SLACK) ** 2)


@lru_cache(maxsize=16)
def movers(view: View, draw_piles: tuple[Point, ...]) -> list[float]:
    """That the arms at a card are each seat's. It may have changed hands on the way."""
    seats = range(len(draw_piles))
    arms = ([arm(way, at, seat, draw_piles) for at, way in view.arms] or [0.0] for seat in seats)
    return [of_either(each) for each in arms]


def of_either(arms: Sequence[float]) -> float:
    """One arm that fits counts for more than another that does not, which may be anyone's."""
    return 0.7 * min(arms) + 0.3 * max(arms)


def own_pile(at: Point, seat: int, draw_piles: Sequence[Point]) -> float:
    """That a new pile here is one of `seat`'s."""
    distance = math.dist(at, draw_piles[seat])
    nearest = min(math.dist(at, pile) for pile in draw_piles)
    too_far = max(0, distance - OWN_PILE_WITHIN)
    too_central = min(too_far, max(0, distance - math.dist(at, middle(draw_piles))))
    return 2 * (too_far + too_central + distance - nearest)


def centre_pile(at: Point, draw_piles: Sequence[Point]) -> float:
    """That a new pile here is in the centre, and not at the edge or beside a draw pile."""
    centre = middle(draw_piles)
    nearest = min(draw_piles, key=lambda pile: math.dist(at, pile))
    too_near = max(0, CENTRE_BEYOND - math.dist(at, nearest))
    too_far_out = max(0, math.dist(at, centre) / max(1, math.dist(nearest, centre)) - 0.75)
    return min(7.0, 3 * too_near + 8 * too_far_out)
