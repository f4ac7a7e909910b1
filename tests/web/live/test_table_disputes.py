"""An accident, and a player who leaves, at a table."""

import pytest

from juse.referee import Recount, Undo
from juse.web.editing.draft import ActError
from juse.web.library.review import ReviewView
from juse.web.live.settings import TableSettings
from tests.web.live.tapping import act, by_taps, miss_the_centre, pile, plain, tap
from tests.web.script import NAMES, discards


def review_of(home, table):
    return ReviewView(home.games, home.games.open(table.game_id, even_if_live=True)).to_json()


def test_an_accident_puts_the_card_back_and_withdraws_its_call_until_it_is_undone(home):
    table = by_taps(home)
    game = act(table, "excuse", call=miss_the_centre(table)["id"])["game"]
    [call] = game["calls"]
    assert (call["status"], call["is_accident"], game["table"]["to_move"]) == ("withdrawn", True, 1)
    review = review_of(home, table)
    assert (review["summary"]["fouls"], "accident" in review["calls"][0]["fate"]) == (0, True)
    with pytest.raises(ActError, match="dealt with already"):
        act(table, "accident")
    assert act(table, "undo")["game"]["calls"][-1]["is_due"]


def test_only_the_last_card_can_be_an_accident(home):
    table = by_taps(home)
    with pytest.raises(ActError, match="no card"):
        act(table, "accident")
    miss_the_centre(table)
    [call] = tap(table, 2, "2C")["game"]["calls"]
    assert not call["may_be_accident"]
    with pytest.raises(ActError, match="only the last card"):
        act(table, "excuse", call=call["id"])


def test_a_card_that_the_camera_saw_go_back_takes_no_second_card_with_it(services, camera, script):
    table = services.tables.open(TableSettings(source=camera.url, record=False))
    script.deal()
    script.see(discards(0, "7H"), discards(1, "JD"), Undo())
    moves = act(table, "accident")["game"]["moves"]
    assert [move["taken_back"] for move in moves] == [False, True]
    assert table.log.verdict.fouls == ()


def test_a_leaver_is_passed_by_and_is_not_dealt_into_the_next_game(home):
    table = by_taps(home, style="players")
    tap(table, 0, "7H")
    assert act(table, "leave", seat=1)["game"]["table"]["seats"][1]["has_left"]
    with pytest.raises(ActError, match="you have left"):
        table.challenge(1)
    table.edit(lambda draft: draft.add(Recount(2, 1)))
    assert tap(table, 2, "8S", pile("discard", 0))["game"]["result"] == f"{NAMES[2]} wins."
    assert table.log.verdict.fouls == ()
    act(table, "style", style="referee")
    assert [each["won"] for each in review_of(home, table)["summary"]["players"]] == [
        False,
        None,
        True,
    ]
    state = act(table, "next-deal")
    assert (table.players, state["match"]["games"]) == ((NAMES[2], NAMES[0]), 1)


def test_the_review_tells_of_a_late_call(home):
    table = by_taps(home, style="players")
    miss_the_centre(table)
    tap(table, 2, "2C")
    table.challenge(0)
    home.tables.close(table.id)
    foul, ruling = (each for step in review_of(home, table)["steps"] for each in step["remarks"])
    assert foul["fate"] == "It was called too late."
    assert plain(ruling["words"]) == f"{NAMES[1]} made a foul, but the call came too late."
