import pytest

from juse.cli.main import main
from juse.referee import GAMES, judge, read_record


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("slips", ["0", "0.2"])
def test_it_prints_a_whole_game_with_fouls_only_if_asked(capsys, game, slips):
    assert main(["simulate", "--game", game, "--seed", "1", "--slips", slips]) == 0
    verdict = judge(read_record(capsys.readouterr().out))
    assert verdict.outcome is not None
    assert bool(verdict.fouls) == (slips != "0")


def test_it_writes_a_file_for_each_seed(tmp_path):
    flags = ["--players", "Asha, Bimal", "--options", "strict-discards", "--seed", "7"]
    assert main(["simulate", *flags, "--games", "2", "--out", str(tmp_path / "games")]) == 0
    paths = sorted((tmp_path / "games").iterdir())
    assert [path.name for path in paths] == ["juse-7.txt", "juse-8.txt"]
    setup = read_record(paths[0].read_bytes()).setup
    assert (setup.players, setup.options) == (("Asha", "Bimal"), {"strict-discards"})


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--players", "9"], "2 to 8 players"),
        (["--slips", "1.5"], "between 0 and 1"),
        (["--slips", "nan"], "between 0 and 1"),
        (["--options", "must-capture"], "no option 'must-capture'"),
        (["--games", "2"], "add --out"),
        (["--games", "0"], "at least 1"),
        (["--out", __file__], "cannot write"),
    ],
)
def test_bad_arguments_get_one_line(capsys, flags, words):
    assert main(["simulate", *flags]) == 1
    assert words in capsys.readouterr().err
