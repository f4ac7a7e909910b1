import os
import sys
import wave
from datetime import UTC, datetime
from fractions import Fraction

import av
import numpy as np
import pytest

from juse.vision.sources.frames import SourceError
from juse.vision.sources.pictures import write_picture
from juse.vision.sources.video import CutOffError, VideoFile
from support.footage import HEIGHT, WIDTH, NetworkCamera, picture, write_video

FRAGMENTS = {"movflags": "frag_keyframe+empty_moov"}
KINDS = {
    "h264.mp4": {},
    "fragments.mp4": {"options": FRAGMENTS},
    "ten-bit.mov": {"pixel_format": "yuv420p10le"},
    "h264.mkv": {},
    "vp9.webm": {"codec": "libvpx-vp9"},
    "mjpeg.avi": {"codec": "mjpeg", "pixel_format": "yuvj420p"},
    "h264.ts": {},
    "sound-runs-on.mp4": {"sound_seconds": 9},
    "sound-runs-on.mkv": {"sound_seconds": 9},
}


def cut(path, share):
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * share)])
    return path


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_video_gives_all_its_frames(tmp_path, name):
    video = VideoFile(write_video(tmp_path / name, **KINDS[name]))
    video.check_whole()
    frames = list(video.frames())
    assert video.duration == pytest.approx(5, abs=0.25)
    assert [frame.time for frame in frames] == pytest.approx(np.arange(50) / 10, abs=0.002)
    assert frames[-1].bgr().shape == (HEIGHT, WIDTH, 3)


def test_time_comes_from_timestamps_and_starts_at_zero(tmp_path):
    video = VideoFile(write_video(tmp_path / "uneven.mkv", [7.0, 7.1, 7.5, 9.5, 9.6]))
    assert [frame.time for frame in video.frames()] == pytest.approx([0, 0.1, 0.5, 2.5, 2.6])


def test_a_video_can_be_played_twice(tmp_path):
    video = VideoFile(write_video(tmp_path / "game.mp4"))
    assert len(list(video.frames())) == len(list(video.frames())) == 50


