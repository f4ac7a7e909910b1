"""A camera follows a user's rules, and the house rules that a table must tell it of."""

from juse.referee import Recount, Shout, Shows, Touch
from support.rule_files import own_game
from tests.vision.table import Table


def opened(**lines):
    table = Table(3, "", own_game(**lines))
    for player, card in zip("ABC", ("3S", "6D", "QC"), strict=True):
        table.play(player, card)
    return table


def test_only_what_the_user_s_rules_forbid_is_called():
    table = opened(**{"opponent-builds": "down"})
    table.play("A", "5S", "B")
    table.play("A", "KH", "C")
    table.wait(4)
    assert table.calls == ["P1 does-not-fit"]


def test_the_penalty_for_a_false_call_is_seen_to_be_paid():
    table = opened(**{"false-call-pays": True})
    table.wait(5)
    table.log.append(Shout((1,)), table.time)
    table.wait(1)
    for giver in "CA":
        table.pay(giver, "B")
    table.play("A", "9H")
    table.wait(2)
    assert ([foul.paid for foul in table.log.verdict.position.fouls], table.calls) == ([True], [])


def test_a_touch_that_the_table_reports_is_called():
    table = opened(**{"touch-counts": True})
    for card in ("AS", "2S"):
        table.play("A", card, "centre" if card == "AS" else "AS")
    table.log.append(Touch(0, time=table.time), table.time)
    table.wait(5)
    assert table.calls == ["P1 drew-too-soon"]


def test_the_others_are_followed_on_once_a_player_is_out():
    table = opened(ending="play-on")
    table.play("A", "4H", "own")
    table.play("B", "9H")
    table.wait(5)
    for event in (Recount(1, 0), Shows(1, empty=True)):
        table.log.append(event, table.time)
    with table.hand("B", table.draws["B"]), table.hand("B", table.discards["B"]):
        table.wait(0.5)
        table.draws["B"].cards.clear()
        table.discards["B"].cards.clear()
    table.wait(2)
    for player, card in zip("CAC", ("7S", "JD", "2C"), strict=True):
        table.play(player, card)
    table.wait(5)
    verdict = table.log.verdict
    assert (verdict.position.places, verdict.outcome, table.calls) == (((1,),), None, [])
    assert table.moves[-3:] == ["P3 7S own", "P1 JD own", "P3 2C own"]
