"""What is said of a game in which a correction has left a later move impossible."""

from collections.abc import Iterable

from juse.referee import Capture, Place, Verdict
from juse.referee.messages.wording import listed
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
    before = f"move {judged}" if judged else "the deal"
    what = f"Move {judged + 1}" if at in left else f"What follows {before}"
    lost = "1 move is" if len(left) == 1 else f"{len(left)} moves are"
    words = f"{what} is impossible, so {lost if left else 'it is'} not counted."
    return {"step": at, "moves_not_counted": len(left), "words": words}


def standings_note(verdicts: Iterable[Verdict]) -> str | None:
    """`verdicts` are a match's, from its first game."""
    numbers = [str(n) for n, verdict in enumerate(verdicts, start=1) if verdict.failure]
    if not numbers:
        return None
    games = f"game{'s' * (len(numbers) > 1)} {listed(numbers, 'and')}"
    return f"These may be wrong: an impossible move cuts {games} short. Put it right under Games."