@pytest.mark.parametrize("is_mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, -90])
def test_rotation_and_mirror_tags_are_obeyed(tmp_path, degrees, is_mirrored):
    video = write_video(tmp_path / "phone.mp4", [0], rotation=degrees, is_mirrored=is_mirrored)
    frame = next(VideoFile(video).frames())
    upright = np.rot90(picture(0), degrees // 90)[:, :: -1 if is_mirrored else 1]
    assert frame.size == (upright.shape[1], upright.shape[0])
    assert np.abs(frame.bgr().astype(int) - upright).mean() < 15
    dark_corner = frame.thumbnail(frame.size[0] // 8) < 100
    assert (dark_corner == (upright[4::8, 4::8, 1] == 0)).all()


@pytest.mark.parametrize("name", ["ක්‍රීඩාව 1.mp4", "%03d.jpg", "-game", "list.m3u8", "a#b&c.txt"])
def test_the_name_does_not_matter(tmp_path, name):
    assert len(list(VideoFile(write_video(tmp_path / name, container="mp4")).frames())) == 50


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid these names")
@pytest.mark.parametrize("name", ["concat:a|b", os.fsdecode(b"caf\xe9.mp4")])
def test_nor_does_a_name_that_only_linux_allows(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    write_video(tmp_path / "plain.mp4").rename(name)
    assert len(list(VideoFile(name).frames())) == 50


@pytest.mark.parametrize("name", ["fragments.mp4", "h264.mkv", "vp9.webm", "mjpeg.avi"])
def test_a_cut_off_video_gives_what_it_has_and_says_where_it_ends(tmp_path, name):
    video = VideoFile(cut(write_video(tmp_path / name, **KINDS[name]), 0.6))
    frames = []
    with pytest.raises(CutOffError, match=rf"{name} is cut off: it ends at \d\.\d s") as raised:
        frames.extend(video.frames())
    assert 10 < len(frames) < 40
    assert raised.value.ends_at == pytest.approx(frames[-1].time + 0.1, abs=0.01)
    with pytest.raises(CutOffError):
        video.check_whole()


def test_damage_in_the_middle_costs_only_those_frames(tmp_path):
    path = write_video(tmp_path / "game.mov", codec="mjpeg", pixel_format="yuvj420p")
    content = bytearray(path.read_bytes())
    middle = len(content) // 2
    content[middle : middle + 5000] = bytes(5000)
    path.write_bytes(content)
    times = [frame.time for frame in VideoFile(path).frames()]
    assert 40 < len(times) < 50
    assert times[-1] == pytest.approx(4.9)


def write_sound(path):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("missing.mp4", lambda path: None, "does not exist"),
        ("folder.mp4", lambda path: path.mkdir(), "is a folder"),
        ("empty.mp4", lambda path: path.touch(), "is empty"),
        ("text.mp4", lambda path: path.write_text("Asha 7H own\n" * 500), "is not a video"),
        ("photo.jpg", lambda path: write_picture(path, picture(0)), "is not a video"),
        ("sound.wav", write_sound, "is not a video"),
        ("sound.mp4", lambda path: write_video(path, [], sound_seconds=1), "has no video"),
        ("half.mp4", lambda path: cut(write_video(path), 0.5), "is cut off"),
        ("start.mkv", lambda path: cut(write_video(path), 0.02), "is cut off"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_reason(tmp_path, capfd, name, make, reason):
    make(tmp_path / name)
    with pytest.raises(SourceError, match=f"{name} {reason}"):
        VideoFile(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_video(tmp_path / "other.mp4")
    with NetworkCamera() as camera:
        playlists = {
            "local.mp4": "ffconcat version 1.0\nfile other.mp4\n",
            "remote.m3u8": f"#EXTM3U\n#EXT-X-TARGETDURATION:5\n#EXTINF:5,\n{camera.url}.ts\n",
        }
        for name, text in playlists.items():
            (tmp_path / name).write_text(text)
            with pytest.raises(SourceError, match="is not a video"):
                VideoFile(name)
        assert camera.requests == 0


@pytest.mark.parametrize("name", ["h264.mp4", "h264.mkv", "vp9.webm", "mjpeg.avi", "h264.ts"])
def test_starting_in_the_middle_gives_the_very_frames_from_there_on(tmp_path, name):
    uneven = np.cumsum([0, *np.random.default_rng(1).choice([0.1, 0.2, 1.5], 59)])
    video = VideoFile(write_video(tmp_path / name, uneven, **KINDS[name]))
    whole = [frame for frame in video.frames() if frame.time >= 25]
    rest = list(video.frames(25))
    assert [frame.time for frame in rest] == [frame.time for frame in whole] != []
    assert (rest[0].bgr() == whole[0].bgr()).all()


def write_tagged(path, *, width=WIDTH, pixel_shape=None, metadata=()):
    with av.open(path, "w") as video:
        video.metadata.update(metadata)
        stream = video.add_stream("libx264", rate=10, width=width, height=HEIGHT)
        if pixel_shape:
            stream.codec_context.sample_aspect_ratio = pixel_shape
        video.mux([*stream.encode(av.VideoFrame.from_ndarray(picture(0))), *stream.encode()])
    return path


def test_wide_pixels_are_made_square(tmp_path):
    video = VideoFile(write_tagged(tmp_path / "camcorder.mp4", pixel_shape=Fraction(3, 2)))
    assert next(video.frames()).size == (WIDTH * 3 // 2, HEIGHT)


def test_a_picture_past_the_limit_is_refused(tmp_path):
    with pytest.raises(SourceError, match="is over 8192 pixels across"):
        VideoFile(write_tagged(tmp_path / "wide.mp4", width=8200))


@pytest.mark.parametrize(
    ("stated", "date"),
    [("2024-05-06T19:30:00Z", datetime(2024, 5, 6, 19, 30, tzinfo=UTC)), ("1980-01-01", None)],
)
def test_the_date_is_the_cameras_unless_its_clock_was_never_set(tmp_path, stated, date):
    path = write_tagged(tmp_path / "dated.mp4", metadata={"creation_time": stated})
    assert VideoFile(path).filmed_at == date
