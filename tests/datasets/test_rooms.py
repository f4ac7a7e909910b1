import json
from functools import cache
from itertools import pairwise

import av
import cv2
import numpy as np
import pytest

from juse.datasets.films.__main__ import main
from juse.datasets.films.actions import FilmPile
from juse.datasets.films.conditions import Condition
from juse.datasets.films.programme import film_of, table_of
from juse.datasets.films.props import Props, hand_photos
from juse.datasets.shapes import project

SMALL = (320, 180)
RED, BLUE, GREY = (0, 0, 255), (255, 0, 0), (150, 150, 150)


@cache
def filmed(*conditions, seed=1):
    return film_of("juse", 3, seed, moves=8, conditions=conditions, size=SMALL)


def pictures(film, *times):
    """Red faces and blue backs on a grey table."""
    face, back, table = (np.full((28, 20, 3), colour, np.uint8) for colour in (RED, BLUE, GREY))
    props = Props(dict.fromkeys(film.cards, face), back, table, face)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(film.camera, "times", lambda fps: times)
        return [picture for _, picture in film.pictures(props)]


def where(picture, colour):
    return cv2.inRange(picture, np.subtract(colour, 8), np.add(colour, 8)) > 0


def draw_piles(film, time):
    """In pixels."""
    places = [film.layout.piles[FilmPile("draw", seat)].centre for seat in range(film.players)]
    return project(np.array(places), film.framing.view(time))


def shows_the_draw_piles(film, time):
    [picture] = pictures(film, time)
    return all(where(picture, BLUE)[int(y), int(x)] for x, y in draw_piles(film, time))


def test_real_hands_stay_on_the_table_and_look_at_what_they_draw():
    film = filmed(Condition.REAL_HANDS)
    moments = list(film.show.moments(np.arange(0, film.show.seconds, 0.25)))
    tips = np.array([[key.at for _, key in moment.movers] for moment in moments])
    assert tips.shape == (len(moments), 3)
    assert (np.dstack([abs(tips.real), abs(tips.imag)]) < film.layout.span / 2).all()
    piles = [complex(*film.layout.piles[FilmPile("draw", seat)].centre) for seat in range(3)]
    waits_on_its_pile = (tips[4:] == tips[:-4]) & (abs(tips[4:] - piles) < 0.4)
    assert waits_on_its_pile.any()
    held = [flight.cards[0] for flight in film.show.flights]
    assert sum(was == will and was.face_up for was, will in held) >= 4
    [with_hands], [without] = pictures(film, 0), pictures(filmed(), 0)
    assert where(without, GREY).mean() - where(with_hands, GREY).mean() > 0.02


def test_only_the_photos_asked_for_are_loaded(tmp_path):
    (tmp_path / "hands").mkdir()
    for name, shade in (("open-001", 10), ("open-230", 20)):
        cv2.imwrite(f"{tmp_path}/hands/{name}.png", np.full((90, 200, 4), (shade, 0, 0, 255), "u1"))
    assert [photo[0, 0, 0] for photo in hand_photos(tmp_path, "*-2[2-5]?")] == [20]


def test_a_printed_cloth_is_seen_empty_before_the_deal():
    film = filmed(Condition.PRINTED_CLOTH)
    first, later, dealt = pictures(film, 0, 2.9, film.show.seconds)
    assert np.array_equal(first, later)
    assert where(first, BLUE).sum() == 0 < where(dealt, BLUE).sum()
    assert (abs(first - np.median(first, axis=(0, 1))).max(axis=2) > 60).mean() > 0.01


@pytest.mark.parametrize("seed", range(3))
def test_from_a_decks_far_cards_are_smaller(seed):
    film = filmed(Condition.FROM_A_SHELF, seed=seed)
    ends = project(np.array([[0, -3], [1, -3], [0, 3], [1, 3]]), film.framing.view(0))
    far, near = np.hypot(*(ends[1::2] - ends[::2]).T)
    assert far < 0.8 * near
    assert shows_the_draw_piles(film, 0)


def test_a_hand_held_picture_never_rests():
    film = filmed(Condition.HAND_HELD)
    assert not any(np.array_equal(*pair) for pair in pairwise(pictures(film, 0, 0.2, 0.4)))
    assert 3 < np.ptp([draw_piles(film, time) for time in range(20)], axis=0).max() < 35
    assert shows_the_draw_piles(film, 1)


