"""The few motions that everything at a table is made of: reach, take, carry, hold and put."""

import math
from collections import defaultdict
from dataclasses import dataclass

from juse.datasets.films.actions import FilmPile, Piles
from juse.datasets.films.layout import Layout
from juse.datasets.films.performance import (
    HOLDING,
    OPEN,
    Cards,
    Flight,
    Key,
    Lying,
    Mover,
    Performance,
    point,
    towards,
)
from juse.datasets.shapes import Rng
from juse.referee import Card

TOUCH = 0.16  # seconds to take hold of a card, or to let it go
GRIP = 0.3  # card widths from a card's middle to the fingertips that hold it
LIFT = 0.3  # card widths above the table at which a card is carried
THICKNESS = -0.002 - 0.0035j  # card widths that each card seems to shift a pile's top
SHOULDERS = 3.0  # card widths from one arm to the other
THROW = 0.3  # of a tossed card's way, for which the hand goes with it
ON_THE_PILE = 0.45  # of a real hand's waits, which it spends with its fingers on its draw pile
BESIDE_THE_PILE = (1.55j, -1.55j, 3.1j, -3.1j)  # card widths: where else its fingertips may wait
HAND_CLEAR = 1.4  # card widths from a pile's middle, at which a hand hides none of it
FIDGET = 0.12  # card widths by which it misses the place where it last waited


@dataclass(frozen=True)
class Manner:
    """How a table plays."""

    pace: float  # what the time of every reach is multiplied by
    gap: tuple[float, float]  # seconds from one letting go to the next player's reaching
    untidiness: float  # card widths, and radians, by which a card misses its pile
    rest_share: float  # of moves after which the hand stays on a pile


CALM = Manner(pace=1.0, gap=(0.35, 1.0), untidiness=0.07, rest_share=0.0)
HASTY = Manner(pace=0.75, gap=(-0.3, 0.45), untidiness=0.14, rest_share=0.15)


