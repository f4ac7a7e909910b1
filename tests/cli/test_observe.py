"""`juse observe`, from pixels through the shipped models."""

import json

import pytest

from juse.cli.main import main
from tests.cli.test_analyze import DEMO, TRUTH


def test_each_card_of_the_demo_is_placed_when_it_is_let_go(capsys):
    assert main(["observe", str(DEMO), "--json"]) == 0
    events = json.loads(capsys.readouterr().out)["events"]
    assert {frozenset(event) for event in events} == {
        frozenset(["time", "kind", "card", "corners"])
    }
    placed = [event for event in events if event["kind"] == "placed"]
    assert all(event["card"] for event in placed)
    for event, move in zip(placed, TRUTH["moves"], strict=True):
        assert event["card"] in (move["card"], None)
        assert event["time"] == pytest.approx(move["time"], abs=0.6)
    assert "9H" in [event["card"] for event in events if event["kind"] == "lifted"]


def test_a_file_that_is_no_video_is_refused(capsys, tmp_path):
    (tmp_path / "notes.mp4").write_text("Asha 7H own\n" * 99)
    assert main(["observe", str(tmp_path / "notes.mp4")]) == 1
    assert "is not a video" in capsys.readouterr().err
