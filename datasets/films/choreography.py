"""From actions to timed motions of hands and cards. Times are seconds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from juse.datasets.films.actions import Action, Pile, Piles, Purpose
from juse.datasets.films.layout import Layout, Pose
from juse.datasets.shapes import Points, Rng, pick
from juse.referee import Card

OPENING = 1.5  # seconds of the dealt table before anyone moves
CLOSING = 1.5  # seconds of the still table at the end
LAST_FOUL = 6.0  # seconds for which a film stays on a foul that ends it: time enough for the call
THINKING = (1.0, 2.5)  # seconds over a card on one's own pile: well inside the referee's 4
NOTICING = (2.0, 3.5)  # seconds before the table acts on a foul
NOTICING_A_DISCARD = (5.5, 7.0)  # seconds: any sooner, and it would have been mere thinking
RESTING = (2.0, 5.0)  # seconds that an idle hand lies on a pile
TOUCH = 0.16  # seconds to take hold of a card, or to let it go
STRAIGHT_ON_SHARE = 0.5  # of a player's further moves, made without drawing the arm back
GRIP = 0.3  # card widths from a card's middle to the fingertips that hold it
THICKNESS = np.array([-0.002, -0.0035])  # card widths that each card seems to shift a pile's top
OPEN, HOLDING = 0.1, 0.45  # how far the fingers curl


@dataclass(frozen=True)
class Manner:
    """How a table plays."""

    pace: float  # what the time of every reach is multiplied by
    gap: tuple[float, float]  # seconds from one letting go to the next player's reaching
    untidiness: float  # card widths, and radians, by which a card misses its pile
    rest_share: float  # of moves after which the hand stays on a pile


CALM = Manner(pace=1.0, gap=(0.35, 1.0), untidiness=0.07, rest_share=0.0)
ROUGH = Manner(pace=0.75, gap=(-0.3, 0.45), untidiness=0.14, rest_share=0.15)


@dataclass(frozen=True, eq=False)
class Lying:
    """A card at rest."""

    card: Card | None
    face_up: bool
    pose: Pose


Table = dict[Pile, tuple[Lying, ...]]


class Key(NamedTuple):
    """Where a hand is at one moment. Between keys it eases from one to the next."""

    time: float
    fingertip: Points
    curl: float = OPEN


@dataclass(frozen=True)
class Flight:
    """Cards between two piles. Flights never overlap in time."""

    start: float
    end: float
    cards: tuple[tuple[Lying, Lying], ...]
    """Each as it lay and as it will lie, bottom first."""
    over: tuple[Lying, ...]
    """The piles that it slides out from under, or in beneath."""
    during: Table
    """All the other cards."""
    after: Table


@dataclass
class Performance:
    dealt: Table
    hands: list[list[Key]]
    flights: list[Flight] = field(default_factory=list)
    let_go: dict[int, float] = field(default_factory=dict)
    """When each play was completed, by its index in the record."""
    seconds: float = 0.0


def perform(
    rng: Rng, dealt: Piles, actions: Sequence[Action], layout: Layout, manner: Manner
) -> Performance:
    players = _Players(rng, dealt, layout, manner)
    for action in actions:
        players.act(action)
    return players.finish()


class _Players:
    def __init__(self, rng: Rng, dealt: Piles, layout: Layout, manner: Manner) -> None:
        self.rng, self.layout, self.manner = rng, layout, manner
        self.table: Table = {
            pile: tuple(self._lay(card, pile, depth) for depth, card in enumerate(dealt[pile]))
            for pile in layout.piles
        }
        self.show = Performance(self.table, [[Key(0.0, seat.rest)] for seat in layout.seats])
        self.last: Action | None = None
        self.clock = OPENING  # when the last card was let go
        self.covered_until: dict[Pile, float] = defaultdict(float)

    def act(self, action: Action) -> None:
        hand = self.show.hands[action.seat]
        begin = max(self._cue(action), hand[-1].time)
        begin = max(begin, self.covered_until[action.source], self.covered_until[action.target])
        cards, over, during = self._move_cards(action)
        take, put = (self._grip(action.seat, lying.pose) for lying in cards[-1])
        arrive = max(begin + self._travel(hand[-1].fingertip, take), self.clock)
        lift = arrive + TOUCH
        turning = 0.25 * len(cards[:2]) * (cards[0][0].face_up != cards[0][1].face_up)
        land = lift + self._travel(take, put) + turning * self.manner.pace
        self.clock, self.last = land + TOUCH, action
        hand += [
            hand[-1]._replace(time=begin),
            Key(arrive, take),
            Key(lift, take, HOLDING),
            Key(land, put, HOLDING),
            Key(self.clock, put),
        ]
        self.show.flights.append(Flight(lift, land, cards, over, during, self.table))
        if action.event is not None:
            self.show.let_go[action.event] = self.clock

    def finish(self) -> Performance:
        if self.last:
            self._withdraw(self.last.seat)
        still = max(OPENING, *(hand[-1].time for hand in self.show.hands)) + CLOSING
        self.show.seconds = max(still, self.clock + LAST_FOUL * bool(self.last and self.last.foul))
        return self.show

    def _cue(self, action: Action) -> float:
        """Send the last player's arm away, unless it goes straight on, and say when to begin."""
        last, uniform = self.last, self.rng.uniform
        if last is None:
            return self.clock
        if last.purpose is Purpose.LOOK:
            self._withdraw(last.seat, may_rest=False)
            reach = self._travel(self.layout.seats[last.seat].rest, self._middle(last.target))
            return self.clock + uniform(*THINKING) - reach
        moved_on = action.purpose is Purpose.PLAY and action.source == last.target
        if last.foul and (moved_on or action.purpose is not Purpose.PLAY):
            self._withdraw(last.seat, may_rest=False)
            discarded = last.target == Pile("discard", last.seat)
            return self.clock + uniform(*(NOTICING_A_DISCARD if discarded else NOTICING))
        if last.seat == action.seat and self.rng.random() < STRAIGHT_ON_SHARE:
            return self.clock
        self._withdraw(last.seat)
        paying = last.purpose is action.purpose is Purpose.PENALTY
        return self.clock + (0.0 if paying else uniform(*self.manner.gap))

    def _withdraw(self, seat: int, may_rest: bool = True) -> None:
        hand = self.show.hands[seat]

        def go(to: Points) -> None:
            hand.append(Key(hand[-1].time + self._travel(hand[-1].fingertip, to), to))

        if may_rest and self.rng.random() < self.manner.rest_share:
            pile = pick(self.rng, (Pile("draw", seat), Pile("discard", seat)))
            go(self._middle(pile) + self.rng.normal(0, GRIP, 2))
            hand.append(hand[-1]._replace(time=hand[-1].time + self.rng.uniform(*RESTING)))
            self.covered_until[pile] = hand[-1].time
        go(self.layout.seats[seat].rest)

    def _move_cards(
        self, action: Action
    ) -> tuple[tuple[tuple[Lying, Lying], ...], tuple[Lying, ...], Table]:
        """Change the table, and return a flight's `cards`, `over` and `during`."""
        source, target = self.table[action.source], self.table[action.target]
        if action.purpose is Purpose.TURN_OVER:
            taken, left = source, source[:0]
        elif action.from_bottom:
            taken, left = source[:1], source[1:]
        else:
            taken, left = source[-1:], source[:-1]
        under = action.to_bottom or action.purpose is Purpose.TURN_OVER
        laid = tuple(
            self._lay(action.card or lying.card, action.target, depth)
            for depth, lying in enumerate(reversed(taken), 0 if under else len(target))
        )
        taken = tuple(replace(lying, card=action.card or lying.card) for lying in taken)
        over = left * action.from_bottom + target * under
        during = self.table | {
            action.source: () if action.from_bottom else left,
            action.target: () if under else target,
        }
        grown = laid + target if under else target + laid
        self.table = self.table | {action.source: left, action.target: grown}
        return tuple(zip(taken, reversed(laid), strict=True)), over, during

    def _lay(self, card: Card | None, pile: Pile, depth: int) -> Lying:
        """Draw piles are squared up, and the others grow as the cards fall."""
        place, face_up = self.layout.piles[pile], pile.kind != "draw"
        spread = self.manner.untidiness * (1 if face_up else 0.25)
        miss = self.rng.normal(0, 1, 3).clip(-2, 2) * spread
        centre = place.centre + miss[:2] + THICKNESS * depth
        return Lying(card, face_up, Pose(centre, place.angle + miss[2] * 1.3))

    def _middle(self, pile: Pile) -> Points:
        return self.layout.piles[pile].centre

    def _grip(self, seat: int, card: Pose) -> Points:
        towards = self.layout.seats[seat].shoulder - card.centre
        grip: Points = card.centre + towards / np.hypot(*towards) * GRIP
        return grip

    def _travel(self, start: Points, end: Points) -> float:
        """A longer reach is a faster one, so its time grows with the root of its length."""
        seconds = 0.2 + 0.17 * np.sqrt(np.hypot(*(end - start)))
        return float(seconds * self.manner.pace * self.rng.uniform(0.9, 1.15))
