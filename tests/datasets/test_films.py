import json
from collections import defaultdict
from itertools import combinations, islice, pairwise
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from juse.datasets.films.__main__ import main
from juse.datasets.films.actions import FilmPile, Purpose
from juse.datasets.films.behaviours import Behaviour
from juse.datasets.films.film import Film
from juse.datasets.films.games import Script
from juse.datasets.films.programme import any_behaviours, film_of, table_of
from juse.datasets.films.props import Props, drawn_props
from juse.datasets.films.sightings import Noise, Onlooker
from juse.referee import GAMES, Card, judge, read_record

DEMO = Path(__file__).parents[2] / "web" / "demo"
SMALL = (320, 180)
FOUL = Script(
    read_record("""
game: juse
players: Asha, Bimal, Chami
centre: 7H
Asha 8H own
undo
penalty Asha
Asha 8H centre
""")
)
TABLES = [("juse", players) for players in GAMES["juse"].players]
TABLES += [(game, 4) for game in ("dozdakaan", "alte-jungfer", "ti-vitti", "muggins")]


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_cards_end_where_the_referee_has_them(game, players):
    manner = [Behaviour.HASTY] * (players % 2 == 0)
    film = film_of(game, players, players, manner, slip_rate=0.15, moves=120)
    verdict, [end] = judge(film.scripts[0].record), film.show.moments([film.show.seconds])
    lying = defaultdict(list, {pile: [c.card for c in cards] for pile, cards in end.piles.items()})
    for seat, own in enumerate(verdict.position.seats):
        assert lying[FilmPile("discard", seat)] == list(own.discard)
        assert len(lying[FilmPile("draw", seat)]) == len(own.draw)
    centre = {tuple(cards) for pile, cards in lying.items() if pile.kind == "centre" and cards}
    assert centre == set(verdict.position.centre)

    truth = film.truth()
    assert [move["card"] for move in truth["moves"]] == [str(p.move.card) for p in verdict.moves]
    assert [foul["kind"] for foul in truth["fouls"]] == [foul.kind for foul in verdict.fouls] != []
    assert truth["moves"][0]["player"] == "P1"


@pytest.mark.parametrize("seed", range(18))
def test_whatever_people_do_time_runs_forwards(seed):
    film = film_of(*table_of(seed), seed, any_behaviours(seed, 0.5), moves=30)
    assert all(a.time <= b.time for mover in film.show.movers for a, b in pairwise(mover.keys))
    assert all(a["time"] < b["time"] for a, b in pairwise(film.truth()["moves"]))
    assert all(flight.start < flight.end for flight in film.show.flights)


def test_a_totit_film_ends_with_the_captures_in_the_stacks():
    film = film_of("totit", 4, seed=1, slip_rate=0.2)
    position, [end] = judge(film.scripts[0].record).position, film.show.moments([film.show.seconds])
    for seat, own in enumerate(position.seats):
        assert sorted(card.card for card in end.piles[FilmPile("stack", seat)]) == sorted(
            own.discard
        )
    assert any("takes" in move for move in film.truth()["moves"])


def test_sightings_have_the_noise_that_is_asked_for():
    film = film_of("juse", 3, seed=1, moves=40)
    clean, noisy = (Onlooker(film, noise, 1) for noise in (Noise(0, 0, 0), Noise(1, 0.5, 0)))
    assert (clean.gaps, 10 < len(noisy.gaps) < 30) == ([], True)
    looks = [look for _, look in noisy.looks()]
    assert not any(start <= look.time < end for look in looks for start, end in noisy.gaps)
    readings = {tuple(seen.odds.values()) for look in looks for seen in look.sightings}
    assert readings == {(), (0.6, 0.3)}


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_seats_follow_the_direction_of_play_with_every_pile_in_view(game, players):
    layout = film_of(game, players, seed=players, moves=100).layout
    bearings = [np.arctan2(*layout.piles[FilmPile("draw", s)].centre[::-1]) for s in range(players)]
    way = -1 if game == "ti-vitti" else 1
    steps = way * np.diff(bearings, append=bearings[0]) % (2 * np.pi)
    assert steps.sum() == pytest.approx(2 * np.pi)
    places = [pose.centre for pile, pose in layout.piles.items() if pile.kind != "hand"]
    assert (np.abs(places) + 1 < layout.span / 2).all()
    assert min(np.hypot(*(a - b)) for a, b in combinations(places, 2)) > 1.3


def test_a_foul_is_put_right_in_every_way_and_the_truth_stays_the_same():
    ways = set()
    for seed in range(40):
        film = Film([FOUL], seed)
        ways.add(tuple(a.purpose for a in film.actions if a.purpose is not Purpose.LOOK))
        truth = film.truth()
        wrong, right = truth["moves"]
        assert (wrong["to"], right["to"]) == ("own", "centre")
        assert truth["fouls"] == [{"time": wrong["time"], "player": "P1", "kind": "missed-centre"}]
        assert film.show.flights[1].start > wrong["time"] + 4  # or it would be mere thinking
    assert len(ways) == 5


