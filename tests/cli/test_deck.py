import json

import pytest

from juse.cli.main import main
from juse.vision.decks.store import DeckStore
from juse.vision.sources.pictures import write_picture
from support.decks import BROWN, learned, lesson, photo, rows_of, still_video

ROWS = rows_of("totit")


@pytest.fixture
def juse(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder with a photo of two cards, and gives what it printed."""
    monkeypatch.setenv("JUSE_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    write_picture("table.png", photo([["3D", "KC"]], colour=BROWN))

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def store(tmp_path):
    store = DeckStore(tmp_path / "data")
    store.add(learned("ceki", "totit"))
    return store


def test_a_learned_deck_is_used_from_then_on(juse):
    write_picture("1.jpg", lesson(ROWS[:2]))
    write_picture("2.jpg", lesson(ROWS[2:], angle=1.6))
    told = juse("deck learn Ceki 1.jpg 2.jpg --cards totit").out
    assert "Learned the 30 cards" in told
    assert "2.jpg, from the face-down card:\n  AS? 2S? 3S?" in told
    out, err = juse("detect table.png --json")
    assert [card["card"] for card in json.loads(out)[0]["cards"]] == ["3D", "KC"]
    assert ("Ceki" in err, "Ceki" in out) == (True, False)
    assert juse("deck list").out.splitlines()[-1] == "* Ceki: 30 cards, learned"


def test_an_unfinished_lesson_saves_nothing(juse, tmp_path):
    write_picture("1.jpg", lesson(ROWS[:1]))
    assert "2 rows are still to come" in juse("deck learn ceki 1.jpg --cards totit", 1).err
    assert juse("deck learn ceki 1.jpg", 1).err.startswith("juse: 1.jpg: The row for AC to KC")
    assert not (tmp_path / "data").exists()


def test_choosing_overriding_and_forgetting(juse, store):
    assert juse("detect table.png --deck french").err == ""
    juse("deck choose french")
    assert juse("detect table.png").err == ""
    assert juse("detect table.png --deck CEKI") == ("table.png: 3D KC\n", "")
    juse("deck forget ceki")
    assert "no deck called 'ceki'" in juse("detect table.png --deck ceki", 1).err


def test_a_correction_is_made_and_undone(juse, store):
    assert "shows 3D KC: give --number" in juse("deck correct table.png QC", 1).err
    juse("deck correct table.png QC --number 2")
    assert juse("detect table.png").out == "table.png: 3D QC\n"
    assert "1 correction" in juse("deck list").out
    assert juse("deck undo").out == "The correction to QC is undone.\n"
    assert juse("detect table.png").out == "table.png: 3D KC\n"


def test_a_chosen_deck_that_lacks_cards_gives_way_but_one_asked_for_does_not(juse, store, tmp_path):
    still_video(tmp_path / "empty.mp4", photo([[None]]))
    assert "'ceki' lacks cards for Juse" in juse("analyze empty.mp4", 1).err
    assert "cannot be played with the 'ceki' deck" in juse("analyze empty.mp4 --deck ceki", 1).err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deck learn ceki table.png", "called 'ceki' already"),
        ("deck learn new gone.jpg", "gone.jpg does not exist"),
        ("deck correct table.png 11X", "is not a card"),
        ("deck choose other", "There are 'french', 'italian', 'ceki'"),
        ("deck undo", "no correction to undo"),
        ("deck choose french --data table.png", "it is not a folder"),
    ],
)
def test_bad_input_gets_one_line(juse, store, line, cause):
    [message] = juse(line, 1).err.splitlines()
    assert cause in message
