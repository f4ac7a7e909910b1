"""Juse, and through it the rules that all the shedding games share. The dealt card is 10D."""

import pytest

from juse.referee import (
    Card,
    DiscardPile,
    Draw,
    Penalty,
    Place,
    Undo,
    challenge,
    correction,
    legal_plays,
)
from tests.referee.tables import calls, drawn, mover, notes, played, seats


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("A JD centre / A 10S centre / A 4H own / B 5C A / B 9C own", []),
        ("A JD centre / A QD centre / A KD centre / A AD centre / A 2D centre", []),
        ("A KH own / B AS A / B 2C A", []),
        ("A JD own", ["A missed-centre"]),
        ("A 10S own", ["A missed-centre"]),
        ("A 9H own / B 10S A", ["B missed-centre"]),
        ("A 4H own / B JD A", ["B missed-centre"]),
        ("A 4H own / B 5C own", ["B missed-opponent"]),
        ("A 4H own / B 3C A", ["B does-not-fit"]),
        ("A 4H B", ["A does-not-fit"]),
        ("A JS centre", ["A does-not-fit"]),
        ("A JD new pile", ["A does-not-fit"]),
        ("A 10S centre / A JD on 10S", ["A does-not-fit"]),
        ("B JD own", ["B out-of-turn"]),
        ("A 4H own / B 4S own / C 5C B", []),
        ("A 4H own / B 5C on 4H", []),
    ],
)
def test_where_a_card_may_go(moves, expected):
    assert calls(played("juse", 3, moves)) == expected


def test_the_deal_is_uneven_from_the_first_player():
    assert played("juse", 4).position.cards_left == (13, 13, 13, 12)


QUEEN_IS_DUE = "A QD own / B JD centre / B 3C own"


def test_a_discard_top_that_fits_the_centre_comes_before_a_draw():
    assert calls(played("juse", 2, f"{QUEEN_IS_DUE} / A QD centre / A 7H own")) == []
    assert calls(played("juse", 2, f"{QUEEN_IS_DUE} / A 7H own")) == ["A drew-too-soon"]


def test_that_holds_before_every_draw_of_the_turn():
    verdict = played("juse", 2, "A QD own / B 3C own / A JD centre / A 7H own")
    assert calls(verdict) == ["A drew-too-soon"]


def test_lifting_the_card_is_the_foul_and_placing_it_draws_no_second_call():
    verdict = played("juse", 2, f"{QUEEN_IS_DUE} / A draws / A 10S own")
    assert [(foul.index, foul.kind) for foul in verdict.fouls] == [(3, "drew-too-soon")]


def test_a_card_lifted_too_soon_can_be_put_back():
    verdict = played("juse", 2, f"{QUEEN_IS_DUE} / A draws 7H / undo / A QD centre / A 7H own")
    assert [foul.status for foul in verdict.fouls] == ["put-right"]
    assert not any(move.taken_back for move in verdict.moves)


@pytest.mark.parametrize("game", ["juse", "dozdakaan"])
def test_strict_discards(game):
    table = seats("5 1 5H", "5 1 4C")
    assert calls(played(game, 2, "A 9C own", start=table)) == []
    strict = played(game, 2, "A 9C own", start=table, options="strict-discards")
    assert calls(strict) == ["A drew-too-soon"]


def test_a_turned_pile_is_drawn_from_its_bottom_and_remembered():
    moves = "A 2C own / B 7S own / A 5H own / B 3S own"
    table = seats("2 0", "9 0")
    assert drawn(played("juse", 2, moves, start=table), 0) == "| 2C 5H"
    assert drawn(played("juse", 2, f"{moves} / A 2C own", start=table), 0) == "5H | 2C"
    assert drawn(played("juse", 2, f"{moves} / A ? own", start=table), 0) == "5H | 2C"


@pytest.mark.parametrize("turning", ["", "A turns over /"])
def test_turning_over_does_not_hide_a_play_that_was_owed(turning):
    table = seats("0 3 JD", "9 0", centre="10D")
    verdict = played("juse", 2, f"{turning} A 4C own / undo / A JD centre", start=table)
    assert calls(verdict) == ["A drew-too-soon"]
    assert verdict.position.centre_tops == (Card.parse("JD"),)


def test_turning_over_early_or_shuffling_is_only_noted():
    early = played("juse", 2, "A turns over", start=seats("2 2 5H", "9 0"))
    assert (calls(early), notes(early), drawn(early, 0)) == ([], ["turned-early"], "5H ? ? ? |")
    shuffled = played("juse", 2, "A turns over shuffled", start=seats("0 2 5H", "9 0"))
    assert (calls(shuffled), notes(shuffled), drawn(shuffled, 0)) == ([], ["shuffled"], "? ? |")


def test_a_foul_that_stands_is_played_on_from():
    verdict = played("juse", 2, "A JD own / B 4S centre / B 5S centre / B 2H A / B 3C A")
    assert calls(verdict) == ["A missed-centre", "B does-not-fit", "B does-not-fit"]
    assert [str(top) for top in verdict.position.centre_tops] == ["10D", "5S"]


@pytest.mark.parametrize(("follower", "expected"), [("A", []), ("C", []), ("D", ["D out-of-turn"])])
def test_one_slip_out_of_turn_draws_one_call(follower, expected):
    verdict = played("juse", 4, f"B 4H own / {follower} 8C own")
    assert calls(verdict) == ["B out-of-turn", *expected]


