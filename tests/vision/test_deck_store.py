import sqlite3
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from juse.referee import Card
from juse.vision.decks.deck import DeckError, Example
from juse.vision.decks.reading import reader_for
from juse.vision.decks.store import FILE_NAME, DeckStorageError, DeckStore
from support.decks import STRANGE, alone, example, learned

# What release 0.1 wrote. Never edit this: add the next format beside it.
FORMAT_1 = """
PRAGMA application_id = 1245989715; PRAGMA user_version = 1;
CREATE TABLE decks (key TEXT PRIMARY KEY, name TEXT NOT NULL, layout TEXT NOT NULL,
    chosen INTEGER NOT NULL DEFAULT 0);
CREATE TABLE crops (id INTEGER PRIMARY KEY, deck TEXT NOT NULL REFERENCES decks,
    side TEXT NOT NULL, is_correction INTEGER NOT NULL, png BLOB NOT NULL);
INSERT INTO decks VALUES ('french', 'french', 'french', 0), ('italian', 'italian', 'italian', 0),
    ('old', 'Old', 'totit', 1);
"""
CEKI = learned("Ceki", "totit")


@pytest.fixture
def store(tmp_path):
    return DeckStore(tmp_path)


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(script)


def test_a_deck_of_the_first_format_opens_and_reads(store, tmp_path):
    rows = ""
    for side in ("back", "AD", "2D"):
        card = cv2.resize(STRANGE[side], (160, 224), interpolation=cv2.INTER_AREA)
        png = cv2.imencode(".png", np.pad(card, ((28, 28), (20, 20), (0, 0))))[1].tobytes()
        rows += f"INSERT INTO crops VALUES (NULL, 'old', '{side}', 0, x'{png.hex()}');"
    run_sql(tmp_path, FORMAT_1 + rows)
    reading = reader_for(store.load(store.chosen())).read(*alone(STRANGE["2D"]))
    assert reading.odds[Card.parse("2D")] > 0.99


def test_reading_creates_nothing(store, tmp_path):
    assert [(deck.name, deck.chosen) for deck in store.listings()] == [
        ("french", True),
        ("italian", False),
    ]
    assert store.load("Italian").lesson == ()
    assert list(tmp_path.iterdir()) == []


def test_a_deck_comes_back_as_it_was_and_stays_chosen_until_it_is_forgotten(store):
    store.add(CEKI)
    loaded = store.load("cEKI")
    assert (store.chosen(), loaded.name, loaded.layout) == ("Ceki", "Ceki", "totit")
    for before, after in zip(CEKI.lesson, loaded.lesson, strict=True):
        assert before.side == after.side
        assert np.array_equal(before.crop, after.crop)
    store.forget("ceki")
    assert (store.chosen(), len(store.listings())) == ("french", 2)


def test_corrections_are_undone_from_the_latest(store):
    for name in ("AD", "back"):
        store.correct("italian", example(name, STRANGE[name]))
    assert [str(store.undo("italian")) for _ in range(2)] == ["back", "AD"]
    with pytest.raises(DeckError, match="no correction to undo"):
        store.undo("italian")
    with pytest.raises(DeckError, match="has no 9D"):
        store.correct("italian", example("9D", STRANGE["9D"]))


def test_a_deck_that_fails_to_save_leaves_nothing(store):
    unwritable = Example("back", np.zeros((0, 0, 3), np.uint8))
    with pytest.raises(cv2.error):
        store.add(replace(CEKI, lesson=(*CEKI.lesson, unwritable)))
    assert (store.chosen(), len(store.listings())) == ("french", 2)


@pytest.mark.parametrize("name", ["../../x", "'); DROP TABLE decks; --", "CON", "කාඩ් 🂡"])
def test_a_name_is_only_text(store, tmp_path, name):
    store.add(replace(CEKI, name=name, lesson=CEKI.lesson[:2]))
    assert store.load(name).name == name
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\nb", "\x1b[2J", "\udcff", "FRENCH"])
def test_a_name_that_cannot_be_is_refused(store, name):
    with pytest.raises(DeckError):
        store.free_name(name)


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        (FORMAT_1 + "PRAGMA user_version = 99", "from a newer release"),
        ("CREATE TABLE recipes (name)", "belongs to another program"),
        (None, "is damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_left_alone(store, tmp_path, script, fault):
    if script:
        run_sql(tmp_path, script)
    else:
        (tmp_path / FILE_NAME).write_text("not a database" * 20)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(DeckStorageError, match=fault):
        store.choose("italian")
    assert (tmp_path / FILE_NAME).read_bytes() == before
