"""The commands beside a service, killed, at the cap, and on a full or read-only disk."""

import os
import shlex
import subprocess
import sys
from contextlib import closing

import pytest

from juse.cli.main import main
from juse.web.footage import allowance
from juse.web.imports import game_folder
from juse.web.services import Services
from juse.web.serving import running_service
from support.command import JUSE
from tests.web.library.client import DEMO, FRIDAY

# Ends the process, with no tidying, where a function is first called.
KILLED = """
import os, sys
from juse.cli import games, main
from juse.web.imports import game_folder
{} = lambda *_: os._exit(9)
main.main(sys.argv[1:])
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    """With game 1 in it, and that game's archive beside it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUSE_DATA", str(tmp_path / "data"))
    (tmp_path / "friday.txt").write_text(FRIDAY)
    assert main(["games", "import", "friday.txt"]) == 0
    assert main(["games", "export", "1", "--out", "friday.juse"]) == 0
    return tmp_path / "data"


def stored(data):
    with closing(Services(data)) as services, services.store.transaction() as sql:
        return sql.execute("SELECT count(*) FROM games").fetchone()[0]


def killed(where, *arguments):
    command = [sys.executable, "-P", "-c", KILLED.format(where), "games", *arguments]
    assert subprocess.run(command).returncode == 9


def test_a_service_that_starts_during_an_import_takes_nothing_of_it(data, monkeypatch):
    finish = game_folder._finish

    def start_first(*arguments, **more):
        with running_service(Services(data), 0):
            finish(*arguments, **more)

    monkeypatch.setattr(game_folder, "_finish", start_first)
    (data.parent / "saturday.txt").write_text(FRIDAY.replace("2C", "3C"))
    assert main(["games", "import", "saturday.txt"]) == 0
    assert stored(data) == 2


def test_a_killed_import_is_cleared_away(data, monkeypatch):
    monkeypatch.setenv("JUSE_DATA", str(other := data.with_name("other")))
    killed("game_folder._store_video", "import", "friday.juse")
    assert any(other.glob("importing-*/*"))
    with running_service(Services(other), 0):
        pass
    assert (list(other.glob("importing-*")), stored(other)) == ([], 0)


def test_a_killed_export_leaves_nothing_under_its_name(data):
    killed("games.os.fsync", "export", "1", "--out", "again.juse")
    assert not (data.parent / "again.juse").exists()
    assert main(["games", "export", "1", "--out", "again.juse"]) == 0
    assert not list(data.parent.glob(".*"))


def test_a_video_past_the_cap_is_refused(data, monkeypatch, capsys):
    monkeypatch.setattr(allowance, "DEFAULT_CAP_BYTES", 1000)
    assert main(["games", "import", str(DEMO)]) == 1
    assert "raise the cap or delete the oldest video" in capsys.readouterr().err
    assert stored(data) == 1


def test_a_read_only_folder_is_listed_and_exported_untouched(data, monkeypatch, capsys):
    before = {path: path.stat().st_mtime_ns for path in (data, *data.rglob("*"))}
    monkeypatch.setattr(os, "access", lambda path, _: path != data)  # The root user may write.
    assert main(["games", "list"]) == main(["games", "export", "1"]) == 0
    assert "Chami 2C own" in capsys.readouterr().out
    assert {path: path.stat().st_mtime_ns for path in (data, *data.rglob("*"))} == before


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_to_a_full_disk_is_one_line(data):
    command = f"{shlex.join(JUSE)} check friday.txt > /dev/full"
    said = subprocess.run(command, shell=True, capture_output=True, text=True).stderr
    assert said == "juse: the output cannot be written: No space left on device.\n"


FULL_DISK = """
import pathlib, pytest
from juse.cli.main import main
from juse.web.services import Services
from juse.web.storage.database import StorageError

assert main(["games", "import", "friday.txt", "--data", "disk"]) == 0
services = Services(pathlib.Path("disk"))
with pytest.raises(OSError):
    pathlib.Path("disk/filling").write_bytes(bytes(12_000_000))
with pytest.raises(StorageError, match="the disk is full. Delete a game"):
    services.preferences.set("large", "x" * 500_000)
services.games.delete(1)
services.close()
assert main(["games", "list", "--data", "disk"]) == 0
"""


def test_on_a_full_disk_a_game_can_be_deleted(data):
    (data.parent / "disk").mkdir()
    mounted = "unshare -rm sh -c 'mount -t tmpfs -o size=10m none disk && {}'"
    if subprocess.run(mounted.format("true"), shell=True, capture_output=True).returncode:
        pytest.skip("no small disk can be mounted here")
    command = mounted.format(f"{sys.executable} -P -")
    done = subprocess.run(command, shell=True, input=FULL_DISK, capture_output=True, text=True)
    assert (done.stderr, done.stdout.splitlines()[-1]) == ("", "No games are stored yet.")
