"""Analysis looks at no more frames than it needs, and at just the pictures that are in the file."""

from fractions import Fraction

import av
import numpy as np
import pytest

from juse.vision.pipeline.video_looks import LONGEST_GAP
from juse.vision.sources.video import CutOffError, VideoFile
from support.footage import HEIGHT, WIDTH, picture, write_video

SECONDS = 3
STRUCTURES = {
    "pyramids": "bframes=3:b-adapt=0",
    "pairs": "bframes=2:b-adapt=0:b-pyramid=none",
    "a phone's": "bframes=0",
}


def filmed(path, rate, structure):
    with av.open(path, "w") as video:
        options = {"x264-params": STRUCTURES[structure], "preset": "veryfast"}
        stream = video.add_stream("libx264", rate, options, width=WIDTH, height=HEIGHT)
        for number in range(SECONDS * rate):
            frame = av.VideoFrame.from_ndarray(np.roll(picture(0), number, axis=1), "bgr24")
            frame.pts, frame.time_base = number, Fraction(1, rate)
            video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return VideoFile(path)


@pytest.mark.parametrize("structure", STRUCTURES)
@pytest.mark.parametrize("rate", [15, 25, 30, 60])
def test_frames_are_few_but_leave_no_gap_and_are_unspoilt(tmp_path, rate, structure):
    video = filmed(tmp_path / "game.mp4", rate, structure)
    every = {frame.time: frame.bgr() for frame in video.frames()}
    frames = list(video.frames(gap=LONGEST_GAP))
    times = [frame.time for frame in frames]
    assert (times[0], times[-1]) == (0, max(every))
    assert 0 < np.diff(times).min() <= np.diff(times).max() <= LONGEST_GAP
    assert len(frames) <= 10.5 * SECONDS
    assert all(np.array_equal(frame.bgr(), every[frame.time]) for frame in frames)


def test_frames_that_nothing_needs_are_not_decoded(tmp_path):
    video = filmed(tmp_path / "game.mp4", 15, "pyramids")
    assert len(list(video.pictures(gap=LONGEST_GAP))) == 23
    assert len(list(video.pictures())) == 45


def test_a_cut_off_video_gives_all_that_it_has_first(tmp_path):
    path = write_video(tmp_path / "game.mkv")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    times = []
    with pytest.raises(CutOffError) as cut:
        for frame in VideoFile(path).frames(gap=LONGEST_GAP):
            times += [frame.time]
    assert times[-1] == pytest.approx(cut.value.ends_at - 0.1)
