"""The tracker leaves plays untried that it knows the engine would call out of turn."""

from dataclasses import replace

import pytest

from juse.referee import GAMES, DiscardPile, FoulKind, NewPile, Place, Source, simulate, step
from juse.referee.engine.playthrough import play_through
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.shedding.acts import is_surely_out_of_turn


@pytest.mark.parametrize("game", [name for name in GAMES if not GAMES[name].rules.has_captures])
def test_every_play_of_a_seat_that_is_surely_out_of_turn_is_called_so(game):
    record = simulate(game, 3, seed=1, slip_rate=0.1, max_events=120).record
    seen = replace(record, setup=replace(record.setup, camera=True))
    calls = [
        step(position, Place(seat, position.seats[seat].discard_top, to, source)).fouls
        for position in (each.position for each in play_through(seen).steps)
        for seat in range(3)
        if is_surely_out_of_turn(Hypothesis(position, 0, (), (), (), ()), seat)
        for to, source in ((NewPile(), Source.DISCARD), (DiscardPile(seat), Source.DRAW))
        if not position.seats[seat].held
    ]
    assert len(calls) > 50
    assert all(FoulKind.OUT_OF_TURN in {foul.kind for foul in fouls} for fouls in calls)
