"""Where players call, nothing tells of a foul until somebody challenges."""

import json
import re
from contextlib import closing

import pytest

from juse.referee import Author, Call, Gap, Recount
from juse.vision.pipeline.from_looks import PileView
from juse.web.access.roles import Role
from juse.web.app import create_app
from juse.web.editing.draft import ActError
from juse.web.live.settings import TableSettings
from juse.web.routes.api import scoreboard
from juse.web.services import Services
from support.guests import Guest, guest
from support.waiting import wait_for
from tests.web.live.tapping import act, by_taps, miss_the_centre, pile, plain, shown, tap
from tests.web.script import CORNERS, NAMES, discards

UNTOLD = ("id", "time", "terms", "options", "title")


def alike(told):
    """Less what must differ between two tables: their ids, their clocks and their house rules."""
    if isinstance(told, dict):
        return {key: alike(value) for key, value in told.items() if key not in UNTOLD}
    return [*map(alike, told)] if isinstance(told, list) else told


def overheard(table):
    told = []
    table.broadcast.listen(lambda update: told.append([update, scoreboard(shown(table))]))
    return told


def challenged(table, seat=None):
    table.challenge(seat)
    wait_for(lambda: shown(table)["challenge"]["ruling"] != "looking")
    return shown(table)["challenge"]


@pytest.fixture
def silent(services, camera):
    settings = TableSettings(source=camera.url, style="players", record=False, thinking_time=1)
    return services.tables.open(settings)


def test_the_same_moves_are_told_alike_whether_or_not_they_are_a_foul(home):
    told, fouls = [], []
    for options in ((), ("strict-discards",)):
        table = by_taps(home, style="players", options=frozenset(options))
        told.append(overheard(table))
        for seat, card in [(0, "8H"), (1, "2C"), (2, "7S"), (0, "4D"), (1, "KS")]:
            tap(table, seat, card)
        fouls.append(len(table.log.calls))
    assert fouls == [0, 1]
    assert alike(told[0]) == alike(told[1])


def test_whose_turn_it_is_stays_untold(home):
    table = by_taps(home, style="players")
    assert tap(table, 2, "7H")["game"]["table"]["to_move"] is None


def test_the_tracker_s_calls_and_doubts_cause_no_update_and_no_route_has_them(
    services, address, silent, script
):
    script.deal()
    script.see(discards(0, "7H"), discards(1, "JD"))
    before = shown(silent)
    script.piles = (PileView(CORNERS, "draw", 0, doubtful=True), PileView(CORNERS, "unknown"))
    script.call()
    script.note(Gap(1.0, 1.0, unseen=False))
    suspicion = script.suspect()
    assert shown(silent) is before
    question = script.ask(discards(2, "4S"), discards(2, "4C"))
    game = shown(silent)["game"]
    assert (game["question"], game["moves"][-1]["unsure"]) == (None, False)

    [call], laptop = silent.log.calls, Guest(address)
    for entry in (call, suspicion, question):
        assert services.store.exhibit(silent.game_id, entry)
        assert laptop.ask(f"/page/tables/1/evidence/1/{entry}.jpg").status == 404
    assert laptop.ask(f"/page/footage/1/clips/{call}.mp4").status == 404
    for name in ("uphold", "waive", "finish", "dismiss", "answer"):
        real, unreal = (
            laptop.ask(f"/page/tables/1/acts/{name}", {"game": 1, "call": n, "question": m})
            for n, m in [(call, question), (999, 999)]
        )
        assert (real.status, real.body) == (400, unreal.body)


def test_a_foul_with_a_last_card_does_not_hold_up_the_result(home):
    table = by_taps(home, style="players")
    tap(table, 0, "7H")
    table.edit(lambda draft: draft.add(Recount(1, 1)))
    assert tap(table, 1, "2C", pile("discard", 0))["game"]["result"] == "Bimal wins."
    assert table.log.verdict.outcome is None
    game = table.game_id
    assert act(table, "next-deal")["match"]["games"] == 1
    assert home.store.log(game).verdict.outcome.winners == (1,)


def test_a_challenge_brings_back_a_game_that_ended_on_a_foul(home):
    table = by_taps(home, style="players")
    table.edit(lambda draft: draft.add(Recount(0, 1)))
    assert tap(table, 0, "2C", {"role": "new"})["match"]["games"] == 1
    assert challenged(table)["ruling"] == "foul"
    assert (shown(table)["game"]["result"], shown(table)["match"]["games"]) == (None, 0)


