"""The few likeliest hypotheses, out of the many that are proposed."""

import math
from collections.abc import Hashable

from juse.vision.tracking.hypotheses.costs import MARGIN
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis

MOST_HYPOTHESES = 24


class Shortlist:
    """It holds `breadth` times the usual number of hypotheses."""

    def __init__(self, breadth: float) -> None:
        self._most = round(MOST_HYPOTHESES * breadth)
        self._margin = MARGIN + math.log(breadth)
        self._hypotheses: dict[Hashable, Hypothesis] = {}
        self._limit = math.inf

    @property
    def hypotheses(self) -> list[Hypothesis]:
        """The likeliest first."""
        admitted = (
            hypothesis for hypothesis in self._hypotheses.values() if hypothesis.cost <= self._limit
        )
        return sorted(admitted, key=lambda hypothesis: hypothesis.cost)[: self._most]

    def admits(self, cost: float) -> bool:
        """Ask before working a hypothesis out: most are too unlikely to be worth it."""
        return cost <= self._limit and cost < math.inf

    def add(self, hypothesis: Hypothesis) -> None:
        """Hypotheses that reach one table add up, and the likelier is told."""
        if self.admits(hypothesis.cost):
            rival = self._hypotheses.get(table := hypothesis.table)
            self._put(table, _summed(hypothesis, rival) if rival else hypothesis)

    def add_reordered(self, hypothesis: Hypothesis) -> None:
        """The same acts in another order are no further evidence."""
        if self.admits(hypothesis.cost):
            rival = self._hypotheses.get(table := hypothesis.table)
            self._put(table, rival if rival and rival.cost <= hypothesis.cost else hypothesis)

    def _put(self, table: Hashable, hypothesis: Hypothesis) -> None:
        self._hypotheses[table] = hypothesis
        self._limit = min(self._limit, hypothesis.cost + self._margin)
        if len(self._hypotheses) > self._most:
            self._limit = min(
                self._limit, sorted(each.cost for each in self._hypotheses.values())[self._most - 1]
            )

    def keep(self, hypothesis: Hypothesis) -> None:
        """Add a hypothesis that a clue has not changed, and that so differs from all the others."""
        if hypothesis.cost <= self._limit:
            self._hypotheses[id(hypothesis)] = hypothesis
            self._limit = min(self._limit, hypothesis.cost + self._margin)


def _summed(one: Hypothesis, other: Hypothesis) -> Hypothesis:
    likelier, rest = (one, other) if one.cost < other.cost else (other, one)
    if (share := 1 / (1 + math.exp(likelier.cost - rest.cost))) == 1:
        return likelier
    # As a mean less an entropy, the sum tells the fitting how much each hypothesis's acts count.
    entropy = -share * math.log(share) - (1 - share) * math.log(1 - share)
    return likelier._replace(cost=share * likelier.cost + (1 - share) * rest.cost - entropy)
