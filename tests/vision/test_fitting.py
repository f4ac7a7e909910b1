"""The command that fits the tracker's weights."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from juse.vision.tracking.hypotheses import weights
from support.fitting.examples import NAMES
from support.fitting.likelihood import fit_acts, fit_calls
from support.fitting.traced_cost import TracedCost
from support.fitting.tracker import PRIORS, refitted, simulated, with_values

SHIPPED = np.array([getattr(weights, name) for name in NAMES])


def test_a_cost_knows_how_much_of_each_weight_went_into_it():
    one, other = TracedCost(2.0, np.array([1.0, 0])), TracedCost(3.0, np.array([0, 1.0]))
    cost = 1 + 2 * one - other / 2 + one * other + min(one, other) * False
    assert (cost, cost.slopes.tolist()) == (9.5, [5.0, 1.5])


def test_an_act_that_is_right_one_time_in_ten_gets_that_weight():
    with_act, without = ([[is_true, 1.0, 1], [1 - is_true, 0, 0]] for is_true in (1, 0))
    choices = [np.array(each, "f") for each in [with_act, *[without] * 9] * 1000]
    [weight] = fit_acts(np.array([1.0]), np.array([1.0]), choices)
    assert weight == pytest.approx(np.log(9), abs=0.05)


def test_a_doubt_that_is_borne_out_one_time_in_five_gets_those_odds():
    fouls = [np.array([[was_made, 1.0]]) for was_made in [0, 1, 1, 1, 1] * 200]
    [weight] = fit_calls(np.array([0.0]), np.array([False]), fouls)
    assert weight == pytest.approx(np.log(4), abs=0.05)


def test_simulated_games_move_some_weights_and_leave_the_unseen_at_their_priors():
    priors = json.loads(PRIORS.read_text())
    games = [partial(simulated, seed) for seed in (1, 6)]
    fitted = dict(zip(NAMES, refitted(SHIPPED, games, jobs=1).tolist(), strict=True))
    assert fitted.keys() == priors.keys()
    assert fitted["OUT_OF_TURN"] != priors["OUT_OF_TURN"]
    assert fitted["THIRD_COPY"] == priors["THIRD_COPY"]  # It is Totit's, and neither game is.


def test_only_the_figures_of_the_table_are_rewritten():
    table = Path(weights.__file__).read_text()
    assert with_values(table, SHIPPED) == table
    assert "\nHOLDER = 0.0  # a player" in with_values(table, 0 * SHIPPED)
