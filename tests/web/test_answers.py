"""A question, from the tracker to the page, and its answer back to the log."""

import json
from contextlib import closing

import pytest

from juse.referee import Author, Question
from juse.web import answers
from juse.web.answers import Answer, AnswerError, Answers
from juse.web.database import StorageError
from juse.web.service import running_service
from juse.web.store import Store
from tests.footage import write_video
from tests.web.script import discards, setup_for
from tests.web.test_service import ask, viewing

SEVEN_OR_EIGHT = discards(0, "7H", 0.0), discards(0, "8H", 0.0)


@pytest.fixture
def question(address, script):
    script.deal()
    return script.ask(*SEVEN_OR_EIGHT)


def answer(address, question, option, game=1):
    """The status, and the problem if there is one."""
    status, body = ask(address, f"/page/games/{game}/questions/{question}", {"option": option})
    return status, json.loads(body)["problem"] if body else None


def shown(address):
    with viewing(address) as viewer:
        return viewer.state["game"]


def only_move(game):
    [move] = game["moves"]
    return move["words"][1]["card"], move["unsure"]


def test_a_question_comes_with_its_picture(address, question):
    asked = shown(address)["question"]
    assert asked["asks"] == ["Which card did Asha play?"]
    assert asked["options"] == [[{"card": "7H"}], [{"card": "8H"}]]
    assert asked["picture"]["corners"]
    assert ask(address, f"/page/games/1/evidence/{question}.jpg")[0] == 200


@pytest.mark.parametrize(
    ("option", "move"), [(0, ("7H", False)), (1, ("8H", False)), (None, ("7H", True))]
)
def test_an_answer_is_stored_and_published(address, script, question, tmp_path, option, move):
    assert answer(address, question, option) == (204, None)
    game = shown(address)
    assert (game["question"], only_move(game)) == (None, move)
    with closing(Store(tmp_path)) as store:
        assert store.log(1).entries == script.log.entries
    assert script.log.entries[-1].author is Author.USER


def test_an_answer_is_taken_while_the_camera_is_lost(address, camera, question):
    with viewing(address) as viewer:
        camera.mode = "off"
        viewer.until_phase("lost")
        assert answer(address, question, 1) == (204, None)
    assert only_move(shown(address)) == ("8H", False)


def test_an_answer_is_taken_after_the_video_has_ended(script, tmp_path):
    video = str(write_video(tmp_path / "game.mp4", [0, 0.1]))
    with running_service(video, 0, tmp_path, script, wait_for_viewer=True) as address:
        script.log.revise(setup_for(), SEVEN_OR_EIGHT[:1], 0.0)
        question = script.log.append(Question(0.0, SEVEN_OR_EIGHT), 0.0, Author.TRACKER).id
        assert answer(address, question, 1) == (409, "no game is being refereed")
        with viewing(address) as viewer:
            viewer.until_phase("ended")
        assert answer(address, question, 1) == (204, None)
        assert only_move(shown(address)) == ("8H", False)
    assert script.finishes == 2
    with closing(Store(tmp_path)) as store:
        assert store.log(1).entries == script.log.entries


def test_an_answer_that_cannot_be_taken_is_refused_with_why(address, script, question, caplog):
    assert answer(address, question, 0, game=2) == (409, "that question is from another game")
    for option in (2, -1, 10**30):
        assert answer(address, question, option)[1] == "that question has 2 answers to choose from"
    for body in ({"option": True}, {"option": "1"}, {"option": 1.0}, {}, [1]):
        assert ask(address, f"/page/games/1/questions/{question}", body)[0] == 400
    script.settle()
    assert answer(address, question, 1) == (409, "that question is no longer open")
    assert only_move(shown(address)) == ("7H", True)
    assert caplog.text == ""


def test_an_answer_that_cannot_be_stored_is_not_shown(address, question, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(Store, "append", fail)
    for _ in range(2):
        assert answer(address, question, 1) == (409, "the referee has stopped")
    assert only_move(shown(address)) == ("7H", True)


def test_an_answer_that_was_given_up_on_is_not_taken_later(monkeypatch):
    monkeypatch.setattr(answers, "PATIENCE_SECONDS", 0)
    waiting, taken = Answers(wake=lambda: None), []
    with pytest.raises(AnswerError, match="busy"):
        waiting.give(Answer(1, 3, 0))
    waiting.take(taken.append)
    assert taken == []
