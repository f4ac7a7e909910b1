"""How fast a device may ask. The laptop itself is never held back."""

import time
from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple


class Rate(NamedTuple):
    per_second: float
    burst: int


# A page loads a hundred small files at once, and then asks for pictures of several tables.
REQUESTS = Rate(per_second=100, burst=600)
# A phone camera sends 15 pictures a second.
EVENTS = Rate(per_second=40, burst=120)
# What a player or viewer posts may be stored for good, and comes from a finger.
TAPS = Rate(per_second=5, burst=30)
# Requests without a valid link.
STRANGERS = Rate(per_second=2, burst=40)

# More devices than a home network has addresses.
_MAX_REMEMBERED = 4096


class Throttle:
    """A token bucket for each asker."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._lock = rate, Lock()
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def allows(self, asker: Hashable) -> bool:
        now = time.monotonic()
        with self._lock:
            tokens, then = self._buckets.pop(asker, (self._rate.burst, now))
            tokens = min(self._rate.burst, tokens + (now - then) * self._rate.per_second)
            is_allowed = tokens >= 1
            self._buckets[asker] = tokens - is_allowed, now
            if len(self._buckets) > _MAX_REMEMBERED:
                del self._buckets[next(iter(self._buckets))]
        return is_allowed
