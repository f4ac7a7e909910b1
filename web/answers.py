"""Carries answers from the pages' threads to the table's, and its word on each one back."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from juse.referee import JuseError

# The table's thread may be waiting on a lost camera, which takes several seconds a try.
PATIENCE_SECONDS = 20.0


class AnswerError(JuseError):
    """An answer was not taken."""


class Answer(NamedTuple):
    game: int
    question: int
    """The id of its entry."""
    option: int | None
    """Counted from 0. `None` is "Not sure"."""


class Answers:
    """Any thread may `give`, and one thread takes. `wake` tells that one that there is work."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._waiting: deque[tuple[Answer, Future[None]]] = deque()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def give(self, answer: Answer) -> None:
        """Return once it has been taken. Raises `AnswerError`."""
        receipt: Future[None] = Future()
        self._waiting.append((answer, receipt))
        self._wake()
        try:
            receipt.result(PATIENCE_SECONDS)
        except TimeoutError:
            if receipt.cancel():
                raise AnswerError("the referee is busy, so try again") from None
            receipt.result()

    def take(self, heed: Callable[[Answer], None]) -> None:
        """Pass each waiting answer to `heed`, which may refuse it with an `AnswerError`."""
        while self._waiting:
            answer, receipt = self._waiting.popleft()
            if not receipt.set_running_or_notify_cancel():
                continue
            try:
                heed(answer)
            except AnswerError as refusal:
                receipt.set_exception(refusal)
            except Exception:
                receipt.set_exception(AnswerError("the referee has stopped"))
                raise
            else:
                receipt.set_result(None)


def refuse(_answer: Answer) -> None:
    """Stands in for a game that cannot go on."""
    raise AnswerError("the referee has stopped")
