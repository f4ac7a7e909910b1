"""The one way in which a user changes a game. A change, and undoing it, only add to the log.

It writes to the store and never to the log that it is given, so a live table reads its work back.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from juse.referee import Dealt, Entry, GameLog, Naming, Retraction, Withdrawal, game_of
from juse.referee.core.message import Message, tr
from juse.referee.engine.names import caseless, checked_names, composed, renames
from juse.referee.log.entries import Notice
from juse.web.editing.draft import ActError, Draft
from juse.web.library.edit_words import describe_edit
from juse.web.library.games import ChangedError, Edit, EditKind, Games, add_edit

Change = Callable[[Draft], object]


class Undone(NamedTuple):
    kind: EditKind
    words: Message


class Editor:
    """Makes one change, whole or not at all. `now` is on the game's clock."""

    def __init__(self, games: Games, game: int, log: GameLog, now: float | None = None) -> None:
        self._games, self._store, self._game = games, games.store, game
        self.is_live = games.store.is_live(game)
        now = max((entry.time for entry in log.entries), default=0) if now is None else now
        self._draft = Draft(log, now, is_at_table=self.is_live)

    def check_unchanged(self, version: int) -> None:
        """Since a page saw the entry `version`. A live game may have moved on by itself."""
        log = self._draft.before
        if log.user_entries(after=version) if self.is_live else version != log.last_id:
            raise ChangedError

    def make(self, change: Change, *, is_undoable: bool = True) -> None:
        if self._draft.log.setup is None:
            raise ActError(tr("the referee has not found the table yet"))
        change(self._draft)
        with self._store.transaction():
            if self._save() and is_undoable:
                self._remember()

    def name_players(self, typed: Sequence[str]) -> None:
        """Say who sits in each seat. A new name holds for the whole match."""
        setup = self._draft.log.setup
        names = checked_names(typed, game_of(setup)) if setup else ()
        if setup is None or len(names) != len(setup.players):
            raise ActError(tr("give one name for each seat that the referee has found"))
        as_stored = {composed(name): name for name in setup.players}
        if (names := tuple(as_stored.get(name, name) for name in names)) == setup.players:
            return
        new = renames(setup.players, names)
        with self._store.transaction():
            self._draft.note(Naming(setup.players, names))
            self._save()
            act = self._remember()
            for other in map(
                self._editor_of, self._games.others_of_match(self._game) if new else ()
            ):
                theirs = other._draft.log.setup.players if other._draft.log.setup else [*new]
                renamed = {caseless(new.get(name, name)) for name in theirs}
                if len(renamed) == len(theirs) and new.keys() & theirs:
                    other._draft.note(Naming(tuple(new), tuple(new.values())))
                    other._save()
                    other._remember(act=act)

    def take_second_look(self, entries: Iterable[Entry]) -> None:
        draft = self._draft
        draft.log = GameLog([*draft.log.entries, *entries])
        with self._store.transaction():
            self._save()
            self._remember(EditKind.SECOND_LOOK)

    def note_end_of_match(self) -> None:
        self._remember(EditKind.END_OF_MATCH)

    def undo(self, *, is_match_ended: bool = False) -> Undone:
        """Reverse the latest act that still stands, in every game that it changed."""
        with self._store.transaction() as sql:
            rows = sql.execute(
                "WITH last AS (SELECT id, act FROM edits WHERE game_id = ? AND NOT is_undone"
                " AND (entries OR (? AND kind = ?)) ORDER BY id DESC LIMIT 1)"
                " UPDATE edits SET is_undone = 1 WHERE NOT is_undone"
                " AND (id = (SELECT id FROM last) OR act = (SELECT act FROM last))"
                " RETURNING game_id, kind, first_entry, entries",
                (self._game, is_match_ended, EditKind.END_OF_MATCH),
            ).fetchall()
            edits = {game: Edit(EditKind(kind), *rest) for game, kind, *rest in rows}
            if not edits:
                raise ActError(tr("there is nothing to undo"))
            for game, edit in edits.items():
                editor = self if game == self._game else self._editor_of(game)
                for id_ in reversed(range(edit.first_entry, edit.first_entry + edit.entries)):
                    _reverse(editor._draft, editor._draft.log.entry(id_))
                editor._save()
        undone = edits[self._game]
        return Undone(undone.kind, describe_edit(self._draft.before, undone))

    def _editor_of(self, game: int) -> "Editor":
        return Editor(self._games, game, self._store.log(game))

    def _save(self) -> list[Entry]:
        added, log = self._draft.entries(), self._draft.log
        if self._store.entries(self._game, after=self._draft.before.last_id):
            raise ChangedError
        self._store.append(self._game, added)
        if log.setup and log.setup != self._draft.before.setup:
            self._store.set_players(self._game, log.setup.players)
        return added

    def _remember(self, kind: EditKind | None = None, act: int | None = None) -> int:
        kind = kind or (EditKind.AT_THE_TABLE if self.is_live else EditKind.CORRECTION)
        last = self._draft.before.last_id
        with self._store.transaction() as sql:
            edit = Edit(kind, last + 1, self._draft.log.last_id - last)
            return add_edit(sql, self._game, edit, act)


def _reverse(draft: Draft, entry: Entry) -> None:
    """Put back what `entry` superseded, with its grounds, so that it is no person's word."""
    body, author, log, now = entry.body, entry.author, draft.log, draft.time
    if isinstance(body, Naming):
        draft.note(Naming(body.new, body.old))
    elif isinstance(body, Dealt):
        draft.note(Dealt(body.new, body.old))
    elif isinstance(body, Notice | Withdrawal):
        log.append(Withdrawal(), now, author, supersedes=[entry.id])
    elif not entry.supersedes:
        log.append(Retraction(), now, author, supersedes=[entry.id])
    else:
        # An entry takes the slot of the first that it supersedes, and leaves the others theirs.
        for slot, id_ in zip((entry.id, *entry.supersedes[1:]), entry.supersedes, strict=True):
            earlier = log.entry(id_)
            log.append(earlier.body, now, author, supersedes=[slot], grounds=earlier.grounds)
