"""What the camera made of one or more deals, as plain JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from juse.referee import Call, GameLog, Question, verdict_json

Json = dict[str, Any]


def findings(logs: Sequence[GameLog]) -> Json:
    """The first game's verdict, with those of the deals that followed it as `later_games`."""
    first, *later = map(_findings, logs)
    return first | {"later_games": later}


def _findings(log: GameLog) -> Json:
    """A foul that was not sure enough to call is listed apart."""
    verdict, names, entries = log.verdict, log.record.setup.players, log.event_entries
    report = verdict_json(verdict)
    for row, played in zip(report["moves"], verdict.moves, strict=True):
        if grounds := entries[played.at].grounds:
            row |= {"confidence": grounds.confidence, "frames": list(grounds.frames)}
    calls = log.calls.values()
    called = [any(call.is_about(foul) for call in calls) for foul in verdict.fouls]
    rows = list(zip(report["fouls"], called, strict=True))
    asked = {entry.id: entry.body for entry in log.entries if isinstance(entry.body, Question)}
    return report | {
        "fouls": [row for row, is_called in rows if is_called],
        "not_called": [row for row, is_called in rows if not is_called],
        "withdrawn": [_call(call, names) for call in log.withdrawn.values()],
        "questions": [
            {"time": question.time, "open": id_ in log.questions} for id_, question in asked.items()
        ],
        "gaps": [{"start": gap.start, "end": gap.end} for gap in log.gaps.values()],
        "misfit": next(map(asdict, log.misfits.values()), None),
    }


def _call(call: Call, names: Sequence[str]) -> Json:
    return {"player": names[call.seat % len(names)], "kind": call.kind.value, "time": call.time}
