import pytest

from tests.referee.tables import calls, mover, notes, played, seats


@pytest.mark.parametrize(("players", "first"), [(2, "B"), (3, "A"), (4, "D"), (5, "B")])
def test_whoever_got_the_last_card_starts(players, first):
    assert mover(played("dozdakaan", players)) == first


@pytest.mark.parametrize(
    ("moves", "expected_calls", "expected_notes"),
    [
        ("A 2H centre / A 3H centre / A KS own / B AD A", [], []),
        ("A AH centre", ["A does-not-fit"], []),
        ("A AH own / B 2S A", ["B missed-centre"], []),
        ("A 2H own", [], ["missed-play"]),
        ("A 7H own / B 8S own", [], ["missed-play"]),
        ("A 8H own / B 7S own / C 4D own / A JC own", [], ["drew-past-play"]),
        ("A 2H own / B 7S own / C 5D own / A JC own", ["A drew-too-soon"], ["missed-play"]),
    ],
)
def test_calls_and_notes(moves, expected_calls, expected_notes):
    verdict = played("dozdakaan", 3, moves)
    assert (calls(verdict), notes(verdict)) == (expected_calls, expected_notes)


def test_turns_and_penalties_pass_by_a_player_who_is_out():
    moves = "A 2H centre / B 9C own / C 5S own / B 7D C / undo / penalty B"
    verdict = played("dozdakaan", 3, moves, start=seats("1 0", "4 0", "4 0"))
    assert (calls(verdict), verdict.position.cards_left) == (["B does-not-fit"], (0, 5, 3))
    assert verdict.outcome is None


def test_the_last_with_cards_loses():
    verdict = played("dozdakaan", 3, "A 2H centre / B 3H centre", start=seats("1 0", "1 0", "4 0"))
    assert verdict.outcome.losers == (2,)
