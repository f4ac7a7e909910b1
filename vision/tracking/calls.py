"""Decides which story to tell, and which fouls in it are sure enough to be called."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from juse.referee import Call, Foul, FoulKind
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking import costs
from juse.vision.tracking.story import COMPARED, Story

SURE = 2.5  # a foul must make its story about 12 times likelier than any story without it
ONCE_DOUBTED = 1.5  # more, after a first look that fell short: a rival may only have drifted
OTHER_KIND = 1.5  # less, against a story in which that same move breaks another rule
LOYALTY = 3.0  # how much likelier a story without it must then become, for a call to be withdrawn
FINAL_AFTER = 10.0  # seconds from a foul, after which only a user's word withdraws its call
LANDED_FOR = 0.4  # seconds that a card must lie, since a player may only be hesitating over a pile
LONGEST_WAIT = 4.0  # seconds that a call waits for hands to uncover what could excuse it
LAPSE_WITHIN = 4.0  # seconds round a foul in which all must be accounted for
SEEN_AGAIN = 0.5  # seconds after a gap in which what was done in it comes to light
OF_TURNS = (FoulKind.OUT_OF_TURN, FoulKind.EXTRA_DRAW, FoulKind.DREW_TOO_SOON)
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
    return is_same_card and (last.kind is foul.kind is FoulKind.OUT_OF_TURN or not last.put_right)


def innocent(foul: Foul, stories: Iterable[Story]) -> Story | None:
    """The likeliest story that does not hold the foul."""
    call = Call.of(foul)
    return next((story for story in stories if not holds(story, call)), None)


def evidence(foul: Foul, story: Story, stories: Iterable[Story]) -> float:
    """How much likelier the story is than any without the foul."""
    call, moment = Call.of(foul), (foul.seat, foul.time)
    rivals = (
        other.cost + OTHER_KIND * any((f.seat, f.time) == moment for f in other.position.fouls[-2:])
        for other in stories
        if not holds(other, call)
    )
    return min(rivals, default=math.inf) - story.cost


def raised_bar(foul: Foul, stories: Iterable[Story]) -> float:
    """A rival that has a move unseen only grows dearer, without being any the less true."""
    rival = innocent(foul, stories)
    is_unseen = rival and any(
        abs(each.time - (foul.time or 0)) < 2 * LAPSE_WITHIN for each in rival.lapses
    )
    return SURE + ONCE_DOUBTED * (3 if is_unseen else 1)


def rests_on_a_gap(foul: Foul, story: Story, unseen: Iterable[tuple[float, float]]) -> bool:
    """Whether it was made out of sight or in a muddle. Whose turn it is takes a move to tell."""
    made = foul.time or 0
    spans = [(start, end + SEEN_AGAIN) for start, end in unseen]
    if any(start < made < end for start, end in spans):
        return True
    if any(abs(lapse.time - made) < LAPSE_WITHIN for lapse in story.lapses):
        return True
    if foul.move and foul.kind not in OF_TURNS:
        return False
    ends = [end for start, end in spans if start < made]
    since = max([*ends, *(lapse.time for lapse in story.lapses if lapse.time < made)], default=-1)
    return since >= 0 and not any(
        since < (play.time or 0) < made for play, _ in story.plays(2 * COMPARED)
    )


def misfits(story: Story, views: Mapping[Site, View], hidden: Mapping[Site, float]) -> set[Site]:
    """The sites in sight that do not show what the story has there."""
    wrong = set()
    for site, view in views.items():
        pile = story.pile_at(site)
        if site in hidden or site in story.aside:
            continue
        if view.showing is not Showing.FACE:
            is_deep = (
                site in story.discards and story.position.seats[story.discards.index(site)].deep
            )
            is_wrong = len(pile) > is_deep
        elif pile:
            is_wrong = bool(view.sure_card) and costs.reading(pile[-1], view.odds) > costs.MISFIT
        else:
            is_wrong = bool(view.sure_card)
        if is_wrong:
            wrong.add(site)
    return wrong
