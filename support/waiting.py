"""Waiting for a condition, so that no test depends on how fast the machine is."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Reached only when a test fails, so it can be long enough for a very busy machine.
TIMEOUT_SECONDS = 120


def wait_for(condition: Callable[[], T | None]) -> T:
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return found
