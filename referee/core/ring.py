"""Players sit in a ring, so an order of play can begin at any of them."""

from collections.abc import Sequence


def turned(names: Sequence[str], seats: int = 1) -> tuple[str, ...]:
    """The same ring, from `seats` further on. From one game to the next, the deal moves on one."""
    first = seats % len(names) if names else 0
    return (*names[first:], *names[:first])
