"""The work of a review is counted in function calls, which no machine's speed changes."""

from cProfile import Profile
from pstats import Stats

from juse.referee import Call
from juse.web.imports.game_folder import store_game
from support.long_games import long_game, review_tasks


def calls_made(task):
    with Profile() as profile:
        task()
    return Stats(profile).total_calls


def test_four_times_the_moves_are_four_times_the_work(services):
    short, long = (
        review_tasks(services.games, store_game(services.games, long_game(moves)))
        for moves in (300, 1200)
    )
    for name in ("opening", "editing"):
        assert calls_made(long[name]) < 4.2 * calls_made(short[name]), name


def test_the_fouls_of_a_call_are_those_that_it_is_about():
    log = long_game(300).log
    fouls = log.verdict.fouls
    assert len(fouls) > 20
    for foul in fouls:
        for time in (None, foul.time, foul.time - 8, foul.time + 8, foul.time + 8.1):
            call = Call(foul.seat, foul.kind, time, foul.card)
            assert log.fouls_about(call) == [*filter(call.is_about, fouls)]
