"""Score `juse detect` on a folder of photos with a `labels.json`.

python -m benchmarks.photos FOLDER [--mistakes FOLDER]
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from juse import models
from juse.vision.annotation import annotated
from juse.vision.finder import Finder
from juse.vision.pictures import read_picture, write_picture
from juse.vision.reader import Reader
from juse.vision.survey import survey


def score(names: list[str], top: list[str], covered: list[str]) -> Counter[str]:
    """A name is wrong if it is of no card in view. Each unreadable covered card excuses one."""
    named = (Counter(names) & Counter(top)).total()
    strangers = (Counter(names) - Counter(top) - Counter(covered)).total()
    return Counter(cards=len(top), named=named, wrong=max(0, strangers - covered.count("?")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--mistakes", type=Path, help="a folder for the photos that have any")
    parser.add_argument("--weights", type=Path, default=models.FOLDER, help="a folder of models")
    args = parser.parse_args()
    finder = Finder(args.weights / models.FINDER.name)
    reader = Reader(weights=args.weights / models.READER.name)
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for file, truth in json.loads((args.folder / "labels.json").read_text()).items():
        picture = read_picture(args.folder / file)
        sightings = survey(picture, finder, reader)
        names = [str(seen.card) for seen in sightings if seen.card]
        result = score(names, truth["top"], truth["covered"])
        totals[str(Path(file).parent)] += result
        if args.mistakes and (result["wrong"] or result["named"] < result["cards"]):
            args.mistakes.mkdir(parents=True, exist_ok=True)
            write_picture(args.mistakes / file.replace("/", "-"), annotated(picture, sightings))
    for group, total in [*sorted(totals.items()), ("all", sum(totals.values(), Counter()))]:
        named, wrong, cards = total["named"], total["wrong"], total["cards"]
        print(
            f"{group:16} {named:4} of {cards:4} named ({named / cards:6.1%}),"
            f" {wrong:3} wrong ({wrong / cards:.1%})"
        )


if __name__ == "__main__":
    main()
