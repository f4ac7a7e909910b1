import pytest

from tests.referee.tables import calls, drawn, mover, played, seats

GAME = "ti-vitti"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("A 7H own / B JS A / B 7C A / B 6D A", []),
        ("A 2H own / B AS centre / B KD own", []),
        ("A KH own / B 2S A", ["B does-not-fit"]),
        ("A 5H own / B 4S own", ["B missed-opponent"]),
        ("A 5H own / B 2S own / A AS centre / A 3C B / A JD own", []),
    ],
)
def test_where_a_card_may_go(moves, expected):
    assert calls(played(GAME, 2, moves)) == expected


def test_a_king_goes_on_an_ace_but_no_ace_on_a_king():
    assert calls(played(GAME, 2, "A KS B", start=seats("5 0", "5 1 AH"))) == []
    verdict = played(GAME, 2, "A AS B", start=seats("5 0", "5 1 KH"))
    assert calls(verdict) == ["A missed-centre"]


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        ("A JC own", "", []),
        ("A JC own", "check-before-draw", ["A drew-too-soon"]),
        ("A AS centre / A JC own", "", ["A drew-too-soon"]),
    ],
)
def test_only_the_opening_draw_may_pass_a_play(moves, options, expected):
    verdict = played(GAME, 2, moves, start=seats("5 1 5H", "5 1 4C"), options=options)
    assert calls(verdict) == expected


@pytest.mark.parametrize("draw", ["", "A draws /"])
def test_a_card_moved_on_from_the_own_pile_is_one_move(draw):
    verdict = played(GAME, 2, f"{draw} A AS own / A AS centre")
    assert (calls(verdict), len(verdict.moves), mover(verdict)) == ([], 1, "A")
    assert verdict.position.cards_left == (19, 20)


def test_the_discards_are_turned_over_as_the_turn_ends():
    verdict = played(GAME, 2, "A 5H own / A turns over", start=seats("1 1 JC", "5 0"))
    assert drawn(verdict, 0) == "5H JC |"
    assert verdict.notes == ()


@pytest.mark.parametrize(
    ("moves", "piles", "next_mover"),
    [
        ("A 7S B", "? 7S | ? QC", "B"),
        ("A 7S centre", "? 7S | ? QC", "B"),
        ("A 4S own", "? 4S QC | ?", "B"),
        ("A 4S own / B AD centre", "? 4S QC | ?", "B"),
        ("A draws 7S / A 7S B", "? 7S | ? QC", "B"),
    ],
)
def test_the_penalty_sends_cards_back_and_ends_the_turn(moves, piles, next_mover):
    verdict = played(GAME, 3, f"{moves} / penalty A", start=seats("2 2 QC", "5 1 5H", "5 0"))
    assert (drawn(verdict, 0), mover(verdict)) == (piles, next_mover)
    assert verdict.position.cards_left == (4, 6, 5)
    assert verdict.fouls[0].status == "paid"


def test_after_a_play_out_of_turn_the_interrupted_player_goes_on():
    verdict = played(GAME, 3, "B 7S own / penalty B", start=seats("2 0", "2 0", "2 0"))
    assert (drawn(verdict, 1), [turn.seat for turn in verdict.position.turns]) == ("? 7S |", [0])


def test_a_card_drawn_too_soon_stays_where_it_was_put():
    table = seats("3 1 4S", "5 1 5H")
    verdict = played(GAME, 2, "A AS centre / A 2S centre / penalty A", start=table)
    assert (drawn(verdict, 0), str(verdict.position.centre_tops[0])) == ("? 4S |", "2S")


def test_a_pile_turned_over_is_turned_back_before_the_penalty():
    verdict = played(GAME, 2, "A 4S own / penalty A", start=seats("1 3 QC", "5 1 5H"))
    assert drawn(verdict, 0) == "4S QC | ? ?"
