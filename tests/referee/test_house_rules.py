"""`touch-counts`, `twos-compulsory`, `false-call-pays` and `play-on`."""

import pytest

from juse.referee import describe_foul, describe_outcome, verdict_json
from tests.referee.tables import calls, drawn, mover, notes, played, seats

OWING = seats("3 1 JD", "3 0", "3 0", centre="10D")


def touching(moves, options="touch-counts"):
    return played("juse", 3, moves, start=OWING, options=options)


def test_a_touch_is_the_foul_only_by_the_house_rule_and_only_when_a_play_is_owed():
    assert calls(touching("A touches")) == ["A drew-too-soon"]
    assert calls(touching("A touches", "none")) == []
    assert calls(touching("B touches/A JD centre/A touches")) == []


def test_a_touch_and_its_draw_are_one_foul():
    assert [foul.index for foul in touching("A touches/A touches/A 4S own").fouls] == [0]


def test_a_touch_is_put_right_by_playing_the_discard():
    verdict = touching("A touches")
    words = describe_foul(verdict.fouls[0], verdict.record.setup)
    assert (words.steps[0], len(words.steps)) == ("Move JD from A's discard pile to the centre.", 3)
    paid = touching("A touches/B calls/penalty A/A JD centre")
    assert (paid.position.cards_left, notes(paid)) == ((5, 2, 2), [])


def test_ti_vitti_s_penalty_for_a_touch_takes_back_no_earlier_move():
    start = seats("3 1 3C", "3 0", centre="AC")
    verdict = played(
        "ti-vitti", 2, "A 2C centre/A touches/penalty A", start=start, options="touch-counts"
    )
    assert (drawn(verdict, 0), mover(verdict)) == ("? ? 3C |", "B")
    assert str(verdict.position.centre_tops[0]) == "2C"


def test_twos_compulsory_binds_only_a_two():
    verdict = played("dozdakaan", 2, "B 2H centre/B 3H own/A 2S own", options="twos-compulsory")
    assert (calls(verdict), notes(verdict)) == (["A missed-centre"], ["missed-play"])


def test_a_false_call_pays_and_is_no_foul():
    moves = "A 7H own/B calls/penalty B"
    paid = played("juse", 3, moves, options="false-call-pays")
    assert (calls(paid), notes(paid), paid.position.cards_left) == ([], [], (16, 19, 16))
    assert notes(played("juse", 3, moves)) == ["penalty-without-foul"]


@pytest.mark.parametrize(
    ("moves", "payers"),
    [
        ("A 7H own/B and C call", [1, 2]),
        ("A JD own/B calls", []),
        ("A JD own/B 2S own/C calls", []),
    ],
)
def test_who_pays_for_a_call(moves, payers):
    [call] = played("juse", 3, moves, options="false-call-pays").challenges
    assert [foul.seat for foul in call.false_calls] == payers


def test_a_false_call_in_ti_vitti_costs_the_caller_s_discards_and_not_the_mover_s_turn():
    moves = "A 5H own/B 2S own/B calls/penalty B"
    verdict = played("ti-vitti", 2, moves, options="false-call-pays")
    assert (drawn(verdict, 1).endswith("2S |"), mover(verdict)) == (True, "A")


def playing_on(moves):
    start = seats("1 0", "2 0", "1 0", centre="10D")
    return played("juse", 3, moves, start=start, options="play-on")


def test_the_others_play_on_for_places():
    assert playing_on("A JD centre").outcome is None
    verdict = playing_on("A JD centre/B 4S own/C QD centre")
    report = verdict_json(verdict)
    assert (report["winners"], report["places"]) == (["A"], {"A": 1, "C": 2, "B": 3})
    said = describe_outcome(verdict.outcome, verdict.record.setup)
    assert said == "A wins. The places: 1. A, 2. C, 3. B."


def test_a_place_is_lost_with_the_move_and_kept_by_going_home():
    assert playing_on("A JD centre/undo").position.places == ()
    assert playing_on("A JD centre/A leaves/B leaves").outcome.winners == (0,)
