"""A deck being learned, one photo at a time, and the checks on each photo."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from juse.referee import Card
from juse.referee.core.message import all_of, joined, tr, trn, trp, with_commas
from juse.vision.decks import crops
from juse.vision.decks.deck import LAYOUTS, Deck, DeckError, Example, Row, Side
from juse.vision.decks.gallery import Gallery
from juse.vision.decks.order import LIKELY, LaidCard, misplaced
from juse.vision.decks.rows import in_rows, laid_out
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader, Reading
from juse.vision.geometry import Polygon, middle
from juse.vision.sources.frames import Pixels

GAP = 1.6  # times the usual step along a row, from which a card is missing there
BACK_FROM = 0.99  # the network's belief in a back, and in the faces round it, that is trusted
MOST_LISTED = 4  # misplaced cards: enough to show a shifted row


class Lesson:
    """Each photo holds the next whole rows. One that is refused changes nothing."""

    def __init__(self, name: str, layout: str, finder: Finder, reader: Reader) -> None:
        self.name, self.layout = name, layout
        self.rows_left: tuple[Row, ...] = LAYOUTS[layout]
        self._finder, self._reader = finder, reader
        self._examples: list[Example] = []
        self._laid: list[LaidCard] = []

    @property
    def unconfirmed(self) -> list[Card]:
        """The cards so far that are named by their places alone, which a person should check."""
        return [card.place for card in self._laid if card.named(LIKELY) != card.place]

    def add(self, picture: Pixels) -> tuple[Row, ...]:
        """Gives the rows that it has learned. Raises `DeckError`, which says what to put right."""
        if not self.rows_left:
            raise DeckError(tr("Every row has been seen already, so this photo is one too many."))
        cards = laid_out(picture, self._finder)
        if cards:
            _check_size(cards)
        marker, rows = in_rows(cards)
        if len(rows) > len(self.rows_left):
            what = trn(
                "{count} row was found, and {rows_to_come}.",
                "{count} rows were found, and {rows_to_come}.",
                len(rows),
                rows_to_come=_still_to_come(self.rows_left),
            )
            raise DeckError(
                joined([what, tr("Keep each row straight, and clear other cards away.")])
            )
        faces = []
        for row, wanted in zip(rows, self.rows_left, strict=False):
            _check_row(picture, row, wanted)
            faces += [
                Example(card, crops.crop_of(picture, corners))
                for card, corners in zip(wanted, row, strict=True)
            ]
        _check_focus(faces)
        examples = [*self._examples, Example("back", crops.crop_of(picture, marker)), *faces]
        _check_repeats(examples, new=len(faces))
        readings = [self._reader.read(face.crop, crops.outline_in(face.crop)) for face in faces]
        _check_face_up(faces, readings)
        learned = self.rows_left[: len(rows)]
        places = [card for row in learned for card in row]
        laid = [*self._laid, *map(LaidCard.of, places, [face.crop for face in faces], readings)]
        self._check_order(laid)
        self._examples, self._laid, self.rows_left = examples, laid, self.rows_left[len(rows) :]
        return learned

    def deck(self) -> Deck:
        if self.rows_left:
            raise DeckError(
                tr(
                    "The deck is not complete: {rows_to_come}.",
                    rows_to_come=_still_to_come(self.rows_left),
                )
            )
        return Deck(self.name, self.layout, tuple(self._examples))

    def _check_order(self, laid: Sequence[LaidCard]) -> None:
        rows = LAYOUTS[self.layout]
        found = misplaced(laid, [card for row in rows for card in row])
        if not found:
            return
        # Translators: A card of the row "AH to KH", in "{seen} is where {card} belongs".
        of_suit = {row[0].suit: tr("one of {row}", row=span(row)) for row in rows}
        slips = [
            tr(
                "{seen} is where {card} belongs",
                seen=seen if isinstance(seen, Card) else of_suit[seen],
                card=card.place,
            )
            for card in laid
            if (seen := found.get(card.place))
        ]
        if more := len(slips[MOST_LISTED:]):
            slips[MOST_LISTED:] = [trn("there is {count} more", "there are {count} more", more)]
        is_earlier = any(card.place in found for card in self._laid)
        what = tr("The cards seem to be out of order: {slips}.", slips=all_of(slips))
        remedy = (
            tr("Put them in their places, and start again from the first photo.")
            if is_earlier
            else tr("Put them in their places, and take the photo again.")
        )
        raise DeckError(joined([what, remedy]))


def span(row: Sequence[Card]) -> str:
    return trp("a run of cards", "{first} to {last}", first=row[0], last=row[-1])


def _still_to_come(rows: Sequence[Row]) -> str:
    return trn(
        "{count} row is still to come ({rows})",
        "{count} rows are still to come ({rows})",
        len(rows),
        rows=with_commas(map(span, rows)),
    )


def _face_down(side: Side) -> DeckError:
    return DeckError(tr("{card} looks like the face-down card. Turn it face up.", card=side))


def _check_size(cards: Sequence[Polygon]) -> None:
    width = median(map(crops.shortest_side, cards))
    if width < crops.NARROWEST:
        raise DeckError(
            tr(
                "The cards are too small: {width} pixels across, and {needed} are needed. "
                "Bring the camera closer, with fewer rows in each photo.",
                width=int(width),
                needed=crops.NARROWEST,
            )
        )


def _check_row(picture: Pixels, row: Sequence[Polygon], wanted: Row) -> None:
    count = trn(
        "The row for {row} has {count} card, not {wanted}.",
        "The row for {row} has {count} cards, not {wanted}.",
        len(row),
        row=span(wanted),
        wanted=len(wanted),
    )
    if len(row) > len(wanted):
        raise DeckError(joined([count, tr("Take the extra ones away, and keep the rows apart.")]))
    if len(row) < len(wanted):
        steps = [math.dist(middle(one), middle(other)) for one, other in pairwise(row)]
        if max(steps) > GAP * median(steps):
            card = wanted[steps.index(max(steps))]
            raise DeckError(
                joined(
                    [count, tr("One is missing after {card}, or cannot be made out.", card=card)]
                )
            )
        raise DeckError(joined([count, tr("Have them all in view, and no two touching.")]))
    for card, corners in zip(wanted, row, strict=True):
        if not crops.is_whole(picture, corners):
            raise DeckError(
                tr("{card} is cut off by the edge of the picture. Move it into view.", card=card)
            )


def _check_focus(faces: Sequence[Example]) -> None:
    """The softest quarter decides, since one end of a slanted photo may be out of focus."""
    blurs = sorted(crops.softness(face.crop) for face in faces)
    if blurs[len(blurs) * 3 // 4] > crops.SOFTEST:
        raise DeckError(tr("The picture is blurred. Hold the camera still, in more light."))


def _check_face_up(faces: Sequence[Example], readings: Sequence[Reading]) -> None:
    """Two fine backs can fail to match. The network may take a strange face for one."""
    if median(reading.face * reading.confidence for reading in readings) >= BACK_FROM:
        for face, reading in zip(faces, readings, strict=True):
            if reading.back >= BACK_FROM:
                raise _face_down(face.side)


def _check_repeats(examples: Sequence[Example], new: int) -> None:
    gallery = Gallery([crops.view_of(example.crop) for example in examples])
    for number in range(len(examples) - new, len(examples)):
        side = examples[number].side
        for other in sorted(gallery.repeats(number)):
            if examples[other].side == "back":
                raise _face_down(side)
            if other < number:
                raise DeckError(
                    tr(
                        "{other} and {card} look like the same card. Lay each card once, and "
                        "take each row once.",
                        other=examples[other].side,
                        card=side,
                    )
                )
