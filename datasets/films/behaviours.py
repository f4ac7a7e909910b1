"""What real players and real cameras do. A film is asked for some, and notes which came about."""

from collections.abc import Iterable
from enum import StrEnum

from juse.datasets.shapes import Rng

OVERDUE = 0.4  # the chance that a behaviour which has not yet occurred takes each opening


class Behaviour(StrEnum):
    # The game
    UNEVEN_DEAL = "uneven-deal"
    MISSING_CARD = "missing-card"
    OTHER_WAY_ROUND = "other-way-round"
    TURNED_EARLY = "turned-early"
    SHUFFLED = "shuffled"
    FOUL_SETTLED = "foul-settled"
    FOUL_IGNORED = "foul-ignored"
    ONLY_PUT_RIGHT = "only-put-right"
    ONLY_PAID = "only-paid"
    LATE_CALL = "late-call"
    # Where the film begins and ends
    DEALING = "dealing"
    MID_GAME = "mid-game"
    NEXT_DEAL = "next-deal"
    # Moves
    HASTY = "hasty"
    UNDER_ONE_HAND = "under-one-hand"
    TWO_REACH = "two-reach"
    EARLY_LIFT = "early-lift"
    HOVER = "hover"
    THINKING = "thinking"
    TOSS = "toss"
    PASSED_ON = "passed-on"
    PARENT = "parent"
    BRIEF_CAPTURE = "brief-capture"
    # Piles
    HELD_PILE = "held-pile"
    BETWEEN_SEATS = "between-seats"
    SQUARED = "squared"
    SLID = "slid"
    PICKED_UP = "picked-up"
    SPREAD = "spread"
    PUT_AWAY = "put-away"
    JOKER = "joker"
    # Things in the way
    RESTING_HAND = "resting-hand"
    HEAD = "head"
    MUG = "mug"
    # The camera
    SLANTED = "slanted"
    KNOCK = "knock"
    SAG = "sag"
    HUNTING = "hunting"
    LIGHT = "light"
    LOST_FRAMES = "lost-frames"
    FEW_FRAMES = "few-frames"
    MANY_FRAMES = "many-frames"
    ROTATED = "rotated"
    MIRRORED = "mirrored"


class Director:
    """Tells the players when to show a behaviour, and remembers which they have shown."""

    def __init__(self, rng: Rng, wanted: Iterable[Behaviour]) -> None:
        self._rng, self._wanted = rng, frozenset(wanted)
        self.shown: set[Behaviour] = set()

    def wants(self, behaviour: Behaviour) -> bool:
        """Whether it is worth looking for an opening."""
        return behaviour in self._wanted

    def always(self, behaviour: Behaviour) -> bool:
        if behaviour in self._wanted:
            self.shown.add(behaviour)
        return behaviour in self._wanted

    def sometimes(self, behaviour: Behaviour, share: float) -> bool:
        """Ask only where it is possible. A `share` of 0 shows it just once."""
        if behaviour not in self._wanted:
            return False
        chance = share if behaviour in self.shown else max(share, OVERDUE)
        return self._rng.random() < chance and self.always(behaviour)
