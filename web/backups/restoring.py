"""Adds what a backup has and the data folder lacks. If it is broken off, it can be run again."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from zipfile import ZipFile

import msgspec

from juse.referee import UnreadableError, read_game, read_record
from juse.referee.core.message import tr, trn
from juse.vision.decks.deck import BUILT_IN
from juse.vision.decks.store import FILE_NAME as DECKS
from juse.vision.decks.store import DeckStorageError, DeckStore
from juse.vision.private_files import erase_folder
from juse.web.backups import contents
from juse.web.backups.contents import CONTENTS, FORMAT, VERSION, Contents, archive_name
from juse.web.club import roster
from juse.web.club.evenings import Evenings
from juse.web.club.renaming import Renaming
from juse.web.imports.archive import opened_zip, unpack
from juse.web.imports.game_folder import store_game_folder
from juse.web.imports.job_queue import new_video_number
from juse.web.imports.limits import check_room
from juse.web.library.games import GAME_ROWS, MATCH_KEY, Games, as_title
from juse.web.library.manifest import (
    MANIFEST,
    MAX_MANIFEST_BYTES,
    Media,
    manifest_bytes,
    read_manifest,
)
from juse.web.shapes.club import RestoredJson
from juse.web.storage.anonymous import is_anonymous
from juse.web.storage.saved_games import SavedGames


def restore(games: Games, path: Path, scratch: Path) -> RestoredJson:
    """Counts the games that were added, and those that were there. Raises a `JuseError`."""
    with opened_zip(path) as backup:
        listed, work = _read_contents(backup), _Restoration(games, backup, scratch)
        with games.store.transaction():
            work.add_players(listed.players)
            for evening in listed.evenings:
                work.add_evening(evening)
        added = work.add_games(listed.games, listed.match_titles)
        with games.store.transaction():
            work.add_practice(listed.practice)
            work.add_attempts(listed.attempts)
        _add_rule_files(SavedGames(games.store.path.parent), listed.rule_files)
        if DECKS in backup.namelist():
            work.add_decks()
    if work.damaged:
        raise UnreadableError(
            trn(
                "it is restored but for {count} of its games, since {cause}",
                "it is restored but for {count} of its games, since {cause}",
                len(work.damaged),
                cause=str(work.damaged[0]),
            )
        )
    return {"added": added, "known": len(listed.games) - added}


def _read_contents(backup: ZipFile) -> Contents:
    if CONTENTS not in backup.namelist():
        raise UnreadableError(
            tr("it is not a backup, or it is cut off. One game's archive is imported")
        )
    with backup.open(CONTENTS) as file:
        text = file.read(MAX_MANIFEST_BYTES)
    try:
        fields = msgspec.json.decode(text, type=dict[str, object])
        if (fields.get("format"), fields.get("version")) != (FORMAT, VERSION):
            raise UnreadableError(tr("it is from a newer release: upgrade Juse to restore it"))
        listed = msgspec.convert(fields, Contents, strict=False)  # SQLite's truth is 0 or 1.
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise UnreadableError(tr("its {file} is damaged", file=CONTENTS)) from None
    if missing := {archive_name(game.id) for game in listed.games} - {*backup.namelist()}:
        raise UnreadableError(tr("the archive lacks its {file}", file=min(missing)))
    return listed


def _add_rule_files(saved: SavedGames, rule_files: Iterable[str]) -> None:
    """Rules that are saved here under the same name stay."""
    for game in map(read_game, rule_files):
        if game.name not in saved.all():
            saved.save(game)


class _Restoration:
    """Its maps lead from the backup's ids to this folder's."""

    def __init__(self, games: Games, backup: ZipFile, scratch: Path) -> None:
        self._games, self._store, self._backup, self._scratch = games, games.store, backup, scratch
        self._players: dict[int | None, int | None] = {None: None}
        self._seatings: dict[int | None, int] = {}
        self._occasions: dict[str, int] = {}
        self._matches: dict[str, int] = {}
        """A game of each."""
        self._forgotten: set[str] = set()
        """The backup's names for those who have been forgotten here."""
        self._renaming = Renaming({}, ())
        self.damaged: list[UnreadableError] = []

    def add_players(self, players: Sequence[contents.SavedPlayer]) -> None:
        """Somebody who has been renamed, merged or forgotten here stays so."""
        store, renamed = self._store, {}
        query = "SELECT player_id FROM player_keys WHERE key IN (SELECT value FROM json_each(?))"
        with store.transaction() as sql:
            for saved in players:
                if row := sql.execute(query, [json.dumps(saved.keys)]).fetchone():
                    player = row[0]
                elif is_anonymous(saved.name):
                    player = store.player_id(roster.anonymous_name(store))
                else:
                    player = store.player_id(roster.checked_name(saved.name))
                keys = [(key, player) for key in saved.keys]
                sql.executemany("INSERT OR IGNORE INTO player_keys VALUES (?, ?)", keys)
                self._players[saved.id], name = player, store.player_name(player)
                if name != saved.name:
                    renamed[saved.name] = name
                if is_anonymous(name) and not is_anonymous(saved.name):
                    self._forgotten.add(saved.name)
        self._renaming = Renaming(renamed, (each.name for each in players))

    def add_evening(self, saved: contents.SavedEvening) -> None:
        evenings = Evenings(self._games)
        with self._store.transaction() as sql:
            is_over = saved.is_over or evenings.under_way() is not None
            is_new = sql.execute(
                "INSERT OR IGNORE INTO evenings (key, game, started_at, is_over)"
                " VALUES (?, ?, ?, ?)",
                (saved.key, json.dumps(saved.game), saved.started_at, is_over),
            ).rowcount
            [evening] = sql.execute("SELECT id FROM evenings WHERE key = ?", [saved.key]).fetchone()
            for player in self._local(saved.present if is_new else ()):
                evenings.mark(evening, player, is_present=True)
            query = "SELECT id FROM seatings WHERE (evening_id, round, number) = (?, ?, ?)"
            for each in saved.seatings:
                place = evening, each.round, each.number
                row = sql.execute(query, place).fetchone()
                seating = row[0] if row else evenings.add_seating(*place, self._local(each.players))
                self._seatings[each.id] = seating
                for result in each.results:
                    self._add_result(evenings, seating, result)

    def add_games(self, games: Sequence[contents.SavedGame], match_titles: dict[str, str]) -> int:
        """Returns how many are new here. One that cannot be read does not hold up the rest."""
        for saved in games:
            if saved.match and (known := self._games.with_key(saved.key)):
                self._matches.setdefault(saved.match, known)
        added, folder = 0, self._scratch / "game"
        for saved in games:
            folder.mkdir()
            try:
                added += self._add_game(saved, folder, match_titles.get(saved.match or ""))
            except UnreadableError as error:
                self.damaged.append(error)
            erase_folder(folder)
        return added

    def add_practice(self, games: Iterable[contents.SavedPractice]) -> None:
        columns = "player_id, kind, seed, started_at"  # Not for readers
        with self._store.transaction() as sql:
            for each in filter(self._is_remembered, games):
                read_record(each.record)
                mark = self._players[each.player], each.kind, each.seed, each.started_at
                query = f"SELECT id FROM practice_games WHERE ({columns}) IS (?, ?, ?, ?)"
                row = (
                    sql.execute(query, mark).fetchone()
                    or sql.execute(
                        f"INSERT INTO practice_games ({columns}, bots, penalty, record)"
                        " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                        (*mark, each.bots, each.penalty, each.record),
                    ).fetchone()
                )
                self._occasions[f"practice {each.id}"] = row[0]  # Not for readers

    def add_attempts(self, attempts: Iterable[contents.SavedAttempt]) -> None:
        def renumbered(found: re.Match[str]) -> str:
            return f"{found[1]} {self._occasions.get(found[0], 0)}"

        columns = "player_id, kind, skill, is_right, made_at"  # Not for readers
        with self._store.transaction() as sql:
            here = Counter(sql.execute(f"SELECT {columns} FROM attempts"))
            for each in filter(self._is_remembered, attempts):
                mark = (
                    self._players[each.player],
                    each.kind,
                    each.skill,
                    each.is_right,
                    each.made_at,
                )
                here[mark] -= 1
                if here[mark] < 0:
                    occasion = re.sub(r"^(game|practice) \d+", renumbered, each.occasion)
                    query = f"INSERT INTO attempts ({columns}, occasion) VALUES (?, ?, ?, ?, ?, ?)"
                    sql.execute(query, (*mark, occasion))

    def add_decks(self) -> None:
        """One that is here takes the corrections that it lacks. A namesake is left out."""
        saved = DeckStore(self._extract(DECKS, self._scratch).parent)
        decks = DeckStore(self._store.path.parent)
        chosen, names = decks.chosen(), {each.name.casefold() for each in decks.listings()}
        try:
            restored = [saved.load(listing.name) for listing in saved.listings()]
        except DeckStorageError:
            raise UnreadableError(tr("its {file} is damaged", file=DECKS)) from None
        for deck in restored:
            if deck.name.casefold() not in names:
                decks.add(deck)
            here = decks.load(deck.name)
            known = {each.crop.tobytes() for each in (*here.lesson, *here.corrections)}
            if all(each.crop.tobytes() in known for each in deck.lesson):
                for example in deck.corrections:
                    if example.crop.tobytes() not in known:
                        decks.correct(deck.name, example)
        decks.choose(saved.chosen() if names == {*BUILT_IN} else chosen)

    def _add_game(self, saved: contents.SavedGame, folder: Path, match_title: str | None) -> bool:
        unpack(self._extract(archive_name(saved.id), folder), folder)
        game, media = read_manifest((folder / MANIFEST).read_bytes())
        shown = Media() if self._forgotten & {*game.log.record.setup.players} else media
        (folder / MANIFEST).write_bytes(manifest_bytes(self._renaming.game(game), shown))
        stored, is_new = store_game_folder(self._games, folder)
        self._occasions[f"game {saved.id}"] = stored  # Not for readers
        with self._store.transaction() as sql:
            query = "UPDATE games SET seating_id = ? WHERE id = ? AND seating_id IS NULL"
            sql.execute(query, (self._seatings.get(saved.seating), stored))
            if saved.match:
                self._join_match(stored, saved.match, match_title)
        return is_new

    def _add_result(self, evenings: Evenings, seating: int, saved: contents.SavedResult) -> None:
        with self._store.transaction() as sql:
            is_new = sql.execute(
                "INSERT OR IGNORE INTO results (key, seating_id, entered_at) VALUES (?, ?, ?)",
                (saved.key, seating, saved.entered_at),
            ).rowcount
            [result] = sql.execute("SELECT id FROM results WHERE key = ?", [saved.key]).fetchone()
            if not saved.placings:
                evenings.strike_result(result)
            for seat, (player, has_won, score) in enumerate(saved.placings if is_new else ()):
                row = result, seat, *self._local([player]), has_won, score
                sql.execute("INSERT INTO placings VALUES (?, ?, ?, ?, ?)", row)

    def _join_match(self, game: int, match: str, title: str | None) -> None:
        """It joins the games of its match that are here, or else begins one."""
        first = self._matches.setdefault(match, game)
        key = f"SELECT {MATCH_KEY} FROM {GAME_ROWS} WHERE games.id = ?"
        with self._store.transaction() as sql:
            if sql.execute(key, [game]).fetchone()[0] is None:
                table, number, video = sql.execute(
                    f"SELECT table_id, match, video FROM {GAME_ROWS} WHERE games.id = ?", [first]
                ).fetchone()
                video = video or (None if table else new_video_number(self._games))
                query = "UPDATE games SET table_id = ?, match = ? WHERE id = ?"
                sql.execute(query, (table, number, game))
                sql.execute("UPDATE imported_games SET video = ? WHERE game_id = ?", (video, game))
            if title:
                query = f"INSERT OR IGNORE INTO match_titles VALUES (({key}), ?)"
                sql.execute(query, (game, as_title(self._renaming.text(title))))

    def _local(self, players: Iterable[int]) -> list[int]:
        local = [self._players.get(each) or 0 for each in players]
        if not all(local):
            raise UnreadableError(tr("its {file} is damaged", file=CONTENTS))
        return local

    def _is_remembered(self, row: contents.SavedPractice | contents.SavedAttempt) -> bool:
        if player := self._players.get(row.player):
            return not is_anonymous(self._store.player_name(player))
        return row.player is None

    def _extract(self, name: str, folder: Path) -> Path:
        check_room(folder, self._backup.getinfo(name).file_size)
        path = folder / Path(name).name
        with self._backup.open(name) as member, path.open("wb") as copy:
            shutil.copyfileobj(member, copy)
        return path
