import time
from threading import Event

import pytest

from juse.web.cameras.feeds import open_feed
from juse.web.cameras.video_feed import MAX_LAG_SECONDS
from support.footage import write_video

TIMES = [n / 10 for n in range(20)]


@pytest.fixture
def feed(tmp_path):
    return open_feed(str(write_video(tmp_path / "game.mp4", TIMES)))


def test_a_video_never_runs_ahead_of_the_clock(feed):
    began = time.monotonic()
    early = [frame.time - (time.monotonic() - began) for frame in feed.play(Event())]
    assert max(early) < 0.05


def test_a_slow_referee_loses_no_frame_of_a_video(feed):
    frames = feed.play(Event())
    first = next(frames)
    time.sleep(MAX_LAG_SECONDS + 0.5)
    assert [frame.time for frame in (first, *frames)] == pytest.approx(TIMES)


def test_playing_stops_when_asked(feed):
    stop = Event()
    frames = feed.play(stop)
    next(frames)
    stop.set()
    assert list(frames) == []


def test_a_video_can_be_taken_up_where_it_was_left(feed):
    assert [frame.time for frame in feed.play(Event(), 1.65)] == pytest.approx(TIMES[17:])
