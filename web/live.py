"""A table being refereed: frames go in, and what they show is stored and then published."""

import logging
from collections.abc import Callable, Sequence
from enum import StrEnum
from threading import Condition, Event, Thread
from typing import Protocol

from juse.referee import GAMES, GameLog, JuseError, LogError
from juse.vision.frames import Frame, SourceError
from juse.vision.pipeline import Update
from juse.vision.sightings import Look
from juse.web.answers import Answer, AnswerError, Answers, refuse
from juse.web.broadcast import Broadcast
from juse.web.feeds import Feed
from juse.web.preview import EVIDENCE_WIDTH_PIXELS, Preview, to_jpeg
from juse.web.store import Exhibit, Store
from juse.web.view import GameView, describe_sight, outline

DEFAULT_GAME = "juse"

_log = logging.getLogger(__name__)


class Watcher(Protocol):
    """Turns frames into entries of a log, as `juse.vision.pipeline.Pipeline` does."""

    def feed(self, frame: Frame, /) -> Update: ...

    def finish(self) -> Update:
        """No more frames will come. It is called again after each later answer."""

    @property
    def next_names(self) -> Sequence[str]: ...

    def next_deal(self, log: GameLog, /) -> None: ...


WatcherFactory = Callable[[GameLog, str, Sequence[str]], Watcher]
"""Takes the log to write to, the kind of game, and the players' names."""


class Phase(StrEnum):
    LOOKING = "looking"
    FOLLOWING = "following"
    LOST = "lost"
    ENDED = "ended"
    FAILED = "failed"


class LiveTable:
    """Referees one game after another from one feed.

    Its own thread is the only writer of a game. Other threads ask for a new game, hand it
    answers, and read `broadcast` and `preview`.
    """

    def __init__(
        self, feed: Feed, store: Store, watcher: WatcherFactory, kind: str = DEFAULT_GAME
    ) -> None:
        self.kind = kind
        self.broadcast = Broadcast()
        self.preview = Preview()
        self._feed, self._store, self._watcher = feed, store, watcher
        self._lock = Condition()
        self._answers = Answers(self._wake)
        self._interrupt = Event()
        self._next_names: Sequence[str] = ()
        self._given_names: Sequence[str] = ()
        self._closed = False
        self._problem: str | None = None
        self._in_view: tuple[Frame, Look] | None = None
        self._thread = Thread(target=self._run, args=[self._begin(())], name="table", daemon=True)

    def start(self) -> None:
        """Begin to play the feed, unless it has begun."""
        with self._lock:
            if self._thread.ident is None and not self._closed:
                self._thread.start()

    def new_game(self, names: Sequence[str]) -> None:
        """Leave the present game as it stands, and begin another. A video starts again."""
        with self._lock:
            self._next_names = names
            self._interrupt.set()
        self._wake()

    def answer(self, answer: Answer) -> None:
        """Return once the answer is stored and published. Raises `AnswerError`."""
        if not self._thread.is_alive():
            raise AnswerError("no game is being refereed")
        self._answers.give(answer)

    def in_view(self) -> tuple[Frame, Look]:
        """The newest frame, and the newest look at the table. Raises `SourceError`."""
        if (newest := self._in_view) is None:
            raise SourceError("The camera gives no picture.")
        return newest

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._interrupt.set()
        self._wake()
        self._feed.close()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self, game: "_Game | None") -> None:
        names: Sequence[str] | None = ()
        while names is not None:
            try:
                self._referee(game or self._begin(names))
            except JuseError as error:
                self._report(Phase.FAILED, str(error))
            except Exception:  # A bug. The page must not go on looking as if all were well.
                _log.exception("The referee has a fault. Please report it, with these lines:")
                self._report(Phase.FAILED, "The referee has a fault. The game so far is saved.")
            game, names = None, self._wait_for_new_game()

    def _wait_for_new_game(self) -> Sequence[str] | None:
        self._idle(refuse)
        with self._lock:
            if self._closed:
                return None
            self._interrupt.clear()
            return self._next_names

    def _idle(self, heed: Callable[[Answer], None]) -> None:
        """Do nothing but take answers, until there is a new game or the table is closed."""
        while not self._interrupt.is_set():
            self._answers.take(heed)
            with self._lock:
                self._lock.wait_for(lambda: self._answers or self._interrupt.is_set())

    def _wake(self) -> None:
        with self._lock:
            self._lock.notify()

    def _begin(self, names: Sequence[str]) -> "_Game":
        log, self._given_names = GameLog(), names
        return self._add_game(log, self._watcher(log, self.kind, names), names)

    def _next_deal(self, watcher: Watcher) -> "_Game":
        # P1, P2... only fill the seats that were given no name, and are not stored as people.
        names = [name for name in watcher.next_names if name in self._given_names]
        log = GameLog()
        watcher.next_deal(log)
        return self._add_game(log, watcher, names)

    def _add_game(self, log: GameLog, watcher: Watcher, names: Sequence[str]) -> "_Game":
        game_id = self._store.add_game(self.kind, self._feed.name, names)
        game = _Game(game_id, self.kind, log, watcher, self._store, self.broadcast)
        self._report(Phase.LOOKING)
        return game

    def _referee(self, game: "_Game") -> None:
        look = Look(0.0)
        for arrival in self._feed.play(self._interrupt):
            self._answers.take(game.heed)
            if isinstance(arrival, SourceError):
                self._in_view = None
                self._report(Phase.LOST, str(arrival))
                continue
            self.preview.show(arrival)
            update = game.feed(arrival)
            look = update.look or look
            self._in_view = arrival, look
            if update.is_over:
                game = self._next_deal(game.watcher)
            self._report(Phase.FOLLOWING if game.log.setup else Phase.LOOKING)
        if not self._interrupt.is_set():
            game.finish()
            self._report(Phase.ENDED)
            self._idle(game.heed)

    def _report(self, phase: Phase, problem: str | None = None) -> None:
        if problem and problem != self._problem:
            _log.warning("%s", problem)
        self._problem = problem
        status = {"phase": phase.value, "problem": problem, "source": self._feed.name}
        self.broadcast.publish(status=status)


