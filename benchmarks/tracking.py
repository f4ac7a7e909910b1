"""The tracker's figures in `docs/accuracy.md`. It takes about an hour on two cores.

python -m benchmarks.tracking FOLDER --art ART --hands HANDS [--reference FILMS] [--games N]
"""

import argparse
from pathlib import Path

from benchmarks import films, own_films, sightings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where our own films are made, and kept")
    parser.add_argument("--art", type=Path, required=True)
    parser.add_argument("--hands", type=Path, required=True, help="holds hands/")
    parser.add_argument("--reference", type=Path, help="a folder of other films, with their truth")
    parser.add_argument("--games", type=int, default=sightings.GAMES)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    if args.reference:
        films.measure_all(sorted(args.reference.glob("*.mp4")), args.jobs)
    made = own_films.make_all(
        args.folder, args.art, args.hands, own_films.FILMS, own_films.FIRST_SEED, args.jobs
    )
    films.measure_all(made, args.jobs)
    sightings.measure(args.games, 0, sightings.FIRST_SEED, args.jobs)


if __name__ == "__main__":
    main()
