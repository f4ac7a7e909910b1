from dataclasses import replace

import pytest

from juse.referee import (
    GAMES,
    Card,
    Ending,
    Match,
    MatchError,
    Outcome,
    Record,
    Standing,
    draw_for_seats,
    judge,
    must_draw_again,
    seating,
    simulate,
)


def cards(**drawn):
    return {name: Card.parse(card) for name, card in drawn.items()}


def ended(setup, **outcome):
    """The verdict of a game that ended so."""
    verdict = judge(Record(setup))
    return replace(verdict, position=replace(verdict.position, outcome=Outcome(**outcome)))


def with_scores(match, dealer=None, **scores):
    setup = match.next_setup(dealer=dealer)
    by_seat = tuple(scores[name] for name in setup.players)
    return match.after(ended(setup, reason=Ending.HANDS_PLAYED, scores=by_seat))


def test_players_sit_from_the_highest_card_with_the_ace_high():
    assert seating(cards(A="2S", B="AH", C="KD")) == ("B", "C", "A")


def test_equal_ranks_draw_again():
    drawn = cards(A="7S", B="AH", C="7D")
    assert must_draw_again(drawn) == ("A", "C")
    with pytest.raises(MatchError, match="A, C drew equal ranks"):
        seating(drawn)


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_draw_ends_with_no_tie(name):
    players = tuple("ABCDEFGH"[: GAMES[name].players[-1]])
    for seed in range(10):
        assert sorted(seating(draw_for_seats(name, players, seed=seed))) == list(players)


def test_the_deal_moves_on_and_the_standings_count_wins():
    match, orders = Match("juse", ("A", "B", "C")), []
    for _ in range(4):
        setup = match.next_setup()
        orders.append("".join(setup.players))
        match = match.after(ended(setup, reason=Ending.FIRST_OUT, winners=(0,)))
    assert orders == ["BCA", "CAB", "ABC", "BCA"]
    assert (match.standings[0], match.winner) == (Standing("B", 4, 2, 0, 0), None)


def test_fewest_losses_lead_where_a_game_has_only_losers():
    match = Match("dozdakaan", ("A", "B"))
    match = match.after(ended(match.next_setup(), reason=Ending.LAST_WITH_CARDS, losers=(1,)))
    assert [(row.player, row.lost) for row in match.standings] == [("B", 0), ("A", 1)]


def test_totit_is_one_deal_each_and_then_tie_breaks_among_the_tied():
    match = Match("totit", ("A", "B", "C"))
    for scores in ({"A": 3, "B": 0, "C": 1}, {"A": 0, "B": 1, "C": 1}, {"A": 1, "B": 1, "C": 2}):
        assert not match.needs_cut
        match = with_scores(match, **scores)
    assert (match.contenders, match.needs_cut) == (("A", "C"), True)
    with pytest.raises(MatchError, match="name the dealer"):
        match.next_setup()

    match = with_scores(match, "A", A=2, C=2)
    assert match.winner is None
    match = with_scores(match, "C", A=0, C=1)
    assert match.winner == "C"
    assert [(row.player, row.points) for row in match.standings] == [("C", 4), ("A", 4), ("B", 2)]
    with pytest.raises(MatchError, match="C has won"):
        match.next_setup()


def test_only_a_finished_game_of_these_players_counts():
    match = Match("totit", ("A", "B"))
    with pytest.raises(MatchError, match="not finished"):
        match.after(judge(Record(match.next_setup())))
    with pytest.raises(MatchError, match="among A, B"):
        match.after(judge(simulate("totit", 2, seed=1).record))
    with pytest.raises(MatchError, match="a score is unknown"):
        with_scores(match, A=None, B=1)