def test_a_challenge_rules_on_the_earliest_open_foul_of_another_player(home):
    table = by_taps(home, style="players")
    assert challenged(table)["ruling"] == "no-foul"
    miss_the_centre(table)
    assert challenged(table, seat=1)["ruling"] == "no-foul"
    tap(table, 2, "2C", pile("discard", 0))
    assert challenged(table, seat=0)["by"] == "Asha"
    [call] = shown(table)["game"]["calls"]
    assert (call["who"], call["play_went_on"]) == ("Bimal", False)
    assert plain(call["steps"][0]["words"]).startswith("Move 2C from Asha's discard pile")


def test_a_challenge_comes_too_late_once_the_next_turn_has_ended(home):
    table = by_taps(home, style="players")
    miss_the_centre(table)
    tap(table, 2, "2C")
    challenge = challenged(table, seat=0)
    assert (challenge["ruling"], shown(table)["game"]["calls"]) == ("too-late", [])
    assert plain(challenge["foul"]["why"]).startswith("JD fits the centre")
    assert [(each.by, each.ruling) for each in table.log.verdict.challenges] == [((0,), "too-late")]


def test_a_challenge_waits_for_the_camera_and_then_shows_the_picture(address, silent, script):
    script.deal()
    script.see(discards(0, "7H"), discards(1, "JD"))
    with silent.lock:
        silent.challenge(None)
        assert shown(silent)["challenge"]["ruling"] == "looking"
        script.call(wait=False)
    [call] = wait_for(lambda: shown(silent)["game"]["calls"])
    assert Guest(address).ask(call["picture"]["url"]).status == 200


def test_the_table_decides_what_the_referee_is_not_sure_of(silent, script):
    script.deal()
    script.see(discards(0, "7H"), discards(1, "JD"))
    challenge = challenged(silent)
    assert (challenge["ruling"], shown(silent)["game"]["calls"]) == ("unsure", [])
    [call] = act(silent, "confirm", time=challenge["foul"]["time"])["game"]["calls"]
    entry = silent.log.entry(call["id"])
    assert (type(entry.body), entry.author) == (Call, Author.USER)


def test_nobody_challenges_where_the_referee_calls(home):
    with pytest.raises(ActError, match="referee makes the calls"):
        by_taps(home).challenge(None)


def test_a_player_may_only_challenge_and_a_viewer_not_even_that(services):
    table, other = by_taps(services, style="players"), by_taps(services, style="players")
    miss_the_centre(table)
    player, viewer = (
        guest(services, Role.PLAYER, table=1, player="Chami"),
        guest(services, Role.VIEWER),
    )
    body, before = {"game": table.game_id}, (shown(table), shown(other))
    for device in (player, viewer):
        assert device.ask("/page/tables/1/acts/undo", body).status == 403
        assert device.ask("/page/tables/1", method="DELETE").status == 403
        assert device.ask("/page/tables/2/challenge", {"game": other.game_id}).status == 403
    with player.socket() as socket:
        socket.join()
        assert "not for that table" in socket.call("watch", other.id)["problem"]
    assert (shown(table), shown(other)) == before
    assert player.ask("/page/tables/1/challenge", body).status == 200
    assert shown(table)["challenge"]["by"] == NAMES[2]


def test_no_route_of_any_area_tells_the_referee_of_an_unchallenged_foul(
    services, address, tmp_path
):
    table = by_taps(services, style="players", learners=frozenset(NAMES))
    miss_the_centre(table)
    with closing(Services(tmp_path / "another")) as another:
        rules = [rule for rule in create_app(another).url_map.iter_rules() if "GET" in rule.methods]
    paths = [rule.rule for rule in rules if "camera" not in rule.rule and "setup" not in rule.rule]
    numbered = [re.sub(r"<int.*?>", "1", path) for path in paths]
    answers = {path: Guest(address).ask(path) for path in numbered if "<" not in path}
    assert sum(answer.status == 200 for answer in answers.values()) > 10
    for path, answer in answers.items():
        is_a_lesson = path.startswith(("/learn", "/page/learn", "/rules"))
        assert is_a_lesson or not re.search(
            rb'missed.centre|fits the|"fouls": ?[1-9]', answer.body
        ), path
    assert "fits the" not in json.dumps(shown(table))


def test_a_call_is_in_time_though_a_turn_ends_while_the_referee_looks(silent, script):
    script.deal()
    script.see(discards(0, "7H"), discards(1, "JD"))
    with silent.lock:
        silent.challenge(0)
        silent.edit(lambda draft: draft.add(discards(2, "2C")))
    wait_for(lambda: shown(silent)["challenge"]["ruling"] != "looking")
    assert [each.ruling for each in silent.log.verdict.challenges] == ["upheld"]
    assert shown(silent)["challenge"]["ruling"] == "unsure"
