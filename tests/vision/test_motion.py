import numpy as np
import pytest

from juse.vision.detection.hands import hand_in
from juse.vision.detection.motion import boxes_round, changed
from juse.vision.geometry import bearing


def table(seed, noise=1.0):
    cloth = np.random.default_rng(0).uniform(40, 160, (90, 160))
    return cloth + np.random.default_rng(seed).normal(0, noise, cloth.shape)


@pytest.mark.parametrize(("gain", "noise"), [(1, 1), (1.4, 1), (0.6, 1), (1, 5)])
def test_exposure_and_noise_are_no_change_and_a_hand_is(gain, noise):
    before, after = table(1, noise), table(2, noise) * gain
    assert not changed(before, after).any()
    after[10:20, 30:50] += 60
    assert boxes_round(changed(before, after)) == [(30, 10, 50, 20)]


def test_boxes_that_would_overlap_are_joined():
    mask = np.zeros((20, 20), bool)
    mask[0, :10] = mask[:10, 0] = mask[8:12, 8:12] = mask[17, 17] = True
    assert boxes_round(mask) == [(0, 0, 12, 12), (17, 17, 18, 18)]


@pytest.mark.parametrize("arm_length", [0, 25], ids=["at the edge", "with an arm"])
def test_a_hand_points_away_from_where_it_comes_from(arm_length):
    limbs = np.zeros((60, 100), bool)
    limbs[25:35, : arm_length + 12] = True
    hand = hand_in((arm_length * 8, 200, arm_length * 8 + 96, 280), limbs, cell=8)
    assert bearing(hand.elbow, hand.fingertip) == pytest.approx(0, abs=0.05)
    assert hand.fingertip[0] == pytest.approx(arm_length * 8 + 96, abs=12)
