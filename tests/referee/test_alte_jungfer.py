import pytest

from tests.referee.tables import calls, mover, play, played, seats

GAME = "alte-jungfer"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("A AH centre / B 5S own / C 6S B / A 9D own", []),
        ("A 5S own / B 6H A", ["B does-not-fit"]),
        ("A 5S own / B 6S own", ["B missed-opponent"]),
        ("A KS own / B AS A", ["B missed-centre"]),
        ("A AH centre / A 9D own", ["A extra-draw"]),
        ("A AH centre / A draws / A 2H own", ["A extra-draw"]),
        ("A draws 4C / A draws 9D / A 4C own", ["A extra-draw"]),
        ("A 4C own / A 9D own", ["A out-of-turn"]),
        ("A AH centre / C 9D own", ["C out-of-turn"]),
        ("A draws 4C / B 9D own", ["B out-of-turn"]),
    ],
)
def test_one_draw_a_turn(moves, expected):
    assert calls(played(GAME, 3, moves)) == expected


def test_playing_from_the_reserve_does_not_excuse_the_draw():
    table = seats("3 1 2H", "3 0", "3 0", centre="AH")
    assert calls(played(GAME, 3, "A 2H centre / B 9C own", start=table)) == []  # May have drawn.
    moves = "C 7D own / A 2H centre / B 9C own"
    table = seats("3 1 2H", "3 0", "3 0", centre="AH", turn="C")
    assert calls(played(GAME, 3, moves, start=table)) == ["B out-of-turn"]


def test_the_drawn_card_may_wait_while_the_reserve_is_played():
    table = seats("3 1 6S", "3 1 5S", "3 0")
    verdict = played(GAME, 3, "A draws 7S / A 6S B / A 7S B / B 9C own", start=table)
    assert (calls(verdict), mover(verdict)) == ([], "C")


def test_strict_discards():
    table = seats("3 1 6S", "3 1 5S", "3 0")
    verdict = played(GAME, 3, "A 9C own", start=table, options="strict-discards")
    assert calls(verdict) == ["A drew-too-soon"]


def test_a_second_draw_is_in_order_when_everyone_else_could_pass():
    table = seats("3 0", "0 1 9C", "0 1 5D")
    assert calls(played(GAME, 3, "A AH centre / A 7S own / A 4C own", start=table)) == []


def test_everyone_who_passes_a_centre_play_is_charged_at_the_next_move():
    table = seats("3 1 2H", "0 1 2S", "0 1 9C", "3 0", centre="AS")
    verdict = played(GAME, 4, "A AH centre / D 7D own", start=table)
    assert calls(verdict) == ["A missed-centre", "B missed-centre"]
    assert [foul.index for foul in verdict.fouls] == [1, 1]


def test_a_pass_is_put_right_by_taking_back_the_next_move():
    table = seats("3 1 2H", "3 0", "3 0")
    verdict = played(GAME, 3, "A AH centre / B 7D own / undo / A 2H centre / B 7D own", start=table)
    assert [(foul.seat, foul.status) for foul in verdict.fouls] == [(0, "put-right")]


def test_a_discard_ends_the_turn_with_no_foul_by_passing():
    table = seats("3 0", "3 0", "3 0", centre="AH")
    assert calls(played(GAME, 3, "A 2H own / B 7D own", start=table)) == ["A missed-centre"]


def test_the_reserve_is_never_turned_over():
    failure = play(GAME, 3, "A 4C own", start=seats("0 3 9D", "3 0", "3 0")).failure
    assert "A has no card left to draw" in str(failure.error)


@pytest.mark.parametrize(("last", "losers"), [("JD", (0, 1)), ("6C", None)])
def test_the_largest_reserves_lose_once_nobody_has_a_play(last, losers):
    verdict = played(GAME, 3, start=seats("0 4 9D", "0 4 5C", f"0 1 {last}"))
    assert (verdict.outcome and verdict.outcome.losers) == losers