def test_a_card_that_is_thought_about_makes_one_move_at_its_last_letting_go():
    film = film_of("juse", 3, 2, [Behaviour.THINKING], slip_rate=0, moves=150)
    looks = [at for at, action in enumerate(film.actions) if action.purpose is Purpose.LOOK]
    moves = film.truth()["moves"]
    assert looks
    for at in looks:
        first, second = film.show.flights[at : at + 2]
        assert 1 < second.start - first.end < 3.5
        [move] = [move for move in moves if first.start < move["time"] < second.end + 0.3]
        assert move["time"] > second.end
        assert move["to"] != "own"


def test_the_picture_shows_a_card_on_its_pile_once_it_is_played():
    def plain(*colour):
        return np.full((28, 20, 3), colour, np.uint8)

    red, white, blue, black = (0, 0, 255), (255, 255, 255), (255, 0, 0), (0, 0, 0)
    faces = {Card.parse("7H"): plain(*white), Card.parse("8H"): plain(*red)}
    film = Film([FOUL], seed=3, size=SMALL, fps=2)
    props = Props(faces, plain(*blue), plain(*black), plain(*white))
    pictures = [picture for _, picture in film.pictures(props)]

    def colours(picture):
        places = (
            film.layout.piles[FilmPile(kind, 0)].centre for kind in ("draw", "discard", "centre")
        )
        pixels = ((place / film.layout.span + 0.5) * SMALL for place in places)
        return [tuple(picture[int(y), int(x)]) for x, y in pixels]

    assert colours(pictures[0]) == [blue, black, white]
    assert colours(pictures[round(2 * (film.show.plays[0, 0][1] + 2))]) == [blue, red, white]
    assert colours(pictures[-1]) == [blue, black, red]
    assert np.array_equal(pictures[0], pictures[2])
    assert not any(np.array_equal(a, b) for a, b in pairwise(islice(pictures, 3, 7)))


def test_the_same_seed_gives_the_same_pictures():
    props = drawn_props(np.random.default_rng(0), Film([FOUL], 0).cards, style=0)
    films = (Film([FOUL], seed, [Behaviour.SLANTED], size=SMALL, fps=1) for seed in (1, 1, 2))
    a, b, c = (
        np.array([picture for _, picture in islice(film.pictures(props), 3)]).tobytes()
        for film in films
    )
    assert a == b != c


@pytest.mark.parametrize(
    "manner",
    [[], ["--with", "hasty", "slanted", "knock", "mirrored", "rotated", "hunting", "light"]],
)
def test_the_command_writes_a_video_and_its_truth(tmp_path, manner):
    flags = ["--moves", "2", "--size", "320x180", "--fps", "4", *manner]
    assert main([str(tmp_path / "a.mp4"), *flags]) == 0
    truth = json.loads((tmp_path / "a.json").read_text())
    assert len(truth["moves"]) == 2
    with av.open(tmp_path / "a.mp4") as video:
        assert video.streams.video[0].codec_context.name == "h264"
        assert len(list(video.decode(video=0))) == pytest.approx(truth["seconds"] * 4, abs=1)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--with cheating", "no behaviour or condition"),
        ("--game snap", "there is no game"),
        ("--players 9", "2 to 8 players"),
        ("--slips 2", "between 0 and 1"),
        ("--size 641x360", "even numbers"),
        ("--fps 0", "between 1 and 120"),
        ("--record absent.txt", "absent.txt"),
        ("--record unread.txt", "line 4: an unread card"),
        ("--record twice.txt", "line 4: 7H is already on the table"),
        ("--art .", "needs --deck"),
        ("--art . --deck absent", "no card pictures"),
        ("--art . --deck short", "which this game needs"),
        ("--deck anglo", "needs --art"),
        ("--fonts .", "no fonts"),
    ],
)
def test_bad_input_gets_one_line_and_no_film(tmp_path, monkeypatch, capsys, flags, words):
    monkeypatch.chdir(tmp_path)
    for name, card in (("unread.txt", "?"), ("twice.txt", "7H")):
        Path(name).write_text(f"game: juse\nplayers: Asha, Bimal\ncentre: 7H\nAsha {card} own\n")
    Path("decks/short").mkdir(parents=True)
    cv2.imwrite("decks/short/AS.png", np.zeros((28, 20, 3), np.uint8))
    assert main(["out.mp4", "--moves", "3", *flags.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
    assert not list(tmp_path.glob("out.*"))


def test_the_demo_is_small_and_its_one_foul_is_called_early():
    truth = json.loads((DEMO / "demo.json").read_text())
    record = read_record((DEMO / "demo.txt").read_text())
    assert truth == Film([Script(record)], seed=38, size=(1280, 720), card_width=94).truth() | {
        "never_shown": []
    }
    [foul] = truth["fouls"]
    assert foul["kind"] == "missed-centre"
    assert foul["time"] + 4 < 14
    assert (DEMO / "demo.mp4").stat().st_size < 3_000_000
    with av.open(DEMO / "demo.mp4") as video:
        assert video.duration / av.time_base == pytest.approx(truth["seconds"], abs=0.1)
