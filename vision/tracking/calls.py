"""Decides which story to tell, and when a foul in it is sure enough to be called."""

from collections.abc import Iterable, Mapping, Sequence

from juse.referee import Call, Foul
from juse.referee.log import SAME_MOMENT
from juse.vision.tracking import acts
from juse.vision.tracking.clues import Site
from juse.vision.tracking.story import Story

CAUTION = 2.0  # a foul must make its story about 7 times likelier than any story without it
LANDED_FOR = 0.4  # seconds that a card must lie, since a player may only be hesitating over a pile
LONGEST_WAIT = 4.0  # seconds that a call waits for hands to uncover what could excuse it


def is_about(call: Call, foul: Foul) -> bool:
    apart = abs((call.time or 0) - (foul.time or 0))
    return (call.seat, call.kind) == (foul.seat, foul.kind) and apart <= SAME_MOMENT


def uncalled(fouls: Iterable[Foul], calls: Sequence[Call]) -> list[Foul]:
    return [foul for foul in fouls if not any(is_about(call, foul) for call in calls)]


def story_to_tell(stories: Iterable[Story], calls: Sequence[Call]) -> Story:
    """The likeliest, leaning away from making a new call and from taking an old one back."""

    def reluctance(story: Story) -> float:
        new = len(uncalled(story.position.fouls, calls))
        return story.cost + CAUTION * (new - (len(story.position.fouls) - new))

    return min(stories, key=reluctance)


def is_ripe(
    foul: Foul, story: Story, hidden: Mapping[Site, float], now: float, thinking_time: float
) -> bool:
    """Whether nothing that is about to be seen could still explain the foul away."""
    made = foul.time or 0
    told = acts.undecided(story)
    if told and told.event.time == foul.time and foul.move:
        own = story.discards[foul.seat]
        overdue = now - made - thinking_time
        in_hand = own in story.lifted or hidden.get(own or -1, now) < made + thinking_time
        return overdue > (LONGEST_WAIT if in_hand else 0)
    face_up = (*story.discards, *story.centre)
    unseen = any(since < made and site in face_up for site, since in hidden.items())
    return now - made > (LONGEST_WAIT if unseen else LANDED_FOR)