class Stage:
    """Each motion is added to the end of what its arm already has to do."""

    def __init__(self, rng: Rng, layout: Layout, manner: Manner, hands_stay: bool = False) -> None:
        self.rng, self.layout, self.manner = rng, layout, manner
        self.places = dict(layout.piles)
        self.table: dict[FilmPile, Cards] = defaultdict(tuple)
        self.free_at: dict[FilmPile, float] = defaultdict(float)
        """When each pile may next be touched."""
        self.arms, self.other_arms = self._arms(0), self._arms(SHOULDERS)
        if hands_stay:
            self.arms = [self._on_the_table(arm) for arm in self.arms]
        self.show = Performance([*self.arms, *self.other_arms])

    def _arms(self, aside: float) -> list[Mover]:
        arms = []
        for number, seat in enumerate(self.layout.seats):
            rest, shoulder = point(seat.rest), point(seat.shoulder)
            shift = towards(rest, shoulder) * aside * (0.6 + 1j)
            arms.append(Mover("arm", number, shoulder + shift, [Key(0.0, rest + shift)]))
        return arms

    def _on_the_table(self, arm: Mover) -> Mover:
        """The same arm, at rest beside its player's piles where it hides the least."""
        seen = {pile: self.middle(pile) for pile in self.places if self.is_in_view(pile)}
        own = (FilmPile(kind, arm.seat) for kind in ("draw", "discard", "stack"))
        home = next(seen[pile] for pile in own if pile in seen)
        spots = [home + towards(arm.shoulder, home) * step for step in BESIDE_THE_PILE]

        def room(spot: complex) -> float:
            hand = (spot + towards(home, arm.shoulder) * along for along in range(4))
            inside = (self.layout.span / 2 - (abs(spot.real), abs(spot.imag))).min()
            clear = min(abs(part - pile) for part in hand for pile in seen.values())
            return min(clear, HAND_CLEAR) if inside > 0.5 else 0

        rest = max(spots, key=room)
        return Mover("arm", arm.seat, arm.shoulder + rest - home, [Key(0.0, rest)], stays=True)

    # Cards

    def lay_out(self, piles: Piles) -> None:
        for pile, cards in piles.items():
            self.change(pile, tuple(self.lying(c, pile, n) for n, c in enumerate(cards)), 0.0)

    def change(self, pile: FilmPile, cards: Cards, time: float) -> None:
        self.table[pile], self.free_at[pile] = cards, time
        self.show.changes.append((time, pile, cards))

    def lying(self, card: Card | None, pile: FilmPile, depth: int, *, neat: bool = False) -> Lying:
        """Face-down piles are squared up, and the others grow as the cards fall."""
        is_totit = FilmPile("stack") in self.places
        spread = self.manner.untidiness * (0.25 if neat or not pile.face_up else 1)
        spread *= 0.5 if is_totit else 1
        across, down, twist = (self.rng.normal(0, 1, 3).clip(-2, 2) * spread).tolist()
        centre = self.middle(pile) + complex(across, down) + THICKNESS * depth
        return Lying(card, pile.face_up, centre, float(self.places[pile].angle) + twist * 1.3)

    def middle(self, pile: FilmPile) -> complex:
        return point(self.places[pile].centre)

    def is_in_view(self, pile: FilmPile) -> bool:
        return bool((abs(self.places[pile].centre) <= self.layout.span / 2).all())

    # Arms

    def reach(self, arm: Mover, to: complex, begin: float = 0.0, earliest: float = 0.0) -> None:
        self.wait(arm, begin - arm.time)
        arm.keys.append(Key(max(earliest, arm.time + self.travel(arm.keys[-1].at, to)), to))

    def wait(self, arm: Mover, seconds: float, curl: float | None = None) -> None:
        if seconds > 0:
            time, at, old = arm.keys[-1]
            arm.keys.append(Key(time + seconds, at, old if curl is None else curl))

    def withdraw(self, arm: Mover) -> None:
        if arm.stays:
            pile, spot = FilmPile("draw", arm.seat), arm.keys[0].at
            if self.table.get(pile) and self.is_in_view(pile) and self.rng.random() < ON_THE_PILE:
                spot = self.middle(pile)
            self.reach(arm, spot + complex(*self.rng.normal(0, FIDGET, 2)))
        elif arm.keys[-1].at != arm.keys[0].at:
            self.reach(arm, arm.keys[0].at)

    def take(
        self,
        arm: Mover,
        pile: FilmPile,
        cards: int | None,
        begin: float = 0.0,
        earliest: float = 0.0,
        *,
        from_bottom: bool = False,
    ) -> Cards:
        """Reach for a pile, and take so many `cards`, or all."""
        lying = self.table[pile]
        cut = 1 if from_bottom else len(lying) - (cards or len(lying))
        taken, left = (lying[:cut], lying[cut:]) if from_bottom else (lying[cut:], lying[:cut])
        self.reach(arm, self.grip(arm, taken[-1].centre), begin, max(earliest, self.free_at[pile]))
        self.wait(arm, TOUCH, HOLDING)
        self.change(pile, left, arm.time)
        return taken

    def lift_to(self, arm: Mover, cards: Cards, to: complex, *, face_up: bool) -> Cards:
        """Carry cards to a place in the air."""
        shift = to - cards[-1].centre
        aloft = [c._replace(centre=c.centre + shift, height=LIFT, face_up=face_up) for c in cards]
        return self.carry(arm, cards, tuple(aloft), arc=0)

    def hold(self, arm: Mover, cards: Cards, seconds: float) -> None:
        if seconds > 0:
            pairs = tuple(zip(cards, cards, strict=True))
            self.show.flights.append(Flight(arm.time, arm.time + seconds, pairs))
            self.wait(arm, seconds)

    def carry(
        self,
        arm: Mover,
        cards: Cards,
        to: Cards,
        *,
        arc: float = LIFT,
        over: Cards = (),
        earliest: float = 0.0,
        seconds: float | None = None,
    ) -> Cards:
        """Each of `cards` becomes the same one of `to`. Returns those, bottom first."""
        flips, begin = cards[0].face_up != to[0].face_up, arm.time
        grip = self.grip(arm, to[-1].centre)
        turning = 0.25 * len(cards[:2]) * flips * self.manner.pace
        end = max(earliest, begin + (seconds or self.travel(arm.keys[-1].at, grip) + turning))
        self.show.flights.append(Flight(begin, end, tuple(zip(cards, to, strict=True)), arc, over))
        arm.keys.append(Key(end, grip, HOLDING))
        return to[::-1] if flips else to

    def put(
        self,
        arm: Mover,
        cards: Cards,
        pile: FilmPile,
        *,
        under: bool = False,
        over: Cards = (),
        earliest: float = 0.0,
        tossed_in: float | None = None,
    ) -> float:
        """Returns when the cards are let go, or have landed if they are tossed."""
        lying, way = self.table[pile], -1 if cards[0].face_up != pile.face_up else 1
        depths = range(0 if under else len(lying), len(lying) + len(cards))
        laid = [self.lying(c.card, pile, n) for c, n in zip(cards[::way], depths, strict=False)]
        start, to = arm.keys[-1], tuple(laid[::way])
        arc, over = LIFT - cards[0].height, over + lying * under
        earliest = max(earliest, self.free_at[pile] + TOUCH)
        self.carry(arm, cards, to, arc=arc, over=over, earliest=earliest, seconds=tossed_in)
        landed = arm.time
        self.change(pile, (*laid, *lying) if under else (*lying, *laid), landed)
        if tossed_in:
            arm.keys[-1] = Key(landed, start.at + (arm.keys[-1].at - start.at) * THROW)
            return landed
        self.wait(arm, TOUCH, OPEN)
        return arm.time

    def grip(self, arm: Mover, card: complex) -> complex:
        return card + towards(card, arm.shoulder) * GRIP

    def travel(self, start: complex, end: complex) -> float:
        """A longer reach is a faster one, so its time grows with the root of its length."""
        seconds = 0.2 + 0.17 * math.sqrt(abs(end - start))
        return float(seconds * self.manner.pace * self.rng.uniform(0.9, 1.15))

    def all_still(self) -> float:
        """Send every arm away, and say when the table is clear."""
        for arm in self.arms:
            self.withdraw(arm)
        return max(mover.time for mover in self.show.movers)
