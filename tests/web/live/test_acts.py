"""What the referee can ask of a table that is entered by taps."""

from dataclasses import replace
from random import Random

import pytest

from juse.referee import GAMES, JuseError, judge, read_record, simulate, write_record
from juse.web.editing.draft import ActError
from juse.web.routes.acts import CONTROLS, EDITS, perform
from juse.web.routes.bodies import Body
from juse.web.storage.database import StorageError
from juse.web.storage.store import Store
from tests.web.live.tapping import (
    CENTRE,
    act,
    by_taps,
    miss_the_centre,
    moves_of,
    pile,
    plain,
    shown,
    tap,
    taps_of,
)
from tests.web.script import NAMES

TEN = {"role": "centre", "top": "10D"}


@pytest.fixture
def table(home):
    return by_taps(home)


def counts(state):
    return [seat["draw"] for seat in state["game"]["table"]["seats"]]


def test_a_call_is_upheld_put_right_and_paid_for(table):
    call = miss_the_centre(table)
    assert (call["word"], call["who"], call["is_upheld"]) == ("Juse!", "Bimal", False)
    assert act(table, "uphold", call=call["id"])["game"]["calls"][0]["is_upheld"]
    state = act(table, "finish", call=call["id"])
    assert state["game"]["calls"][0]["status"] == "paid"
    assert (state["game"]["table"]["centre"], counts(state)) == (["JD"], [15, 18, 16])
    with pytest.raises(ActError, match="dealt with"):
        act(table, "finish", call=call["id"])


def test_a_learner_is_called_gently_and_pays_nothing(home):
    table = by_taps(home, learners=frozenset({"Bimal"}))
    call = miss_the_centre(table)
    assert (call["is_gentle"], len(call["steps"])) == (True, 1)
    state = act(table, "finish", call=call["id"])
    assert (state["game"]["calls"][0]["status"], counts(state)) == ("put-right", [16, 16, 17])


def test_a_foul_that_play_has_left_behind_stands_and_can_only_be_waived(table):
    first = miss_the_centre(table)
    tap(table, 2, "2C")
    tap(table, 0, "4S")
    tap(table, 1, "9H")  # Drawn while the jack still fits.
    with pytest.raises(ActError, match="gone on too far"):
        act(table, "uphold", call=first["id"])
    calls = act(table, "waive", call=first["id"])["game"]["calls"]
    assert [call["status"] for call in calls] == ["waived", "stands"]


@pytest.mark.parametrize(
    ("fix", "tops"),
    [
        ({"wrong": "JD", "card": "JC"}, ("10D", "JC")),
        ({"wrong": "10D", "card": "10S"}, ("10S", "JD")),
        ({}, ("10D", "JD")),
    ],
)
def test_you_saw_it_wrong_fixes_the_card_and_leaves_no_foul_to_count(home, table, fix, tops):
    game = act(table, "dismiss", call=miss_the_centre(table)["id"], **fix)["game"]
    assert (*game["table"]["centre"], game["table"]["seats"][1]["discard_top"]) == tops
    assert [call["status"] for call in game["calls"]] == ["withdrawn"]
    stored = home.store.log(table.game_id)
    assert stored.verdict.fouls == ()
    assert all(foul.waived for foul in judge(read_record(write_record(stored.record))).fouls)


def test_a_card_that_is_fixed_into_another_foul_is_called_for_that(table):
    state = act(table, "dismiss", call=miss_the_centre(table)["id"], wrong="JD", card="8C")
    assert [(call["kind"], call["status"]) for call in state["game"]["calls"]] == [
        ("missed-centre", "withdrawn"),
        ("missed-opponent", "stands"),
    ]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("uphold", {}),
        ("finish", {}),
        ("waive", {}),
        ("dismiss", {}),
        ("dismiss", {"wrong": "JD", "card": "JC"}),
        ("dismiss", {"wrong": "10D", "card": "10S"}),
        ("recount", {"seat": 0, "count": 3}),
        ("empty", {"seat": 0}),
        ("turn-over", {"seat": 0}),
        ("skip", {"seat": 2}),
        ("joker", {"seat": 2}),
        ("agree-draw", {}),
        ("fix-pile", {"pile": pile("discard", 0) | {"top": "7H"}, "card": "6H"}),
        ("fix-pile", {"pile": pile("discard", 2), "card": "6H"}),
    ],
)
def test_undo_reverses_any_edit(table, name, fields):
    call = miss_the_centre(table)["id"]
    states = shown(table), act(table, name, call=call, **fields), act(table, "undo")
    before, edited, undone = (state["game"] | {"user_entries": None} for state in states)
    assert edited != before == undone


def test_undo_goes_back_tap_by_tap_and_withdraws_the_call(table):
    miss_the_centre(table)
    game = act(table, "undo")["game"]
    assert (game["calls"][0]["status"], game["table"]["seats"][1]["held"]) == ("withdrawn", ["JD"])
    for _ in range(4):
        state = act(table, "undo")
    assert (moves_of(state), state["game"]["table"]["centre"]) == ([], [None])
    with pytest.raises(ActError, match="nothing to undo"):
        act(table, "undo")


