import cv2
import numpy as np
import pytest

from juse.datasets.__main__ import write_tables
from juse.datasets.art import Art
from juse.datasets.crops import make_crop
from juse.datasets.drawn_deck import NAMES, DrawnDeck
from juse.datasets.scenes import make_scene
from juse.datasets.yolo import add_cards, cut_scene, read_yolo

ART = Art()


def test_a_seed_gives_one_scene():
    first, again, other = (make_scene(np.random.default_rng(seed), ART) for seed in (1, 1, 2))
    assert np.array_equal(first.picture, again.picture)
    assert not np.array_equal(first.picture, other.picture)


def test_a_drawn_deck_has_52_different_faces():
    deck = DrawnDeck(5)
    assert len({deck.face(name).tobytes() for name in NAMES}) == 52


def test_corners_are_listed_clockwise():
    scenes = [make_scene(np.random.default_rng(seed), ART) for seed in range(20)]
    outlines = [card.corners.astype(np.float32) for scene in scenes for card in scene.cards]
    assert len(outlines) > 30
    assert all(cv2.contourArea(outline, oriented=True) > 0 for outline in outlines)


def test_crops_hold_every_kind_of_answer():
    crops = [make_crop(np.random.default_rng(seed), ART, (80, 112), 0.05) for seed in range(150)]
    assert {crop.picture.shape for crop in crops} == {(112, 80, 3)}
    assert {"nothing", "back"} < {crop.name for crop in crops}
    assert any(crop.held for crop in crops)
    assert any(crop.covered and crop.name in NAMES for crop in crops)
    assert all((crop.corners is None) == (crop.name == "nothing") for crop in crops)


def test_rendered_tables_read_back_as_yolo_data(tmp_path):
    write_tables(tmp_path, ART, count=2, seed=1)
    assert {name for photo in read_yolo(tmp_path) for name, _ in photo.things} & set(NAMES)


@pytest.fixture
def own_photos(tmp_path):
    """One white card lying on its side, with a red mark, on black."""
    picture = np.zeros((400, 600, 3), np.uint8)
    picture[100:200, 300:442] = 255
    picture[140:160, 360:380] = (0, 0, 255)
    for part in ("images", "labels"):
        (tmp_path / "train" / part).mkdir(parents=True)
    cv2.imwrite(str(tmp_path / "train/images/a.png"), picture)
    (tmp_path / "data.yaml").write_text("names:\n  0: back\n  1: Th\n")
    return tmp_path


@pytest.mark.parametrize(
    "line",
    ["1 0.61833 0.375 0.23667 0.25", "\ufeff1  .5 .25  .5 .5  .73667 .5  .73667 .25 \r\n\r\n"],
    ids=["a box", "corners, counter-clockwise"],
)
def test_own_photos_give_art_and_scenes(own_photos, line):
    (own_photos / "train/labels/a.txt").write_bytes(line.encode())
    photos, art = read_yolo(own_photos), Art()
    add_cards(art, photos)
    [(name, face)] = art.own_faces
    assert (name, face[2:-2, 2:-2, 2].min()) == ("10H", 255)

    scene = cut_scene(np.random.default_rng(0), photos[0], 256)
    x, y = scene.cards[0].corners.mean(axis=0).round().astype(int)
    assert scene.picture[y, x].tolist() == [0, 0, 255]


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("train/labels/a.txt", "1 300 100 142 100", "a.txt, line 1: .* shares of the picture"),
        ("train/labels/a.txt", "\n7 .5 .5 .1 .1", "a.txt, line 2"),
        ("train/labels/a.txt", "", "no labelled cards"),
        ("data.yaml", "names: [queen]", "'queen' is not a card"),
        ("data.yaml", "- [", "list the classes"),
    ],
)
def test_bad_labels_are_named(own_photos, file, text, cause):
    (own_photos / file).write_text(text)
    with pytest.raises(ValueError, match=cause):
        read_yolo(own_photos)
