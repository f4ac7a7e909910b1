import errno
import io
import shutil
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import av
import cv2
import numpy as np
import pytest

from juse.vision.sources.frames import Frame
from juse.web.access.roles import Role
from juse.web.exports.archive import archive_of
from juse.web.footage import allowance, recorder
from juse.web.footage.footage import Footage
from juse.web.footage.index import clip_url
from juse.web.footage.writer import KEY_FRAME_SECONDS, StretchWriter
from juse.web.imports.archive import unpack
from juse.web.imports.game_folder import store_game_folder
from juse.web.live.settings import TableSettings
from juse.web.storage.store import Store
from support.guests import Guest, guest
from support.waiting import TIMEOUT_SECONDS, wait_for
from tests.web.library.client import seen_by_a_camera
from tests.web.script import discards

LEVELS_PER_SECOND = 5


def frame_at(seconds, size=(160, 96)):
    """Its brightness tells its time."""
    level = round(seconds * LEVELS_PER_SECOND) % 250
    return Frame.from_bgr(np.full((size[1], size[0], 3), level, np.uint8), seconds)


def film(footage, game, start, end, frame_at=frame_at):
    """Record five frames a second, and give the recorder, still open."""
    taking = footage.recorder(game)
    for tick in range(round(5 * start), round(5 * end)):
        taking.add(frame_at(tick / 5))
        taking.wait_until(tick / 5 - 1, TIMEOUT_SECONDS if tick > 5 * start + 5 else 0)
    return taking


def shown(video):
    """For each frame, its second in the file and the second that its brightness tells."""
    with av.open(io.BytesIO(video) if isinstance(video, bytes) else video) as container:
        return [
            (each.time, each.to_ndarray(format="gray").mean() / LEVELS_PER_SECOND)
            for each in container.decode(video=0)
        ]


def assert_covers(video, start, end):
    frames = shown(video)
    assert start - KEY_FRAME_SECONDS - 0.6 <= frames[0][1] <= start + 0.5
    assert frames[-1][1] == pytest.approx(end, abs=0.7)
    assert [at + frames[0][1] for at, _ in frames] == pytest.approx([t for _, t in frames], abs=0.7)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.add_game("juse", ""), store.add_game("juse", "")
        yield store


@pytest.fixture
def footage(tmp_path, store):
    with closing(Footage(tmp_path, store)) as footage:
        yield footage


def spans(footage, game):
    return [(each.start, round(each.end)) for each in footage.stretches(game)]


def test_a_recording_keeps_the_game_s_clock(footage):
    film(footage, 1, 10, 16).close()
    [stretch] = footage.stretches(1)
    assert spans(footage, 1) == [(10, 16)]
    frames = shown(stretch.path)
    assert len(frames) == 30
    assert [stretch.start + at for at, _ in frames] == pytest.approx(
        [t for _, t in frames], abs=0.6
    )
    assert b"moof" not in stretch.path.read_bytes()  # Safari seeks badly among fragments.


def test_a_still_table_is_recorded_with_fewer_frames_on_the_same_clock(footage):
    taking = footage.recorder(1)
    for tick in range(15):
        taking.add(frame_at(tick / 5), is_still=tick < 10)
    taking.close()
    times = [at for at, _ in shown(footage.stretches(1)[0].path)]
    assert times == pytest.approx([0, 0.4, 0.8, 1.2, 1.6, 2, 2.2, 2.4, 2.6, 2.8])


@pytest.mark.parametrize(
    ("size", "recorded"),
    [
        ((1920, 1080), (960, 540)),
        ((1280, 720), (960, 540)),
        ((1083, 1921), (540, 960)),
        ((321, 241), (320, 240)),
    ],
)
def test_any_size_is_recorded_the_same_from_jpeg_as_from_pixels(footage, size, recorded):
    plain = frame_at(20, size)
    jpeg = Frame.from_jpeg(cv2.imencode(".jpg", plain.bgr())[1].tobytes(), 0)
    for game, frame in enumerate((plain, jpeg), start=1):
        film(footage, game, 0, 0.4, frame.at).close()
        with av.open(footage.stretches(game)[0].path) as container:
            picture = next(container.decode(video=0))
        assert (picture.width, picture.height) == recorded
        assert picture.to_ndarray(format="gray").mean() == pytest.approx(100, abs=3)


def test_a_gap_or_another_size_begins_a_new_stretch(footage):
    taking = footage.recorder(1)
    for frame in (frame_at(0), frame_at(1), frame_at(30), frame_at(31), frame_at(32, (96, 160))):
        taking.add(frame)
    taking.close()
    assert spans(footage, 1) == [(0, 1), (30, 31), (32, 32)]
    assert len(shown(footage.clip(1, 30, 33))) == 1


def test_a_clip_is_cut_while_recording_goes_on_and_across_stretches(footage, monkeypatch):
    monkeypatch.setattr(recorder, "STRETCH_SECONDS", 10)
    film(footage, 1, 0, 20)
    assert_covers(footage.clip(1, 7, 13), 7, 13)
    assert_covers(footage.clip(1, 15, 19), 15, 19)
    assert footage.clip(2, 7, 13) is None


KILLED = """
import os, pathlib, sys
from juse.web.footage.footage import Footage
from juse.web.storage.store import Store
from tests.web.footage.test_footage import film

folder = pathlib.Path(sys.argv[1])
film(Footage(folder, Store(folder)), 1, 0, 8).wait_until(7.3, 120)
os._exit(9)
"""


