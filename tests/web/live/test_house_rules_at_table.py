"""House rules and a user's own game, at a table."""

import pytest

from juse.referee import read_record, write_record
from juse.web.editing.draft import ActError
from support.rule_files import own_game
from tests.web.live.tapping import act, by_taps, pile, plain, shown, tap


def test_a_touch_is_called_put_right_and_paid_for(home):
    table = by_taps(home, options=frozenset({"touch-counts"}))
    tap(table, 0, "QD")
    tap(table, 1, "JD", {"role": "centre", "top": "10D"})
    for seat, card in ((1, "4S"), (2, "7C")):
        tap(table, seat, card)
    [call] = act(table, "touch", seat=0)["game"]["calls"]
    [call] = act(table, "finish", call=call["id"])["game"]["calls"]
    position = table.log.verdict.position
    assert (call["is_due"], position.cards_left) == (False, (18, 15, 16))
    assert (str(position.centre_tops[0]), position.to_move) == ("QD", 0)


def test_the_table_says_who_called_falsely_and_they_pay_once(home):
    table = by_taps(home, style="players", options=frozenset({"false-call-pays"}))
    tap(table, 0, "7H")
    table.challenge(None)
    assert shown(table)["challenge"]["false_call"]["needs_caller"]
    steps = act(table, "name-caller", seat=2)["challenge"]["false_call"]["steps"]
    assert ["bottom of Chami's" in plain(step) for step in steps] == [True, True]
    assert not act(table, "pay-false-call")["challenge"]["false_call"]["is_due"]
    assert table.log.verdict.position.cards_left == (16, 16, 19)
    with pytest.raises(ActError, match="no false call"):
        act(table, "pay-false-call")


def test_a_game_keeps_its_rules_when_the_saved_ones_change(home):
    game = own_game(**{"opponent-builds": "down"})
    home.saved_games.save(game)
    table = by_taps(home, game.name, centre=(), rule_file=game.rule_file)
    tap(table, 0, "7H")
    tap(table, 1, "6S", pile("discard", 0))
    home.saved_games.save(own_game(), replacing=True)
    log = home.store.log(table.game_id)
    assert (len(log.verdict.moves), log.verdict.fouls) == (2, ())
    assert read_record(write_record(log.record)).setup.rule_file == game.rule_file
