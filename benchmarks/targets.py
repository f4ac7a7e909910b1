"""Run the benchmarks of speed in turn, and print each figure beside its target.

python -m benchmarks.targets FILM

It takes about half an hour, and needs what `benchmarks.speed` needs.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import library, live, speed
from support.webcam import Reel

RUNS, STOCK_FRAMES = 5, 20


def rows(film: Path, scratch: Path) -> Iterator[tuple[str, str, str]]:
    """The peers come last, since their libraries keep threads and memory."""
    *_, review = library.measure(scratch / "games", library.STORED_GAMES)
    yield "Opening the review of a long game", "200 ms", f"{review:.0f} ms"

    large, small = (
        Reel(live.CACHE, size, live.MOVES, live.SEED) for size in (live.FULL_HD, live.HD)
    )
    cores, megabytes = live.load(large)
    yield "One live 1080p table, recording", "25%, 300 MB", f"{cores:.0%}, {megabytes:.0f} MB"
    delays = live.delay(large, 1, "One 1080p table")
    high, longest = live.percentile_95(delays), max(delays, default=0)
    yield "Its delay: 95th percentile, longest", "0.5 s, 2 s", f"{high:.2f} s, {longest:.2f} s"
    high = live.percentile_95(live.delay(small, live.TABLES, "Tables at 720p"))
    yield f"That percentile at {live.TABLES} 720p tables", "1 s", f"{high:.2f} s"

    longer, faster = speed.compare(film, "juse", RUNS, STOCK_FRAMES, scratch)
    yield "juse analyze, against decoding alone", "1.0 times as long", f"{longer:.2f}"
    yield "juse analyze, against the fastest peer", "9 times as fast", f"{faster:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path, help="of a game of Juse")
    film = parser.parse_args().film
    with TemporaryDirectory() as scratch:
        table = [*rows(film, Path(scratch))]
    print("\n| Measure | Target | Measured |\n|---|---|---|")
    for row in table:
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
