"""Deal and play random games, with slips at a chosen rate, and write their records."""

import argparse
import random
import sys
from dataclasses import replace
from pathlib import Path

from juse.cli.data_folder import add_data_argument
from juse.cli.game_choice import GAME_HELP, chosen_game
from juse.referee import Comment, Game, JuseError, simulate, write_record

USUAL_PLAYERS = "4"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", default="juse", help=f"{GAME_HELP} (default: juse)")
    add(
        "--players",
        default=USUAL_PLAYERS,
        metavar="N|NAMES",
        help="a number, or names with commas between (default: 4)",
    )
    add("--options", default="", metavar="LIST", help="house rules, with commas between")
    add("--seed", type=int, help="the same seed gives the same game (default: a random one)")
    add(
        "--slips",
        type=float,
        default=0.0,
        metavar="RATE",
        help="the chance of a foul at each move, from 0 to 1 (default: 0)",
    )
    add(
        "--unnoticed",
        type=float,
        default=0.0,
        metavar="SHARE",
        help="the share of fouls that nobody puts right (default: 0)",
    )
    add("--games", type=int, default=1, metavar="N", help="how many games to write to --out")
    add("--out", type=Path, metavar="FOLDER", help="write GAME-SEED.txt files instead of printing")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.games < 1:
        raise JuseError(f"--games must be at least 1, not {args.games}")
    if args.games > 1 and not args.out:
        raise JuseError("a file holds one record: add --out FOLDER to write several")
    game = chosen_game(args)
    first = random.randrange(1_000_000) if args.seed is None else args.seed
    for seed in range(first, first + args.games):
        text = _record(game, args, seed)
        if args.out:
            _save(args.out / f"{game.name}-{seed}.txt", text)
        else:
            sys.stdout.write(text)
    return 0


def _record(game: Game, args: argparse.Namespace, seed: int) -> str:
    by_number = args.players.isdecimal() and len(args.players) < 10
    played = simulate(
        game,
        int(args.players) if by_number else _listed(args.players),
        seed=seed,
        options=_listed(args.options),
        slip_rate=args.slips,
        unnoticed=args.unnoticed,
    )
    return write_record(
        replace(played.record, comments=(Comment(-1, f"Simulated with seed {seed}."),))
    )


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _save(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise JuseError(f"cannot write {path}: {error.strerror}") from None
    print(path)