def test_a_crash_keeps_the_video_wherever_it_cuts_the_file(tmp_path, store, footage):
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path]).returncode == 9
    [path] = tmp_path.glob("footage/1/*")
    whole, lengths = path.read_bytes(), []
    for cut in [*range(len(whole), len(whole) - 400, -37), 300, 0]:
        with store.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO stretches VALUES (1, 1, 0, NULL, NULL)")
        path.write_bytes(whole[:cut])
        footage.recover()
        lengths.append(sum(len(shown(each.path)) for each in footage.stretches(1)))
    assert lengths[0] >= 38
    assert min(lengths[:-2]) >= 34
    assert lengths[-2:] == [0, 0]
    assert list(path.parent.iterdir()) == []


def test_at_the_cap_recording_stops_and_only_what_a_user_agrees_to_goes(
    footage, store, monkeypatch
):
    for game, start in ((1, 0), (1, 30), (2, 0)):
        film(footage, game, start, start + 10).close()
        footage.stretches(game)
    footage.keep_clip(1, 77, 4, 8)
    assert footage.status().warning is None
    assert footage.status().used_bytes > store.size  # Looks and pictures count.
    monkeypatch.setattr(allowance, "DEFAULT_CAP_BYTES", footage.status().used_bytes - 1)
    film(footage, 2, 30, 40).close()
    footage.recover()
    assert "No video is being recorded" in footage.status().warning
    assert (spans(footage, 1), spans(footage, 2)) == ([(0, 10), (30, 40)], [(0, 10)])
    footage.delete_oldest(1)
    assert (spans(footage, 1), spans(footage, 2)) == ([(30, 40)], [(0, 10)])
    assert_covers(footage.kept_clip(1, 77), 4, 8)


def test_recording_stops_before_the_disk_is_full_and_goes_on_when_there_is_room(
    footage, monkeypatch
):
    disk = SimpleNamespace(free=allowance.RESERVE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)

    def frame_as_the_disk_fills(seconds):
        disk.free = allowance.RESERVE_BYTES - (7 <= seconds < 17)
        if seconds == 16:
            assert "the disk is almost full" in footage.status().warning
        return frame_at(seconds)

    film(footage, 1, 0, 24, frame_as_the_disk_fills).close()
    assert spans(footage, 1) == [(0, 10), (20, 24)]
    assert footage.status().warning is None


def test_a_write_that_fails_keeps_what_was_written(footage, monkeypatch):
    write = StretchWriter.write

    def fail_later(reel, frame):
        if frame.time >= 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(reel, frame)

    monkeypatch.setattr(StretchWriter, "write", fail_later)
    film(footage, 1, 0, 12).close()
    assert spans(footage, 1) == [(0, 3)]
    assert "No space left on device" in footage.status().warning


def test_a_folder_that_cannot_be_made_stops_only_the_recording(footage, tmp_path):
    (tmp_path / "footage").touch()
    film(footage, 1, 0, 2).close()
    assert footage.stretches(1) == []
    assert footage.status().is_stopped


def test_adopted_and_forgotten_video(footage, store, tmp_path):
    film(footage, 1, 0, 10).close()
    copy = shutil.copy(footage.stretches(1)[0].path, tmp_path / "import.mp4")
    footage.adopt(2, copy, 100, 110)
    assert not copy.exists()
    assert_covers(footage.clip(2, 105, 108), 5, 8)
    footage.forget(2)
    store.delete_game(1)
    footage.recover()
    assert list(tmp_path.glob("footage/*")) == []
    assert footage.status().used_bytes == store.size


def test_the_video_of_a_database_that_was_moved_away_is_set_aside(store, tmp_path):
    (tmp_path / "footage" / "1").mkdir(parents=True)
    (tmp_path / "footage" / "1" / "1.mp4").write_bytes(b"old")
    footage = Footage(tmp_path, store)
    film(footage, 1, 0, 1).close()
    assert spans(footage, 1) == [(0, 1)]
    assert [path.read_bytes() for path in tmp_path.glob("footage-before-*/1/*")] == [b"old"]


def test_viewers_get_only_their_game_s_clips_and_the_referee_gets_all_in_ranges(services, address):
    mine, other = (services.tables.open(TableSettings(names=("A", "B"))) for _ in range(2))
    game, laptop = mine.game_id, Guest(address)
    mine.edit(lambda draft: draft.add(discards(0, "7H")))  # A game with no move is not kept.
    film(services.footage, game, 0, 6).close()
    services.footage.keep_clip(game, 5, 2, 4)
    [stretch] = wait_for(lambda: services.footage.stretches(game))
    viewer, neighbour = (guest(services, Role.VIEWER, table=each.id) for each in (mine, other))
    assert_covers(viewer.ask(clip_url(game, 5)).body, 2, 4)
    assert viewer.ask(clip_url(game, 6)).status == 404
    assert neighbour.ask(clip_url(game, 5)).status == 403
    assert laptop.ask(stretch.url).status == 200
    services.tables.close(mine.id)
    for url in (stretch.url, clip_url(game, 5)):
        part = laptop.ask(url, Range="bytes=10-99")
        assert (part.status, part.body) == (206, laptop.ask(url).body[10:100])
        assert viewer.ask(url).status == 403


def test_an_archive_carries_the_clips_that_have_outlived_their_video(
    services, tmp_path, monkeypatch
):
    games, game = services.games, seen_by_a_camera(services.store)
    film(games.footage, game, 0, 10).close()
    games.footage.stretches(game)
    games.footage.keep_clip(game, 7, 4, 8)
    with monkeypatch.context() as patch:
        patch.setattr(allowance, "DEFAULT_CAP_BYTES", 1)
        games.footage.delete_oldest(1)
    (tmp_path / "game.juse").write_bytes(b"".join(archive_of(games, games.open(game))))
    games.delete(game)
    (folder := tmp_path / "unpacked").mkdir()
    unpack(tmp_path / "game.juse", folder)
    assert_covers(games.footage.kept_clip(store_game_folder(games, folder).game, 7), 4, 8)
