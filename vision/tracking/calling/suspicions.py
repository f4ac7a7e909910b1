"""How likely it is that a foul in the likeliest hypothesis was really made."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from juse.referee import Call, DiscardPile, Foul, Place
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking.calling.calls import holds, is_settled
from juse.vision.tracking.calling.fit import POOR
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.clues import InSight
from juse.vision.tracking.hypotheses.game_model import OF_TURNS
from juse.vision.tracking.hypotheses.hypothesis import COMPARED, Cause, Hypothesis
from juse.vision.tracking.hypotheses.shortlist import MOST_HYPOTHESES
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shedding.arrivals import LONG_HIDDEN

SURE = 0.95  # the chance from which a foul is called
LIKELY = 0.25  # and from which the table is asked about it
LAPSE_WITHIN = 4.0  # seconds round a foul in which all should be accounted for
SEEN_AGAIN = 0.5  # seconds after a gap in which what was done in it comes to light
STRAY_MATTERS = 30.0  # seconds for which a face that no move explains may be a pile unknown to us
JUST_BEFORE = 20.0  # seconds
OPENING = 60  # events, in which every player has moved
MOST_COUNTED = 3
UNEXPLAINED = (Cause.UNEXPLAINED, Cause.PICKED_UP)

Doubt = tuple[float, float]
"""One of `weights`, and how far it applies."""


@dataclass
class Suspicion:
    """Each share is of some hypotheses' belief, against that of those which hold the foul."""

    foul: Foul
    innocent: float = 0.0
    unseen: float = 0.0
    """Those of the innocent that have a lapse nearby."""
    other_foul: float = 0.0
    pruned: float = 0.0
    once_innocent: float = 0.0
    once_unseen: float = 0.0
    mean_cost: float = 0.0
    """Of the moves before it."""
    ripe_since: float | None = None
    is_called: bool = False
    doubts: Sequence[Doubt] = ()
    factors: Sequence[Doubt] = ()

    @property
    def chance(self) -> float:
        against = sum(amount * math.exp(-weight) for weight, amount in self.doubts)
        return 1 / (1 + against * math.exp(sum(weight * amount for weight, amount in self.factors)))

    def weigh(self, hypotheses: Sequence[Hypothesis]) -> None:
        call, made, guilty = Call.of(self.foul), self.foul.time or 0, 0.0
        innocent = unseen = other_foul = 0.0
        for hypothesis in hypotheses:
            share = math.exp(hypotheses[0].cost - hypothesis.cost)
            if holds(hypothesis, call):
                guilty += share
            elif any(
                (f.seat, f.time) == (call.seat, call.time) for f in hypothesis.position.fouls[-2:]
            ):
                other_foul += share
            else:
                innocent += share
                unseen += share * any(
                    abs(at - made) < 2 * LAPSE_WITHIN for at, _ in hypothesis.lapses
                )
        self.innocent, self.unseen = innocent / guilty, unseen / guilty
        self.other_foul = other_foul / guilty
        if len(hypotheses) >= MOST_HYPOTHESES:
            self.pruned = max(
                self.pruned, math.exp(hypotheses[0].cost - hypotheses[-1].cost) / guilty
            )

    def reconsider(
        self, hypothesis: Hypothesis, table: InSight, now: float, *, is_ambiguous: bool
    ) -> None:
        """Nothing that is about to be seen could still explain the foul away."""
        made = self.foul.time or 0
        self.ripe_since = self.ripe_since or now
        gaps = [(start, end + SEEN_AGAIN) for start, end in table.blind]
        wrong = wrong_piles(hypothesis, table.views, table.hidden)
        is_of_turns = self.foul.kind in OF_TURNS or not self.foul.move
        near = [
            (round(at, 2), cause)
            for at, cause in hypothesis.lapses
            if abs(at - made) < LAPSE_WITHIN
        ]
        unexplained = [at for at, cause in near if cause in UNEXPLAINED]
        self.once_innocent = max(self.once_innocent, self.innocent - self.unseen)
        self.once_unseen = max(self.once_unseen, self.unseen)
        self.doubts = [
            (weights.IN_ANY_CASE, 1),
            (weights.IF_INNOCENT_HYPOTHESES, self.innocent),
            (weights.IF_OTHER_FOUL, self.other_foul),
            (weights.IF_ONCE_INNOCENT, self.once_innocent),
            (weights.IF_ONCE_UNSEEN, self.once_unseen),
            (weights.IF_PRUNED, self.pruned),
            (weights.IF_MADE_UNSEEN, any(start < made < end for start, end in gaps)),
            (weights.IF_OF_TURNS, is_of_turns),
            (weights.IF_AFTER_A_LAPSE, any(at <= made for at in unexplained)),
            (weights.IF_BEFORE_A_LAPSE, any(at > made for at in unexplained)),
            (weights.IF_NEAR_UNSEEN_MOVE, any(cause is Cause.UNSEEN_MOVE for _, cause in near)),
            (weights.IF_GLIMPSED, (made, Cause.GLIMPSED) in near),
            (weights.IF_LONG_HIDDEN, (made, Cause.LONG_HIDDEN) in near and not is_of_turns),
            (weights.IF_TURN_LONG_HIDDEN, (made, Cause.LONG_HIDDEN) in near and is_of_turns),
            (weights.IF_RESTS_ON_HIDDEN, _rests_on_hidden(self.foul, hypothesis, table.hidden)),
            (weights.IF_TURN_UNKNOWN, is_of_turns and _is_turn_unknown(made, hypothesis, gaps)),
            (weights.IF_MAY_BE_OUT, _may_be_out(self.foul.due, hypothesis)),
            (weights.IF_POOR_FIT, self.mean_cost > POOR),
            (
                weights.IF_WRONG_PILE,
                any(
                    hypothesis.pile_at(s) or made - STRAY_MATTERS < table.views[s].time
                    for s in wrong
                ),
            ),
            (weights.IF_PILE_AT_A_SEAT, _has_centre_pile_at_a_seat(hypothesis, table.views)),
            (weights.IF_OTHER_READING, is_ambiguous),
        ]
        self.factors = [*self._factors(hypothesis)]

    def _factors(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        foul, position = self.foul, hypothesis.position
        made, movers = foul.time or 0, {play.seat for play, _ in hypothesis.plays(OPENING)}
        unsettled = (other for other in position.fouls if not is_settled(other))
        earlier = sum(0 < made - (other.time or 0) < JUST_BEFORE for other in unsettled)
        yield weights.WHEN_UNTIDY, min(MOST_COUNTED, max(0, self.mean_cost - costs.UNREAD))
        yield weights.WHEN_AFTER_FOULS, min(MOST_COUNTED, earlier)
        yield (
            weights.WHEN_SEATS_UNPROVEN,
            position.index < OPENING and len(movers) < len(hypothesis.draws),
        )
        yield (
            weights.WHEN_PILE_HELD,
            None in hypothesis.draws and position.game.rules.has_draw_piles,
        )
        yield weights.WHEN_JOINED_LATE, position.setup.start is not None
        yield weights.WHEN_PUT_RIGHT, is_settled(foul)
        yield weights.WHEN_DISCARDED, bool(foul.move and foul.move.to == DiscardPile(foul.seat))


def _rests_on_hidden(foul: Foul, hypothesis: Hypothesis, hidden: Mapping[Site, float]) -> bool:
    """The pile that should have had a card, or that shows whose turn it was, is still unseen."""
    if not hypothesis.position.game.rules.has_draw_piles:
        return False
    needed = [acts.site_of(hypothesis, play.to) for play in foul.right if isinstance(play, Place)]
    needed += [] if foul.due is None else [hypothesis.discards[foul.due]]
    made = foul.time or 0
    return bool(acts.picked_up(hypothesis)) or any(
        hidden.get(site or 0, made) < made - LONG_HIDDEN for site in needed
    )


def _has_centre_pile_at_a_seat(hypothesis: Hypothesis, views: Mapping[Site, View]) -> bool:
    scenes = ((site, views[site].scene) for site in hypothesis.centre if site and site in views)
    return any(
        math.dist(scene.places[site], scene.places[draw]) < costs.OWN_PILE_WITHIN
        for site, scene in scenes
        for draw in hypothesis.draws
        if draw and draw in scene.places
    )


def _may_be_out(seat: int | None, hypothesis: Hypothesis) -> bool:
    """Their cards are not on the table, and no count says that they have any."""
    if seat is None or hypothesis.draws[seat] is not None:
        return False
    return not hypothesis.position.seats[seat].draw


def _is_turn_unknown(
    made: float, hypothesis: Hypothesis, gaps: Iterable[tuple[float, float]]
) -> bool:
    """After a gap or a lapse, it takes a move to tell."""
    ends = [end for start, end in gaps if start < made]
    since = max(
        [*ends, *(at for at, cause in hypothesis.lapses if at < made and cause in UNEXPLAINED)],
        default=-1,
    )
    return since >= 0 and not any(
        since < (play.time or 0) < made for play, _ in hypothesis.plays(2 * COMPARED)
    )


def wrong_piles(
    hypothesis: Hypothesis, views: Mapping[Site, View], hidden: Mapping[Site, float]
) -> set[Site]:
    """The sites in sight that do not show what the hypothesis has there."""
    wrong = set()
    for site, view in views.items():
        pile = hypothesis.pile_at(site)
        if site in hidden or site in hypothesis.aside:
            continue
        if view.showing is not Showing.FACE:
            is_deep = (
                site in hypothesis.discards
                and hypothesis.position.seats[hypothesis.discards.index(site)].deep
            )
            is_wrong = len(pile) > is_deep
        elif pile:
            is_wrong = bool(view.sure_card) and costs.reading(pile[-1], view.odds) > costs.MISFIT
        else:
            is_wrong = bool(view.sure_card)
        if is_wrong:
            wrong.add(site)
    return wrong
