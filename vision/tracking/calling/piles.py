"""Says whose each pile is, and which of them are in doubt."""

from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from juse.referee import Card
from juse.vision.scene.observations import Showing, Site
from juse.vision.tracking.calling import doubts
from juse.vision.tracking.calling.fit import Fit
from juse.vision.tracking.calling.suspicions import wrong_piles
from juse.vision.tracking.hypotheses.clues import InSight
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis

Role = Literal["draw", "discard", "centre", "unknown"]


class KnownPile(NamedTuple):
    site: Site
    role: Role
    seat: int | None = None
    top: Card | None = None
    doubtful: bool = False
    """It is face up, and its top card or its owner is not known for sure."""


class KnownPiles:
    """Keeps its last answer, since most looks change nothing."""

    def __init__(self) -> None:
        self._basis: object = None
        self._held: object = None
        self._piles: tuple[KnownPile, ...] = ()

    def told_by(
        self, hypothesis: Hypothesis, hypotheses: Sequence[Hypothesis], table: InSight, fit: Fit
    ) -> tuple[KnownPile, ...]:
        """While the hypothesis fits poorly, every face is in doubt."""
        # Comparing hypotheses would walk their whole past. Holding them keeps their ids their own.
        basis = id(hypothesis), id(hypotheses), table.views, table.hidden.keys(), tuple(table.blind)
        if basis != self._basis:
            self._basis, self._held = basis, (hypothesis, hypotheses)
            is_muddled = fit.is_poor(table.blind)
            wrong = (
                table.views if is_muddled else wrong_piles(hypothesis, table.views, table.hidden)
            )
            self._piles = tuple(self._work_out(hypothesis, hypotheses, table, wrong))
        return self._piles

    def _work_out(
        self,
        hypothesis: Hypothesis,
        hypotheses: Sequence[Hypothesis],
        table: InSight,
        wrong: Container[Site],
    ) -> Iterator[KnownPile]:
        shares = doubts.weighed(hypotheses)
        for owner, draw in enumerate(hypothesis.draws):
            if draw:
                yield KnownPile(draw, "draw", owner)
        for site, view in table.views.items():
            if pile := hypothesis.pile_at(site):
                seat = hypothesis.discards.index(site) if site in hypothesis.discards else None
                role: Role = "centre" if seat is None else "discard"
                is_doubtful = site in wrong or not doubts.sure_top(hypothesis, site, shares)
                yield KnownPile(site, role, seat, pile[-1], is_doubtful)
            elif view.showing is Showing.FACE and site not in hypothesis.aside | hypothesis.lifted:
                yield KnownPile(site, "unknown", doubtful=True)
