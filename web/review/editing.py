"""Changing a game afterwards. A change only adds to the log, and so does undoing it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse

from juse.referee import (
    GAMES,
    Capture,
    Card,
    Centre,
    Entry,
    Event,
    GameLog,
    JuseError,
    NoteKind,
    Place,
    Retraction,
    Withdrawal,
    start,
    step,
)
from juse.referee.commentary import describe_event
from juse.referee.entries import Dealt, Naming, Notice
from juse.web.names import checked_names, is_stand_in
from juse.web.review.games import BusyError, Edit, EditKind, Games, add_edit

CHANGED_MEANWHILE = "This game has just been changed in another window. Look again, and try again."


class Editor:
    """Makes one change to a game that the user last saw at `version`."""

    def __init__(self, games: Games, game: int, version: int | None = None) -> None:
        self._games, self._game = games, games.open(game)
        self._version = self._game.version
        if version not in (None, self._version):
            raise BusyError(CHANGED_MEANWHILE)
        self._log = self._game.log
        self._setup = self._log.record.setup
        self._entries = self._log.event_entries
        self._now = self._log.entries[-1].time

    def correct(self, entry: int, event: Event) -> None:
        """The same event as before confirms what the camera was unsure of."""
        index = self._index_of(entry)
        old = self._log.record.events[index]
        event = self._possible(index, replace(event, time=old.time))
        self._log.append(event, self._now, supersedes=[entry])
        was, now = self._words(old), self._words(event)
        self._save(f"Confirmed: {now}" if event == old else f"Corrected: {now} It was: {was}")

    def insert(self, after: int, event: Event) -> None:
        """After that entry, or at the start for 0. Its time is kept between its neighbours'."""
        index = self._index_of(after) + 1 if after else 0
        event = self._possible(index, replace(event, time=self._time_for(index, event.time)))
        self._log.append(event, self._now, after=after)
        self._save(f"Inserted: {self._words(event)}")

    def delete(self, entry: int) -> None:
        words = self._words(self._log.record.events[self._index_of(entry)])
        self._log.append(Retraction(), self._now, supersedes=[entry])
        self._save(f"Deleted: {words}")

    def correct_deal(self, centre: Sequence[Card | None]) -> None:
        if len(centre) != len(self._setup.centre):
            raise JuseError(f"The cards dealt to the centre number {len(self._setup.centre)}.")
        start(replace(self._setup, centre=tuple(centre)))
        events = list(zip(self._entries, self._log.record.events, strict=True))
        for old, new in zip(self._setup.centre, centre, strict=True):
            if old != new:
                self._log.append(Dealt(old, new), self._now)
            for entry, event in events if old and old != new else ():
                if (mended := _played_onto(event, old, new)) != event:
                    self._log.append(mended, self._now, supersedes=[entry.id])
                    events.remove((entry, event))
                    break
        self._save(f"Corrected the deal: {' '.join(str(card or '?') for card in centre)}")

    def name_players(self, typed: object) -> None:
        """P1, P2... get the same names in the other games of the match."""
        names, old = checked_names(typed, self._setup.game), self._setup.players
        if len(names) != len(old):
            raise JuseError(f"This game has {len(old)} players, and each needs a name.")
        self._rename(names)
        given = {was: now for was, now in zip(old, names, strict=True) if is_stand_in(was)}
        others = self._games.of_match(self._game.match) if given and self._game.match else []
        for other in filterfalse(self._game.id.__eq__, others):
            editor = Editor(self._games, other)
            theirs = tuple(given.get(name, name) for name in editor._setup.players)
            if len({name.casefold() for name in theirs}) == len(theirs):
                editor._rename(theirs)

    def keep_game(self) -> None:
        """The game that was named is right, whatever the table looks like."""
        if not self._log.misfits:
            raise BusyError(CHANGED_MEANWHILE)
        self._log.append(Withdrawal(), self._now, supersedes=self._log.misfits)
        self._save(f"Confirmed: it is {GAMES[self._setup.game].title}.")

    def take_second_look(self, entries: Iterable[Entry]) -> None:
        self._log = GameLog([*self._log.entries, *entries])
        self._store(second_look_edit(GameLog(self._game.log.entries), self._log))

    def undo(self) -> None:
        """The latest change that is not undone yet."""
        edits = [edit for edit in self._game.edits if edit.entries and not edit.is_undone]
        if not edits:
            raise JuseError("There is no change to undo.")
        first = edits[-1].first_entry
        for id_ in reversed(range(first, first + edits[-1].entries)):
            _reverse(self._log, self._log.entry(id_), self._now)
        with self._games.store.transaction() as sql:
            self._store(None)
            sql.execute(
                "UPDATE edits SET is_undone = 1 WHERE game_id = ? AND first_entry = ? AND entries",
                (self._game.id, first),
            )

    def _rename(self, names: tuple[str, ...]) -> None:
        if names != self._setup.players:
            self._log.append(Naming(self._setup.players, names), self._now)
            self._save(f"Named the players: {', '.join(names)}")

    def _index_of(self, entry: int) -> int:
        for index, each in enumerate(self._entries):
            if each.id == entry:
                return index
        raise BusyError(CHANGED_MEANWHILE)

    def _time_for(self, index: int, wish: float | None) -> float | None:
        times = [event.time for event in self._log.record.events]
        before = next((time for time in reversed(times[:index]) if time is not None), None)
        after = next((time for time in times[index:] if time is not None), None)
        if before is None and after is None:
            return None
        if wish is not None and (before or 0) < wish and (after is None or wish < after):
            return round(wish, 2)
        return before if after is None else round(((before or 0) + after) / 2, 2)

    def _possible(self, index: int, event: Event) -> Event:
        """A foul is welcome here, and what cannot have happened is refused with the reason."""
        moments = self._game.insight.moments
        if index <= len(moments):
            before = moments[index - 1].position if index else start(self._setup)
            for note in step(before, event).notes:
                if note.kind is NoteKind.IGNORED:
                    raise JuseError(note.cause)
        return event

    def _words(self, event: Event) -> str:
        return describe_event(event, self._setup)

    def _save(self, words: str) -> None:
        added = len(self._log.entries_after(self._version))
        self._store(Edit(EditKind.CORRECTION, self._version + 1, added, words))

    def _store(self, edit: Edit | None) -> None:
        store, game = self._games.store, self._game.id
        with store.transaction() as sql:
            latest = sql.execute("SELECT max(id) FROM entries WHERE game_id = ?", [game]).fetchone()
            if latest[0] != self._version:
                raise BusyError(CHANGED_MEANWHILE)
            store.append(game, self._log.entries_after(self._version), None, {})
            store.set_players(game, self._log.record.setup.players)
            if edit:
                add_edit(sql, game, edit)


