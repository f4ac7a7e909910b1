"""A game's append-only log, from which its record and verdict are computed.

Each event has a slot in the order of play. An entry that supersedes another takes over its slot,
and a slot keeps the tracker's latest word and the user's apart, so that the user's always wins.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import TypeVar, cast

from ..core.errors import JuseError
from ..core.events import Capture, Event, Place, Recount, Shout, Shows
from ..core.fouls import Foul
from ..core.message import tr, trn
from ..core.record import Record, Setup
from ..engine.dealing import start
from ..engine.playthrough import Playthrough, play_through
from ..engine.verdict import Verdict, verdict_of
from .alignment import aligned, gist, is_same_moment
from .entries import (
    SAME_MOMENT,
    Amendment,
    Author,
    Body,
    Call,
    Challenge,
    Denial,
    Entry,
    Gap,
    Grounds,
    Misfit,
    Notice,
    Question,
    Retraction,
    Upheld,
    Withdrawal,
)
from .foul_index import FoulIndex

USER_DELAY = 15.0
"""Seconds by which a user's tap may trail the act, which the tracker may then find for itself."""


NoticeKind = TypeVar("NoticeKind", bound=Notice)


class LogError(JuseError):
    """An entry does not belong in this log."""


@dataclass(eq=False)
class _Slot:
    latest: dict[Author, Entry] = field(default_factory=dict)

    def word_of(self, author: Author) -> tuple[Entry, Event] | None:
        """An author's entry for this slot, unless they have none or have retracted it."""
        entry = self.latest.get(author)
        if entry is None or isinstance(entry.body, Retraction):
            return None
        return entry, cast(Event, entry.body)

    @property
    def in_force(self) -> tuple[Entry, Event] | None:
        user, tracker = self.latest.get(Author.USER), self.latest.get(Author.TRACKER)
        gives_way = user and user.is_restored and tracker and tracker.id > user.id
        return self.word_of(Author.USER if user and not gives_way else Author.TRACKER)


