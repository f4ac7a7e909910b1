"""`juse analyze`: referee a recorded game."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import Any

from tqdm import tqdm

from juse.cli.account import account
from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.referee import GAMES, GameLog, JuseError, Setup, start, verdict_json
from juse.vision.decks.deck import FRENCH, Deck
from juse.vision.pipeline import Pipeline
from juse.vision.video import VideoFile
from juse.vision.weights import SHIPPED, Weights

_PROGRESS = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} s, {remaining} left"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", metavar="VIDEO", help="MP4, MOV, MKV, WebM or AVI")
    parser.add_argument("--game", choices=GAMES, default="juse", help="the default is juse")
    parser.add_argument(
        "--players",
        metavar="N|NAMES",
        help="how many play, or their names with commas between, from the first to move",
    )
    add_reading_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.add_argument("--fouls", action="store_true", help="leave the moves out of the account")


def run(args: argparse.Namespace) -> int:
    names = _names(args.players, args.game)
    weights, deck = weights_of(args), deck_of(args, args.game)
    video = VideoFile(args.video)
    video.check_whole()
    log = follow(video, args.game, names, deck, weights)
    if log.setup is None:
        raise JuseError(
            f"{video.path} shows no dealt game of {GAMES[args.game].title}: "
            "every draw pile and the centre must be in view."
        )
    if names and len(log.setup.players) < len(names):
        found = len(log.setup.players)
        print(f"juse: found {found} draw piles, not {len(names)}.", file=sys.stderr)
    if args.json:
        print(json.dumps(report(log), indent=2))
    else:
        print(account(log.verdict, moves=not args.fouls))
    return 0


def follow(
    video: VideoFile,
    game: str,
    names: Sequence[str] = (),
    deck: Deck = FRENCH,
    weights: Weights = SHIPPED,
) -> GameLog:
    """The progress bar shows only on a terminal."""
    log = GameLog()
    pipeline = Pipeline(log, game, names, lambda: deck, weights)
    layout = _PROGRESS if video.duration else "{n:.0f} s"
    with tqdm(total=video.duration, bar_format=layout, disable=None, leave=False) as progress:
        for frame in video.frames():
            pipeline.feed(frame)
            progress.update(min(frame.time, video.duration or frame.time) - progress.n)
    pipeline.finish()
    return log


def report(log: GameLog) -> dict[str, Any]:
    """The verdict, and the calls that live play would have made and then taken back."""
    names = log.record.setup.players
    withdrawn = [
        {"player": names[call.seat % len(names)], "kind": call.kind.value, "time": call.time}
        for call in log.withdrawn.values()
    ]
    return verdict_json(log.verdict) | {"withdrawn": withdrawn}


def _names(players: str | None, game: str) -> tuple[str, ...]:
    if players is None:
        return ()
    if players.strip().isdecimal() and len(players) < 4:
        names = tuple(f"P{number + 1}" for number in range(int(players)))
    else:
        names = tuple(name.strip() for name in players.split(",") if name.strip())
    start(Setup(game, names))  # This refuses a wrong number of players, and a name given twice.
    return names
