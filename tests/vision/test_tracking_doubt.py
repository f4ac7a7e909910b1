"""Gaps, questions and corrections. `table` has had one round: see `conftest`."""

import json
from itertools import cycle, repeat

import pytest

from juse.referee import Card, Entry, GameLog, JuseError, Retraction, Undo
from juse.vision.tracking.calling.doubts import weighed
from juse.vision.tracking.calling.fit import Fit
from juse.vision.tracking.hypotheses import weights

TOSS_UP = {"9C": 0.55, "9S": 0.44}


def asked(table):
    return [[str(play.card) for play in each.options] for each in table.log.questions.values()]


def answer(table, option):
    [question] = table.log.questions
    table.log.answer(question, option, table.time)
    table.wait(0.25)


def doubtful(table):
    return [str(pile.top) for pile in table.referee.piles if pile.doubtful]


# Gaps


def test_moves_made_while_frames_are_lost_are_put_in_order(table):
    table.play("A", "9S")
    with table.unseen():
        table.play("B", "4D")
        table.play("C", "JC")
        table.play("A", "2H")
    table.play("B", "KD")
    table.wait(6)
    assert table.moves[3:] == ["P1 9S own", "P2 4D own", "P3 JC own", "P1 2H own", "P2 KD own"]
    [gap] = table.log.gaps.values()
    assert (gap.end - gap.start, table.calls) == (pytest.approx(6, abs=0.5), [])


def test_a_head_hides_the_table_and_play_goes_on(table):
    with table.head(*table.draws.values(), *table.discards.values(), table.pile("7H")):
        table.wait(2)
        table.put(table.discards["A"], "9S")
        table.wait(2)
    table.play("B", "4D")
    assert (table.moves[3:], table.calls) == (["P1 9S own", "P2 4D own"], [])
    assert len(table.log.gaps) == 1


def test_nothing_that_happened_in_a_gap_is_called(table):
    with table.unseen():
        table.play("A", "9C", "B")
    table.wait(10)
    assert table.calls == []
    assert [foul["kind"] for foul in table.findings["not_called"]] in ([], ["does-not-fit"])


def test_it_picks_up_from_a_table_that_nothing_explains(table):
    with table.unseen():
        table.wait(30)
        for player, card in zip("ABC", ("KD", "9S", "4C"), strict=True):
            table.put(table.discards[player], card)
        table.put(table.pile("7H"), "JH")
    table.wait(5)
    tops = {str(pile.top) for pile in table.referee.piles if pile.top}
    assert tops == {"KD", "9S", "4C", "JH"}
    table.play("C", "QH", "JH")
    table.play("C", "6D")
    table.play("A", "3S", "B")
    assert table.calls == ["P1 does-not-fit"]


# Doubts that plain sight rules out


def doubt_of_the_last_foul(table):
    return table.referee.tracker.suspicions[-1].innocent


def test_no_turn_goes_by_unseen_while_its_player_s_pile_stays_in_sight(table):
    table.play("A", "8H", "7H")
    table.play("B", "4D")
    assert doubt_of_the_last_foul(table) < 0.003


def test_no_card_is_taken_back_unseen_in_the_moment_that_another_covers_it(table):
    table.play("A", "9C", "B")
    table.play("B", "9S")
    shares = weighed(table.referee.tracker.hypotheses)
    undone = (share for each, share in shares if Undo in map(type, each.events()))
    assert sum(undone) < 0.05


def test_a_card_that_a_hand_leaves_exactly_on_another_is_no_misreading(table):
    table.slips = repeat(table.discards["B"].cards[-1][-1])
    table.play("B", "4D")
    assert doubt_of_the_last_foul(table) < 0.11


def foul_and_settle(table):
    """B plays the 4D out of turn, takes it back and is given the penalty."""
    table.play("B", "4D")
    table.wait(5)
    table.lift("B", "B")
    table.reach("B", table.draws["B"])
    table.pay("A", "B")
    table.pay("C", "B")


def test_a_card_that_was_paid_for_and_comes_back_has_been_played_again(table):
    foul_and_settle(table)
    table.play("B", "4D")
    assert doubt_of_the_last_foul(table) < 0.05


def test_a_foul_that_the_table_has_settled_casts_no_doubt_on_the_next(table):
    foul_and_settle(table)
    table.play("A", "9C", "C")
    assert (weights.WHEN_AFTER_FOULS, 0) in table.referee.tracker.suspicions[-1].factors


