"""Decides which story to tell, and which of its fouls have yet to be called."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from juse.referee import Call, Foul
from juse.vision.tracking.story import COMPARED, Story

LOYALTY = 3.0  # how much likelier a story without it must then become, for a call to be withdrawn
FINAL_AFTER = 10.0  # seconds from a foul, after which only a user's word withdraws its call
LANDED_FOR = 0.4  # seconds that a card must lie, since a player may only be hesitating over a pile
LONGEST_WAIT = 4.0  # seconds that a call waits for hands to uncover what could excuse it
RECENT = 6  # fouls, and calls, among which two stories can still differ


def story_to_tell(stories: Iterable[Story], calls: Sequence[Call]) -> Story:
    """The likeliest, leaning away from taking a call back."""

    def reluctance(story: Story) -> float:
        return story.cost + LOYALTY * sum(not holds(story, call) for call in calls[-RECENT:])

    return min(stories, key=reluctance)


def standing_by(stories: list[Story], calls: Sequence[Call], now: float) -> list[Story]:
    """Those that hold each call which play has left behind: nothing can bear on it any more."""
    old = [call for call in calls[-2:] if FINAL_AFTER < now - (call.time or 0) < 3 * FINAL_AFTER]
    return [story for story in stories if all(holds(story, call) for call in old)]


def holds(story: Story, call: Call) -> bool:
    return any(call.is_about(foul) for foul in reversed(story.position.fouls))


def uncalled(story: Story, calls: Sequence[Call]) -> list[Foul]:
    """An older foul has no rivals left, however doubtful it was."""
    recent = story.position.index - COMPARED + 4
    pairs = pairwise((None, *story.position.fouls[-RECENT:]))
    fouls = [f for last, f in pairs if f and f.index > recent and not _is_one_slip(last, f)]
    return [foul for foul in fouls if not any(call.is_about(foul) for call in reversed(calls))]


def _is_one_slip(last: Foul | None, foul: Foul) -> bool:
    """A wrong card that is moved on at once is being put right, however that is done."""
    if last is None or foul.card is None or foul.index - last.index >= RECENT:
        return False
    is_same_card = (last.seat, last.card) == (foul.seat, foul.card)
    is_at_once = (foul.time or 0) < (last.time or 0) + LONGEST_WAIT
    return is_same_card and (is_at_once or not last.put_right)
