"""How long a card may lie on its owner's pile before it is a discard."""

import math
from dataclasses import dataclass

THINKING_TIME = 4.0  # seconds


@dataclass(slots=True)
class ThinkingTime:
    """The table may change it during a game."""

    seconds: float = THINKING_TIME
    unhurried: frozenset[int] = frozenset()
    """The seats that have no limit."""

    def with_seat(self, seat: int) -> float:
        return math.inf if seat in self.unhurried else self.seconds
