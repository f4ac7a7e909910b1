import numpy as np
import pytest

from juse.vision.detection.motion import boxes_round, changed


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
