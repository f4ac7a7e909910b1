"""Finding the fouls that a call is about, without going through all of a long game's."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable

from ..core.fouls import Foul
from .entries import SAME_CARD_WITHIN, SAME_MOMENT, Call

_REACH = SAME_CARD_WITHIN + SAME_MOMENT  # Seconds, with room for rounding.


class FoulIndex:
    def __init__(self, fouls: Iterable[Foul]) -> None:
        self._fouls = sorted(fouls, key=lambda foul: (foul.time is not None, foul.time or 0))
        self._times = [foul.time for foul in self._fouls if foul.time is not None]
        self._untimed = len(self._fouls) - len(self._times)

    def about(self, call: Call) -> list[Foul]:
        near, untimed = self._fouls, self._untimed
        if call.time is not None:
            first, last = (bisect(self._times, call.time + by) for by in (-_REACH, _REACH))
            near = near[:untimed] + near[untimed + first : untimed + last]
        return [foul for foul in near if call.is_about(foul)]

    def about_any(self, calls: Iterable[Call]) -> set[Foul]:
        return {foul for call in calls for foul in self.about(call)}
