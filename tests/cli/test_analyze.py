"""`juse analyze`, from pixels through the shipped models."""

import json
from pathlib import Path

import pytest

from juse.cli.main import main
from juse.vision.pipeline import from_video
from juse.vision.pipeline.video_looks import looks_at
from support.footage import write_video
from support.scoring import score

DEMO = Path(__file__).parents[2] / "web" / "demo" / "demo.mp4"
TRUTH = json.loads(DEMO.with_suffix(".json").read_text())


@pytest.fixture(autouse=True, scope="module")
def _demo_looked_at_once():
    """What the models see does not hang on the game or the players that are named."""
    seen = {}

    def remembered(video, start, deck, cards, weights):
        if video.path != DEMO:
            return looks_at(video, start, deck, cards, weights)
        if (key := (start, frozenset(cards))) not in seen:
            seen[key] = list(looks_at(video, start, deck, cards, weights))
        return seen[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(from_video, "looks_at", remembered)
        yield


def analyze(capsys, *arguments):
    status = main(["analyze", *map(str, arguments), "--deck", "french"])
    return status, *capsys.readouterr()


def test_every_move_and_the_foul_of_the_demo_are_found(capsys):
    status, printed, complaints = analyze(capsys, DEMO, "--game", "juse", "--json")
    assert (status, complaints) == (0, "")
    report = json.loads(printed)
    result = score(report, TRUTH)
    counts = [result[each] for each in ("right", "moves", "caught", "fouls", "false", "asked")]
    assert counts == [13, 13, 1, 1, 0, 0]
    assert report["fouls"][0]["status"] == "paid"
    for found, true in zip(report["moves"], TRUTH["moves"], strict=True):
        assert found["time"] == pytest.approx(true["time"], abs=0.6)


def test_the_game_is_worked_out(capsys):
    _, printed, _ = analyze(capsys, DEMO, "--game", "auto", "--json")
    assert json.loads(printed)["game"] == "juse"
    assert score(json.loads(printed), TRUTH)["caught"] == 1


@pytest.mark.parametrize(
    ("named", "said"),
    [(["--game", "muggins"], "This looks like Juse"), (["--players", "A,B"], "I see three seats")],
)
def test_the_wrong_game_or_table_accuses_nobody(capsys, named, said):
    status, printed, complaints = analyze(capsys, DEMO, *named, "--json")
    report = json.loads(printed)
    assert (status, report["fouls"], report["not_called"], report["withdrawn"]) == (0, [], [], [])
    assert report["misfit"] == {"game": "juse", "seats": 3}
    assert said in complaints


def test_the_account_uses_the_players_names(capsys):
    _, printed, _ = analyze(capsys, DEMO, "--players", "Asha, Bimal Perera,චමි")
    assert printed.startswith("Juse: Asha, Bimal Perera, චමි\n")
    assert "Juse! 9H fits the centre, but Bimal Perera put it on their own pile." in printed
    assert "13 moves, 1 foul." in printed


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        (b"", "is empty"),
        (b"Asha 7H own\n" * 99, "is not a video"),
    ],
    ids=["missing", "empty", "text"],
)
def test_a_bad_file_gets_one_line(capsys, tmp_path, content, cause):
    path = tmp_path / "game.mp4"
    if content is not None:
        path.write_bytes(content)
    status, printed, complaints = analyze(capsys, path, "--json")
    assert (status, printed, complaints.count("\n")) == (1, "", 1)
    assert f"{path} {cause}" in complaints


def test_a_video_that_is_cut_off_is_read_as_far_as_it_goes(capsys, tmp_path):
    (path := tmp_path / "game.mp4").write_bytes(DEMO.read_bytes()[:400_000])
    status, printed, complaints = analyze(capsys, path, "--json")
    assert (status, json.loads(printed)["moves"][0]["card"]) == (0, "8H")
    assert complaints.startswith("juse: The video is cut off at 0:")


def test_a_video_of_something_else_says_so(capsys, tmp_path):
    status, _, complaints = analyze(capsys, write_video(tmp_path / "holiday.mp4"))
    assert status == 1
    assert "shows no dealt game of Juse" in complaints


@pytest.mark.parametrize(
    ("players", "cause"), [("9", "2 to 8 players"), ("Asha,Asha", "a name of their own")]
)
def test_impossible_players_are_refused(capsys, players, cause):
    status, _, complaints = analyze(capsys, DEMO, "--players", players)
    assert status == 1
    assert cause in complaints
