"""The measures of `docs/accuracy.md`, for what `juse analyze --json` prints against a truth."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Any

from juse.datasets.films.film import RESULT_FACTS

FOUL_WITHIN = 3.0  # seconds
NO_GAME: dict[str, Any] = {"moves": [], "fouls": [], "withdrawn": [], "questions": []}

Json = dict[str, Any]


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the longest common subsequence."""
    row = [0] * (len(other) + 1)
    for item in one:
        above = row[:]
        for n, candidate in enumerate(other):
            row[n + 1] = above[n] + 1 if item == candidate else max(row[n], above[n + 1])
    return row[-1]


def score(report: Json, truth: Json) -> Counter[str]:
    """A film of several deals is scored deal by deal."""
    found, true = ([each, *each.get("later_games", ())] for each in (report, truth))
    total: Counter[str] = Counter()
    for pair in zip_longest(found, true, fillvalue=NO_GAME):
        total += _moves(*pair, truth.get("never_shown", ())) + _fouls(*pair)
        total += _result(*pair) + _confidences(*pair)
    return total


def caught(foul: Json, calls: list[Json]) -> Json | None:
    for call in calls:
        same = (call["player"], call["kind"]) == (foul["player"], foul["kind"])
        if same and abs(call["time"] - foul["time"]) <= FOUL_WITHIN:
            return call
    return None


def _moves(report: Json, truth: Json, never_shown: Collection[str]) -> Counter[str]:
    """A move whose card is in no frame is left out, and so is an unread one found in its place."""
    found, true = ([*map(_gist, each["moves"])] for each in (report, truth))
    shown = [move for move in true if move[1] not in never_shown]
    apart = len(true) - len(shown)
    excused = min(apart, sum(move[1] is None or move[1] in never_shown for move in found))
    return Counter(
        right=common_length(found, shown), moves=max(len(found) - excused, len(shown)), apart=apart
    )


def _fouls(report: Json, truth: Json) -> Counter[str]:
    spare, result = list(report["fouls"]), Counter[str]()
    asked = [question["time"] for question in report["questions"]]
    for foul in truth["fouls"]:
        if call := caught(foul, spare):
            spare.remove(call)
        if foul.get("in_view", True):
            is_asked = any(abs(time - foul["time"]) <= FOUL_WITHIN for time in asked)
            result.update(fouls=1, caught=call is not None, raised=call is not None or is_asked)
    result.update(false=len(spare) + len(report["withdrawn"]), asked=len(report["questions"]))
    return result


def _result(report: Json, truth: Json) -> Counter[str]:
    is_right = all(report.get(fact) == truth.get(fact) for fact in RESULT_FACTS)
    return Counter(ended=1, results=is_right) if truth.get("finished") else Counter()


def _confidences(report: Json, truth: Json) -> Counter[str]:
    found = Counter[str]()
    for move in (move for move in report["moves"] if move.get("confidence") is not None):
        near = (each for each in truth["moves"] if abs(each["time"] - move["time"]) <= FOUL_WITHIN)
        found[f"stated {move['confidence']:.1f}"] += 1
        found[f"right at {move['confidence']:.1f}"] += _gist(move) in map(_gist, near)
    return found


def calibration_table(result: Counter[str]) -> str:
    counts = {f"{n / 10:.1f}": result[f"stated {n / 10:.1f}"] for n in range(11)}
    rows = (f"{at:>6} {n:6} {result[f'right at {at}'] / n:7.1%}" for at, n in counts.items() if n)
    return "\n".join(["Stated  Moves   Right", *rows])


def _gist(move: Json) -> tuple[object, ...]:
    return move["player"], move["card"], move["to"], move.get("takes")


def describe(name: str, result: Counter[str]) -> str:
    share = result["right"] / max(1, result["moves"])
    return (
        f"{name:22} {result['right']:4} of {result['moves']:4} moves ({share:6.1%}),"
        f" {result['caught']:2} of {result['fouls']:2} fouls ({result['raised']} raised),"
        f" {result['false']} false calls, {result['asked']} questions"
    )
