"""Which game is on the table, and where one ends: whole simulated games, from noisy sightings."""

from dataclasses import replace

import pytest

from juse.datasets.films.programme import film_of
from juse.datasets.films.sightings import Noise, Onlooker
from juse.referee import GAMES, GameLog, Misfit, Withdrawal
from juse.vision.pipeline.from_looks import Referee
from juse.vision.scene.observer import Observer
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.search.rivals import work_out_game
from juse.vision.tracking.tracker import Tracker
from support.simulated_games import logs_of, looks_of


def looks_at(game, seed=6, moves=24):
    film = film_of(game, 3, seed, set(), slip_rate=0.1, moves=moves)
    return [look for _, look in looks_of(Onlooker(film, Noise(unseen=0), seed))]


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_worked_out_and_fits_itself(game):
    looks = looks_at(game)
    assert work_out_game(map(Observer().observe, looks)) == game
    [log] = logs_of(GAMES[game], looks)
    assert not any(isinstance(entry.body, Misfit) for entry in log.entries)


def test_the_wrong_game_has_no_fouls_until_a_user_says_that_it_is_right():
    looks, referee = (
        looks_at("juse", moves=36),
        Referee(Tracker(log := GameLog(), GameTerms(GAMES["dozdakaan"]))),
    )
    for look in looks[:-100]:
        referee.see(look)
    assert (list(log.misfits.values()), log.calls) == ([Misfit("juse", 3)], {})
    assert log.verdict.fouls == ()
    log.append(Withdrawal(), look.time, supersedes=log.misfits)
    for look in looks[-100:]:
        referee.see(look)
    assert not log.misfits
    assert log.verdict.fouls


@pytest.mark.parametrize("game", ["juse", "ti-vitti", "totit"])
def test_two_deals_joined_by_a_cut_are_two_games(game):
    first = looks_at(game, moves=15)
    second = [replace(look, time=look.time + first[-1].time + 0.2) for look in looks_at(game, 7, 9)]
    logs = logs_of(GAMES[game], first + second)
    assert [len(log.verdict.moves) for log in logs] == [15, pytest.approx(9, abs=1)]
    assert not any(log.withdrawn for log in logs)
