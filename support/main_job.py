"""What Juse is for, done through a service that runs in some other installation."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager

from juse.cli.demo import VIDEO
from support.guests import Guest
from support.waiting import TIMEOUT_SECONDS, wait_for

PAGES = ("/tables/1", "/setup", "/games", "/learn", "/rules/juse", "/settings")
JOBS = "/page/library/jobs"
EXPORTS = ("txt", "json", "csv", "html", "juse")


@contextmanager
def started(command, **popen):
    """Give the laptop of the service that `command` starts, and then press Ctrl-C."""
    command = [*command, "--port", "0", "--no-browser"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, process_group=0, errors="replace", **pipes, **popen) as process:
        try:
            said = ""
            while not (address := re.search(r"dashboard is at (\S+)", said)):
                line = process.stdout.readline()
                assert line, said
                said += line
            yield Guest(address[1])
        finally:
            os.killpg(process.pid, signal.SIGINT)
            said, _ = process.communicate(timeout=TIMEOUT_SECONDS)
    assert "Traceback" not in said, said


def watch_for_the_call(laptop):
    """Table 1 is shown the demo's video."""
    for path in PAGES:
        assert laptop.ask(path).status == 200, path
    with laptop.socket() as socket:
        socket.join()
        socket.call("watch", 1)
    [call] = wait_for(lambda: laptop.ask("/api/v1/tables/1").json["game"]["calls"])
    assert call["kind"] == "missed-centre", call


def import_export_and_delete(laptop):
    job = laptop.ask(f"{JOBS}?name=demo.mp4", VIDEO.read_bytes()).json["job"]
    terms = {"game": "juse", "players": "", "deck": "french", "options": []}
    assert laptop.ask(f"{JOBS}/{job}", terms).status < 300
    game = _game_of(laptop, job)
    exports = [laptop.ask(f"/page/library/games/{game}/export.{kind}") for kind in EXPORTS]
    assert all(each.status == 200 and each.body for each in exports)
    assert b"missed-centre" in exports[1].body
    _delete(laptop, game)
    job = laptop.ask(f"{JOBS}?name=demo.juse", exports[-1].body).json["job"]
    _delete(laptop, _game_of(laptop, job))


def _game_of(laptop, job):
    def ended():
        jobs = (each for each in laptop.ask(JOBS).json["jobs"] if each["id"] == job)
        return next((each for each in jobs if each["state"] in ("done", "failed")), None)

    outcome = wait_for(ended)
    assert outcome["state"] == "done", outcome["message"]
    [game] = outcome["games"]
    return game


def _delete(laptop, game):
    assert laptop.ask(f"/page/library/games/{game}", method="DELETE").status < 300
    assert laptop.ask(f"/page/library/games/{game}").status == 404
