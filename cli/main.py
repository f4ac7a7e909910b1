"""The `juse` command: picks the subcommand, and turns every failure into one line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from juse.cli import __version__
from juse.referee.core.errors import JuseError
from juse.vision.tuning import tune_process

# Each is a module of this package with `add_arguments(parser)` and `run(args) -> int`. Only the one
# that was asked for is imported, so that `juse check` never waits for OpenCV or Flask.
COMMANDS = {
    "demo": "watch the referee catch a foul in a short bundled video",
    "serve": "referee a live game on a dashboard in the browser",
    "detect": "name the cards in photos",
    "analyze": "list the moves and fouls in a video of a game",
    "observe": "list the cards that are put down and taken up in a video of any card game",
    "deck": "learn your own deck, and correct a card that is misread",
    "games": "list, export, import and delete stored games",
    "league": "rank the players by all their games",
    "players": "list the saved players, or forget one",
    "backup": "save the games, players and decks in one file",
    "restore": "add what a backup has to what is here",
    "check": "judge a typed game record",
    "hint": "say what the player to move may play in a typed game record",
    "simulate": "play a random game and print its record",
    "doctor": "check the models, cameras, speed and disk",
}

# What a shell reports for a program ended by Ctrl-C, and by a closed pipe.
EXIT_INTERRUPTED = 130
EXIT_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Not every console can show every player's name.
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            sys.stdout.flush()
    except JuseError as error:
        for line in error.lines:
            print("juse:", *line.splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return EXIT_PIPE_CLOSED
        what = error.filename or "the output cannot be written"
        print(f"juse: {what}: {error.strerror or error}.", file=sys.stderr)
        return 1


def _run(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="juse",
        description="A camera referee for card games played with real cards.",
        epilog="Start with `juse demo`. `juse COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"juse {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name in argv[:1]:
            command = import_module(f"juse.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    args = parser.parse_args(argv or ["--help"])
    # By default, a pipe on Windows takes only one alphabet.
    if getattr(args, "language", None) and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    status: int = args.run(args)
    return status


if __name__ == "__main__":
    sys.exit(main())
