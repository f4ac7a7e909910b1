"""The options of every command that reads cards: which deck, which models, and the data folder."""

import argparse
import sys
from pathlib import Path

from juse.cli.data_folder import add_data_argument
from juse.referee import Game
from juse.referee.core.errors import quoted
from juse.vision.decks.deck import FRENCH, Deck, check_playable
from juse.vision.decks.store import DeckStore
from juse.vision.detection.weights import SHIPPED, Weights


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    add_models_argument(parser)
    add_data_argument(parser)


def add_deck_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--deck",
        metavar="NAME",
        help="french (52 cards), italian (40) or a learned deck "
        "(default: the last one learned or chosen, or else french)",
    )


def add_models_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--models",
        type=Path,
        metavar="FOLDER",
        help="a folder with your own finder.onnx, reader.onnx or both",
    )


def weights_of(args: argparse.Namespace) -> Weights:
    return Weights.in_folder(args.models) if args.models else SHIPPED


def deck_of(args: argparse.Namespace, game: Game | None = None) -> Deck:
    """The deck that was asked for, or else the chosen one, if `game` can be played with it."""
    store = DeckStore(args.data)
    if args.deck is not None:
        deck = store.load(args.deck)
        if game:
            check_playable(deck, game)
        return deck
    deck = store.load(store.chosen())
    if game and not deck.suits(game):
        _note(f"{quoted(deck.name)} lacks cards for {game.title}, so the deck is 'french'.")
        return store.load(FRENCH.name)
    if deck.name != FRENCH.name or deck.corrections:
        corrected = ", with your corrections" if deck.corrections else ""
        _note(f"the deck is {quoted(deck.name)}{corrected}. --deck names another.")
    return deck


def _note(line: str) -> None:
    print("juse:", line, file=sys.stderr)