class GameLog:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries: dict[int, Entry] = {}
        self._setups: dict[Author, Setup] = {}
        self._amendments: list[Amendment] = []
        self._setup: Setup | None = None
        self._slots: list[_Slot] = []
        self._slot_of: dict[int, _Slot] = {}
        self._notices: dict[int, Notice] = {}
        self._dismissed: dict[int, Call] = {}
        self._withdrawn: set[int] = set()
        self._record: Record | None = None
        self._playthrough: Playthrough | None = None
        self._verdict: Verdict | None = None
        self._foul_index: FoulIndex | None = None
        for entry in entries:
            self._admit(entry)

    def copy(self) -> GameLog:
        """It need not play through again what the two have in common."""
        log = GameLog(self._entries.values())
        log._playthrough = self._playthrough
        return log

    # Reading

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Everything ever logged, oldest first."""
        return tuple(self._entries.values())

    @property
    def last_id(self) -> int:
        """0 in an empty log."""
        return next(reversed(self._entries), 0)

    def entries_after(self, id_: int) -> list[Entry]:
        newer = takewhile(lambda entry: entry.id > id_, reversed(self._entries.values()))
        return list(newer)[::-1]

    def user_entries(self, after: int = 0) -> int:
        """How many entries users have made since that one. A challenge changes nothing."""
        theirs = (entry for entry in self.entries_after(after) if entry.author is Author.USER)
        return sum(not isinstance(entry.body, Challenge | Shout) for entry in theirs)

    def entry(self, id_: int) -> Entry:
        return self._entries[id_]

    @property
    def setup(self) -> Setup | None:
        """The user's if there is one, and else the tracker's, as users have amended it."""
        return self._setup

    @property
    def tracked_setup(self) -> Setup | None:
        """The tracker's own last setup. It goes on from this, since the log applies amendments."""
        return self._setups.get(Author.TRACKER)

    def amended(self, setup: Setup) -> Setup:
        """With the names and the dealt cards that users have given."""
        for amendment in self._amendments:
            setup = amendment.applied_to(setup)
        return setup

    def index_of(self, id_: int) -> int | None:
        """Where in `record.events` an entry's event is, even if a later entry has replaced it."""
        slots = [slot for slot in self._slots if slot.in_force]
        return slots.index(slot) if (slot := self._slot_of.get(id_)) in slots and slot else None

    @property
    def event_entries(self) -> tuple[Entry, ...]:
        """The entry behind each of `record.events`, which leads from a foul's index to an id."""
        return tuple(word[0] for slot in self._slots if (word := slot.in_force))

    @property
    def record(self) -> Record:
        """The game as it now stands. Raises `LogError` until a setup is logged."""
        if self.setup is None:
            raise LogError(tr("the game has not been set up yet"))
        if self._record is None:
            events = tuple(word[1] for slot in self._slots if (word := slot.in_force))
            self._record = Record(self.setup, events)
        return self._record

    @property
    def playthrough(self) -> Playthrough:
        if self._playthrough is None or self._playthrough.record is not self.record:
            self._playthrough = play_through(self.record, self._playthrough)
        return self._playthrough

    @property
    def verdict(self) -> Verdict:
        """Its fouls leave out any that a user has said the referee saw wrong.

        While the table does not fit the game, it has no fouls and no notes.
        """
        if self._verdict is None:
            verdict = verdict_of(self.playthrough)
            denied = [denial.call for denial in self._notices_of(Denial).values()]
            index = FoulIndex(verdict.fouls)
            mistaken = {
                foul
                for call in (*self._dismissed.values(), *denied)
                for foul in index.about(call)
                if call.card == foul.card
            }
            fouls = tuple(foul for foul in verdict.fouls if foul not in mistaken)
            self._verdict, self._foul_index = replace(verdict, fouls=fouls), None
            if self.misfits:
                self._verdict = replace(verdict, fouls=(), notes=())
        return self._verdict

    def fouls_about(self, call: Call) -> list[Foul]:
        """Those of the verdict that a call may be about, in order of time."""
        fouls = self.verdict.fouls
        self._foul_index = self._foul_index or FoulIndex(fouls)
        return self._foul_index.about(call)

    def was_accident(self, call: Call) -> bool:
        return any(map(call.is_about, self.verdict.accidents))

    @property
    def calls(self) -> dict[int, Call]:
        """The calls that were announced and not withdrawn, by entry id."""
        return self._notices_of(Call)

    @property
    def withdrawn(self) -> dict[int, Call]:
        return self._notices_of(Call, withdrawn=True)

    @property
    def questions(self) -> dict[int, Question]:
        """Those that are still open, by entry id."""
        return self._notices_of(Question)

    @property
    def gaps(self) -> dict[int, Gap]:
        return self._notices_of(Gap)

    @property
    def misfits(self) -> dict[int, Misfit]:
        """The one in force, if any, by entry id."""
        return self._notices_of(Misfit)

    @property
    def is_game_confirmed(self) -> bool:
        """A user has said that a misfit was mistaken."""
        withdrawn = self._notices_of(Misfit, withdrawn=True).keys()
        said = (entry for entry in self._entries.values() if entry.author is Author.USER)
        return bool(withdrawn) and any(withdrawn & set(entry.supersedes) for entry in said)

    @property
    def challenges(self) -> dict[int, Challenge]:
        return self._notices_of(Challenge)

    @property
    def upheld(self) -> set[int]:
        """The ids of the calls that the table has agreed to."""
        return {upheld.call for upheld in self._notices_of(Upheld).values()}

    def _notices_of(
        self, kind: type[NoticeKind], *, withdrawn: bool = False
    ) -> dict[int, NoticeKind]:
        return {
            id_: notice
            for id_, notice in self._notices.items()
            if isinstance(notice, kind) and (id_ in self._withdrawn) == withdrawn
        }

    # Writing

    def append(
        self,
        body: Body,
        time: float,
        author: Author = Author.USER,
        *,
        supersedes: Iterable[int] = (),
        after: int | None = None,
        grounds: Grounds | None = None,
    ) -> Entry:
        """Log one entry, and return it for storing."""
        entry = Entry(self.last_id + 1, time, author, body, tuple(supersedes), after, grounds)
        self._admit(entry)
        return entry

    def answer(self, question: int, option: int | None, time: float) -> None:
        """Close a question with the number of one of its options, or with `None` for "no idea".

        To a claim, 0 is yes and 1 is no.
        """
        if (asked := self.questions.get(question)) is None:
            raise LogError(tr("that question is no longer open"))
        answers = 2 if asked.claim else len(asked.options)
        if option not in (None, *range(answers)):
            raise LogError(
                trn(
                    "that question has {count} answer to choose from",
                    "that question has {count} answers to choose from",
                    answers,
                )
            )
        if option is not None and not asked.claim:
            self.append(asked.options[option], time, supersedes=self._entry_of_play_at(asked.time))
        elif option == 0 and isinstance(asked.claim, Recount):
            self.append(asked.claim, time)
            self.append(Shows(asked.claim.seat, empty=True, time=asked.claim.time), time)
        elif option == 0 and asked.claim:
            self.append(asked.claim, time)
        elif option == 1 and isinstance(asked.claim, Call):
            self.append(Denial(asked.claim), time)
        self.append(Withdrawal(), time, supersedes=[question])

    def _entry_of_play_at(self, time: float) -> list[int]:
        """One id, or none."""
        apart = {
            entry.id: abs(entry.body.time - time)
            for entry in self.event_entries
            if isinstance(entry.body, Place | Capture) and entry.body.time is not None
        }
        return sorted((id_ for id_ in apart if apart[id_] <= SAME_MOMENT), key=apart.__getitem__)[
            :1
        ]

    def revise(
        self,
        setup: Setup,
        events: Sequence[Event],
        time: float,
        grounds: Mapping[Event, Grounds] | None = None,
    ) -> list[Entry]:
        """Log how the tracker's whole explanation differs from its last, and return the entries.

        An event that has no `grounds` here keeps those that it had.
        """
        added, grounds = [], grounds or {}
        earliest = min((event.time or 0 for event in grounds), default=math.inf)
        if setup != self.tracked_setup:
            earlier = [
                entry.id
                for entry in self._entries.values()
                if isinstance(entry.body, Setup) and entry.author is Author.TRACKER
            ]
            added.append(self.append(setup, time, Author.TRACKER, supersedes=earlier[-1:]))
        logged = [word for slot in self._slots if (word := slot.word_of(Author.TRACKER))]
        previous = 0
        for old, event in aligned([word[1] for word in logged], events):
            why = grounds.get(event) if event and (event.time or 0) >= earliest else None
            is_same = old is not None and (logged[old][1] is event or logged[old][1] == event)
            if old is not None and is_same and why in (None, logged[old][0].grounds):
                previous = logged[old][0].id
                continue
            if old is not None:
                body, replaced = event or Retraction(), [logged[old][0].id]
                added.append(
                    self.append(body, time, Author.TRACKER, supersedes=replaced, grounds=why)
                )
            elif event:
                taken, after = self._place_for(event, time, previous)
                added.append(
                    self.append(
                        event, time, Author.TRACKER, supersedes=taken, after=after, grounds=why
                    )
                )
            previous = added[-1].id
        return added

    def _place_for(self, event: Event, time: float, previous: int) -> tuple[list[int], int | None]:
        """A tracker's event goes after its last, and in order of time among the user's own.

        Returns the entry whose slot it shares, or else the one that it follows.
        """
        happened = time if event.time is None else event.time
        first = self._slots.index(self._slot_of[previous]) + 1 if previous else 0
        for slot in self._slots[first:]:
            if slot.word_of(Author.TRACKER):
                break
            if word := slot.word_of(Author.USER):
                entry, theirs = word
                tapped = entry.time if theirs.time is None else theirs.time
                if gist(theirs) == gist(event) and abs(tapped - happened) <= USER_DELAY:
                    return [entry.id], None
                if tapped > happened:
                    break
            elif (gone := slot.latest.get(Author.TRACKER)) and self._user_struck(slot, event):
                return [gone.id], None
            previous = next(iter(slot.latest.values())).id
        else:
            return [], None
        return [], previous

    def _user_struck(self, slot: _Slot, event: Event) -> bool:
        """Whether the user retracted this very act, which the tracker dropped and now repeats."""
        struck = slot.latest.get(Author.USER)
        for entry in map(self._entries.__getitem__, struck.supersedes if struck else ()):
            if isinstance(body := entry.body, Event) and type(body) is type(event):
                timed = replace(body, time=entry.time) if body.time is None else body
                if is_same_moment(timed, event):
                    return True
        return False

    def _admit(self, entry: Entry) -> None:
        self._check(entry)
        self._entries[entry.id] = entry
        body = entry.body
        if isinstance(body, Notice | Withdrawal):
            self._admit_notice(entry)
            return
        self._record = self._verdict = None
        if isinstance(body, Setup | Amendment):
            self._admit_setup(body, entry.author)
            return
        slots = [self._slot_of[id_] for id_ in entry.supersedes] or [self._new_slot(entry.after)]
        for slot in slots[1:]:
            slot.latest[entry.author] = replace(entry, body=Retraction())
        slots[0].latest[entry.author] = entry
        self._slot_of[entry.id] = slots[0]

    def _admit_notice(self, entry: Entry) -> None:
        """A user dismisses a call by withdrawing it, and restores it by superseding that entry."""
        if isinstance(entry.body, Notice):
            self._notices[entry.id] = entry.body
        bodies = (entry.body, *(self._entries[id_].body for id_ in entry.supersedes))
        if any(isinstance(body, Misfit | Denial) for body in bodies):
            self._verdict = None
        for id_ in entry.supersedes:
            gone = self._entries[id_]
            if isinstance(gone.body, Withdrawal):
                self._withdrawn.difference_update(gone.supersedes)
                for restored in gone.supersedes:
                    self._dismissed.pop(restored, None)
                self._verdict = None
                continue
            self._withdrawn.add(id_)
            if isinstance(gone.body, Call) and entry.author is Author.USER:
                self._dismissed[id_], self._verdict = gone.body, None

    def _admit_setup(self, body: Setup | Amendment, author: Author) -> None:
        if isinstance(body, Setup):
            self._setups[author] = body
            if author is Author.USER:
                self._amendments = []  # A user's setup already says all that they know.
        else:
            self._amendments.append(body)
        setup = self._setups.get(Author.USER) or self.tracked_setup
        self._setup = setup and self.amended(setup)

    def _new_slot(self, after: int | None) -> _Slot:
        """The place is sought from the end, which is where a camera inserts."""
        slot, place = _Slot(), 0 if after == 0 else len(self._slots)
        while after and self._slots[place - 1] is not self._slot_of[after]:
            place -= 1
        self._slots.insert(place, slot)
        return slot

    def _check(self, entry: Entry) -> None:
        body = entry.body
        if entry.id <= self.last_id:
            raise LogError(  # Not for readers
                f"entry {entry.id} cannot follow entry {self.last_id}: ids must rise"
            )
        if isinstance(body, Retraction | Withdrawal) and not entry.supersedes:
            raise LogError(  # Not for readers
                "a retraction or a withdrawal must name the entries that it supersedes"
            )
        if entry.after and entry.after not in self._slot_of:
            raise LogError(f"there is no event {entry.after} to insert after")  # Not for readers
        for id_ in entry.supersedes:
            if id_ not in self._entries or _category(self._entries[id_].body) != _category(body):
                raise LogError(  # Not for readers
                    f"there is no {_category(body)} {id_} to supersede"
                )
        if isinstance(body, Setup):
            start(body)
        elif isinstance(body, Amendment) and self._setup:
            start(body.applied_to(self._setup))


def _category(body: Body) -> str:
    if isinstance(body, Setup | Amendment):
        return "setup"
    return "notice" if isinstance(body, Notice | Withdrawal) else "event"
