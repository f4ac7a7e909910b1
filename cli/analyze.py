"""`juse analyze`: referee a recorded game."""

import argparse
import json
import sys
from collections.abc import Collection, Sequence

from juse.cli.account import account_of_log
from juse.cli.progress import looks_with_progress
from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.referee import GAMES, GameLog, JuseError, Setup, describe_misfit, start
from juse.vision.decks.deck import FRENCH, Deck
from juse.vision.detection.weights import SHIPPED, Weights
from juse.vision.pipeline.halves import Viewing
from juse.vision.pipeline.referee import Referee
from juse.vision.scene.observer import Observer
from juse.vision.sources.video import VideoFile
from juse.vision.tracking.findings import findings
from juse.vision.tracking.rivals import AUTO, work_out_game
from juse.vision.tracking.tracker import Tracker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", metavar="VIDEO", help="MP4, MOV, MKV, WebM or AVI")
    parser.add_argument(
        "--game",
        choices=[*GAMES, AUTO],
        default="juse",
        help=f"the default is juse, and {AUTO} works it out",
    )
    parser.add_argument(
        "--players",
        metavar="N|NAMES",
        help="how many play, or their names with commas between, from the first to move",
    )
    parser.add_argument(
        "--options", default="", metavar="RULES", help="house rules, with commas between"
    )
    add_reading_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.add_argument("--fouls", action="store_true", help="leave the moves out of the account")


def run(args: argparse.Namespace) -> int:
    options = [option.strip() for option in args.options.split(",") if option.strip()]
    if args.game == AUTO:
        args.game = _game_in(VideoFile(args.video), deck_of(args), weights_of(args))
    names = _names(args.players, args.game, options)
    weights, deck = weights_of(args), deck_of(args, args.game)
    video = VideoFile(args.video)
    video.check_whole()
    logs = follow(video, args.game, names, deck, weights, options)
    for setup, misfit in ((log.record.setup, m) for log in logs for m in log.misfits.values()):
        remedy = f"Nothing is called: try --game {misfit.game} --players {misfit.seats}."
        print("juse:", describe_misfit(misfit, setup), remedy, file=sys.stderr)
    if (found := len(logs[0].record.setup.players)) < len(names):
        print(f"juse: found {found} players, not {len(names)}.", file=sys.stderr)
    if args.json:
        print(json.dumps(findings(logs), indent=2))
    else:
        print("\n\n\n".join(account_of_log(log, moves=not args.fouls) for log in logs))
    return 0


def follow(
    video: VideoFile,
    game: str,
    names: Sequence[str] = (),
    deck: Deck = FRENCH,
    weights: Weights = SHIPPED,
    options: Collection[str] = (),
) -> list[GameLog]:
    """A log for each deal that was played."""
    viewing = Viewing(video, deck, GAMES[game].deck(frozenset(options)), weights)
    referee = Referee(Tracker(GameLog(), game, names, options=options))
    dealt = [log for log in referee.follow(looks_with_progress(viewing)) if log.setup]
    if not dealt:
        what = f"{video.path} shows no dealt game of {GAMES[game].title}."
        raise JuseError(f"{what} {referee.nearest_to_a_deal}".rstrip())
    return [log for log in dealt if log.verdict.moves] or dealt[:1]


def _game_in(video: VideoFile, deck: Deck, weights: Weights) -> str:
    """Only the opening is looked at."""
    video.check_whole()
    looks = Viewing(video, deck, deck.cards, weights).looks_from()
    if game := work_out_game(map(Observer().observe, looks)):
        return game
    raise JuseError(f"{video.path} shows no dealt game: the piles and the centre must be in view.")


def _names(players: str | None, game: str, options: Collection[str]) -> tuple[str, ...]:
    """This also refuses a wrong number of players, a name given twice and an unknown option."""
    if players is None:
        names: tuple[str, ...] = ()
    elif players.strip().isdecimal() and len(players) < 4:
        names = _numbered(int(players))
    else:
        names = tuple(name.strip() for name in players.split(",") if name.strip())
    seated = _numbered(GAMES[game].players[0]) if players is None else names
    start(Setup(game, seated, options=frozenset(options)))
    return names


def _numbered(players: int) -> tuple[str, ...]:
    return tuple(f"P{number + 1}" for number in range(players))
