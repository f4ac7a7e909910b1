from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

from juse.referee import GAMES, JuseError, SetupError, Undo, judge, simulate
from juse.web.editing.fixes import strike
from juse.web.live.settings import TableSettings
from juse.web.live.table_registry import MAX_TABLES
from juse.web.services import Services
from tests.web.live.tapping import act, by_taps, miss_the_centre, play_out, shown, tap
from tests.web.script import NAMES

PAIR = ("Asha", "Bimal")


def wins(state):
    return {row["player"]: row["won"] for row in state["match"]["standings"]}


def won_by(name):
    return lambda verdict: verdict.record.setup.players[verdict.outcome.winners[0]] == name


@pytest.mark.parametrize("game", GAMES)
def test_the_chosen_player_moves_first_and_the_deal_moves_on(home, game):
    table = by_taps(home, game, centre=(), first=1)
    assert table.log.setup.players[table.log.verdict.position.to_move] == "Bimal"
    match = play_out(table)["match"]
    assert NAMES.index(match["next_dealer"]) == (NAMES.index(match["dealer"]) + 1) % 3
    following = act(table, "next-deal")["match"]
    assert (following["dealer"], following["games"]) == (match["next_dealer"], 1)
    assert table.log.setup.players[table.log.verdict.position.to_move] == "Chami"


def test_a_match_is_ended_by_the_table_and_another_begins(home):
    table = by_taps(home, centre=())
    for winner in ("Chami", "Asha", "Chami"):
        play_out(table, accept=won_by(winner))
        act(table, "next-deal")
    ended = act(table, "end-match")
    assert wins(ended) == {"Chami": 2, "Asha": 1, "Bimal": 0}
    assert ended["match"]["result"] == "Chami wins the match."
    assert act(table, "go-on")["match"]["result"] is None
    act(table, "end-match")
    match = act(table, "next-deal")["match"]
    assert (match["number"], match["games"], match["result"]) == (2, 0, None)


def scoring(lead):
    def accept(verdict):
        scores = dict(zip(verdict.record.setup.players, verdict.outcome.scores, strict=True))
        asha = scores["Asha"]
        return asha - scores["Bimal"] == lead and asha > scores.get("Chami", -1)

    return accept


def test_a_tie_in_totit_is_played_off_among_the_leaders(home):
    table = by_taps(home, "totit", centre=())
    for _ in NAMES[1:]:
        play_out(table, accept=scoring(0))
        act(table, "next-deal")
    assert play_out(table, accept=scoring(0))["match"]["must_cut"] == list(PAIR)
    assert act(table, "next-deal", dealer="Asha")["terms"]["lineup"] == ["Bimal", "Asha"]
    assert play_out(table, accept=scoring(-1))["match"]["winners"] == ["Bimal"]
    state = act(table, "next-deal")
    assert (state["match"]["number"], sorted(state["terms"]["lineup"])) == (2, list(NAMES))


@pytest.mark.parametrize("dealer", PAIR)
def test_a_tie_still_asks_for_the_cut_once_a_camera_has_begun_the_next_deal(
    camera, home, script, dealer
):
    table = home.tables.open(TableSettings("totit", names=PAIR, source=camera.url, record=False))
    for _ in PAIR:
        assert shown(table)["match"]["must_cut"] == []
        records = (simulate("totit", table.lineup.names, seed=n).record for n in count())
        tied = next(each for each in records if scoring(0)(judge(each)))
        script.note(tied.setup)
        table.edit(lambda draft, tied=tied: draft.add(*tied.events))
        script.gather()
    assert shown(table)["match"]["must_cut"] == list(PAIR)
    script.deal()
    assert shown(table)["match"]["must_cut"] == list(PAIR)
    match = act(table, "next-deal", dealer=dealer)["match"]
    assert (match["must_cut"], match["dealer"], match["games"]) == ([], dealer, 2)
    assert act(table, "next-deal")["match"] == match


def test_a_new_name_keeps_its_wins_and_a_swap_moves_only_this_game(home):
    table = by_taps(home, names=PAIR, centre=())
    play_out(table, accept=won_by("Asha"))
    first = table.game_id
    act(table, "next-deal")
    assert wins(act(table, "name", names=["Bimal", "Anu"])) == {"Anu": 1, "Bimal": 0}
    assert wins(act(table, "name", names=["Anu", "Bimal"])) == {"Anu": 1, "Bimal": 0}
    assert home.store.players(first).keys() == {"Anu", "Bimal"}
    assert (table.settings.names, table.players) == (("Anu", "Bimal"),) * 2