def test_a_move_s_card_and_player_are_fixed_or_it_is_struck_out(table):
    tap(table, 0, "7H")
    tap(table, 1, "JD", TEN)
    state = tap(table, 1, "QD", {"role": "centre", "top": "JD"})
    first, second, third = (move["time"] for move in state["game"]["moves"])
    act(table, "fix-move", time=first, card="6H")
    assert moves_of(act(table, "fix-move", time=second, card="JC")) == [
        "Asha discards 6H.",
        "Bimal plays JC on 10D in the centre.",
        "Bimal plays QD on JC in the centre.",
    ]
    act(table, "strike", time=third)
    state = act(table, "fix-move", time=first, seat=2)
    assert (moves_of(state)[0], counts(state)) == ("Chami discards 6H.", [17, 16, 16])


def test_an_impossible_card_is_refused_without_saying_what_lies_face_down(table):
    tap(table, 0, "7H")
    act(table, "recount", seat=0, count=0)
    before = act(table, "turn-over", seat=0)
    with pytest.raises(ActError, match=r"^2C cannot be there") as refusal:
        act(table, "draw", seat=0, card="2C")
    assert "7H" not in str(refusal.value)
    assert shown(table) is before


@pytest.mark.parametrize("game", ["juse", "alte-jungfer"])
def test_only_one_player_at_a_time_has_a_drawn_card(home, game):
    table = by_taps(home, game, centre=())
    act(table, "draw", seat=0, card="7H")
    with pytest.raises(ActError, match="Asha has drawn a card: first tap where it goes"):
        act(table, "draw", seat=1, card="2C")


def test_a_late_tap_does_nothing_to_the_next_game(table):
    tap(table, 0, "7H")
    late = Body({"game": table.game_id})
    perform(table, "next-deal", late)
    with pytest.raises(ActError, match="another has begun"):
        perform(table, "next-deal", late)


def test_what_cannot_be_stored_is_neither_shown_nor_kept(table, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    before, entries = shown(table), table.log.entries
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(Store, "append", fail)
        tap(table, 0, "7H")
    assert (shown(table), table.log.entries) == (before, entries)
    assert moves_of(tap(table, 0, "7H")) == ["Asha discards 7H."]


def test_changing_the_style_keeps_the_game_and_changing_the_game_does_not(home, table):
    tap(table, 0, "7H")
    game = table.game_id
    assert act(table, "style", style="players")["terms"]["style"] == "players"
    home.tables.change(table.id, replace(table.settings, names=("Asha", "Bo", "Chami")))
    assert (table.game_id, table.log.setup.players) == (game, ("Asha", "Bo", "Chami"))
    home.tables.change(table.id, replace(table.settings, game="muggins"))
    assert (shown(table)["match"]["number"], table.log.setup.game) == (2, "muggins")
    assert not home.store.is_live(game)


@pytest.mark.parametrize("game", GAMES)
def test_tapped_slips_draw_their_calls_and_each_can_be_finished(home, game):
    finished = 0
    for seed in range(4):
        table = by_taps(home, game, centre=(), first=GAMES[game].first_mover(3))
        record = simulate(game, NAMES, seed=seed, slip_rate=0.3, max_events=40).record
        for foul in judge(record).fouls[:1]:
            for card in record.setup.centre:
                act(table, "fix-pile", pile=CENTRE, card=str(card))
            for move in taps_of(replace(record, events=record.events[: foul.index + 1])):
                act(table, "move", **move)
            for call in shown(table)["game"]["calls"][:1]:
                assert (call["kind"], call["seat"]) == (foul.kind, foul.seat), plain(call["why"])
                [call] = act(table, "finish", call=call["id"])["game"]["calls"]
                assert not call["is_due"]
                finished += 1
    assert finished >= 2


@pytest.mark.parametrize("game", ["juse", "ti-vitti", "totit"])
def test_any_request_is_either_done_or_refused_in_words(home, game):
    random, table = Random(1), by_taps(home, game, centre=())
    nonsense = [None, -1, 99, 10**40, 1.5, float("nan"), True, "", "x", [], {}]

    def fields():
        state, seat = shown(table)["game"], random.randrange(3)
        cards = shown(table)["terms"]["cards"][:14]
        tops = [*state["table"]["centre"], *(s.get("discard_top") for s in state["table"]["seats"])]
        roles = random.choices(["draw", "discard", "held", "centre", "new"], k=3)
        seats = random.choices([seat, seat, seat, 7], k=3)
        piles = [
            pile(*each) | {"top": random.choice(tops)} for each in zip(roles, seats, strict=True)
        ]
        call = random.choice([{"id": 1, "suspects": cards}, *state["calls"][-2:]])
        body = {
            **dict(zip(("from", "to", "pile"), piles, strict=True)),
            **{name: random.choice(cards) for name in ("card", "takes")},
            "seat": seat,
            "count": random.randrange(5),
            "call": call["id"],
            "wrong": random.choice(call["suspects"] or cards),
            "time": random.choice([0, *(move["time"] for move in state["moves"])]),
            "names": random.sample(["A", "B", "C", "D"], 3),
            "style": "referee",
        }
        return body | {random.choice(list(body)): random.choice(nonsense)}

    done = set()
    for name in random.choices([*EDITS, *CONTROLS, *["move"] * 25], k=400):
        before = shown(table)
        try:
            act(table, name, **fields())
            done.add(name)
        except JuseError:
            assert shown(table) is before, name
    assert done >= {"move", "undo", "fix-move", "name", "next-deal"}
    assert home.store.log(table.game_id).entries == table.log.entries
