import json
from dataclasses import replace

import pytest

from juse.referee import (
    GAMES,
    Author,
    Call,
    Capture,
    Card,
    GameLog,
    Gap,
    Grounds,
    Penalty,
    Question,
    Recount,
    TurnOver,
    Undo,
    Withdrawal,
)
from juse.vision.sightings import Look
from juse.web.view import GameView, describe_sight
from tests.web.script import NAMES, TEN_OF_DIAMONDS, builds, discards, setup_for, totit_for

MISSED_CENTRE = [discards(0, "7H", 1.0), discards(1, "JD", 3.0)]


class Game:
    def __init__(self, events, names=NAMES):
        self.log = GameLog()
        self.view = GameView(1, self.log)
        self.revise(events, names)

    def revise(self, events, names=NAMES):
        self.log.revise(setup_for(names), events, events[-1].time)
        return self.view.to_json()

    def call(self, time=7.0):
        self.log.append(Call.of(self.log.verdict.fouls[0]), time, Author.TRACKER)
        return self.view.to_json()["calls"][0]


@pytest.fixture
def game():
    return Game(MISSED_CENTRE)


def test_there_is_no_table_until_it_is_found():
    assert GameView(1, GameLog()).to_json()["table"] is None


def test_the_table_shows_tops_counts_and_the_turn(game):
    table = game.view.to_json()["table"]
    assert (table["centre"], table["to_move"]) == (["10D"], 2)
    assert [(seat["draw"], seat["discard_top"]) for seat in table["seats"]] == [
        (16, "7H"),
        (16, "JD"),
        (17, None),
    ]


def test_a_foul_stays_unmentioned_until_it_is_called(game):
    before = game.view.to_json()
    assert before["calls"] == []
    assert [move["called"] for move in before["moves"]] == [False, False]
    call = game.call()
    assert (call["word"], call["who"], call["time"]) == ("Juse!", "Bimal", 3.0)
    assert {"card": "JD"} in call["right_play"]
    assert [move["called"] for move in game.view.to_json()["moves"]] == [False, True]


def test_a_call_follows_what_the_table_does_about_it(game):
    assert not game.call()["play_went_on"]
    put_right = [*MISSED_CENTRE, Undo(time=9.0), builds(1, "JD", 10.0)]
    view = game.revise(put_right)
    assert [move["taken_back"] for move in view["moves"]] == [False, True, False]
    assert (view["calls"][0]["status"], view["calls"][0]["play_went_on"]) == ("put-right", True)
    assert game.revise([*put_right, Penalty(1, time=12.0)])["calls"][0]["status"] == "paid"


def test_the_steps_take_back_a_move_made_before_the_call():
    call = Game([*MISSED_CENTRE, builds(2, "10S", 5.0)]).call(time=5.5)
    assert {"card": "10S"} in call["steps"][0]
    assert not call["play_went_on"]


def test_a_withdrawn_call_keeps_its_words(game):
    call = game.call()
    game.log.append(Withdrawal(), 8.0, Author.TRACKER, supersedes=[call["id"]])
    view = game.revise([MISSED_CENTRE[0], discards(1, "JH", 3.0)])
    assert view["calls"] == [call | {"status": "withdrawn"}]
    assert not any(move["called"] for move in view["moves"])


def test_a_call_follows_its_card_when_a_later_look_moves_its_time(game):
    game.call()
    view = game.revise([MISSED_CENTRE[0], discards(1, "JD", 6.0)])
    assert (view["calls"][0]["time"], view["moves"][1]["called"]) == (6.0, True)


@pytest.mark.parametrize("name", ["JD", "<0>", r"\1 {who}"])
def test_a_name_is_only_ever_a_name(name):
    moves = Game(MISSED_CENTRE, names=["Asha", name, "Chami"]).view.to_json()["moves"]
    assert moves[1]["words"] == [f"{name} discards ", {"card": "JD"}, "."]


def test_a_remembered_face_down_card_is_not_given_away():
    game = Game([discards(0, "7H", 1.0), Recount(0, 0, time=2.0), TurnOver(0, time=3.0)])
    assert str(game.log.verdict.position.seats[0].draw[-1]) == "7H"
    assert "7H" not in json.dumps(game.view.to_json()["table"])


def test_a_move_is_unsure_below_the_threshold(game):
    grounds = dict(zip(MISSED_CENTRE, [Grounds(0.7), Grounds(0.6)], strict=True))
    game.log.revise(setup_for(), [Recount(0, 17, time=0.5), *MISSED_CENTRE], 4.0, grounds)
    assert [move["unsure"] for move in game.view.to_json()["moves"]] == [False, True]


def test_a_gap_is_listed_where_it_began(game):
    game.log.append(Gap(4.0, 7.2), 8.0, Author.TRACKER)
    assert game.view.to_json()["gaps"] == [
        {"time": 4.0, "words": "The table was out of sight for 3 s."}
    ]


def test_a_question_about_a_seat_that_is_gone_is_not_put(game):
    options = discards(1, "JD", 3.0), discards(2, "JD", 3.0)
    game.log.append(Question(3.0, options), 8.0, Author.TRACKER)
    assert game.view.to_json()["question"]["options"] == [["Bimal"], ["Chami"]]
    assert game.revise(MISSED_CENTRE, NAMES[:2])["question"] is None


def test_a_totit_seat_shows_only_the_size_of_its_stack():
    log, card = GameLog(), Card.parse("2S")
    log.revise(totit_for(NAMES[:2]), [Capture(0, card, card, time=1.0)], 1.0)
    table = GameView(1, log).to_json()["table"]
    assert table["seats"] == [{"name": "Asha", "stack": 2}, {"name": "Bimal", "stack": 0}]
    assert len(table["centre"]) == 17


@pytest.mark.parametrize(("name", "marked"), [("juse", 2), ("totit", 1)])
def test_a_card_in_a_player_s_hand_is_not_marked_on_the_picture(name, marked):
    look = Look(0.0, (TEN_OF_DIAMONDS, replace(TEN_OF_DIAMONDS, held=True)))
    assert len(describe_sight(look, (), (160, 90), GAMES[name])["cards"]) == marked
