"""Score `juse analyze` on films that have their truth beside them, as NAME.json.

python -m benchmarks.films FILM...
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

FOUL_WITHIN = 3.0  # seconds


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the longest common subsequence."""
    row = [0] * (len(other) + 1)
    for item in one:
        above = row[:]
        for n, candidate in enumerate(other):
            row[n + 1] = above[n] + 1 if item == candidate else max(row[n], above[n + 1])
    return row[-1]


def score(report: dict[str, Any], truth: dict[str, Any]) -> Counter[str]:
    found, true = (
        [(move["player"], move["card"], move["to"]) for move in each["moves"]]
        for each in (report, truth)
    )
    spare = list(report["fouls"])
    for foul in truth["fouls"]:
        for call in spare:
            same = (call["player"], call["kind"]) == (foul["player"], foul["kind"])
            if same and abs(call["time"] - foul["time"]) <= FOUL_WITHIN:
                spare.remove(call)
                break
    return Counter(
        right=common_length(found, true),
        moves=max(len(found), len(true)),
        caught=len(report["fouls"]) - len(spare),
        fouls=len(truth["fouls"]),
        false=len(spare) + len(report["withdrawn"]),
    )


def describe(name: str, result: Counter[str]) -> str:
    share = result["right"] / max(1, result["moves"])
    return (
        f"{name:22} {result['right']:4} of {result['moves']:4} moves ({share:6.1%}),"
        f" {result['caught']:2} of {result['fouls']:2} fouls, {result['false']:2} false calls"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="+", type=Path, metavar="FILM")
    total: Counter[str] = Counter()
    for film in parser.parse_args().films:
        truth = json.loads(film.with_suffix(".json").read_text())
        command = ["-m", "juse.cli.main", "analyze", str(film), "--game", truth["game"], "--json"]
        began = time.perf_counter()
        done = subprocess.run([sys.executable, *command], stdout=subprocess.PIPE, check=False)
        if done.returncode == 0:
            speed = truth["seconds"] / (time.perf_counter() - began)
            total += (result := score(json.loads(done.stdout), truth))
            print(f"{describe(film.stem, result)}, {speed:4.1f} times real time", flush=True)
    print(describe("all that were followed", total))


if __name__ == "__main__":
    main()
