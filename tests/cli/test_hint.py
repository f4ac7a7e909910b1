import json
from dataclasses import replace

import pytest

from juse.cli.main import main
from juse.referee import GAMES, judge, read_record, simulate, write_record

JUSE = "game: juse\nplayers: Asha, Bimal, Chami\ncentre: 10D\n"
OWED = JUSE + "Asha QD own\nBimal JD centre\nBimal 3C own\nChami 9S own\n"
ALTE = "game: alte-jungfer\nplayers: Asha, Bimal, Chami\n"
MUGGINS = "game: muggins\nplayers: A, B, C, D\ncentre: 4S 6H 9C KD\n"
TOTIT = (
    "game: totit\nplayers: A, B\ncentre: 5S 5S 5D 2H 3H 4H 6H 7H 8H 9H 2D 3D 4D 6D 7D 8D 9D KC\n"
)


@pytest.fixture
def hint(tmp_path, capsys):
    def run(text, *flags):
        path = tmp_path / "game.txt"
        path.write_text(text, encoding="utf-8")
        return main(["hint", str(path), *flags]), *capsys.readouterr()

    return run


def plays(hint, text, card=None):
    status, out, _ = hint(text, "--json", *(["--card", card] if card else []))
    report = json.loads(out)
    assert status == 0
    assert all(play.pop("why").endswith(".") for play in report["plays"])
    return report["player"], [" ".join(play.values()) for play in report["plays"]]


@pytest.mark.parametrize(
    ("record", "card", "player", "expected"),
    [
        (JUSE, None, "Asha", []),
        (JUSE, "j♦", "Asha", ["JD centre"]),
        (JUSE, "10S", "Asha", ["10S centre"]),
        (JUSE, "4S", "Asha", ["4S own"]),
        (JUSE + "Asha 7H own\nBimal 7C own\n", "8S", "Chami", ["8S Asha", "8S Bimal"]),
        (JUSE + "Asha draws JD\n", None, "Asha", ["JD centre"]),
        (JUSE + "Asha draws\n", "JD", "Asha", ["JD centre"]),
        (OWED, None, "Asha", ["QD centre"]),
        (OWED, "QD", "Asha", ["QD centre"]),
        (OWED, "4H", "Asha", []),
        ("game: dozdakaan\nplayers: A, B\n", "2S", "B", ["2S centre", "2S own"]),
        (ALTE + "Asha AS centre\n", None, "Bimal", []),
        (ALTE + "Asha AS centre\n", "2S", "Bimal", ["2S centre"]),
        (MUGGINS, "5D", "A", ["5D centre 4S", "5D centre 6H"]),
        (MUGGINS + "A 2S own\nB 2H own\n", "AD", "C", ["AD A"]),
        (TOTIT, None, "A", []),
        (TOTIT, "5D", "A", ["5D own 5D", "5D centre"]),
        (TOTIT + "A 2S centre\nB 3S centre\n", "5H", "A", ["5H own 5D", "5H centre"]),
        (TOTIT + "options: must-capture\n", "KC", "A", ["KC own KC"]),
    ],
)
def test_the_legal_places(hint, record, card, player, expected):
    assert plays(hint, record, card) == (player, expected)


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_lists_the_next_move_of_a_fair_game_and_nothing_that_is_called(hint, game):
    record = simulate(game, 3, seed=4).record
    for count, played in list(enumerate(judge(record).moves))[:90:7]:
        text = write_record(replace(record, events=record.events[:count]))
        report = json.loads(hint(text, "--json", "--card", str(played.move.card))[1])
        assert report["player"] == record.setup.players[played.move.seat]
        moves = []
        for play in report["plays"]:
            to = next((f"{key} {play[key]}" for key in ("takes", "on") if key in play), play["to"])
            verdict = judge(read_record(f"{text}{report['player']} {play['card']} {to}\n"))
            assert (verdict.fouls, verdict.failure) == ((), None)
            moves.append(verdict.position)
        assert judge(replace(record, events=record.events[: count + 1])).position in moves


def test_a_player_with_nothing_to_play_is_told_to_draw(hint):
    report = json.loads(hint(JUSE, "--json")[1])
    assert (report["may_draw"], report["finished"]) == (True, False)
    assert hint(JUSE)[1].startswith("Asha: It is your turn: draw")


def test_a_finished_game_has_no_player_and_no_plays(hint):
    text = write_record(simulate("juse", 2, seed=1).record)
    assert plays(hint, text) == plays(hint, text, "7H") == (None, [])
    assert hint(text)[1].startswith("The game is over. P")


@pytest.mark.parametrize(
    ("record", "card", "cause"),
    [
        (JUSE, "10D", "10D is already on the table, in the centre"),
        (JUSE + "Asha 7H own\n", "7H", "in Asha's discard pile"),
        (OWED, "3C", "in Bimal's discard pile"),
        (JUSE, "ZZ", "'ZZ' is not a card"),
        ("game: ti-vitti\nplayers: A, B\n", "9H", "9H is not in the Ti Vitti deck"),
        (TOTIT, "5S", "both copies of 5S"),
        ("game: snap\n", "7H", "game.txt: "),
    ],
)
def test_a_card_that_cannot_be_there_is_refused_in_one_line(hint, record, card, cause):
    status, out, error = hint(record, "--json", "--card", card)
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert cause in error


def test_the_plain_account(hint):
    assert hint(MUGGINS, "--card", "5D")[1].splitlines() == [
        "A: 5D has 2 legal places.",
        "  5D on 4S: It is one higher than 4S.",
        "  5D on 6H: It is one lower than 6H.",
    ]
