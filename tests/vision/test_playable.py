from dataclasses import replace

import av
import numpy as np
import pytest

from juse.vision.sources.playable import PlayableCopy
from juse.vision.sources.video import VideoFile
from support.footage import write_video
from support.video_kinds import KINDS, save_as

# The red of a pip, the green of a cloth, a black pip and a card's paper, from the top left.
PATCHES = np.array([[(40, 30, 200), (60, 120, 30)], [(25, 25, 25), (225, 225, 225)]], np.uint8)
CHART = PATCHES.repeat(48, axis=0).repeat(80, axis=1)


def patches(frame):
    assert frame.size == (160, 96)
    return frame.bgr()[24::48, 40::80].astype(int)


def copy_of(video, path, start=0.0):
    pictures = list(video.pictures(start))
    with PlayableCopy(video, pictures[0], path) as copy:
        for picture in pictures:
            copy.add(picture)
    return VideoFile(path)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_each_kind_and_its_copy_show_the_true_colours_upright_and_on_time(tmp_path, kind):
    frames = [(number / 15, CHART) for number in range(30)]
    times = save_as(replace(kind, height=96), frames, tmp_path / "original")
    video = VideoFile(tmp_path / "original")
    for each in (video, copy_of(video, tmp_path / "copy.mp4")):
        shown = list(each.frames())
        assert [frame.time for frame in shown] == pytest.approx(times, abs=0.002)
        assert np.abs(patches(shown[-1]) - PATCHES).max() <= 16
    with av.open(tmp_path / "copy.mp4") as copy:
        codecs = [stream.codec_context.name for stream in copy.streams]
        assert codecs == (["h264", "aac"] if kind.sound else ["h264"])
        assert copy.streams.video[0].format.name == "yuv420p"


def test_a_copy_from_the_middle_starts_at_zero_with_its_sound(tmp_path):
    seconds = [number / 2 for number in range(80)]
    video = VideoFile(write_video(tmp_path / "long.mkv", seconds, sound_seconds=40))
    copy = copy_of(video, tmp_path / "copy.mp4", start=30)
    assert [frame.time for frame in copy.frames()] == pytest.approx(seconds[:20])
    sound = [time for time, _ in copy.sound()]
    assert (sound[0], sound[-1]) == pytest.approx((0, 9.5), abs=0.25)


def test_slow_motion_is_thinned_and_a_large_picture_is_shrunk(tmp_path):
    frames = [(number / 240, CHART) for number in range(12)]
    save_as(replace(KINDS[0], sound=None), frames, tmp_path / "slow.mp4", rate=240)
    copied = list(copy_of(VideoFile(tmp_path / "slow.mp4"), tmp_path / "copy.mp4").frames())
    assert [frame.size for frame in copied] == [(1280, 768)] * 3