@pytest.mark.parametrize("seed", range(3))
def test_the_next_table_has_its_own_game_which_is_not_in_the_truth(seed):
    film = filmed(Condition.NEXT_TABLE, seed=seed)
    edge = np.s_[:, -70:] if film.framing.side > 0 else np.s_[:, :70]
    first, last = (picture[edge] for picture in pictures(film, 0, film.show.seconds))
    assert where(first, BLUE).any()
    assert not np.array_equal(first, last)
    assert shows_the_draw_piles(film, 0)
    ours, alone = ([m["card"] for m in f.truth()["moves"]] for f in (film, filmed(seed=seed)))
    assert ours == alone


def test_night_mode_is_grey_dark_and_noisy():
    film = filmed(Condition.NIGHT_MODE)
    day, night = pictures(film, film.midway - 0.1, film.truth()["midway"])
    assert np.ptp(night, axis=2).max() == 0 < np.ptp(day, axis=2).max()
    assert night.mean() < 0.75 * day.mean()
    assert np.median(abs(np.diff(night.astype(int), axis=0))) > 2


def test_a_resized_stream_decodes_at_two_sizes_with_every_frame(tmp_path):
    flags = ["--moves", "2", "--size", "320x180", "--fps", "4", "--with", "resized"]
    assert main([str(tmp_path / "a.ts"), *flags]) == 0
    truth = json.loads((tmp_path / "a.json").read_text())
    with av.open(tmp_path / "a.ts") as video:
        times, widths = np.array([(f.time, f.width) for f in video.decode(video=0)]).T
    assert times - times[0] == pytest.approx(np.arange(len(times)) / 4)
    [change] = np.flatnonzero(np.diff(widths)) + 1
    assert (change / 4, len(times) / 4) == pytest.approx(
        (truth["midway"], truth["seconds"]), abs=0.3
    )


def test_sun_stripes_are_deep_and_drift():
    first, soon, last = pictures(filmed(Condition.SUN_STRIPES), 0, 0.2, 100)
    assert (first.max(axis=2) < 75).mean() > 0.25 < where(first, GREY).mean()
    assert cv2.absdiff(first, soon).mean() < 2
    assert (where(first, GREY) != where(last, GREY)).mean() > 0.15


@pytest.mark.parametrize("seed", range(4))
def test_a_turned_camera_still_sees_the_whole_game(seed):
    film = filmed(Condition.TURNED, seed=seed)
    before, after = (complex(*np.subtract(*draw_piles(film, t)[:2])) for t in (0, film.midway + 2))
    assert abs(np.angle(after / before)) > 1.3
    assert abs(np.log(abs(after / before))) > 0.08
    assert shows_the_draw_piles(film, 0)
    assert shows_the_draw_piles(film, film.show.seconds)
    still, carried = (
        cv2.Laplacian(p, cv2.CV_32F).std() for p in pictures(film, 0, film.midway + 0.6)
    )
    assert carried < still / 2


def test_an_unusual_deck_lies_under_a_blue_cast():
    [picture] = pictures(filmed(Condition.UNUSUAL_DECK), 0)
    blue, green, red = np.median(picture, axis=(0, 1))
    assert blue > green > red
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 200  # The plain cards have no print.


@pytest.mark.parametrize("seed", [*range(6), 30])
def test_any_table_can_be_staged_under_all_conditions_at_once(seed):
    film = film_of(*table_of(seed), seed, moves=10, conditions=set(Condition), size=SMALL)
    assert all(a.time <= b.time for mover in film.show.movers for a, b in pairwise(mover.keys))
    assert film.truth()["conditions"] == sorted(Condition)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("a.mp4 --with resized", "must end in .ts"),
        ("a.ts", "must end in .mp4"),
        ("a.mp4 --hands .", "needs --with real-hands"),
        ("a.mp4 --hands . --with real-hands", "no photos of hands"),
    ],
)
def test_bad_input_gets_one_line_and_no_film(tmp_path, monkeypatch, capsys, flags, words):
    monkeypatch.chdir(tmp_path)
    assert main([*flags.split(), "--moves", "1"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
    assert not list(tmp_path.iterdir())