def _played_onto(event: Event, old: Card | None, new: Card | None) -> Event:
    """The same event, if the centre card that it took for `old` was `new`."""
    if isinstance(event, Place) and event.to == Centre(old):
        return replace(event, to=Centre(new))
    return replace(event, takes=new) if isinstance(event, Capture) and event.takes == old else event


def second_look_edit(before: GameLog, after: GameLog) -> Edit:
    """What tells `after` from `before`, which it continues."""
    version = before.entries[-1].id
    old, new = (
        {entry.id: replace(event, time=None) for entry, event in zip(*pair, strict=True)}
        for pair in ((log.event_entries, log.record.events) for log in (before, after))
    )
    added = after.entries_after(version)
    changed = sum(
        new.get(entry.id) != (old.get(entry.supersedes[0]) if entry.supersedes else None)
        for entry in added
    )
    moves = {0: "no move", 1: "1 move"}.get(changed, f"{changed} moves")
    return Edit(EditKind.SECOND_LOOK, version + 1, len(added), f"A second look changed {moves}.")


def _reverse(log: GameLog, entry: Entry, now: float) -> None:
    """Put back what `entry` superseded, with its grounds, so that it is no person's word."""
    body, author = entry.body, entry.author
    earlier = log.entry(entry.supersedes[0]) if entry.supersedes else None
    if isinstance(body, Naming):
        log.append(Naming(body.new, body.old), now)
    elif isinstance(body, Dealt):
        log.append(Dealt(body.new, body.old), now)
    elif isinstance(body, Notice | Withdrawal):
        log.append(Withdrawal(), now, author, supersedes=[entry.id])
    elif earlier:
        log.append(earlier.body, now, author, supersedes=[entry.id], grounds=earlier.grounds)
    else:
        log.append(Retraction(), now, author, supersedes=[entry.id])