class _Game:
    """One game in progress. Whatever it publishes is already on disk."""

    def __init__(
        self,
        game_id: int,
        kind: str,
        log: GameLog,
        watcher: Watcher,
        store: Store,
        broadcast: Broadcast,
    ) -> None:
        self.log, self.watcher = log, watcher
        self._id, self._rules, self._store, self._broadcast = game_id, GAMES[kind], store, broadcast
        self._view = GameView(game_id, log)
        self._entries_stored = 0
        self._frame_size, self._time = (0, 0), 0.0
        self._is_finished = False
        broadcast.publish(game=self._view.to_json(), sight=None)

    def feed(self, frame: Frame) -> Update:
        self._frame_size, self._time = frame.size, frame.time
        update = self.watcher.feed(frame)
        self._take(update)
        return update

    def finish(self) -> None:
        self._is_finished = True
        self._take(self.watcher.finish())

    def heed(self, answer: Answer) -> None:
        if answer.game != self._id:
            raise AnswerError("that question is from another game")
        try:
            self.log.answer(answer.question, answer.option, self._time)
        except LogError as error:
            raise AnswerError(str(error)) from None
        if self._is_finished:  # No frame will come to make or withdraw the calls that follow.
            self.finish()
        else:
            self._take(Update(self._time, None, (), {}))

    def _take(self, update: Update) -> None:
        entries = self.log.entries[self._entries_stored :]
        if not entries and update.look is None:
            return
        exhibits = {
            entry: Exhibit(
                to_jpeg(evidence.picture, EVIDENCE_WIDTH_PIXELS),
                (evidence.picture.shape[1], evidence.picture.shape[0]),
                outline(evidence.corners),
            )
            for entry, evidence in update.evidence.items()
        }
        self._store.append(self._id, entries, update.look, exhibits)
        self._entries_stored += len(entries)
        self._view.add_exhibits(exhibits)
        parts = {}
        if entries:
            parts["game"] = self._view.to_json()
        if update.look is not None:
            parts["sight"] = describe_sight(
                update.look, update.piles, self._frame_size, self._rules
            )
        self._broadcast.publish(**parts)
