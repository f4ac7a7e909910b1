"""Every behaviour that can be filmed, in a simulated game that is seen as sightings."""

from itertools import count

import pytest

from juse.datasets.films.behaviours import Behaviour
from juse.datasets.films.programme import any_behaviours, film_of, table_of
from juse.datasets.films.sightings import Noise
from juse.referee import GAMES
from support.scoring import score
from support.simulated_games import follow, one_game

NO_NOISE = Noise(misread=0, unseen=0, phantoms=0)
TABLES = {Behaviour.BRIEF_CAPTURE: ("totit", 3), Behaviour.PUT_AWAY: ("dozdakaan", 3)}
COME_LATE = (Behaviour.PUT_AWAY, Behaviour.TURNED_EARLY, Behaviour.SHUFFLED)


@pytest.mark.parametrize("behaviour", Behaviour)
def test_a_game_is_followed_with(behaviour):
    wanted = {behaviour, Behaviour.MID_GAME} if behaviour in COME_LATE else {behaviour}
    table = TABLES.get(behaviour, ("juse", 3))
    films = (film_of(*table, seed, wanted, slip_rate=0.1, moves=16) for seed in count())
    film = next(film for film in films if behaviour in film.behaviours)
    report, truth, _ = follow(film, NO_NOISE, seed=0)
    result = score(report, truth | {"never_shown": film.cards_never_shown()})
    lost = film.camera.lost
    unfilmed = sum(start < move["time"] < end for move in truth["moves"] for start, end in lost)
    assert result["moves"] - result["right"] <= unfilmed
    assert result["false"] == 0
    assert result["raised"] == result["fouls"]
    assert result["caught"] >= result["fouls"] - 1


def test_a_film_puts_no_pile_away_whose_card_is_yet_to_be_taken_back():
    wanted = "turned-early between-seats late-call spread mid-game put-away picked-up lost-frames"
    behaviours = {*map(Behaviour, wanted.split()), Behaviour.NEXT_DEAL}
    film = film_of(*table_of(43), 701086, behaviours, slip_rate=0.1, moves=30)
    assert Behaviour.LATE_CALL in film.behaviours


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_a_whole_noisy_game_draws_no_false_call(seed):
    _, result = one_game(0.0, 12 + seed)
    assert result["false"] == 0
    assert result["caught"] >= int(0.8 * result["fouls"])
    assert result["raised"] == result["fouls"]
    assert result["right"] > 0.9 * result["moves"]
    assert result["recovered"] == result["gaps"]


@pytest.mark.parametrize("seed", [46, 58], ids=["they move first", "they sit beside another"])
def test_a_player_who_holds_their_pile_is_found(seed):
    behaviours = any_behaviours(seed, 0.22) - {Behaviour.NEXT_DEAL}
    film = film_of(*table_of(seed), seed, behaviours, 0.1, 30)
    report, truth, _ = follow(film, NO_NOISE, seed)
    assert Behaviour.HELD_PILE in film.behaviours
    assert len(report["players"]) == truth["seats"]
    assert score(report, truth)["right"] >= 28
