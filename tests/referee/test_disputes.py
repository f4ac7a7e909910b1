"""Calls, accidents and players who leave."""

import pytest

from juse.referee import (
    GAMES,
    Accident,
    Ending,
    Leave,
    Record,
    Shout,
    challenge,
    judge,
    simulate,
    verdict_json,
)
from tests.referee.tables import calls, drawn, mover, notes, play, played, seats

FOUL = "A JD own"  # It fits the 10D in the centre.
DISCARDS = ["B 2S own", "C 5H own", "A 8C own", "B 4S own", "C 7H own"]


def rulings(verdict):
    return [each.ruling for each in verdict.challenges]


@pytest.mark.parametrize(
    ("turns", "ruling"),
    [(0, "upheld"), (1, "too-late"), (2, "too-late"), (3, "too-late"), (4, "no-foul")],
)
def test_a_call_is_upheld_then_too_late_for_a_round_then_about_nothing(turns, ruling):
    moves = ["A 3H centre", "A KC own", *DISCARDS[:turns], "C calls"]
    assert rulings(played("juse", 3, "/".join(moves))) == [ruling]


@pytest.mark.parametrize(
    ("moves", "ruled"),
    [
        ("A 3H own / B calls", ["no-foul"]),
        (f"{FOUL} / A calls", ["no-foul"]),
        (f"{FOUL} / A and B call", ["upheld"]),
        (f"{FOUL} / somebody calls", ["upheld"]),
        (f"{FOUL} / waive A / B calls", ["no-foul"]),
        (f"{FOUL} / B calls / undo / C calls", ["upheld", "no-foul"]),
        (f"{FOUL} / B calls / B 2S own / C calls", ["upheld", "no-foul"]),
        (f"{FOUL} / B 2S own / A calls", ["no-foul"]),
        (f"{FOUL} / A leaves / B calls", ["no-foul"]),
    ],
)
def test_a_call_is_about_another_players_foul_that_nobody_has_dealt_with(moves, ruled):
    assert rulings(played("juse", 3, moves)) == ruled


def test_the_json_lists_each_call_and_says_which_fouls_are_open():
    report = verdict_json(played("juse", 3, f"{FOUL} / B 2S own / C and B call / C 3S own"))
    assert report["challenges"] == [{"line": 6, "by": ["B", "C"], "ruling": "too-late"}]
    assert [(foul["line"], foul["is_open"]) for foul in report["fouls"]] == [(4, False), (7, True)]


def test_the_steps_of_a_foul_first_uncover_its_card_and_go_once_it_has_expired():
    def steps(moves):
        return verdict_json(played("juse", 3, moves))["fouls"][0]["steps"]

    assert steps(f"{FOUL} / B QS A")[0].startswith("Move QS from A's discard pile")
    assert steps(f"{FOUL} / B QS A / B 2S own") == []


@pytest.mark.parametrize(
    ("moves", "noted"),
    [
        ("B 2S own / penalty A", ["late-penalty"]),
        ("B 2S own / undo / undo / penalty A", ["late-penalty"]),
        ("B calls / B 2S own / penalty A", []),
        ("undo / A JD centre / A 3H own / B 2S own / penalty A", []),
    ],
)
def test_a_penalty_for_an_expired_foul_is_followed_with_a_note(moves, noted):
    verdict = played("juse", 3, f"{FOUL} / {moves}")
    assert (notes(verdict), verdict.fouls[0].status) == (noted, "paid")


def test_an_accident_goes_back_and_its_foul_counts_nowhere():
    verdict = played("juse", 3, f"{FOUL} / accident / B calls / A JD centre")
    assert (calls(verdict), rulings(verdict), mover(verdict)) == ([], ["no-foul"], "A")


def test_an_accident_leaves_an_earlier_foul_open_and_takes_its_own_note_with_it():
    verdict = played("juse", 3, f"{FOUL} / B 2S own / accident")
    assert challenge(verdict.position).seat == 0
    assert notes(played("dozdakaan", 2, "B 2S own / accident")) == []


def test_an_accident_needs_a_card():
    assert "no card to take back" in str(play("juse", 2, "accident").failure.error)


def test_turns_and_penalties_pass_a_leaver_by():
    verdict = played("juse", 3, f"{FOUL} / B leaves / undo / penalty A / A JD centre / A 3H own")
    assert (verdict.position.cards_left, mover(verdict)) == ((17, 0, 16), "C")
    assert (calls(verdict), verdict.outcome) == (["A missed-centre"], None)


@pytest.mark.parametrize("later", ["undo", "accident", "now: A draw 3; B draw 4; C draw 5"])
def test_nothing_brings_a_leaver_back(later):
    assert drawn(played("juse", 3, f"A 3H own / B 8S own / B leaves / {later}"), 1) == "|"


@pytest.mark.parametrize("later", ["B 2S own", "A 4H B", "B calls", "B leaves", "penalty B"])
def test_a_leaver_takes_no_further_part(later):
    assert "B has left" in str(play("juse", 3, f"B leaves / {later}").failure.error)


def test_a_leaver_does_not_lose_and_spares_nobody_who_was_last_with_cards():
    start = seats("0 0", "3 0", "3 0", turn="B")
    assert played("dozdakaan", 3, "B leaves", start=start).outcome.losers == (2,)


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_a_call_is_ruled_on_an_accident_struck_and_a_lone_player_wins(game):
    record = simulate(game, 3, seed=1, slip_rate=0.5).record
    foul = next(foul for foul in judge(record).fouls if foul.move and foul.move.to)
    others = [seat for seat in range(3) if seat != foul.seat]
    events = (*record.events[: foul.index + 1], Shout(), Accident(), *map(Leave, others))
    verdict = judge(Record(record.setup, events))
    assert (verdict.failure, rulings(verdict)) == (None, ["upheld"])
    assert foul.index not in [each.index for each in verdict.fouls]
    assert verdict.outcome.reason is Ending.OTHERS_LEFT
    assert verdict_json(verdict)["winners"] == [record.setup.players[foul.seat]]
