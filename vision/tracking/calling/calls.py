"""Decides which hypothesis to tell, and which of its fouls have yet to be called."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from juse.referee import Call, Foul
from juse.vision.tracking.hypotheses.game_model import LONGEST_WAIT
from juse.vision.tracking.hypotheses.hypothesis import COMPARED, Hypothesis

LOYALTY = (
    3.0  # how much likelier a hypothesis without it must then become, for a call to be withdrawn
)
FINAL_AFTER = 10.0  # seconds from a foul, after which only a user's word withdraws its call
RECENT = 6  # fouls, and calls, among which two hypotheses can still differ


def hypothesis_to_tell(hypotheses: Iterable[Hypothesis], calls: Sequence[Call]) -> Hypothesis:
    """The likeliest, leaning away from taking a call back."""

    def reluctance(hypothesis: Hypothesis) -> float:
        return hypothesis.cost + LOYALTY * sum(
            not holds(hypothesis, call) for call in calls[-RECENT:]
        )

    return min(hypotheses, key=reluctance)


def standing_by(
    hypotheses: list[Hypothesis], calls: Sequence[Call], now: float
) -> list[Hypothesis]:
    """Those that hold each call which play has left behind, and those that go the other way round.

    Only the direction can still bear on such a call. If the table has settled it, it was a foul.
    """
    old = [call for call in calls[-2:] if FINAL_AFTER < now - (call.time or 0) < 3 * FINAL_AFTER]
    loyal = [each for each in hypotheses if all(holds(each, call) for call in old)]
    ways = {each.position.setup.direction for each in loyal}
    fouls = (foul for each in loyal[:1] for foul in each.position.fouls[-RECENT:])
    settled = {foul.time for foul in fouls if is_settled(foul)}
    others = [
        each
        for each in hypotheses
        if each.position.setup.direction not in ways
        and settled <= {foul.time for foul in each.position.fouls}
    ]
    return sorted(loyal + others, key=lambda each: each.cost)


def is_settled(foul: Foul) -> bool:
    """Whether the table has taken it for a foul too."""
    return foul.paid or foul.put_right


def holds(hypothesis: Hypothesis, call: Call) -> bool:
    return any(call.is_about(foul) for foul in reversed(hypothesis.position.fouls))


def uncalled(hypothesis: Hypothesis, calls: Sequence[Call]) -> list[Foul]:
    """An older foul has no rivals left, however doubtful it was."""
    recent = hypothesis.position.index - COMPARED + 4
    pairs = pairwise((None, *hypothesis.position.fouls[-RECENT:]))
    fouls = [f for last, f in pairs if f and f.index > recent and not _is_one_slip(last, f)]
    return [foul for foul in fouls if not any(call.is_about(foul) for call in reversed(calls))]


def _is_one_slip(last: Foul | None, foul: Foul) -> bool:
    """A wrong card that is moved on at once is being put right, however that is done."""
    if last is None or foul.card is None or foul.index - last.index >= RECENT:
        return False
    is_same_card = (last.seat, last.card) == (foul.seat, foul.card)
    is_at_once = (foul.time or 0) < (last.time or 0) + LONGEST_WAIT
    return is_same_card and (is_at_once or not last.put_right)
