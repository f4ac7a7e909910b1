"""Tells which events of two accounts of a game are the same act."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ..core.events import DiscardPile, Event, Place
from .entries import SAME_MOMENT


def _untimed(event: Event) -> Event:
    return replace(event, time=None)


def gist(event: Event) -> object:
    """A person does not say which pile gave a card, nor which centre pile took it."""
    if isinstance(event, Place):
        return event.seat, event.card, event.to if isinstance(event.to, DiscardPile) else None
    return _untimed(event)


def is_same_moment(old: Event, new: Event) -> bool:
    return old.time is None or new.time is None or abs(old.time - new.time) <= SAME_MOMENT


def aligned(
    old: Sequence[Event], new: Sequence[Event]
) -> Iterator[tuple[int | None, Event | None]]:
    """Pair each old event's index with what it has become. `None` is no counterpart."""
    same = 0
    for was, event in zip(old, new, strict=False):
        if was is not event and was != event:
            break
        yield same, event
        same += 1
    old_rest, new_rest = ([_untimed(event) for event in events[same:]] for events in (old, new))
    blocks = SequenceMatcher(None, old_rest, new_rest, autojunk=False).get_opcodes()
    for tag, *bounds in blocks:
        i, old_end, j, new_end = (same + bound for bound in bounds)
        while i < old_end or j < new_end:
            both = i < old_end and j < new_end
            if both and (tag == "equal" or is_same_moment(old[i], new[j])):
                yield i, new[j]
                i, j = i + 1, j + 1
            elif j == new_end or (both and (old[i].time or 0) < (new[j].time or 0)):
                yield i, None
                i += 1
            else:
                yield None, new[j]
                j += 1