def test_a_table_may_choose_who_starts_and_skip_a_player():
    verdict = played(
        "juse", 3, "B 4H own / skip C / A 8C own", first="B", direction="anticlockwise"
    )
    assert (calls(verdict), mover(verdict)) == ([], "B")


def test_a_penalty_takes_the_bottom_card_of_each_player_in_order():
    table = seats("1 0", "0 1 7C", "0 1 2S", "3 0", centre="10D")
    verdict = played("juse", 4, "A JD own / undo / penalty A", start=table)
    assert drawn(verdict, 0) == "? 2S 7C JD |"
    assert verdict.outcome.winners == (1, 2)


@pytest.mark.parametrize("order", ["undo / penalty A", "penalty A / undo"])
def test_undo_never_reverses_a_penalty(order):
    verdict = played("juse", 3, f"A JD own / {order} / A JD centre")
    assert verdict.position.cards_left == (18, 16, 16)
    assert [(foul.put_right, foul.status) for foul in verdict.fouls] == [(True, "paid")]


def test_a_penalty_may_be_paid_in_parts():
    half = played("juse", 3, "A JD own / penalty A from C")
    assert (half.position.cards_left, half.fouls[0].givers) == ((18, 17, 16), (1,))
    assert half.fouls[0].status == "stands"
    whole = played("juse", 3, "A JD own / penalty A from C / penalty A")
    assert (whole.position.cards_left, whole.fouls[0].status) == ((19, 16, 16), "paid")


def test_a_penalty_for_no_foul_is_followed_and_noted():
    verdict = played("juse", 3, "penalty B")
    assert (verdict.position.cards_left, notes(verdict)) == ((16, 19, 16), ["penalty-without-foul"])


def test_undo_repeats_and_remembers_the_cards_that_were_seen():
    moves = "A JD centre / A 4H own / B 8C own / undo / undo / undo"
    verdict = played("juse", 2, moves, start=seats("3 0", "2 0", centre="10D"))
    assert (drawn(verdict, 0), drawn(verdict, 1), mover(verdict)) == ("? 4H JD |", "? 8C |", "A")


@pytest.mark.parametrize(("again", "left"), [("A 9C own", "| 4H 2S 9C"), ("A 4H own", "? 2S | 4H")])
def test_a_pile_turned_over_for_a_foul_may_be_turned_back_or_left(again, left):
    moves = "A 4H own / B 8C own / A 2S own / B 8D own / A 4H B / undo / penalty A"
    assert drawn(played("juse", 2, f"{moves} / {again}", start=seats("2 0", "9 0")), 0) == left


@pytest.mark.parametrize(
    ("then", "winners"), [("", None), ("waive A", (0,)), ("undo / A 4H own", None)]
)
def test_a_foul_with_the_last_card_leaves_the_game_open(then, winners):
    verdict = played("juse", 2, f"A 4H centre / {then}", start=seats("1 0", "5 0", centre="10D"))
    assert (verdict.outcome and verdict.outcome.winners) == winners


def test_a_move_after_the_end_changes_no_result():
    table = seats("1 0", "5 0", centre="10D")
    verdict = played("juse", 2, "A JD centre / B QD own", start=table)
    assert (verdict.outcome.winners, calls(verdict), notes(verdict)) == (
        (0,),
        [],
        ["after-the-end"],
    )


def test_a_challenge_finds_the_earliest_foul_until_the_next_turn_has_ended():
    fouls = "A JD own / B 4S centre"
    assert challenge(played("juse", 3, fouls).position).seat == 0
    assert challenge(played("juse", 3, f"{fouls} / B 7H own").position).seat == 1
    assert challenge(played("juse", 3, f"{fouls} / waive A / waive B").position) is None


def test_a_late_call_takes_back_the_moves_since():
    position = played("juse", 3, "A JD own / B 10S centre").position
    foul = challenge(position)
    assert [str(step.card) for step in foul.steps] == ["10S", "JD", "None", "None"]
    assert correction(position, foul) == [Undo(), Undo(), Penalty(0)]


@pytest.mark.parametrize(("done", "left"), [("undo", Penalty(0)), ("penalty A", Undo())])
def test_a_correction_leaves_out_what_has_been_done(done, left):
    verdict = played("juse", 3, f"A JD own / {done}")
    assert correction(verdict.position, verdict.fouls[0]) == [left]


def test_legal_plays_follow_the_discard_top_and_then_the_drawn_card():
    five, six = Card.parse("5H"), Card.parse("6S")
    table = seats("5 1 5H", "5 1 4C", "5 1 5D")
    assert legal_plays(played("juse", 3, start=table).position) == [
        Place(0, five, DiscardPile(1)),
        Draw(0),
    ]
    holding = played("juse", 3, "A draws 6S", start=table).position
    assert legal_plays(holding) == [Place(0, six, DiscardPile(2))]


def test_jokers_that_were_declared_keep_the_counts_exact():
    assert played("juse", 2, "A sets aside a joker", jokers="2").position.cards_left == (26, 26)
    surprise = played("juse", 2, "A sets aside a joker / A 4H own")
    assert (surprise.position.cards_left, calls(surprise)) == ((None, None), [])


def test_a_recount_replaces_the_count():
    assert played("juse", 2, "A 4H own / recount A 20").position.cards_left == (21, 25)
