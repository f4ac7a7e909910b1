import signal
import socket
import sqlite3
import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from juse.web.store import DATABASE_NAME
from tests.command import juse, serving
from tests.footage import write_video
from tests.waiting import PATIENCE_SECONDS, wait_for

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")


@pytest.fixture
def video(tmp_path):
    return write_video(tmp_path / "game.mkv")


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
        with build_opener(ProxyHandler({})).open(address) as page:
            assert b"<title>Juse</title>" in page.read()
        process.send_signal(stop)
        assert process.wait(PATIENCE_SECONDS) == 0
        assert process.stderr.read() == ""
    assert [file.name for file in data.iterdir()] == [DATABASE_NAME]


def test_the_chosen_game_is_refereed(video, tmp_path):
    with (
        serving("serve", "--game", "totit", "--source", video, "--data", tmp_path, "--port", 0),
        closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as database,
    ):
        assert database.execute("SELECT kind FROM games").fetchall() == [("totit",)]


def test_a_deck_that_lacks_the_game_s_cards(video, tmp_path):
    result = juse(
        "serve", "--game", "muggins", "--deck", "italian", "--source", video, "--data", tmp_path
    )
    assert result.returncode == 1
    assert result.stderr == "juse: Muggins cannot be played with the italian deck.\n"


def test_a_missing_file(tmp_path):
    assert refusal(tmp_path / "gone.mp4", tmp_path).endswith("gone.mp4 does not exist.")
    assert not (tmp_path / DATABASE_NAME).exists()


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
    browser = f"sh -c 'echo %s > \"{opened}\"'"
    with serving("demo", BROWSER=browser, TMPDIR=str(temporary)) as (_, address):
        assert wait_for(lambda: opened.exists() and opened.read_text().strip()) == address
        assert any(temporary.glob("juse-demo-*"))
    assert not any(temporary.glob("juse-demo-*"))
