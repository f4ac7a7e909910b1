"""A video's two halves are joined only where both see the same table."""

import sys
from dataclasses import replace

import psutil
import pytest

from benchmarks.scoring import score
from juse.cli.analyze import follow
from juse.referee import FULL_DECK, Card
from juse.vision.decks.deck import FRENCH
from juse.vision.detection.sightings import Look, Sighting
from juse.vision.detection.weights import SHIPPED
from juse.vision.pipeline import halves
from juse.vision.pipeline.halves import Viewing, joined
from juse.vision.sources.video import CutOffError, VideoFile
from juse.vision.tracking.findings import findings
from tests.cli.test_analyze import DEMO, TRUTH
from tests.footage import write_video


def square(left, side=100):
    return (left, 0), (left + side, 0), (left + side, side), (left, side)


SEVEN = Sighting(square(0), True, {Card.parse("7H"): 1.0})
BACK = Sighting(square(200), False)
TABLE = Look(0, (SEVEN, BACK))
THEIRS = (square(900),)  # Motion, which marks the second half's looks.


def looks(tenths, like=TABLE, **changes):
    return [replace(like, time=tenth / 10, **changes) for tenth in tenths]


def told_by(first, second):
    both = list(joined(first, (replace(look, motion=THEIRS) for look in second), 0.5))
    times = [look.time for look in both]
    assert times == sorted(set(times))
    return "".join("2" if look.motion else "1" for look in both)


def test_halves_that_agree_are_joined_at_the_middle():
    assert told_by(looks(range(10)), looks(range(2, 10))) == "1111112222"


def test_halves_may_look_at_different_frames():
    assert told_by(looks(range(0, 12, 2)), looks(range(3, 12, 2))) == "1111222"


def test_a_card_in_the_hand_and_a_slight_shift_are_no_disagreement():
    sightings = (BACK, replace(SEVEN, corners=square(4)), Sighting(square(500), True, held=True))
    assert told_by(looks(range(10)), looks(range(10), sightings=sightings)) == "1111112222"


@pytest.mark.parametrize(
    "changes",
    [
        {"sightings": (SEVEN,)},
        {"sightings": (SEVEN, BACK, Sighting(square(400), False))},
        {"sightings": (SEVEN, replace(BACK, corners=square(230)))},
        {"sightings": (replace(SEVEN, odds={Card.parse("7D"): 1.0}), BACK)},
        {"sightings": (replace(SEVEN, confidence=0.5), BACK)},
        {"limbs": (square(400),)},
    ],
)
def test_the_first_half_goes_on_while_the_second_sees_otherwise(changes):
    second = looks(range(7), **changes) + looks(range(7, 10))
    assert told_by(looks(range(10)), second) == "1111111122"


def test_nothing_is_skipped_for_a_second_half_that_begins_late_or_never():
    assert told_by(looks(range(12)), looks(range(9, 12))) == "111111111222"
    assert told_by(looks(range(10)), []) == "1" * 10


@pytest.fixture
def decoded_here(monkeypatch):
    """The times of the frames that this process takes, with even a short video halved."""
    times, frames = [], VideoFile.frames

    def noted(video, *arguments):
        for frame in frames(video, *arguments):
            times.append(frame.time)
            yield frame

    monkeypatch.setattr(halves, "WORTH_HALVING", 0)
    monkeypatch.setattr(VideoFile, "frames", noted)
    return times


def viewing(path):
    return Viewing(VideoFile(path), FRENCH, FULL_DECK, SHIPPED)


def test_the_demo_in_halves_has_every_move_and_its_foul(decoded_here):
    video = VideoFile(DEMO)
    report = findings(follow(video, "juse"))
    result = score(report, TRUTH)
    counts = [result[each] for each in ("right", "moves", "caught", "fouls", "false", "asked")]
    assert counts == [13, 13, 1, 1, 0, 0]
    assert video.duration / 2 <= decoded_here[-1] < 0.6 * video.duration


def test_a_process_that_cannot_start_costs_only_time(decoded_here, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert list(viewing(write_video(tmp_path / "empty.mp4")).looks(lambda _: None))
    assert decoded_here[-1] == pytest.approx(4.9)


def test_a_cut_in_the_second_half_is_told(decoded_here, tmp_path):
    path = write_video(tmp_path / "game.mkv")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 7 // 10])
    with pytest.raises(CutOffError):
        list(viewing(path).looks(lambda _: None))


@pytest.mark.usefixtures("decoded_here")
def test_stopping_early_leaves_no_process():
    before = set(psutil.Process().children())
    stream = viewing(DEMO).looks(lambda _: None)
    next(stream)
    (second,) = set(psutil.Process().children()) - before
    stream.close()
    assert not second.is_running()
