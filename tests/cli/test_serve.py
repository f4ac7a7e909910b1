import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import msgspec
import pytest

from juse.referee import GAMES
from juse.web.access.lan import CERTIFICATE_NAME
from juse.web.live.settings import TableSettings
from juse.web.storage.store import DATABASE_NAME
from support.command import JUSE, juse, serving
from support.footage import NetworkCamera, write_video
from support.guests import SECRET, Guest
from support.waiting import TIMEOUT_SECONDS, wait_for

OPTION = min(GAMES["ti-vitti"].options)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")


@pytest.fixture
def video(tmp_path):
    return write_video(tmp_path / "game.mkv")


def browser(file):
    """A command that stands in for one, and writes down the address that it is given."""
    return f"sh -c 'echo %s > \"{file}\"'"


def refusal(source, data, port=0):
    """The one line with which `juse serve` gives up."""
    result = juse("serve", "--source", source, "--data", data, "--port", port)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_the_dashboard_until_it_is_stopped(video, tmp_path, stop):
    data = tmp_path / "new" / "folder"
    with serving("serve", "--source", video, "--data", data, "--port", 0) as (process, address):
        assert b"Juse</title>" in Guest(address).ask("/").body
        process.send_signal(stop)
        assert process.wait(TIMEOUT_SECONDS) == 0
        assert process.stderr.read() == ""
    assert not list(data.glob("*-wal"))  # The database was closed.


def test_it_needs_no_camera_and_refuses_a_second_service_on_its_folder(video, tmp_path):
    opened = tmp_path / "opened"
    options = ["--game", "totit", "--data", tmp_path, "--port", 0]
    with serving("serve", *options, BROWSER=browser(opened)) as (_, address):
        assert Guest(address).ask("/page/setup").json["form"]["game"] == "totit"
        assert (said := refusal(video, tmp_path)).startswith(
            f"juse: Juse is already running on {tmp_path}"
        )
        assert said.endswith(address.partition("?")[0])
        assert Guest(address).ask("/page/access").json["origin"] is None
    assert not opened.exists()  # There was no terminal.


@posix_only
def test_from_a_terminal_it_opens_the_browser(tmp_path):
    opened, (screen, terminal) = tmp_path / "opened", os.openpty()
    command = [*JUSE, "serve", "--data", tmp_path, "--port", "0"]
    environment = os.environ | {"BROWSER": browser(opened)}
    with subprocess.Popen(command, stdout=terminal, env=environment) as process:
        try:
            address = wait_for(lambda: opened.exists() and opened.read_text().strip())
            # Other accounts can read the browser's command line, so its link works once.
            assert SECRET not in address
            opening = [Guest(address).ask(urlsplit(address).path).status for _ in range(2)]
            assert opening == [303, 403]
        finally:
            process.terminate()
    os.close(screen), os.close(terminal)


def test_with_lan_it_prints_links_that_work(tmp_path):
    with serving("serve", "--lan", "--data", tmp_path, "--port", 0) as (process, _):
        for role in ("referee", "viewer"):
            link = urlsplit(process.stdout.readline().removeprefix(f"To join as {role}: ").strip())
            device = Guest(f"https://127.0.0.1:{link.port}", tmp_path / CERTIFICATE_NAME)
            cookie = device.ask(link.path).headers["Set-Cookie"].partition(";")[0]
            assert device.ask("/page/visitor", Cookie=cookie).json["role"] == role
        assert device.ask("/").status == 403


def test_the_options_set_the_table_and_the_same_source_resumes_it(video, tmp_path):
    for options in (
        ["--game", "ti-vitti", "--deck", "italian", "--options", OPTION],
        ["--no-record"],
    ):
        with serving("serve", *options, "--source", video, "--data", tmp_path, "--port", 0):
            pass
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as database:
        [(stored,)] = database.execute("SELECT settings FROM tables")
    settings = msgspec.json.decode(stored, type=TableSettings)
    assert (settings.game, settings.options, settings.record) == ("ti-vitti", {OPTION}, False)


@pytest.mark.parametrize(
    "login", ["rtsp://admin:secret@camera.example/", "http://c.example?pwd=secret"]
)
def test_a_password_on_the_command_line_is_refused(login, tmp_path):
    said = refusal(login, tmp_path)
    assert "leave the password out of --source" in said and "secret" not in said


def test_a_camera_s_password_comes_from_elsewhere(tmp_path):
    with NetworkCamera(password="se/cret") as camera:
        source = camera.url.replace("//", "//admin@")
        options = ["--source", source, "--data", tmp_path, "--port", 0]
        with serving("serve", *options, JUSE_CAMERA_PASSWORD="se/cret"):
            assert camera.sent


def test_a_deck_that_lacks_the_game_s_cards(video, tmp_path):
    options = ["--game", "muggins", "--deck", "italian", "--port", 0]
    result = juse("serve", *options, "--source", video, "--data", tmp_path)
    assert result.returncode == 1
    assert result.stderr == "juse: Muggins cannot be played with the italian deck.\n"


def test_a_missing_file(tmp_path):
    assert refusal(tmp_path / "gone.mp4", tmp_path).endswith("gone.mp4 does not exist.")


def test_a_cut_off_file(video, tmp_path):
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    assert "game.mkv is cut off: it ends at" in refusal(video, tmp_path)


def test_an_absent_camera(tmp_path):
    assert refusal(63, tmp_path).startswith("juse: Camera 63 cannot be opened")


def test_a_busy_port(video, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal(video, tmp_path, port)


def test_a_port_that_cannot_be():
    result = juse("serve", "--port", 65536)
    assert result.returncode == 2
    assert result.stderr.endswith("a port is a number from 0 to 65535\n")


def test_a_data_folder_that_cannot_be_written(video):
    assert refusal(video, video) == f"juse: Games cannot be stored in {video}: it is not a folder."


@posix_only
def test_the_demo_opens_a_browser_and_leaves_nothing_behind(tmp_path):
    opened, temporary = tmp_path / "opened", tmp_path / "temporary"
    temporary.mkdir()
    with serving("demo", BROWSER=browser(opened), TMPDIR=str(temporary)) as (_, address):
        link = wait_for(lambda: opened.exists() and opened.read_text().strip())
        assert link.endswith("?page=/tables/1") and address.endswith("?page=/tables/1")
        assert any(temporary.glob("juse-demo-*"))
    assert not any(temporary.glob("juse-demo-*"))
