import pytest

from juse.referee import (
    Capture,
    Card,
    Centre,
    Place,
    Undo,
    correction,
    deal,
    legal_plays,
    verdict_json,
)
from tests.referee.tables import calls, mover, play, played, seats

GAME = "totit"


def later(moves, centre, options="", hand="3"):
    """Two players, past their first turns."""
    return played(GAME, 2, moves, start=seats(*[f"{hand} 0"] * 2, centre=centre), options=options)


@pytest.mark.parametrize(("players", "hand", "aside"), [(2, 11, 20), (3, 7, 21), (6, 7, 0)])
def test_the_deal(players, hand, aside):
    dealt = deal(GAME, players, seed=1)
    assert [len(cards) for cards in dealt.hands] == [hand] * players
    assert (len(dealt.setup.centre), len(dealt.aside)) == (18, aside)


@pytest.mark.parametrize(
    ("move", "centre", "expected"),
    [
        ("A 5H takes 5S", "5S", []),
        ("A KC takes AD", "AD", []),
        ("A 5H centre", "5S", []),
        ("A 5H takes 6H", "6H", ["A does-not-fit"]),
        ("B 5H takes 6H", "6H", ["B out-of-turn"]),
        ("A 5H takes 5S", "5S 5S 5D", ["A protected-pair"]),
        ("A AH takes QC", "QC QC AS", ["A protected-pair"]),
        ("A 5H takes 5D", "5S 5S 5D", []),
        ("A 5H takes 5S", "5S 5S", []),
        ("A 5H takes 5S", "5S 5S 5D 5D", []),
        ("A 5H takes 5S", "5S 5S 5D ?", []),
        ("A ? takes 5S", "5S", []),
    ],
)
def test_captures(move, centre, expected):
    assert calls(later(move, centre)) == expected


def test_a_first_turn_takes_only_an_identical_card():
    moves = "A 5H takes 5S / B 6H takes 6H / A 7H takes 7S"
    assert calls(later(moves, "5S 6H 7S", hand="11")) == ["A not-identical"]


@pytest.mark.parametrize(
    ("centre", "hand", "expected"),
    [("5S", "3", ["A missed-capture"]), ("5S", "11", []), ("6S", "3", []), ("5S ? ?", "3", [])],
)
def test_must_capture(centre, hand, expected):
    assert calls(later("A 5H centre", centre, "must-capture", hand)) == expected


@pytest.mark.parametrize(
    ("options", "scores"), [("", (2, 1)), ("open-captures", (2, 1)), ("weighted-pairs", (6, 2))]
)
def test_pairs_score_whenever_their_cards_were_won(options, scores):
    moves = "A 9H takes 9S / B KC takes KC / A 9S takes 9H / B 2H takes 2D"
    assert later(moves, "9S 9H KC 2D 4S 4S", options, hand="2").outcome.scores == scores


def test_an_unread_capture_leaves_that_score_unknown():
    verdict = later("A ? takes 9S / B KC takes KC", "9S KC", hand="1")
    assert verdict_json(verdict)["scores"] == {"A": None, "B": 1}


def test_spade_courts():
    assert calls(later("A KS takes AC", "AC", "spade-courts")) == []
    failure = play(GAME, 2, "A KS centre", centre="unknown").failure
    assert "KS is not in the Totit deck" in str(failure.error)


def test_a_foul_is_taken_back_with_no_penalty():
    verdict = later("A 5H takes 6H / undo", "6H")
    assert (mover(verdict), verdict.position.centre_tops) == ("A", (Card.parse("6H"),))
    standing = later("A 5H takes 6H", "6H")
    assert correction(standing.position, standing.fouls[0]) == [Undo()]


def test_a_foul_with_a_last_card_holds_up_the_scores():
    moves = "A 2S centre / B 5H takes 6H"
    assert later(moves, "6H", hand="1").outcome is None
    assert later(f"{moves} / waive B", "6H", hand="1").outcome.scores == (0, 0)


def test_legal_plays_need_the_hand():
    five, position = Card.parse("5H"), later("", "5S 6S").position
    expected = [Capture(0, five, Card.parse("5S")), Place(0, five, Centre())]
    assert (legal_plays(position, [five]), legal_plays(position)) == (expected, [])
