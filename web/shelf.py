"""The decks of a running service: the one in use, a lesson under way, and a picked card."""

from threading import RLock

from juse.vision.decks.correcting import clear_crop
from juse.vision.decks.deck import (
    BUILT_IN,
    FRENCH,
    LAYOUTS,
    Deck,
    DeckError,
    Example,
    check_playable,
    side_named,
)
from juse.vision.decks.lesson import Lesson
from juse.vision.decks.store import DeckStore
from juse.vision.finder import Finder
from juse.vision.frames import Pixels
from juse.vision.geometry import Point, depth
from juse.vision.reader import Reader
from juse.vision.sightings import Look
from juse.vision.weights import SHIPPED, Weights
from juse.web.broadcast import Json


class Shelf:
    """For any number of threads. `in_use` never waits, so a lesson does not hold up the referee."""

    def __init__(
        self, store: DeckStore, game: str, deck: Deck = FRENCH, weights: Weights = SHIPPED
    ) -> None:
        self._store, self._game, self._deck, self._weights = store, game, deck, weights
        self._lock = RLock()
        self._lesson: Lesson | None = None
        self._picks = 0
        self._picked: Pixels | None = None

    def in_use(self) -> Deck:
        return self._deck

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
                        "playable": Deck(listing.name, listing.layout).suits(self._game),
                        "corrections": listing.corrections,
                    }
                    for listing in self._store.listings()
                ],
                "in_use": self._deck.name,
                "layouts": {name: [[*map(str, r)] for r in rows] for name, rows in LAYOUTS.items()},
                "lesson": lesson,
            }

    def choose(self, name: str) -> None:
        with self._lock:
            deck = self._store.load(name)
            check_playable(deck, self._game)
            self._store.choose(name)
            self._deck = deck

    def forget(self, name: str) -> None:
        with self._lock:
            self._store.forget(name)
            if self._deck.name not in (listing.name for listing in self._store.listings()):
                self._deck = self._store.load(FRENCH.name)
            elif self._deck.corrections:
                self._deck = self._store.load(self._deck.name)

    def begin_lesson(self, name: str, layout: str) -> None:
        if layout not in LAYOUTS:
            raise DeckError(f"The kinds of deck are {', '.join(LAYOUTS)}.")
        with self._lock:
            name, weights = self._store.free_name(name), self._weights
            finder, reader = Finder(weights.finder), Reader(weights=weights.reader)
            self._lesson = Lesson(name, layout, finder, reader)

    def teach(self, picture: Pixels) -> bool:
        """Add a photo to the lesson. True if it was the last, and the deck has been saved."""
        with self._lock:
            if self._lesson is None:
                raise DeckError("No deck is being learned.")
            if self._lesson.rows_left:  # With none left, saving has failed and is tried again.
                self._lesson.add(picture)
            if self._lesson.rows_left:
                return False
            deck = self._lesson.deck()
            self._store.add(deck)
            self._lesson = None
            if deck.suits(self._game):
                self._deck = deck
            return True

    def drop_lesson(self) -> None:
        with self._lock:
            self._lesson = None

    def pick(self, picture: Pixels, look: Look, point: Point) -> int:
        """Keep the crop of the card at `point`, and give the number by which to correct it."""
        seen = next((s for s in look.sightings if depth(point, [s.corners]) >= 0), None)
        if seen is None:
            raise DeckError("No card is there now.")
        crop = clear_crop(picture, seen, look.sightings)
        with self._lock:
            self._picks, self._picked = self._picks + 1, crop
            return self._picks

    def picked(self, number: int) -> Pixels:
        with self._lock:
            if self._picked is None or number != self._picks:
                raise DeckError("That card is no longer picked. Pick it again.")
            return self._picked

    def correct(self, number: int, card: str) -> None:
        with self._lock:
            self._store.correct(self._deck.name, Example(side_named(card), self.picked(number)))
            self._deck, self._picked = self._store.load(self._deck.name), None

    def undo(self) -> str:
        with self._lock:
            side = self._store.undo(self._deck.name)
            self._deck = self._store.load(self._deck.name)
            return str(side)
