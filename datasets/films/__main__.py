"""Film a game from above, and write its true moves and fouls beside the video."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import numpy as np

from juse.datasets.films.behaviours import Behaviour
from juse.datasets.films.conditions import Condition
from juse.datasets.films.encoding import suffix_for, write_film
from juse.datasets.films.film import Film
from juse.datasets.films.games import Script, opening_of
from juse.datasets.films.programme import film_of
from juse.datasets.films.props import Props, drawn_props, hand_photos, loaded_props
from juse.datasets.glyphs import find_fonts
from juse.referee import MAX_RECORD_BYTES, JuseError, read_record

SIDES = range(160, 4097, 2)  # pixels: H.264 needs even sides, and few players take larger ones


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise JuseError(message)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        print(_make(_parser().parse_args(arguments)))
    except JuseError as error:
        print(f"films: {error}", file=sys.stderr)
    except OSError as error:
        print(f"films: {error.filename or 'error'}: {error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="python -m juse.datasets.films", description=__doc__)
    add = parser.add_argument
    add("out", type=Path, metavar="OUT.mp4", help="the video; its truth goes in OUT.json")
    add("--game", default="juse", help="default: juse")
    add("--players", type=int, default=3, metavar="N", help="default: 3")
    add("--seed", type=_within(0, 2**63), default=0, metavar="N", help="default: 0")
    add("--slips", type=float, default=0.0, metavar="RATE", help="chance of a foul at each move")
    add("--record", type=Path, metavar="FILE", help="film a typed record instead of a random game")
    add("--moves", type=_within(1, 10**6), metavar="N", help="stop after this many cards")
    add("--size", type=_size, default="1920x1080", metavar="WxH", help="default: 1920x1080")
    add("--fps", type=_within(1, 120), default=15, metavar="N", help="default: 15")
    add("--card-width", type=_within(10, 500), metavar="PIXELS", help="at most (102 at 1080p)")
    add("--art", type=Path, metavar="FOLDER", help="holds decks/, backs/ and surfaces/")
    add("--deck", metavar="NAME", help="a deck in --art, or else the number of a drawn style")
    add("--fonts", type=Path, metavar="FOLDER", help="fonts for a drawn deck")
    add("--hands", type=Path, metavar="FOLDER", help="holds hands/, the photos for real-hands")
    named = ", ".join([*Behaviour, *Condition])
    add("--with", dest="wanted", type=_wanted, nargs="+", default=[], metavar="X", help=named)
    return parser


def _wanted(text: str) -> Behaviour | Condition:
    if text in list(Condition):
        return Condition(text)
    if text in list(Behaviour):
        return Behaviour(text)
    raise argparse.ArgumentTypeError(f"{text} is no behaviour or condition: --help lists them")


def _within(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return int(text)

    return number


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,5})x(\d{1,5})", text)
    if not sides or any(int(side) not in SIDES for side in sides.groups()):
        wanted = f"two even numbers from {SIDES[0]} to {SIDES[-1]}, as in 1280x720"
        raise argparse.ArgumentTypeError(f"{text} is not {wanted}")
    return int(sides[1]), int(sides[2])


def _make(args: argparse.Namespace) -> str:
    if not args.out.parent.is_dir():
        raise JuseError(f"there is no folder {args.out.parent}")
    if args.hands and Condition.REAL_HANDS not in args.wanted:
        raise JuseError(f"--hands needs --with {Condition.REAL_HANDS}")
    film = _film(args)
    if args.out.suffix.lower() != suffix_for(film):
        raise JuseError(f"this video's name must end in {suffix_for(film)}: {args.out}")
    props = replace(_props(args, film), hands=hand_photos(args.hands) if args.hands else ())
    truth = write_film(args.out, film, props)
    moves, fouls = len(truth["moves"]), len(truth["fouls"])
    return f"{args.out}: {truth['seconds']} s, moves: {moves}, fouls: {fouls}"


def _film(args: argparse.Namespace) -> Film:
    behaviours = [each for each in args.wanted if isinstance(each, Behaviour)]
    options = {"size": args.size, "card_width": args.card_width, "fps": args.fps}
    options["conditions"] = [each for each in args.wanted if isinstance(each, Condition)]
    if not args.record:
        table = args.game, args.players
        return film_of(*table, args.seed, behaviours, args.slips, args.moves, **options)
    with args.record.open("rb") as file:
        record = read_record(file.read(MAX_RECORD_BYTES + 1))
    script = Script(opening_of(record, args.moves) if args.moves else record)
    return Film([script], args.seed, behaviours, **options)


def _props(args: argparse.Namespace, film: Film) -> Props:
    rng = np.random.default_rng(args.seed)
    if args.art:
        if not args.deck:
            raise JuseError(f"--art needs --deck, the name of a folder in {args.art / 'decks'}")
        return loaded_props(rng, film.cards, args.art, args.deck)
    if args.deck and not re.fullmatch(r"[0-9]{1,18}", args.deck):
        raise JuseError(f"--deck {args.deck} needs --art: a drawn deck is chosen by its number")
    fonts = find_fonts(args.fonts) if args.fonts else ()
    if args.fonts and not fonts:
        raise JuseError(f"there are no fonts in {args.fonts}")
    return drawn_props(rng, film.cards, int(args.deck or args.seed), fonts)


if __name__ == "__main__":
    sys.exit(main())
