"""What every viewer of a table is shown, and the numbered updates that keep them in step."""

from collections.abc import Callable
from threading import Lock

from juse.web import Json

Listener = Callable[[Json], None]


class Broadcast:
    """Named parts of a page. An update holds the parts that changed, and the next `number`.

    A viewer who takes a snapshot, and then every update with a higher number, misses nothing.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._state: Json = {"number": 0}
        self._listeners: list[Listener] = []

    @property
    def state(self) -> Json:
        """Every part, as it is now. It is replaced, and never changed."""
        return self._state

    def listen(self, listener: Listener) -> None:
        """Have every later update passed to `listener`, which must not block."""
        self._listeners.append(listener)

    def publish(self, **parts: object) -> None:
        with self._lock:
            update = {name: part for name, part in parts.items() if not self._holds(name, part)}
            if not update:
                return
            update["number"] = self._state["number"] + 1
            self._state = self._state | update
            for listener in self._listeners:
                listener(update)

    def send_snapshot(self, viewer: Listener) -> None:
        """Pass every part to `viewer`, with no update slipping in between."""
        with self._lock:
            viewer(self._state)

    def _holds(self, name: str, part: object) -> bool:
        return name in self._state and self._state[name] == part