def test_later_moves_do_not_change_how_well_those_before_a_foul_fitted(table):
    fit, costs = Fit(), set()
    cards = "9S 4D JC 2H KD 6C 9D 4S JH 2S KC 6D 9C 4H JS 2D KH 6S 9H 4C JD"
    for number, (player, card) in enumerate(zip(cycle("ABC"), cards.split())):
        table.play(player, card, odds={card: 0.6 + number / 60})
        fit.add(table.referee.tracker.hypotheses[0])
        if number == 10:
            made = table.time
        if number >= 10:
            costs.add(fit.mean_cost((), before=made))
    assert len(costs) == 1


# Questions


def test_a_clear_game_asks_nothing_and_each_move_keeps_its_grounds(table):
    table.wait(30)
    assert (table.findings["questions"], doubtful(table)) == ([], [])
    for move in table.findings["moves"]:
        before, after = move["frames"]
        assert move["confidence"] > 0.9
        assert before < move["time"] <= after


def test_a_doubtful_card_is_marked_and_asked_about_while_play_is_followed(table):
    table.play("A", "9S", odds=TOSS_UP)
    assert (asked(table), doubtful(table)) == ([], ["9C"])
    table.play("B", "4D")
    table.play("C", "JC")
    table.wait(2)
    assert asked(table) == [["9C", "9S"]]
    assert table.moves[3:] == ["P1 9C own", "P2 4D own", "P3 JC own"]
    assert table.findings["moves"][3]["confidence"] == pytest.approx(0.55, abs=0.1)


def test_later_evidence_answers_a_question(table):
    table.play("A", "9S", odds=TOSS_UP)
    table.wait(6)
    assert asked(table)
    table.play("B", "9C")
    assert (asked(table), table.moves[3]) == ([], "P1 9S own")


def test_an_answer_sticks_when_the_card_is_misread_again(table):
    table.play("A", "9S", odds=TOSS_UP)
    table.wait(6)
    answer(table, 1)
    assert (asked(table), doubtful(table), table.moves[3]) == ([], [], "P1 9S own")
    table.play("B", "8D")
    table.play("C", "JC")
    table.place("A", table.lift("A", "A"), "B", odds=TOSS_UP)
    assert (table.moves[3], table.moves[-1]) == ("P1 9S own", "P1 9S P2")


def test_an_answer_can_bring_a_call(table):
    table.play("A", "8H", odds={"8H": 0.9, "8D": 0.09})
    table.wait(8)
    assert (table.calls, asked(table)) == ([], [["8D", "8H"]])
    answer(table, 1)
    assert table.calls == ["P1 missed-centre"]


def test_no_idea_closes_a_question_and_changes_nothing(table):
    table.play("A", "9S", odds=TOSS_UP)
    table.wait(6)
    [question] = table.log.questions
    answer(table, None)
    table.wait(10)
    assert (asked(table), table.moves[3]) == ([], "P1 9C own")
    with pytest.raises(JuseError, match="no longer open"):
        table.log.answer(question, 0, table.time)


# Corrections


def test_a_corrected_card_withdraws_the_call_that_rested_on_it(table):
    table.play("A", "6C", "B", odds={"9C": 0.999})
    assert len(table.log.calls) == 1
    entry = table.log.event_entries[-1]
    fixed = type(entry.body)(0, Card.parse("6C"), entry.body.to, time=entry.body.time)
    table.log.append(fixed, table.time, supersedes=[entry.id])
    table.play("A", "KD", "C")
    assert (table.moves[3:], table.log.calls) == (["P1 6C P2", "P1 KD P3"], {})


def test_a_move_that_is_struck_out_stays_out(table):
    table.play("A", "9S")
    table.log.append(Retraction(), table.time, supersedes=[table.log.event_entries[-1].id])
    table.wait(10)
    assert len(table.moves) == 3


def test_questions_gaps_and_grounds_are_stored_whole(table):
    table.play("A", "9S", odds=TOSS_UP)
    with table.unseen():
        table.wait(3)
    table.wait(3)
    stored = [json.loads(json.dumps(entry.to_json())) for entry in table.log.entries]
    again = GameLog(map(Entry.from_json, stored))
    assert again.entries == table.log.entries
    assert (len(again.questions), len(again.gaps)) == (1, 1)


def test_it_calls_nothing_while_move_after_move_makes_no_sense(table):
    cards = ("JC", "3D", "9S", "AD", "10S", "QS", "4C", "KH", "2D", "JD", "5H", "9C")
    for player, card in zip("CBA" * 4, cards, strict=True):
        table.play(player, card, "A" if player == "B" else "B", odds={card: 0.5})
    before = table.calls
    table.play("B", "6H", "C")
    assert table.calls == before
    assert all(pile.doubtful for pile in table.referee.piles if pile.top)
