"""Unread cards, games joined halfway, and a camera overruling what was believed."""

import pytest

from tests.referee.tables import calls, drawn, mover, notes, play, played, seats


@pytest.mark.parametrize(
    "moves",
    [
        "A ? own / B 9C A",
        "A ? own / B 9C own",
        "A 4H own / B ? A",
        "A ? centre / A QD centre",
        "A QD own / B JD centre / B 3C own / A ? centre / A 7H own",
    ],
)
def test_no_call_depends_on_an_unread_card(moves):
    assert calls(played("juse", 2, moves)) == []


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("B ? own", "B out-of-turn"),
        ("A ? own / B JD A", "B missed-centre"),
        ("A QD own / B JD centre / B 3C own / A ? own", "A drew-too-soon"),
    ],
)
def test_a_foul_that_holds_whatever_the_card_is_called(moves, expected):
    assert calls(played("juse", 2, moves)) == [expected]


def test_a_card_that_may_have_been_the_unread_discard_keeps_the_total():
    assert played("juse", 2, "A ? own / B 3C own / A JD centre").position.cards_left == (25, 25)


def test_naming_an_unread_discard_brings_it_back_into_the_rules():
    assert calls(played("juse", 2, "A ? own / A shows 4H / B 5C own")) == ["B missed-opponent"]


def test_a_game_joined_halfway_has_no_counts_and_any_first_mover():
    verdict = played("juse", 3, "C 5C own", start="A top 4H; centre QD")
    assert (calls(verdict), verdict.position.cards_left) == (["C missed-opponent"], (None,) * 3)


def test_nothing_from_before_a_gap_is_called():
    moves = "A 4H own / now: A top 9S; B discards 0 draw 3; centre KD / C 5C own / A 4H own"
    verdict = played("juse", 3, moves)
    assert (calls(verdict), verdict.position.cards_left[1]) == ([], 3)


def watched(moves, game="juse", players=2, **header):
    return played(game, players, moves, source="camera", **header)


def test_a_camera_lets_anyone_open_and_trusts_no_dealt_count():
    verdict = watched("B 4H own")
    assert (calls(verdict), mover(verdict), verdict.position.cards_left) == ([], "A", (None, None))


def test_a_turn_over_that_is_seen_overrules_the_count():
    verdict = watched("A turns over", start=seats("2 3 5H", "9 0"))
    assert (drawn(verdict, 0), notes(verdict)) == ("5H ? ? |", [])


def test_a_draw_from_a_pile_that_is_empty_by_the_count():
    verdict = watched("A 4H own / B 9C own / A 7S own", start=seats("1 0", "9 0"))
    assert (drawn(verdict, 0), verdict.position.cards_left[0]) == ("| 4H 7S", None)


@pytest.mark.parametrize(
    "moves",
    [
        "A turns over / A 7S own",
        "A 9C own",
        "A 7S on 3H",
        "A 7S centre from discard",
        "A draws 7S / A draws 8S",
    ],
)
def test_what_a_typed_record_cannot_say_a_camera_can(moves):
    table = seats("0 1 4H", "9 1 9C", centre="10D")
    assert play("juse", 2, moves, start=table).failure is not None
    verdict = watched(moves, start=table)
    assert verdict.position.index == len(verdict.record.events)
    assert "ignored" not in notes(verdict)


def test_an_event_with_no_meaning_is_noted_and_changes_nothing():
    verdict = watched("undo / A 4H takes 4S")
    assert (notes(verdict), verdict.position) == (["ignored"] * 2, watched("").position)


def test_a_camera_must_see_the_last_card_go():
    table = seats("1 0", "9 0", centre="10D")
    assert watched("A JD centre", start=table).outcome is None
    assert watched("A JD centre / recount A 0", start=table).outcome.winners == (0,)


def test_a_camera_turns_no_pile_over_by_itself():
    verdict = watched("A 5H own", "muggins", 3, start=seats("1 0", "5 0", "5 0", centre="KD"))
    assert drawn(verdict, 0) == "| 5H"


@pytest.mark.parametrize(("believed", "expected"), [("0", []), ("1", ["C out-of-turn"])])
def test_a_player_may_pass_only_once_their_draw_pile_is_seen_to_be_gone(believed, expected):
    table = seats("5 0", f"{believed} 1 9C", "5 0")
    assert calls(watched("A 4H own / C 7S own", "alte-jungfer", 3, start=table)) == expected
