"""Explains a hand at a draw pile. If it is an opponent's, and the pile an offender's, it pays."""

import math

from juse.referee import Penalty
from juse.vision.scene.observations import Visit
from juse.vision.tracking import costs, weights
from juse.vision.tracking.shedding.unseen import HELD_FOR
from juse.vision.tracking.shortlist import Shortlist
from juse.vision.tracking.story import Story


def explain_visit(story: Story, visit: Visit, shortlist: Shortlist) -> None:
    owner = story.draws.index(visit.site) if visit.site in story.draws else None
    foul = next((foul for foul in story.position.fouls[:-3:-1] if foul.seat == owner), None)
    if foul is None or not foul.givers or visit.time < (foul.time or 0):
        shortlist.keep(story)
        return
    scene = visit.scene
    at, draw_piles = scene.places[visit.site], story.seats_at(scene.places)
    by_owner = costs.arm(visit.arm, at, foul.seat, draw_piles)
    shortlist.add(story.costing(min(by_owner, weights.UNPAID_VISIT)))
    for giver in foul.givers if by_owner > weights.WRONG_ARM / 2 else ():
        piles = (story.draws[giver], story.discards[giver])
        fetched = max(scene.stirred.get(site or 0, -math.inf) for site in piles)
        if piles[0] is None or fetched > max(foul.time or 0, visit.time - HELD_FOR):
            paying = story.costing(costs.arm(visit.arm, at, giver, draw_piles))
            shortlist.add(paying.then(Penalty(foul.seat, (giver,), time=visit.time)) or paying)
