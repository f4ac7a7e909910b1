"""Explains a hand at a draw pile. If it is an opponent's, and the pile an offender's, it pays."""

import math

from juse.referee import Penalty
from juse.vision.scene.observations import Visit
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.hypotheses.shortlist import Shortlist
from juse.vision.tracking.shedding.unseen import HELD_FOR


def explain_visit(hypothesis: Hypothesis, visit: Visit, shortlist: Shortlist) -> None:
    owner = hypothesis.draws.index(visit.site) if visit.site in hypothesis.draws else None
    foul = next((foul for foul in hypothesis.position.fouls[:-3:-1] if foul.seat == owner), None)
    if foul is None or not foul.givers or visit.time < (foul.time or 0):
        shortlist.keep(hypothesis)
        return
    scene = visit.scene
    at, draw_piles = scene.places[visit.site], hypothesis.seats_at(scene.places)
    by_owner = costs.arm(visit.arm, at, foul.seat, draw_piles)
    shortlist.add(hypothesis.costing(min(by_owner, weights.UNPAID_VISIT)))
    for giver in foul.givers if by_owner > weights.WRONG_ARM / 2 else ():
        piles = (hypothesis.draws[giver], hypothesis.discards[giver])
        fetched = max(scene.stirred.get(site or 0, -math.inf) for site in piles)
        if piles[0] is None or fetched > max(foul.time or 0, visit.time - HELD_FOR):
            paying = hypothesis.costing(costs.arm(visit.arm, at, giver, draw_piles))
            shortlist.add(paying.then(Penalty(foul.seat, (giver,), time=visit.time)) or paying)
