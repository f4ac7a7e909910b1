import os
import re
import subprocess
import sys

import pytest

from juse.cli import check
from juse.cli.main import COMMANDS, EXIT_INTERRUPTED, EXIT_PIPE_CLOSED, main
from juse.referee import JuseError
from support.command import JUSE, juse


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("game: juse\nplayers: ආශා, Bimal\ncentre: 10D\nආශා 7H own\n", "utf-8")
    return path


def test_the_version():
    assert re.fullmatch(r"juse \d+\.\d+\.\d+\n", juse("--version").stdout)


def test_no_command_shows_them_all():
    shown = juse().stdout
    assert shown == juse("--help").stdout
    assert all(f"\n    {name} " in shown for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: juse {name} ")


def test_checking_a_record_loads_nothing_slow(record):
    timings = juse("check", record, PYTHONPROFILEIMPORTTIME="1").stderr
    imported = set(re.findall(r"\| +([\w.]+)$", timings, re.MULTILINE))
    assert "juse.referee" in imported
    assert not imported & {"av", "cv2", "flask", "numpy"}
    assert not imported & {
        "juse.referee.advice",
        "juse.referee.log.entries",
        "juse.referee.simulation.slips",
    }


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [(JuseError("it is\nbad"), 1, "juse: it is bad\n"), (KeyboardInterrupt, EXIT_INTERRUPTED, "")],
)
def test_a_command_that_stops_leaves_at_most_a_line(monkeypatch, capsys, error, status, message):
    def run(args):
        raise error

    monkeypatch.setattr(check, "run", run)
    assert main(["check", "game.txt"]) == status
    assert capsys.readouterr() == ("", message)


def test_a_name_that_the_console_cannot_show_is_escaped(record):
    result = juse("check", record, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, "")
    assert r"\u0d86" in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe another way")
def test_a_closed_pipe_is_no_error(record):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        result = subprocess.run([*JUSE, "check", record], stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (EXIT_PIPE_CLOSED, b"")
