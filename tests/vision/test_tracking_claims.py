"""What is likely but not sure is asked, and a hidden first move or a bare place is not lost."""

import pytest

from juse.referee import Call, FoulKind, Withdrawal, describe_question
from tests.vision.table import Table

DOUBTFUL = {"4D": 0.93, "8H": 0.06}  # and 8H would fit


def opened(players=3):
    table = Table(players)
    table.wait(1)
    for player, card in zip("ABC"[:players], ("2C", "9S", "KD"), strict=False):
        table.play(player, card)
    return table


def test_a_foul_on_a_doubtful_card_is_asked_about_and_not_called():
    table = opened()
    table.play("A", "4D", "7H", odds=DOUBTFUL)
    table.wait(4)
    [question] = table.log.questions.values()
    assert question.claim.kind is FoulKind.DOES_NOT_FIT
    assert table.calls == []
    words = describe_question(question, table.log.setup)
    assert (words.asks, words.options) == (
        "Did P1 play the 4D where it does not fit?",
        ("Yes", "No"),
    )


@pytest.mark.parametrize(("answer", "calls", "fouls"), [(0, 1, 1), (1, 0, 0), (None, 0, 1)])
def test_one_tap_settles_a_likely_foul(answer, calls, fouls):
    table = opened()
    table.play("A", "4D", "7H", odds=DOUBTFUL)
    table.wait(4)
    table.log.answer(*table.log.questions, answer, table.time)
    table.play("A", "JS")
    table.play("B", "5C")
    table.wait(8)
    assert (len(table.calls), len(table.log.verdict.fouls)) == (calls, fouls)
    assert not table.log.withdrawn
    assert not any(isinstance(q.claim, Call) for q in table.log.questions.values())


def test_a_call_that_the_table_has_dismissed_is_not_asked_about():
    table = opened()
    table.play("A", "4D", "7H")
    table.wait(1)
    [call] = table.log.calls
    table.log.append(Withdrawal(), table.time, supersedes=[call])
    table.play("A", "JS")
    table.wait(6)
    assert not (table.log.calls or table.log.questions)


def test_a_doubted_foul_is_called_once_later_evidence_makes_it_sure():
    table = opened()
    table.play("A", "4D", "7H", odds=DOUBTFUL)
    table.wait(3)
    assert table.calls == []
    table.pile("4D").cards.pop()
    table.put(table.pile("7H"), "4D")
    table.wait(2)
    assert table.calls == ["P1 does-not-fit"]
    assert not table.log.questions


def test_a_card_that_stops_over_the_table_and_goes_on_has_made_one_move():
    table = opened()
    table.wait(0.5)
    table.reach("A", table.draws["A"])
    stop = table.pile("centre")
    table.put(stop, "4D")
    table.wait(0.3)
    with table.hand("A", stop):
        table.wait(0.5)
        stop.cards.clear()
    table.place("A", "4D", "own")
    table.wait(6)
    assert table.moves[3:] == ["P1 4D own"]
    assert table.calls == []


def test_a_card_that_stops_over_a_pile_is_not_called_before_it_has_landed_elsewhere():
    table = opened()
    table.wait(0.5)
    table.reach("A", table.draws["A"])
    centre = table.pile("7H")
    table.put(centre, "4D")
    table.wait(0.3)
    centre.cards.pop()
    table.wait(0.8)
    table.place("A", "4D", "own")
    table.wait(6)
    assert (table.moves[3:], table.calls) == (["P1 4D own"], [])


def one_round_more(table):
    for player, card in zip("CABC", ("KD", "2C", "JS", "4D"), strict=True):
        table.play(player, card)
    table.wait(5)


def test_a_first_move_that_is_covered_unseen_runners_no_name():
    table = Table()
    table.wait(1)
    with table.unseen():
        table.play("A", "5S")
    with table.head(table.discards["A"]):
        table.wait(0.5)
        table.play("B", "6D", "A")
    table.play("B", "9S")
    one_round_more(table)
    assert table.moves[-5:-2] == ["P2 9S own", "P3 KD own", "P1 2C own"]
    assert table.calls == []


def test_a_first_move_that_shows_only_after_others_runners_no_name():
    table = Table()
    table.wait(1)
    with table.head(table.discards["A"]):
        table.play("A", "5S")
        table.play("B", "9S")
        table.play("C", "QC")
    table.wait(1)
    table.play("A", "2D")
    table.play("B", "4H")
    one_round_more(table)
    assert table.moves[:4] == ["P1 5S own", "P2 9S own", "P3 QC own", "P1 2D own"]
    assert table.calls == []


def last_card_taken(cards_each):
    """In a game of eight, A is believed to hold seven cards at first. A's place is then cleared."""
    table = Table(8)
    table.wait(1)
    for card in ("8H", "9H", "10H", "JH", "QH")[:cards_each]:
        table.play("A", card, table.centre[0].cards[-1][0])
    with table.hand("A", table.draws["A"]):
        table.wait(4)
        table.draws["A"].cards.clear()
    table.wait(8)
    return table


def test_a_bare_place_ends_the_game_though_a_card_or_two_should_be_left():
    table = last_card_taken(5)
    assert table.findings["winners"] == ["P1"]
    assert not table.log.questions


@pytest.mark.parametrize(("answer", "winners"), [(0, ["P1"]), (1, [])])
def test_a_bare_place_that_should_hold_several_cards_is_asked_about(answer, winners):
    table = last_card_taken(2)
    [question] = table.log.questions.values()
    assert describe_question(question, table.log.setup).asks == "Has P1 run out of cards?"
    assert not table.findings["finished"]
    table.log.answer(*table.log.questions, answer, table.time)
    table.wait(8)
    assert table.findings.get("winners", []) == winners
    assert not table.log.questions
