import json
from dataclasses import replace
from unittest.mock import Mock

import pytest

from juse.referee import (
    Author,
    Call,
    Capture,
    Card,
    Draw,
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
from juse.vision.detection.sightings import Look
from juse.vision.sources.frames import Frame
from juse.web.live.game_view import GameView
from juse.web.live.settings import TableSettings
from juse.web.live.table_view import sight
from support.footage import picture
from tests.web.live.tapping import plain
from tests.web.script import NAMES, TEN_OF_DIAMONDS, builds, discards, setup_for, totit_for

MISSED_CENTRE = [discards(0, "7H", 1.0), discards(1, "JD", 3.0)]


class Game:
    def __init__(self, events, setup=None):
        self.log, self.setup = GameLog(), setup or setup_for()
        self.view = GameView(1, self.log)
        self.revise(events)

    @property
    def shown(self):
        return self.view.to_json(TableSettings())

    def revise(self, events, **details):
        self.log.revise(self.setup, events, events[-1].time, **details)
        return self.shown

    def call(self, time=7.0):
        self.log.append(Call.of(self.log.verdict.fouls[0]), time, Author.TRACKER)
        return self.shown["calls"][0]


@pytest.fixture
def game():
    return Game(MISSED_CENTRE)


def test_there_is_no_table_until_it_is_found():
    assert GameView(1, GameLog()).to_json(TableSettings())["table"] is None


def test_the_table_shows_tops_counts_and_the_turn(game):
    table = game.shown["table"]
    assert (table["centre"], table["to_move"]) == (["10D"], 2)
    tops = [(seat["draw"], seat["discard_top"]) for seat in table["seats"]]
    assert tops == [(16, "7H"), (16, "JD"), (17, None)]


def test_a_foul_stays_unmentioned_until_it_is_called(game):
    assert (game.shown["calls"], game.shown["moves"][1]["called"]) == ([], False)
    call = game.call()
    assert plain(call["why"]) == "JD fits the centre, but Bimal put it on their own pile."
    assert call["arrow"]["to"] == {"role": "centre", "seat": None, "top": "10D"}
    assert call["suspects"] == ["JD", "10D"]
    assert game.shown["moves"][1]["called"]


def test_a_call_follows_what_the_table_does_about_it(game):
    def progress(*events):
        [call] = game.revise([*MISSED_CENTRE, *events])["calls"]
        return call["status"], call["is_upheld"], [step["done"] for step in call["steps"]]

    game.call()
    put_right = [Undo(time=8.0), builds(1, "JD", 9.0)]
    assert progress() == ("stands", False, [False, False, False])
    assert progress(*put_right) == ("put-right", True, [True, False, False])
    assert progress(*put_right, Penalty(1, (0,), time=10.0))[2] == [True, False, True]
    assert progress(*put_right, Penalty(1, time=10.0)) == ("paid", True, [True, True, True])


def test_the_steps_take_back_a_move_made_before_the_call():
    call = Game([*MISSED_CENTRE, builds(2, "10S", 5.0)]).call()
    assert plain(call["steps"][0]["words"]).startswith("Move 10S from the centre")
    assert not call["play_went_on"]


def test_a_withdrawn_call_keeps_its_words_even_after_a_restart(game):
    call = game.call()
    game.revise([discards(0, "7H", 1.0), discards(1, "JC", 3.0)])
    game.log.append(Withdrawal(), 8.0, Author.TRACKER, supersedes=[call["id"]])
    [withdrawn] = GameView(1, GameLog(game.log.entries)).to_json(TableSettings())["calls"]
    assert (withdrawn["status"], withdrawn["why"]) == ("withdrawn", call["why"])


def test_a_call_follows_its_card_when_a_later_look_moves_its_time(game):
    game.call()
    [call] = game.revise([discards(0, "7H", 1.0), discards(1, "JD", 6.0)])["calls"]
    assert (call["time"], call["status"]) == (6.0, "stands")


@pytest.mark.parametrize("name", ["JD", "<0>", "<script>", "\\1 {who}"])
def test_a_name_is_only_ever_a_name(name):
    call = Game(MISSED_CENTRE, setup_for(("Asha", name, "Chami"))).call()
    assert call["why"] == [
        {"card": "JD"},
        f" fits the centre, but {name} put it on their own pile.",
    ]


def test_a_remembered_face_down_card_is_not_given_away():
    played = [
        discards(n % 3, card, n + 1.0) for n, card in enumerate(["7H", "2C", "4S", "KS", "5D"])
    ]
    turned = [Recount(0, 0, time=7.0), TurnOver(0, time=8.0)]
    game = Game([*played, *turned, Draw(0, time=9.0)])
    assert game.shown["table"]["seats"][0]["held"] == [None]
    assert "7H" not in json.dumps(game.revise([*played, *turned]))
    assert game.log.verdict.position.seats[0].draw[-1] == Card.parse("7H")
    assert plain(game.shown["moves"][0]["words"]) == "Asha discards a card."


def test_a_totit_capture_is_named_only_while_it_is_fresh():
    centre = totit_for().centre
    captures = [Capture(n, centre[n], centre[n], time=n + 1.0) for n in range(3)]
    shown = Game(captures, totit_for()).shown
    told = {key: value for key, value in shown["table"]["seats"][0].items() if value}
    assert told == {"name": NAMES[0], "stack": 2}
    assert f'"{centre[0]}"' not in json.dumps(shown)
    assert shown["moves"][-1]["card"] == str(centre[2])


def test_a_move_is_unsure_below_the_threshold(game):
    grounds = dict(zip(MISSED_CENTRE, (Grounds(0.7), Grounds(0.6)), strict=True))
    moves = game.revise(MISSED_CENTRE, grounds=grounds)["moves"]
    assert [move["unsure"] for move in moves] == [False, True]


def test_a_gap_is_listed_where_it_began(game):
    game.log.append(Gap(4.0, 10.0), 11.0, Author.TRACKER)
    assert game.shown["gaps"] == [{"time": 4.0, "words": "The table was out of sight for 6 s."}]


def test_a_question_about_a_seat_that_is_gone_is_not_put(game):
    game.log.append(Question(3.0, (discards(1, "JD"), discards(3, "JD"))), 4.0, Author.TRACKER)
    assert game.shown["question"] is None


@pytest.mark.parametrize(("name", "is_shown"), [("juse", True), ("totit", False)])
def test_a_card_in_a_player_s_hand_is_not_marked(name, is_shown):
    look, frame = Look(0.0, (replace(TEN_OF_DIAMONDS, held=True),)), Frame.from_bgr(picture(0), 0)
    assert bool(sight(look, (), frame.size, TableSettings(name), Mock())["cards"]) == is_shown
