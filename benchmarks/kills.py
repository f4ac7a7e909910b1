"""Kill the service at random moments, and look for all that a viewer had been shown.

python -m benchmarks.kills [--kills 20] [--seed 0]
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from support.kills import survive


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        counts = survive(Path(folder), args.kills, args.seed)
    for name, count in counts.items():
        print(f"{count:6} {name}")
    return int(counts["lost"] + counts["not resumed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
