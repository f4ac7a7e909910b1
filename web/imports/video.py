"""A video, made into a game folder for each deal. Broken off, it goes on after the last."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import msgspec

from juse.referee import GameLog, JuseError, Naming
from juse.referee.core.message import joined, tr
from juse.referee.core.ring import turned
from juse.referee.engine.names import is_stand_in
from juse.vision.pipeline.from_frames import Update
from juse.vision.pipeline.from_video import FilmedDeal, VideoAnalysis, VideoTerms
from juse.vision.private_files import erase_folder
from juse.vision.sources.frames import Frame
from juse.vision.sources.playable import PlayableCopy
from juse.vision.sources.video import CutOffError, Picture
from juse.web.imports.file_kinds import title_from
from juse.web.imports.game_folder import game_folder_at
from juse.web.imports.limits import check_length, check_room
from juse.web.library.close_ups import close_ups_in
from juse.web.library.games import LATER_GAME, StoredGame, as_title, stamp
from juse.web.library.manifest import LOOKS, MANIFEST, Media, file_name, look_line, manifest_bytes
from juse.web.views.position import exhibit_of

_SEQUEL = "sequel.json"


class _Sequel(msgspec.Struct, array_like=True):
    """What follows a game, in its folder."""

    start: float
    names: tuple[str, ...]
    players: tuple[str, ...] = ()


class VideoImport:
    """`name` is the file's, as its user knows it."""

    def __init__(self, analysis: VideoAnalysis, name: str, date: datetime, folder: Path) -> None:
        self._analysis, self._name, self._folder = analysis, name, folder
        self._filmed_at = analysis.video.filmed_at or date
        self._draft: _Draft | None = None

    def game_folders(self, terms: VideoTerms) -> Iterator[Path]:
        made, sequel = 0, _Sequel(0, terms.names)
        while (path := game_folder_at(self._folder, made + 1) / _SEQUEL).exists():
            made, sequel = made + 1, msgspec.json.decode(path.read_bytes(), type=_Sequel)
        terms = replace(terms, names=sequel.names)
        self._pictures = self._pictures_from(sequel.start)
        try:
            for deal in self._analysis.deals(terms, sequel.start, self._frame_at, self._keep):
                draft, self._draft = self._draft, None
                assert draft
                draft.close()
                if deal.is_played:
                    _keep_stand_ins(deal.log, sequel.players)
                    made, players = made + 1, turned(deal.log.record.setup.players)
                    sequel = _Sequel(math.nextafter(deal.end, math.inf), deal.next_names, players)
                    game = self._described(deal, draft.start, made)
                    (draft.folder / MANIFEST).write_bytes(manifest_bytes(game, draft.media))
                    (draft.folder / _SEQUEL).write_bytes(msgspec.json.encode(sequel))
                    yield draft.folder.rename(game_folder_at(self._folder, made))
        finally:
            if self._draft:
                self._draft.close()
        if not made:
            cause = tr("{name} shows a dealt table, but no move.", name=self._name)
            raise JuseError(joined([cause, self._analysis.note]))

    def _frame_at(self, time: float) -> Frame:
        check_length(self._name, time)
        self._draft = self._draft or _Draft(self._folder / "draft", self._analysis, self._pictures)
        return self._draft.copy_until(time)

    def _keep(self, update: Update) -> None:
        assert self._draft
        self._draft.keep(update)

    def _pictures_from(self, start: float) -> Iterator[Picture]:
        """Every one, for the copy. The analysis decodes only those that it looks at."""
        with suppress(CutOffError):
            yield from self._analysis.video.pictures(start)

    def _described(self, deal: FilmedDeal, start: float, number: int) -> StoredGame:
        title = title_from(self._name)
        return StoredGame(
            deal.log,
            title=title if number == 1 else LATER_GAME.format(title=title, number=number),
            origin="video",
            source=as_title(self._name),
            layout=self._analysis.deck.layout,
            started_at=stamp(self._filmed_at + timedelta(seconds=start)),
            note=self._analysis.note,
        )


class _Draft:
    """One deal, whose looks, pictures and video go straight into a folder."""

    def __init__(self, folder: Path, analysis: VideoAnalysis, pictures: Iterator[Picture]) -> None:
        erase_folder(folder)
        folder.mkdir()
        self.folder, self.media, self._files = folder, Media(), ExitStack()
        first = next(pictures)
        self.start, self._latest, self._pictures = first.time, first.frame(), pictures
        self._looks = self._files.enter_context((folder / LOOKS).open("w", encoding="utf-8"))
        copy = PlayableCopy(analysis.video, first, folder / file_name("footage", 0))
        self._copy = self._files.enter_context(copy)
        copy.add(first)

    def copy_until(self, time: float) -> Frame:
        while self._latest.time < time and (picture := next(self._pictures, None)):
            self._copy.add(picture)
            self._latest = picture.frame()
        return self._latest

    def keep(self, update: Update) -> None:
        if update.look:
            self._looks.write(look_line(update.look))
        for time, card, jpeg in close_ups_in(self._latest, update):
            check_room(self.folder, 0)
            (self.folder / self.media.add_close_up(time, card)).write_bytes(jpeg)
        for entry, evidence in update.evidence.items():
            exhibit = exhibit_of(evidence)
            (self.folder / self.media.add_exhibit(entry, exhibit)).write_bytes(exhibit.jpeg)

    def close(self) -> None:
        self._files.close()
        self.media.add_footage(self.start, self._copy.end)


def _keep_stand_ins(log: GameLog, expected: tuple[str, ...]) -> None:
    """In a match P1 stays one person, where the analysis calls each deal's first mover so."""
    found = log.record.setup.players
    if all(map(is_stand_in, found)) and {*found} == {*expected} and found != expected:
        log.append(Naming(found, expected), log.entries[-1].time)
