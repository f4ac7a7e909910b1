"""A camera follows a user's rules, and the house rules that a table must tell it of."""

from juse.referee import Shout, Touch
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
