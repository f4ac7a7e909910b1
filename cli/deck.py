"""`juse deck`: learn, list, choose, correct and forget decks."""

import argparse
from collections.abc import Callable

from juse.cli.data_folder import add_data_argument
from juse.cli.reading import (
    add_deck_argument,
    add_models_argument,
    deck_of,
    weights_of,
)
from juse.referee.core.errors import quoted
from juse.vision.decks.correcting import clear_crop
from juse.vision.decks.deck import BUILT_IN, LAYOUTS, Deck, DeckError, Example, side_named
from juse.vision.decks.finding import PlainBackFinder, finder_for
from juse.vision.decks.lesson import Lesson
from juse.vision.decks.reading import reader_for
from juse.vision.decks.store import DeckStore, check_correctable
from juse.vision.detection.annotation import label
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import survey
from juse.vision.sources.pictures import read_picture

Action = Callable[[argparse.Namespace, DeckStore], None]

_HOW_TO_LAY = """\
Lay the cards face up in rows, with a finger's gap between them. In every photo, lay
one more card face down above the first card of the top row: the photo may then be
turned any way. A photo holds one or more whole rows. Give the photos in order.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, act: Action, summary: str) -> argparse.ArgumentParser:
        subparser = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        subparser.set_defaults(act=act)
        add_data_argument(subparser)
        return subparser

    learn = action("learn", _learn, "learn a deck from photos of it, and use it from now on")
    learn.formatter_class, learn.epilog = argparse.RawDescriptionHelpFormatter, _orders()
    learn.add_argument("name", metavar="NAME")
    learn.add_argument("photos", nargs="+", metavar="PHOTO")
    learn.add_argument(
        "--cards", choices=LAYOUTS, default="french", help="which cards it has (default: french)"
    )
    add_models_argument(learn)
    action("list", _list, "list the decks")
    action("choose", _choose, "use a deck from now on").add_argument("name", metavar="NAME")
    correct = action("correct", _correct, "say which card a photo shows")
    correct.add_argument("photo", metavar="PHOTO")
    correct.add_argument("card", metavar="CARD", help="as in 10H, or back")
    correct.add_argument(
        "--number",
        type=int,
        metavar="N",
        help="its place in the list of `juse detect`, from 1",
    )
    add_deck_argument(correct)
    add_models_argument(correct)
    add_deck_argument(action("undo", _undo, "undo the last correction"))
    forget = action("forget", _forget, "delete a learned deck, or a built-in one's corrections")
    forget.add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    args.act(args, DeckStore(args.data))
    return 0


def _orders() -> str:
    lines = [_HOW_TO_LAY]
    for layout, rows in LAYOUTS.items():
        lines += [f"--cards {layout}", *(f"  {' '.join(map(str, row))}" for row in rows)]
    return "\n".join(lines)


def _learn(args: argparse.Namespace, store: DeckStore) -> None:
    name, weights = store.free_name(args.name), weights_of(args)
    lesson = Lesson(
        name, args.cards, PlainBackFinder(weights.finder), Reader(weights=weights.reader)
    )
    taught = []
    for photo in args.photos:
        try:
            taught.append((photo, lesson.add(read_picture(photo))))
        except DeckError as error:
            raise DeckError(f"{photo}: {error}") from None
    deck = lesson.deck()
    store.add(deck)
    print(f"Learned the {len(deck.cards)} cards of {quoted(name)}. It is used from now on.")
    for photo, rows in taught:
        print(f"{photo}, from the face-down card:")
        for row in rows:
            print(" ", *(f"{card}{'?' * (card in lesson.unconfirmed)}" for card in row))
    if lesson.unconfirmed:
        print("A card marked ? is named by its place alone, so check it against the photo.")
        print("If any lay elsewhere, use `juse deck forget`, and learn the deck again.")


def _list(args: argparse.Namespace, store: DeckStore) -> None:
    for listing in store.listings():
        facts = [
            f"{len(Deck(listing.name, listing.layout).cards)} cards",
            "built in" if listing.name in BUILT_IN else "learned",
        ]
        if count := listing.corrections:
            facts.append(f"{count} correction{'s' * (count > 1)}")
        print("*" if listing.chosen else " ", f"{listing.name}: {', '.join(facts)}")


def _choose(args: argparse.Namespace, store: DeckStore) -> None:
    store.choose(args.name)
    print(f"{quoted(store.chosen())} is used from now on.")


def _correct(args: argparse.Namespace, store: DeckStore) -> None:
    side, deck, weights = side_named(args.card), deck_of(args), weights_of(args)
    check_correctable(deck.name, len(deck.corrections))
    picture = read_picture(args.photo)
    table = survey(
        picture, finder_for(deck, weights.finder), reader_for(deck, weights=weights.reader)
    ).cards
    if not table:
        raise DeckError(f"No card was found in {args.photo}.")
    number = 1 if args.number is None and len(table) == 1 else args.number
    if number not in range(1, len(table) + 1):
        listed = " ".join(map(label, table))
        raise DeckError(f"{args.photo} shows {listed}: give --number, from 1 to {len(table)}.")
    seen = table[number - 1]
    store.correct(deck.name, Example(side, clear_crop(picture, seen, table)))
    print(f"The card read as {label(seen)} is {side} from now on. `juse deck undo` takes it back.")


def _undo(args: argparse.Namespace, store: DeckStore) -> None:
    name = store.chosen() if args.deck is None else args.deck
    print(f"The correction to {store.undo(name)} is undone.")


def _forget(args: argparse.Namespace, store: DeckStore) -> None:
    store.forget(args.name)
    whose = "the corrections of " if args.name.strip().casefold() in BUILT_IN else ""
    print(f"Forgot {whose}{quoted(args.name)}. The deck in use is {quoted(store.chosen())}.")
