"""A user's change to a game, tried on a copy of its log before anything is kept."""

from collections.abc import Iterable
from dataclasses import replace

from juse.referee import (
    Author,
    Call,
    Entry,
    Event,
    Foul,
    GameLog,
    JuseError,
    NoteKind,
    Play,
    Verdict,
    Withdrawal,
)
from juse.referee.core.errors import without_advice
from juse.referee.core.message import tr
from juse.referee.log.entries import Body
from juse.referee.messages.commentary import describe_event
from juse.web.views.impossible import impossible_json


class ActError(JuseError):
    """What a user asked cannot be done. Nothing has changed."""


class LaterMoveError(ActError):
    """A change would leave a later move of a stored game impossible. Each argument is a reason."""


def foul_behind(call: Call, log: GameLog) -> Foul | None:
    """Taps are timed exactly. A camera may move a foul's time a little as it sees more."""
    is_exact = not log.verdict.record.setup.camera
    about = (foul for foul in log.fouls_about(call) if foul.time == call.time or not is_exact)
    return min(about, key=lambda foul: abs((foul.time or 0) - (call.time or 0)), default=None)


class Draft:
    """At a table, a change must leave the game possible, and brings its calls with it."""

    def __init__(self, log: GameLog, time: float, *, is_at_table: bool) -> None:
        self.log, self.time, self.before = log.copy(), time, log
        self._is_at_table = is_at_table

    def add(self, *events: Event) -> None:
        for event in events:
            self.log.append(replace(event, time=self.time), self.time)

    def note(self, body: Body, supersedes: Iterable[int] = ()) -> Entry:
        return self.log.append(body, self.time, supersedes=supersedes)

    def entries(self) -> list[Entry]:
        """All that is to be logged. Raises `ActError`."""
        if self._is_at_table and self.log.setup:
            self._check()
            self._renew_calls()
        return self.log.entries_after(self.before.last_id)

    def check_later_moves(self) -> None:
        """Raises `LaterMoveError` if judging would stop sooner than it did."""
        if self._is_at_table or self.log.record.setup.camera:
            return
        verdict = self.log.verdict
        if not (verdict.failure and (told := impossible_json(verdict))):
            return
        if before := self.before.verdict.failure:
            stopped_at = self.log.index_of(self.before.event_entries[before.at].id)
            if stopped_at is None or stopped_at <= verdict.failure.at:
                return
        event = describe_event(verdict.record.events[verdict.failure.at], verdict.record.setup)
        cause = without_advice(str(verdict.failure.error))
        why = tr("“{event}” cannot have happened: {cause}.", event=event, cause=cause)
        raise LaterMoveError(why, told["words"])

    def _renew_calls(self) -> None:
        log, verdict = self.log, self.log.verdict
        behind = {id_: foul_behind(call, log) for id_, call in log.calls.items()}
        if gone := [id_ for id_, foul in behind.items() if foul is None]:
            log.append(Withdrawal(), self.time, Author.TRACKER, supersedes=gone)
        called = {*behind.values()}
        for foul in () if verdict.record.setup.camera else verdict.fouls:
            if foul not in called and not foul.waived:  # A tap leaves no room for doubt.
                log.append(Call.of(foul), self.time, Author.TRACKER)

    def _check(self) -> None:
        verdict = self.log.verdict
        if failure := verdict.failure:
            event = verdict.record.events[failure.at]
            if isinstance(event, Play) and event.card:  # The full cause may name a face-down card.
                raise ActError(
                    tr(
                        "{card} cannot be there, by the moves so far: "
                        "check the card, or fix an earlier move",
                        card=event.card,
                    )
                )
            raise ActError(without_advice(str(failure.error)))
        for note in verdict.notes:
            if note.kind is NoteKind.IGNORED and note.time == self.time:
                raise ActError(without_advice(note.cause))
        holding = [] if verdict.record.setup.camera else _holders(verdict)
        if len(holding) > 1 and len(holding) > len(before := _holders(self.before.verdict)):
            who = (before or holding)[0]
            raise ActError(tr("{who} has drawn a card: first tap where it goes", who=who))


def _holders(verdict: Verdict) -> list[str]:
    seats = zip(verdict.record.setup.players, verdict.position.seats, strict=True)
    return [name for name, piles in seats if piles.held]
