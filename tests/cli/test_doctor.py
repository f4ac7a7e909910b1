import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from juse.cli import doctor
from juse.cli.main import main
from juse.web.storage.store import DATABASE_NAME
from support.footage import HEIGHT, WIDTH, NetworkCamera


@pytest.fixture
def examine(capsys, monkeypatch, tmp_path):
    """Gives the status, and each topic's lines as one."""
    monkeypatch.setattr(doctor, "list_webcams", list)
    monkeypatch.setattr(doctor, "CAMERA_TRIAL_SECONDS", 0.2)
    monkeypatch.setattr(doctor, "DEFAULT_PORT", 0)

    def examine(*arguments):
        status = main(["doctor", "--data", str(tmp_path / "data"), *map(str, arguments)])
        lines = capsys.readouterr().out.replace("\n  ", " ").splitlines()[2:-2]
        return status, {line.split()[1]: " ".join(line.split()) for line in lines}

    return examine


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.setattr(doctor, "_models", lambda _: ())


def test_a_sound_installation_passes_and_nothing_is_written(examine, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50e9))
    status, topics = examine()
    assert status == 0
    assert topics["Models"].startswith("ok")
    assert "times real time" in topics["Speed"]
    assert topics["Camera"].startswith("note Camera No webcam was found. Plug one in")
    assert topics["Disk"].startswith("ok Disk 50.0 GB")
    assert list(tmp_path.iterdir()) == []


def test_each_fault_is_named_with_what_to_do(examine, tmp_path):
    (tmp_path / "finder.onnx").write_text("not a model")
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / DATABASE_NAME).write_text("not a database" * 100)
    with NetworkCamera(password="secret") as camera:
        source = camera.url.replace("//", "//admin:mistyped@")
        status, topics = examine("--models", tmp_path, "--source", source)
    assert status == 1
    assert all(topics[each].startswith("PROBLEM") for each in ("Models", "Camera", "Disk"))
    assert "leave --models out" in topics["Models"]
    assert "check its address and password" in topics["Camera"]
    assert "mistyped" not in topics["Camera"]
    assert "is damaged. Move it away" in topics["Disk"]


AS_ON_A_MAC = """
import sys, types, unittest.mock
from juse.vision.sources import capture
capture.sys = types.SimpleNamespace(platform="darwin", stdout=sys.stdout)
capture._ANSWER_SECONDS = 0
sys.modules["AVFoundation"] = unittest.mock.Mock()  # Its question goes unanswered.
capture.main()
"""


def test_it_is_no_fault_that_macos_is_asking_about_the_camera(examine, no_models, monkeypatch):
    start = subprocess.Popen
    command = [sys.executable, "-P", "-c", AS_ON_A_MAC]
    monkeypatch.setattr(subprocess, "Popen", lambda _, **pipes: start(command, **pipes))
    _, topics = examine("--source", "0")
    assert topics["Camera"].startswith("note")
    assert "macOS is asking whether Juse may use the camera. Allow it" in topics["Camera"]


def test_a_coarse_camera_and_a_full_disk(examine, no_models, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1e8))
    with NetworkCamera() as camera:
        status, topics = examine("--source", camera.url)
    assert status == 1
    assert f"gives {WIDTH}x{HEIGHT}" in topics["Camera"]
    assert "too coarse" in topics["Camera"]
    assert "No video can be recorded" in topics["Disk"]
