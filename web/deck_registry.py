"""The decks of a running service: those in use, a lesson under way, and a picked card."""

from threading import RLock

from juse.referee.core.message import tr
from juse.vision.decks.correcting import clear_crop
from juse.vision.decks.deck import BUILT_IN, FRENCH, LAYOUTS, Deck, DeckError, Example, side_named
from juse.vision.decks.finding import PlainBackFinder
from juse.vision.decks.lesson import Lesson
from juse.vision.decks.store import DeckStore
from juse.vision.detection.reader import Reader
from juse.vision.detection.sightings import Look
from juse.vision.detection.weights import SHIPPED, Weights
from juse.vision.geometry import Point, depth
from juse.vision.sources.frames import Pixels
from juse.web import Json


class DeckRegistry:
    """For any number of threads. A deck in use is had without waiting, even during a lesson."""

    def __init__(self, store: DeckStore, weights: Weights = SHIPPED) -> None:
        self._store, self._weights = store, weights
        self._lock = RLock()
        self._loaded: dict[str, Deck] = {}
        self._lesson: Lesson | None = None
        self._picks = 0
        self._picked: Pixels | None = None

    def deck(self, name: str) -> Deck:
        """The same object until the deck is corrected. Raises `DeckError`."""
        if (deck := self._loaded.get(name.casefold())) is None:
            deck = self._reload(name)
        return deck

    def layout(self, name: str) -> str:
        """That of the built-in French deck, for one that has been forgotten meanwhile."""
        try:
            return self.deck(name).layout
        except DeckError:
            return FRENCH.layout

    def chosen(self) -> str:
        """The name of the deck that was last learned or chosen."""
        return self._store.chosen()

    def describe(self) -> Json:
        with self._lock:
            lesson = self._lesson and {
                "name": self._lesson.name,
                "layout": self._lesson.layout,
                "rows_left": len(self._lesson.rows_left),
            }
            return {
                "decks": [
                    {
                        "name": listing.name,
                        "layout": listing.layout,
                        "built_in": listing.name in BUILT_IN,
                        "corrections": listing.corrections,
                    }
                    for listing in self._store.listings()
                ],
                "chosen": self.chosen(),
                "layouts": {name: [[*map(str, r)] for r in rows] for name, rows in LAYOUTS.items()},
                "lesson": lesson,
            }

    def choose(self, name: str) -> None:
        self._store.choose(name)

    def forget(self, name: str) -> None:
        with self._lock:
            self._store.forget(name)
            self._loaded.pop(name.casefold(), None)

    def begin_lesson(self, name: str, layout: str) -> None:
        if layout not in LAYOUTS:
            raise DeckError(f"The kinds of deck are {', '.join(LAYOUTS)}.")  # Not for readers
        with self._lock:
            name, weights = self._store.free_name(name), self._weights
            finder, reader = PlainBackFinder(weights.finder), Reader(weights=weights.reader)
            self._lesson = Lesson(name, layout, finder, reader)

    def teach(self, picture: Pixels) -> Deck | None:
        """Add a photo to the lesson. After the last, the deck is saved and returned."""
        with self._lock:
            if self._lesson is None:
                raise DeckError(tr("No deck is being learned."))
            if self._lesson.rows_left:  # With none left, saving has failed and is tried again.
                self._lesson.add(picture)
            if self._lesson.rows_left:
                return None
            deck = self._lesson.deck()
            self._store.add(deck)
            self._lesson = None
            return deck

    def drop_lesson(self) -> None:
        with self._lock:
            self._lesson = None

    def pick(self, picture: Pixels, look: Look, point: Point) -> int:
        """Keep the crop of the card at `point`, and give the number by which to correct it."""
        seen = next((s for s in look.sightings if depth(point, [s.corners]) >= 0), None)
        if seen is None:
            raise DeckError(tr("No card is there now."))
        crop = clear_crop(picture, seen, look.sightings)
        with self._lock:
            self._picks, self._picked = self._picks + 1, crop
            return self._picks

    def picked(self, number: int) -> Pixels:
        with self._lock:
            if self._picked is None or number != self._picks:
                raise DeckError(tr("That card is no longer picked. Pick it again."))
            return self._picked

    def correct(self, deck: str, number: int, card: str) -> None:
        with self._lock:
            self._store.correct(deck, Example(side_named(card), self.picked(number)))
            self._picked = None
            self._reload(deck)

    def undo(self, deck: str) -> str:
        with self._lock:
            side = self._store.undo(deck)
            self._reload(deck)
            return str(side)

    def _reload(self, name: str) -> Deck:
        deck = self._loaded[name.casefold()] = self._store.load(name)
        return deck