def test_a_game_with_no_move_is_not_kept(home):
    table = by_taps(home)
    empty = table.game_id
    act(table, "next-deal")
    kept = tap(table, 0, "7H")["game"]["id"]
    home.tables.close(table.id)
    assert (home.store.log(empty).entries, len(home.store.log(kept).verdict.moves)) == ((), 1)


def test_every_open_table_resumes_its_game_and_match(tmp_path):
    with closing(Services(tmp_path)) as services:
        tables = [
            by_taps(services, centre=()),
            by_taps(services, style="players"),
            by_taps(services),
        ]
        play_out(tables[0])
        act(tables[0], "next-deal")
        act(tables[0], "name", names=["Bo", "Chami", "Asha"])
        act(tables[0], "fix-pile", pile={"role": "centre"}, card="10D")
        act(tables[0], "uphold", call=miss_the_centre(tables[0])["id"])
        miss_the_centre(tables[1])
        services.tables.close(tables.pop().id)
        before = [shown(table) | {"number": 0} for table in tables]
    with closing(Services(tmp_path)) as services:
        services.tables.resume()
        assert [shown(table) | {"number": 0} for table in services.tables] == before
        table = services.tables.get(1)
        assert table.undo() == "Upheld the call."
        assert act(table, "undo")["game"]["table"]["seats"][1]["held"] == ["JD"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"names": ()}, "needs the players' names"),
        ({"names": ("Asha",)}, "2 to 8 players"),
        ({"names": ("Asha", "ASHA")}, "a name of their own"),
        ({"names": ("Asha", "B" * 41)}, "at most 40 characters"),
        ({"names": ("Asha", "Bi\x00mal")}, "printable"),
        ({"names": ("Asha", "\ud800")}, "printable"),
        ({"game": "snap"}, "no game"),
        ({"options": frozenset({"aces-wild"})}, "no option"),
        ({"first": 3}, "first to move"),
        ({"thinking_time": float("nan")}, "thinking time"),
    ],
)
def test_settings_that_cannot_play_are_refused_with_the_reason(home, settings, reason):
    with pytest.raises(SetupError, match=reason):
        home.tables.open(TableSettings(**{"names": NAMES} | settings))
    assert list(home.tables) == []


def test_there_is_a_limit_to_the_tables(home):
    for _ in range(MAX_TABLES):
        by_taps(home, centre=())
    with pytest.raises(SetupError, match="close one"):
        by_taps(home)


def test_new_players_after_a_game_begin_their_own_match(home):
    table = by_taps(home, centre=())
    play_out(table)
    played = table.game_id
    home.tables.change(table.id, replace(table.settings, names=("Xe", "Yo", "Zed")))
    assert wins(shown(table)) == {"Xe": 0, "Yo": 0, "Zed": 0}
    assert home.store.log(played).setup.players == NAMES


def test_the_same_players_keep_their_standings_in_other_seats(home):
    table = by_taps(home, centre=())
    play_out(table, accept=won_by("Chami"))
    act(table, "next-deal")
    home.tables.change(table.id, replace(table.settings, names=NAMES[::-1]))
    assert wins(shown(table)) == {"Chami": 1, "Asha": 0, "Bimal": 0}


def test_players_who_swap_places_after_a_game_keep_their_result(camera, home, script):
    places = (0.2, 0.5), (0.8, 0.5)
    settings = TableSettings("totit", names=PAIR, places=places, source=camera.url, record=False)
    table = home.tables.open(settings)
    record = simulate("totit", table.lineup.names, seed=0).record
    script.note(record.setup)
    table.edit(lambda draft: draft.add(*record.events))
    played, standings = table.game_id, shown(table)["match"]["standings"]
    home.tables.change(table.id, replace(table.settings, places=places[::-1]))
    assert (table.game_id != played, shown(table)["match"]["standings"]) == (True, standings)


def test_undo_after_a_take_back_leaves_the_move_before_it_alone(home):
    table = by_taps(home, "totit", centre=())
    record = simulate("totit", NAMES, seed=0).record
    for card in record.setup.centre:
        act(table, "fix-pile", pile={"role": "centre"}, card=str(card))
    for event in (*record.events[:2], Undo()):
        table.edit(lambda draft, event=event: draft.add(event))
    with pytest.raises(JuseError, match="taken back already"):
        table.edit(lambda draft: strike(draft, table.log.verdict.moves[-1].time))
    assert not table.log.verdict.moves[0].taken_back
