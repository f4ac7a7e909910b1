"""Score `juse analyze` on films that have their truth beside them, as NAME.json.

python -m benchmarks.films FILM... [--jobs N]
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.scoring import NO_GAME, calibration_table, describe, score


def measure(film: Path) -> tuple[str, Counter[str]]:
    """A film in which no game is found scores nothing."""
    truth = json.loads(film.with_suffix(".json").read_text())
    command = ["-m", "juse.cli.main", "analyze", str(film), "--game", truth["game"], "--json"]
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *command], stdout=subprocess.PIPE, check=False)
    speed = truth["seconds"] / (time.perf_counter() - began)
    result = score(NO_GAME if done.returncode else json.loads(done.stdout), truth)
    return f"{describe(film.stem, result)}, {speed:4.1f} times real time", result


def measure_all(films: Sequence[Path], jobs: int) -> None:
    total: Counter[str] = Counter()
    with ThreadPoolExecutor(jobs) as pool:
        for line, result in pool.map(measure, films):
            total += result
            print(line, flush=True)
    print(describe(f"{len(films)} films", total))
    if total["apart"]:
        print(f"Counted apart: {total['apart']} moves whose card shows in no frame.")
    print(calibration_table(total))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="+", type=Path, metavar="FILM")
    parser.add_argument("--jobs", type=int, default=1, help="more than 1 spoils the speeds")
    measure_all(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
