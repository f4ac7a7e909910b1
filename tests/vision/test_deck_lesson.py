import cv2
import numpy as np
import pytest

from juse.vision.decks.deck import DeckError
from juse.vision.decks.finding import PlainBackFinder
from juse.vision.decks.lesson import Lesson
from juse.vision.decks.reading import reader_for
from juse.vision.decks.rows import in_rows
from juse.vision.detection.annotation import label
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import survey
from juse.vision.geometry import polygon
from support.decks import BROWN, STRANGE, alone, lesson, ordinary, photo, rows_of

ROWS = rows_of("totit")
FIRST = ROWS[0]


@pytest.fixture(scope="module")
def finder():
    return PlainBackFinder()


@pytest.fixture
def totit(finder):
    return Lesson("ceki", "totit", finder, Reader())


def test_a_deck_is_learned_from_photos_turned_any_way_and_read_elsewhere(totit, finder):
    totit.add(lesson(ROWS[:2], angle=2.2, slant=0.3))
    totit.add(lesson(ROWS[2:], angle=np.pi))
    assert len(totit.unconfirmed) > 25
    reader = reader_for(totit.deck())
    for name in (name for row in ROWS for name in row):
        assert label(reader.read(*alone(STRANGE[name], 70)).sighting(held=False)) == name
    table = photo([["3D", "back", "KC", "9H"]], colour=BROWN, seed=1, angle=0.3, slant=0.4)
    assert [label(seen) for seen in survey(table, finder, reader).cards] == [
        "3D",
        "back",
        "KC",
        "9H",
    ]


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_the_order_follows_the_face_down_card_and_ignores_a_stray(degrees):
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]

    def card(across, down):
        corners = np.array([[0, 0], [50, 0], [50, 70], [0, 70]]) + np.array([across, down]) * (
            60,
            85,
        )
        return polygon(corners @ turn)

    marker, rows = card(0, -1), [[card(across, down) for across in range(5)] for down in range(3)]
    cards = [card(9, 5), *rows[1], marker, *rows[2][::-1], *rows[0]]
    assert in_rows(cards) == (marker, rows)


@pytest.mark.parametrize(
    ("rows", "how", "advice"),
    [
        ([["back"], FIRST[:-1]], {}, "AD to JC has 9 cards, not 10. Have them all in view"),
        ([["back"], [*FIRST[:4], None, *FIRST[5:]]], {}, "One is missing after 4D"),
        ([["back"], [*FIRST, "AH"]], {}, "has 11 cards, not 10. Take the extra"),
        ([FIRST], {}, "lay one card face down above the first"),
        ([[None, None, "back"], FIRST], {}, "The start of the rows cannot be told"),
        ([["back"], [*FIRST[:-1], "2D"]], {}, "2D and JC look like the same card"),
        ([["back"], [*FIRST[:-1], "back"]], {"faces": ordinary()}, "JC looks like the face-down"),
        (
            [["back"], ["2D", "AD", *FIRST[2:]]],
            {"faces": ordinary()},
            "2D is where AD belongs and AD is where 2D belongs. .* take the photo again",
        ),
        (
            [["back"], ["2D", "3D", "AD", *FIRST[3:]]],
            {"faces": ordinary()},
            "2D is where AD belongs, 3D is where 2D belongs and AD is where 3D belongs",
        ),
        ([["back"], [*FIRST[1:], "AD"]], {"faces": ordinary()}, "2D is where AD belongs, .* more"),
        ([["back"], ROWS[1]], {"faces": ordinary()}, "AH is where AD belongs, 2H is where 2D"),
        ([["back"], FIRST], {"card_width": 38}, "too small"),
        ([[None]], {}, "No rows of cards were found"),
    ],
)
def test_a_faulty_photo_gets_advice_and_teaches_nothing(totit, rows, how, advice):
    with pytest.raises(DeckError, match=advice):
        totit.add(photo(rows, **how))
    assert len(totit.rows_left) == len(ROWS)


def test_a_blurred_photo_is_refused(totit):
    with pytest.raises(DeckError, match="blurred"):
        totit.add(cv2.GaussianBlur(lesson([FIRST], faces=ordinary()), (0, 0), 2.5))


def test_a_row_may_not_come_twice_or_be_left_out(totit):
    totit.add(lesson([FIRST]))
    with pytest.raises(DeckError, match="AD and AH look like the same card"):
        totit.add(lesson([FIRST], seed=1))
    with pytest.raises(DeckError, match=r"2 rows are still to come \(AH to QC, AS to KC\)"):
        totit.deck()
    with pytest.raises(DeckError, match="3 rows were found, and 2 rows are still to come"):
        totit.add(lesson(ROWS))


def test_cards_that_changed_places_between_photos_send_the_lesson_back(totit):
    totit.add(lesson([[*FIRST[:-1], "QC"]], faces=ordinary()))
    assert [*map(str, totit.unconfirmed)] == ["JC"]
    with pytest.raises(DeckError, match=r"QC is where JC belongs .* from the first photo"):
        totit.add(lesson([[*ROWS[1][:-1], "JC"]], faces=ordinary()))


def test_an_ordinary_deck_may_have_other_suits_stand_in(totit):
    totit.add(lesson([[name.replace("D", "C") for name in FIRST]], faces=ordinary()))
    assert len(totit.rows_left) == len(ROWS) - 1


def test_red_is_told_from_black_in_a_deck_that_cannot_be_read(totit):
    faces = {name: face.min(axis=2, keepdims=True).repeat(3, 2) for name, face in STRANGE.items()}
    faces |= {name: np.maximum(faces[name], np.uint8([0, 0, 190])) for name in FIRST + ROWS[1]}
    faces["back"], (hearts, spades) = STRANGE["back"], ROWS[1:]
    totit.add(lesson([FIRST], faces=faces))
    swapped = [[*hearts[:4], "2S", *hearts[5:]], ["AS", "5H", *spades[2:]]]
    with pytest.raises(DeckError, match="one of AS to KC is where 5H belongs and one of AH to QC"):
        totit.add(lesson(swapped, faces=faces))
    totit.add(lesson([hearts, spades], faces=faces))
    assert not totit.rows_left
