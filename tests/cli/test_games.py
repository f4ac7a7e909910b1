import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from juse.cli.main import main
from juse.referee import read_record
from support.corrected import measure
from support.footage import copy_opening
from tests.web.library.client import DEMO, FRIDAY


@pytest.fixture
def games(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "friday.txt").write_text(FRIDAY, "utf-16")

    def run(*arguments, data="here"):
        return main(["games", *arguments, "--data", data]), *capsys.readouterr()

    return run


def test_a_record_is_imported_listed_and_exported(games):
    assert games("list") == (0, "No games are stored yet.\n", "")
    assert games("import", "friday.txt") == (0, "friday.txt: stored as game 1\n", "")
    assert "5 moves  1 fouls  Asha, Bimal, Chami  Not finished.  (friday)" in games("list")[1]
    assert games("list", "zed")[1] == "No stored game matches.\n"
    assert games("list", "--until", "2001-01-01", "--json")[1] == "[]\n"
    [listed] = json.loads(games("list", "asha", "--game", "juse", "--json")[1])
    assert (listed["id"], listed["fouls"], listed["live"]) == (1, 1, False)
    assert read_record(games("export", "1")[1]).events == read_record(FRIDAY).events


def test_an_archive_carries_a_game_to_another_installation(games):
    games("import", "friday.txt")
    assert games("export", "1", "--out", "friday.juse") == (0, "friday.juse\n", "")
    assert games("import", "friday.juse", data="there")[0] == 0
    as_json = ("export", "1", "--format", "json")
    assert games(*as_json, data="there") == games(*as_json)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export", "2"], "There is no game 2."),
        (["export", "1", "--out", "friday.txt"], "cannot write friday.txt: File exists"),
        (["export", "1", "--out", "game.pdf"], "does not say which format"),
        (["import", "missing.mp4"], "missing.mp4 does not exist."),
    ],
)
def test_a_failure_is_one_line(games, tmp_path, arguments, cause):
    games("import", "friday.txt")
    status, printed, complaint = games(*arguments)
    assert (status, printed, complaint.count("\n")) == (1, "", 1)
    assert cause in complaint
    assert (tmp_path / "friday.txt").read_text("utf-16") == FRIDAY


def test_a_bad_file_does_not_hold_up_the_next(games, tmp_path):
    (tmp_path / "other.json").write_text('{"a": 1}')
    assert games("import", "other.json", "friday.txt") == (
        1,
        "friday.txt: stored as game 1\n",
        "juse: other.json: it is not a game that Juse exported\n",
    )


def test_a_video_of_another_game_says_so_or_is_worked_out(games):
    status, _, complaint = games(
        "import", str(copy_opening(DEMO, "opening.mp4", 24)), "--game", "muggins"
    )
    assert status == 0
    assert "This looks like Juse, with three seats. Nothing is called" in complaint
    assert games("import", str(DEMO), "--game", "auto")[::2] == (0, "")
    listed = {game["game"]: game["fouls"] for game in json.loads(games("list", "--json")[1])}
    assert listed == {"muggins": 0, "juse": 1}

    [juse] = [game["id"] for game in json.loads(games("list", "--json")[1]) if game["fouls"]]
    assert games("export", str(juse), "--out", "bare.juse", "--no-pictures")[0] == 0
    assert set(ZipFile("bare.juse").namelist()) == {"game.json", "looks.jsonl"}
    result = measure(Path("bare.juse"))
    assert [result[each] for each in ("right", "moves", "caught", "false")] == [13, 13, 1, 0]


def test_a_record_is_dated_by_its_date_unless_that_is_ambiguous(games):
    for name, day in (("plain.txt", "13/4/2025"), ("unsure.txt", "3/4/2025")):
        Path(name).write_text(f"date: {day}\n{FRIDAY}", "utf-8")
    status, _, err = games("import", "plain.txt", "unsure.txt")
    assert (status, "write it as 2025-04-03 or 2025-03-04" in err) == (1, True)
    listed = games("list", "--since", "2025-04-13", "--until", "2025-04-13", "--json")[1]
    assert [game["id"] for game in json.loads(listed)] == [1]
