"""Follows a game whose truth is known, and notes each doubt with its right answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from juse.referee import GAMES, Call, Capture, DiscardPile, GameLog, Place, Skip
from juse.vision.scene.observations import View
from juse.vision.scene.observer import Observations
from juse.vision.tracking.calling.suspicions import Suspicion
from juse.vision.tracking.hypotheses import weights
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.hypotheses.hypothesis import COMPARED, Hypothesis
from juse.vision.tracking.tracker import Tracker
from support.fitting.traced_cost import TracedCost
from support.scoring import FOUL_WITHIN, caught

NAMES = [name for name in vars(weights) if name.isupper()]
RECENT = 15.0  # seconds over which hypotheses are compared with the truth
UNSEEN_MOVE = 2  # facts that a hypothesis lacks if it knows only who made a move
IN_THE_AIR = 6.0  # seconds for which a card may be seen before its move is made

Json = dict[str, Any]
Fact = tuple[float, tuple[object, ...]]


@dataclass
class Examples:
    choices: list[NDArray[np.float32]] = field(default_factory=list)
    """A row for each hypothesis at one moment: whether it is the truest, its cost and slopes."""
    fouls: list[NDArray[np.float32]] = field(default_factory=list)
    """A row for each time that a foul was weighed: whether it was made, and each doubt's amount."""


def trace_weights(values: Sequence[float]) -> None:
    """From now on, this process's tracker works with these, and traces them."""
    for name, value, slopes in zip(NAMES, values, np.eye(len(NAMES), dtype="f"), strict=True):
        setattr(weights, name, TracedCost(value, slopes))


def examples_in(observations: Iterable[Observations], truth: Json) -> Examples:
    tracker, found = (
        Tracker(GameLog(), GameTerms(GAMES[truth["game"]]), is_game_known=True),
        Examples(),
    )
    noted: defaultdict[Call, dict[str, NDArray[np.float32]]] = defaultdict(dict)
    for observed in observations:
        tracker.see(observed)
        if tracker.is_over:
            break
        if any(isinstance(clue, View) and not clue.same for clue, _ in observed.news):
            found.choices += _choice(tracker.hypotheses, truth, observed.time)
        for suspicion in (each for each in tracker.suspicions if each.doubts):
            rows, terms = noted[Call.of(suspicion.foul)], (*suspicion.doubts, *suspicion.factors)
            if (key := " ".join(f"{amount:.1g}" for _, amount in terms)) not in rows:
                rows[key] = _suspected(suspicion, truth)
    found.fouls = [np.array([*rows.values()]) for rows in noted.values()]
    return found


def _suspected(suspicion: Suspicion, truth: Json) -> NDArray[np.float32]:
    foul, terms = suspicion.foul, (*suspicion.doubts, *suspicion.factors)
    said = {"player": f"P{foul.seat + 1}", "kind": foul.kind.value, "time": foul.time}
    amounts = sum(_slopes(weight) * amount for weight, amount in terms)
    return np.r_[caught(said, truth["fouls"]) is not None, amounts].astype("f")


def _choice(hypotheses: Sequence[Hypothesis], truth: Json, now: float) -> list[NDArray[np.float32]]:
    """There is none if all are as true or none is, or if a card is still in the air."""
    coming = {move["card"] for move in truth["moves"] if 0 < move["time"] - now < IN_THE_AIR}
    played = (play for hypothesis in hypotheses[:3] for play, _ in hypothesis.plays(1))
    if any(str(play.card) in coming for play in played):
        return []
    true = [fact for fact in _true_facts(truth) if now - RECENT - FOUL_WITHIN < fact[0] <= now]
    errors = [
        _differences(list(_facts(hypothesis)), true, now - RECENT) for hypothesis in hypotheses
    ]
    if len(set(errors)) < 2 or min(errors) > UNSEEN_MOVE:
        return []
    first = hypotheses[0].cost
    rows = [
        np.r_[
            error == min(errors), hypothesis.cost - first, _slopes(hypothesis.cost) - _slopes(first)
        ]
        for hypothesis, error in zip(hypotheses, errors, strict=True)
    ]
    return [np.array(rows, "f")]


def _slopes(cost: float) -> NDArray[np.float32]:
    return cost.slopes if isinstance(cost, TracedCost) else np.zeros(len(NAMES), "f")


def _true_facts(truth: Json) -> Iterator[Fact]:
    for move in truth["moves"]:
        yield move["time"], (move["player"],)
        yield move["time"], (move["player"], move["to"])
        yield move["time"], (move["player"], move["card"])
    for foul in truth["fouls"]:
        yield foul["time"], (foul["player"], foul["kind"])


def _facts(hypothesis: Hypothesis) -> Iterator[Fact]:
    for event in (told.event for told in islice(hypothesis.told(), COMPARED)):
        if isinstance(event, Place | Capture | Skip):
            yield event.time or 0, (f"P{event.seat + 1}",)
    for play, _ in hypothesis.plays(COMPARED):
        owner = play.seat if isinstance(play, Capture) else None
        if not isinstance(play, Capture) and isinstance(play.to, DiscardPile):
            owner = play.to.seat
        to = "centre" if owner is None else "own" if owner == play.seat else f"P{owner + 1}"
        yield play.time or 0, (f"P{play.seat + 1}", to)
        if play.card:
            yield play.time or 0, (f"P{play.seat + 1}", str(play.card))
    for foul in hypothesis.position.fouls[-COMPARED:]:
        yield foul.time or 0, (f"P{foul.seat + 1}", foul.kind.value)


def _differences(told: list[Fact], true: list[Fact], since: float) -> int:
    missed = 0
    for time, what in true:
        same = (fact for fact in told if fact[1] == what and abs(fact[0] - time) <= FOUL_WITHIN)
        if match := next(same, None):
            told.remove(match)
        missed += match is None and time > since
    return missed + sum(time > since for time, _ in told)
