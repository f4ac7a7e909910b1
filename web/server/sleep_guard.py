"""Keeps the computer from going to sleep while there is work for it. Its screen may go dark."""

from collections.abc import Callable
from threading import Event, Thread

from wakepy import keep

LOOK_SECONDS = 5.0  # No system goes to sleep in under a minute.


class SleepGuard:
    """A thread of its own holds the system's lock, since the one that takes it must let it go."""

    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy, self._closed = is_busy, Event()

    def start(self) -> None:
        Thread(target=self._guard, name="sleep-guard", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _guard(self) -> None:
        while self._wait_until(is_busy=True):
            with keep.running(on_fail="pass"):  # A Linux with no desktop has nobody to ask.
                self._wait_until(is_busy=False)

    def _wait_until(self, *, is_busy: bool) -> bool:
        """False once it is closed."""
        while not self._closed.wait(LOOK_SECONDS):
            if self._is_busy() == is_busy:
                return True
        return False
