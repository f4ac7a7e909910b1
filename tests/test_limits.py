"""Refusals that must come before the work. `benchmarks/limits.py` measures every limit."""

from contextlib import closing
from datetime import UTC, datetime
from zipfile import ZIP_BZIP2

import pytest

from juse.cli.main import main
from juse.referee import JuseError
from juse.vision.decks import store
from juse.vision.sources.camera import Camera
from juse.vision.sources.pictures import read_picture
from juse.web.imports.archive import unpack
from juse.web.imports.file_kinds import recognise
from juse.web.library import manifest as manifests
from juse.web.services import Services
from juse.web.serving import running_service
from support import oversized_files
from support.footage import NetworkCamera
from support.guests import Guest
from support.oversized_files import HEADER, MB, manifest, padded, picture


def test_a_photo_is_refused_by_its_size_on_disk(tmp_path):
    with pytest.raises(JuseError, match="the limit is 200 MB"):
        read_picture(padded(tmp_path / "photo", picture("WEBP"), 200 * MB + 1))


@pytest.mark.parametrize("is_jpeg", [True, False])
def test_a_camera_with_too_many_pixels_is_told_from_one_that_is_silent(tmp_path, is_jpeg):
    wide, path = picture(size=(8193, 64)), tmp_path / "film"
    with NetworkCamera() as server:
        server.recording = padded(path, wide * 5) if is_jpeg else oversized_files.video(path, wide)
        with pytest.raises(JuseError, match="cannot be opened: its picture is over 8192 pixels"):
            Camera(server.url)


def test_a_body_of_unstated_length_is_refused_before_any_of_it_comes(tmp_path):
    with running_service(Services(tmp_path), 0) as address:
        for path in ("/page/library/jobs", "/page/cameras/video", "/page/phone/picture"):
            with closing(Guest(address).connection()) as connection:
                headers = Guest(address).headers | {"Transfer-Encoding": "chunked"}
                connection.request("POST", path, headers=headers)
                assert connection.getresponse().status == 411


def test_an_archive_is_refused_for_what_it_would_unpack_to(tmp_path):
    path, listing = tmp_path / "game", manifest(close_ups=[{"time": 0, "card": None}])
    unpack(
        oversized_files.archive(path, {"game.json": listing, "close_ups-0.jpg": picture()}),
        tmp_path,
    )
    large = {"game.json": listing, "close_ups-0.jpg": picture().ljust(16 * MB + 1)}
    for make, cause in [
        (lambda: oversized_files.archive_bomb(path, 200 * MB), "over 200 times its size"),
        (lambda: oversized_files.archive(path, {}, ZIP_BZIP2), "compressed with Deflate"),
        (lambda: oversized_files.archive(path, large), "over the limit of 16 MB"),
        (lambda: padded(path, b'{"log": [' + b"[]," * 2 * MB), "at most 3,000,000 values"),
    ]:
        with pytest.raises(JuseError, match=cause):
            unpack(make(), tmp_path)


def test_events_are_counted_before_any_is_judged(tmp_path, monkeypatch):
    monkeypatch.setattr(manifests, "MAX_ENTRIES", 2)
    impossible = padded(tmp_path / "record", HEADER + b"Asha 5S own\n" * 2)
    with pytest.raises(JuseError, match="at most 2 events"):
        recognise(impossible, "record", datetime.now(UTC))
    with pytest.raises(JuseError, match="at most 2 events"):
        unpack(padded(tmp_path / "json", manifest(log=[None] * 3)), tmp_path)


def test_a_correction_too_many_is_refused_before_its_photo_is_read(monkeypatch, capsys):
    monkeypatch.setattr(store, "MAX_CORRECTIONS", 0)
    assert main(["deck", "correct", "missing.jpg", "3D"]) == 1
    assert "which is the limit" in capsys.readouterr().err
