import io
import json

import pytest

from juse.cli.main import main
from juse.web.languages import language

RECORD = """\
game: juse
players: Asha, Bimal, Chami
centre: 10D

Asha 7H own
Bimal JD own
undo
penalty Bimal
Bimal JD centre @62.5
"""


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, *flags):
        path = tmp_path / "game.txt"
        path.write_text(text, encoding="utf-8")
        return main(["check", str(path), *flags]), *capsys.readouterr()

    return run


def test_the_account(check):
    assert check(RECORD) == (
        0,
        """\
Juse: Asha, Bimal, Chami

   line 5  Asha discards 7H.
   line 6  Bimal discards JD. (taken back)
           Juse! JD fits the centre, but Bimal put it on their own pile. (missed-centre)
             Put JD on 10D in the centre. The penalty was paid.
   1:02.5  Bimal plays JD in the centre.

3 moves, 1 foul.
Cards left: Asha 16, Bimal 18, Chami 16.
The game is not finished. Bimal is to move.
""",
        "",
    )


def test_a_foul_that_stands_comes_with_its_steps(check):
    _, out, _ = check(RECORD.split("undo")[0], "--fouls")
    assert "1. Move JD from Bimal's discard pile to the centre." in out
    assert "7H" not in out


def test_json(check):
    status, out, _ = check(RECORD, "--json")
    report = json.loads(out)
    assert status == 0
    assert (
        report["fouls"][0].items()
        >= {"line": 6, "player": "Bimal", "kind": "missed-centre"}.items()
    )
    assert [move["to"] for move in report["moves"]] == ["own", "own", "centre"]
    assert report["cards_left"] == {"Asha": 16, "Bimal": 18, "Chami": 16}
    assert report["finished"] is False


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(RECORD.encode("utf-16"))))
    assert main(["check", "-"]) == 0
    assert "3 moves" in capsys.readouterr().out


def test_a_name_cannot_drive_the_terminal(check):
    status, out, _ = check(RECORD.replace("Chami", "Cha\x1b[2Jmi"))
    assert (status, "\x1b" in out) == (0, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RECORD + "Bimal 7H own", "line 10: 7H is already on the table"),
        (RECORD + "Dinu 4S own", "line 10: 'Dinu' is not a player"),
        ("", "not a game record"),
    ],
)
def test_a_bad_record_gets_one_line(check, text, words):
    status, out, err = check(text, "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_a_file_that_cannot_be_read(tmp_path, capsys, name):
    assert main(["check", str(tmp_path / name)]) == 1
    assert "cannot read" in capsys.readouterr().err


def test_a_late_call_is_told_as_such_and_no_buried_card_is_to_be_moved(check):
    moves = "Asha JD own\nBimal QS Asha, 2S own\nChami calls\nBimal leaves"
    out = check(RECORD[: RECORD.index("Asha 7H")] + moves, "--fouls")[1]
    assert [line.strip() for line in out.splitlines()[3:7]] == [
        "The foul stands, and can no longer be called.",
        "line 7  Chami calls “Juse!”",
        "Asha made a foul, but the call came too late.",
        "line 8  Bimal leaves the game.",
    ]


def test_each_unreadable_line_is_a_line_of_its_own(check):
    status, _, err = check(RECORD.replace("own", "onw"))
    assert (status, [line.split(": ")[2] for line in err.splitlines()]) == (1, ["line 5", "line 6"])


def test_an_ambiguous_date_is_pointed_out_and_holds_up_no_verdict(check):
    assert "could be 3 April 2025 or 4 March 2025" in check("date: 3/4/2025\n" + RECORD)[1]


def test_the_account_is_in_the_language_that_is_named_and_json_is_not(check, tmp_path, monkeypatch):
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    (tmp_path / "eo.po").write_text(
        'msgid ""\nmsgstr "Language: eo\\n"\n\n'
        'msgid "{who} discards {card}."\nmsgstr "{card} forĵetas {who}."\n',
        encoding="utf-8",
    )
    assert "JD forĵetas Bimal. (taken back)" in check(RECORD, "--language", "EO_001")[1]
    assert check(RECORD, "--json", "--language", "eo") == check(RECORD, "--json")
    with pytest.raises(SystemExit):
        check(RECORD, "--language", "klingon")
