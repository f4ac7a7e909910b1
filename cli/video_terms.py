"""The options that say which game a video shows, and who plays it."""

import argparse

from juse.cli.game_choice import GAME_HELP, chosen_game
from juse.cli.reading import add_reading_arguments, deck_of
from juse.referee.games import AUTO
from juse.vision.decks.deck import Deck
from juse.vision.pipeline.from_video import VideoTerms


def add_video_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game",
        default="juse",
        help=f"what a video shows: {GAME_HELP}. The default is juse, and {AUTO} works it out",
    )
    parser.add_argument(
        "--players",
        default="",
        metavar="N|NAMES",
        help="how many play in a video, or their names with commas between, from the first to move",
    )
    parser.add_argument(
        "--options", default="", metavar="RULES", help="a video's house rules, with commas between"
    )
    add_reading_arguments(parser)


def terms_and_deck(args: argparse.Namespace) -> tuple[VideoTerms, Deck]:
    game = None if args.game == AUTO else chosen_game(args)
    deck = deck_of(args, game)
    options = tuple(filter(None, map(str.strip, args.options.split(","))))
    return VideoTerms.typed(game, args.players, options, deck), deck
