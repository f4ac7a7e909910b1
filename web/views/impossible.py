"""What is said of a game in which a correction has left a later move impossible."""

from collections.abc import Iterable

from juse.referee import Capture, Place, Verdict
from juse.referee.core.message import all_of, tr, trn
from juse.web.shapes.library import ImpossibleJson


def unjudged_moves(verdict: Verdict) -> dict[int, Place | Capture]:
    """The cards placed from the impossible event on, by the index of their event."""
    events = verdict.record.events
    first = verdict.failure.at if verdict.failure else len(events)
    later = enumerate(events[first:], first)
    return {index: event for index, event in later if isinstance(event, Place | Capture)}


def impossible_json(verdict: Verdict) -> ImpossibleJson | None:
    if verdict.failure is None:
        return None
    at, judged, left = verdict.failure.at, len(verdict.moves), unjudged_moves(verdict)
    if at in left:
        words = trn(
            "Move {move} is impossible, so {count} move is not counted.",
            "Move {move} is impossible, so {count} moves are not counted.",
            len(left),
            move=judged + 1,
        )
    elif not judged and left:
        words = trn(
            "What follows the deal is impossible, so {count} move is not counted.",
            "What follows the deal is impossible, so {count} moves are not counted.",
            len(left),
        )
    elif left:
        words = trn(
            "What follows move {move} is impossible, so {count} move is not counted.",
            "What follows move {move} is impossible, so {count} moves are not counted.",
            len(left),
            move=judged,
        )
    elif judged:
        words = tr("What follows move {move} is impossible, so it is not counted.", move=judged)
    else:
        words = tr("What follows the deal is impossible, so it is not counted.")
    return {"step": at, "moves_not_counted": len(left), "words": words}


def standings_note(verdicts: Iterable[Verdict]) -> str | None:
    """`verdicts` are a match's, from its first game."""
    numbers = [n for n, verdict in enumerate(verdicts, start=1) if verdict.failure]
    if not numbers:
        return None
    return trn(
        "These may be wrong: an impossible move cuts game {numbers} short. "
        "Put it right under Games.",
        "These may be wrong: an impossible move cuts games {numbers} short. "
        "Put it right under Games.",
        len(numbers),
        numbers=all_of(numbers),
    )
