"""Score the tracker on games that users have corrected and exported, with those as the truth.

python -m benchmarks.corrected GAME.juse...

Each is followed afresh from what its camera saw, so it needs no video, and the models are not run.
"""

import argparse
from collections import Counter
from pathlib import Path

from juse.referee import JuseError
from support.corrected import measure
from support.scoring import describe


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, metavar="GAME.juse")
    total: Counter[str] = Counter()
    for archive in parser.parse_args().archives:
        try:
            result = measure(archive)
        except (JuseError, OSError) as error:
            parser.exit(1, f"{archive}: {error}\n")
        total += result
        print(describe(archive.stem, result))
    print(describe("all", total))


if __name__ == "__main__":
    main()
