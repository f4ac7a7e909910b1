import pytest

from juse.referee import AmbiguousError, deal, verdict_json
from tests.referee.tables import calls, drawn, mover, notes, play, played, seats

GAME = "muggins"


@pytest.mark.parametrize(("players", "each"), [(3, 17), (4, 12), (5, 10), (6, 8), (7, 7)])
def test_the_deal_is_even(players, each):
    assert {len(hand) for hand in deal(GAME, players, seed=1).hands} == {each}


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("A QS centre / B KH on QS / C 5D own / A 4C C", []),
        ("A AS on KD", ["A does-not-fit"]),
        ("A QS own", ["A missed-centre"]),
        ("A 5D own / B 4C own", ["B missed-opponent"]),
        ("A 5D own / B 7C own / C 6S A", []),
        ("A 5D own / B 7C own / C 6S B", ["C wrong-opponent"]),
        ("A QS centre / A 5D own", ["A out-of-turn"]),
    ],
)
def test_where_a_card_may_go(moves, expected):
    assert calls(played(GAME, 3, moves, centre="KD")) == expected


@pytest.mark.parametrize("follower", "AB")
def test_a_discard_is_never_played(follower):
    table = seats("5 1 QS", "5 0", "5 0", centre="KD")
    verdict = played(GAME, 3, f"A QS on KD / {follower} 5D own", start=table)
    assert calls(verdict) == ["A does-not-fit"]


def test_two_centre_piles_that_take_a_card_must_be_told_apart():
    error = play(GAME, 5, "A 6S centre", centre="5D 7C").failure.error
    assert isinstance(error, AmbiguousError)
    assert "'on 5D' or 'on 7C'" in str(error)


def test_the_penalty_takes_top_cards_and_can_turn_a_pile_or_end_the_game():
    table = seats("2 0", "1 1 7C", "1 0", centre="KD")
    verdict = played(GAME, 3, "A QS own / undo / penalty A", start=table)
    assert (drawn(verdict, 0), drawn(verdict, 1)) == ("? ? ? QS |", "7C |")
    assert verdict.outcome.winners == (2,)


def test_the_top_card_that_is_given_is_remembered():
    table = seats("5 0", "1 1 7C", "5 0", centre="KD", turn="B")
    verdict = played(GAME, 3, "B 2H own / C QS own / undo / penalty C", start=table)
    assert (drawn(verdict, 1), drawn(verdict, 2)) == ("2H |", "7C ? ? ? ? ? QS |")


ROUND = "A 2H own / B 5S own / C 8C own"


def test_a_repeated_position_offers_a_drawn_game():
    table = seats("1 0", "1 0", "1 0", centre="KD")
    assert not played(GAME, 3, ROUND, start=table).locked
    locked = played(GAME, 3, f"{ROUND} / {ROUND} / {ROUND}", start=table)
    assert (locked.locked, notes(locked), locked.outcome) == (True, ["locked"], None)
    drawn_game = played(GAME, 3, f"{ROUND} / {ROUND} / drawn game", start=table)
    assert (drawn_game.outcome.reason, mover(drawn_game)) == ("drawn", None)
    assert verdict_json(drawn_game)["winners"] == []
