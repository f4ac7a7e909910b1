"""A video, made into a parcel for each game in it. Broken off, it goes on from the last parcel."""

import json
import math
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain
from pathlib import Path

from juse.referee import GAMES, GameLog, JuseError
from juse.referee.commentary import clock
from juse.referee.dealing import game_named
from juse.referee.ring import turned
from juse.vision.decks.deck import Deck, check_playable
from juse.vision.detection.sightings import Look
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.halves import Viewing
from juse.vision.pipeline.hindsight import second_look
from juse.vision.pipeline.live import Pipeline, Update
from juse.vision.scene.observer import Observer
from juse.vision.sources.frames import Frame
from juse.vision.sources.playable import PlayableCopy
from juse.vision.sources.video import CutOffError, Picture, VideoFile
from juse.vision.tracking.rivals import AUTO, work_out_game
from juse.web.misfits import misfit_in, names_for, options_for
from juse.web.names import check_options, checked_names, checked_text, stand_ins
from juse.web.review.close_ups import close_ups_in
from juse.web.review.editing import second_look_edit
from juse.web.review.games import StoredGame, as_title
from juse.web.review.intake import title_from
from juse.web.review.library import stamp
from juse.web.review.limits import check_length, check_room
from juse.web.review.parcel import LOOKS, MANIFEST, Media, file_name, look_line, manifest_text
from juse.web.view import exhibit_of

# In each parcel: the second at which the next game begins, and who plays it.
_SEQUEL = "sequel.json"


@dataclass(frozen=True)
class Terms:
    """What the user says of a video."""

    game: str
    """Or `AUTO`."""
    names: tuple[str, ...] = ()
    """In order of play, from the first to move."""
    options: tuple[str, ...] = ()
    deck: str = "french"

    @staticmethod
    def typed(game: str, players: str, options: tuple[str, ...], deck: Deck) -> "Terms":
        """`players` is empty, a number, or names with commas between. Raises a `JuseError`."""
        count = players.strip()
        is_a_count = count.isdecimal() and len(count) < 3
        typed = stand_ins(max(1, int(count))) if is_a_count else players.split(",")
        terms = Terms(game, tuple(filter(None, map(checked_text, typed))), options, deck.name)
        return terms if game == AUTO else terms.checked(deck)

    @staticmethod
    def fitting(log: GameLog) -> "Terms":
        """What the table looks like, for a game that it does not fit. Raises a `JuseError`."""
        misfit, setup = misfit_in(log), log.record.setup
        options = sorted(options_for(misfit, setup.options))
        return Terms(misfit.game, names_for(misfit, setup.players), tuple(options))

    def checked(self, deck: Deck) -> "Terms":
        rules = game_named(self.game)
        checked_names(self.names, self.game)
        check_options(rules, self.options)
        check_playable(deck, self.game)
        return self


def parcel_at(folder: Path, number: int) -> Path:
    """Counted from 1. It exists only once it is whole."""
    return folder / f"game-{number}"


class Analysis:
    """Iterating over it gives each new parcel. Afterwards, `note` says if the video was cut off."""

    def __init__(
        self,
        video: VideoFile,
        name: str,
        filmed_at: datetime,
        terms: Terms,
        deck: Deck,
        weights: Weights,
        folder: Path,
        progress: Callable[[float], None],
    ) -> None:
        self._video, self._name, self._filmed_at = video, name, video.filmed_at or filmed_at
        self._terms, self._deck, self._weights = terms, deck, weights
        self._folder, self._progress = folder, progress
        self.note = ""

    def __iter__(self) -> Iterator[Path]:
        if self._terms.game == AUTO:
            self._terms = replace(self._terms, game=self._game_shown()).checked(self._deck)
        made, time, names = 0, 0.0, self._terms.names
        while (sequel := parcel_at(self._folder, made + 1) / _SEQUEL).exists():
            made += 1
            time, names = json.loads(sequel.read_text("utf-8"))
        pictures, saw_a_deal, lacking = self._pictures(time), False, ""
        for first in pictures:
            terms = replace(self._terms, names=tuple(names))
            deal = _Deal(self._folder / "draft", terms, self._deck, self._weights)
            deal.watch(self._video, first, pictures)
            saw_a_deal |= deal.log.setup is not None
            lacking = lacking or deal.lacking
            if deal.log.setup and (deal.log.verdict.moves or deal.log.misfits):
                made, names = made + 1, deal.next_names
                yield deal.pack(self._described(deal, made), parcel_at(self._folder, made))
        if not made:
            raise JuseError(self._why_no_game(saw_a_deal, lacking))

    def _game_shown(self) -> str:
        """Only the opening is looked at."""
        viewing = Viewing(self._video, self._deck, self._deck.cards, self._weights)

        def looks() -> Iterator[Look]:
            with suppress(CutOffError):
                yield from viewing.looks_from(on_time=lambda time: check_length(self._name, time))

        if game := work_out_game(map(Observer().observe, looks())):
            return game
        raise JuseError(
            f"{self._name} shows no dealt game. The camera must look down on all the piles."
        )

    def _pictures(self, start: float) -> Iterator[Picture]:
        try:
            for picture in self._video.pictures(start):
                check_length(self._name, picture.time)
                self._progress(picture.time)
                yield picture
        except CutOffError as cut:
            whole = self._video.duration or 0
            of = f" of {clock(whole)}" if whole > cut.ends_at + 1 else ""
            self.note = (
                f"The video is cut off at {clock(cut.ends_at)}{of}."
                " It was analysed as far as it goes."
            )

    def _described(self, deal: "_Deal", number: int) -> StoredGame:
        title = title_from(self._name)
        return StoredGame(
            deal.log,
            title=title if number == 1 else f"{title}, game {number}",
            origin="video",
            source=as_title(self._name),
            layout=self._deck.layout,
            started_at=stamp(self._filmed_at + timedelta(seconds=deal.start)),
            note=self.note,
        )

    def _why_no_game(self, saw_a_deal: bool, lacking: str) -> str:
        title = GAMES[self._terms.game].title
        advice = lacking or "The camera must look down on all the piles."
        cause = (
            f"{self._name} shows a dealt table, but no move of {title}."
            if saw_a_deal
            else f"{self._name} shows no card table with {title} dealt on it. {advice}"
        )
        return f"{cause} {self.note}".rstrip()


class _Deal:
    """One game being watched, whose looks and pictures go straight into a folder."""

    def __init__(self, folder: Path, terms: Terms, deck: Deck, weights: Weights) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        self.log, self.start, self._last = GameLog(), 0.0, 0.0
        self._folder, self._media = folder, Media()
        self._looks: list[Look] = []
        self._pipeline = Pipeline(
            self.log, terms.game, terms.names, lambda: deck, weights, terms.options
        )

    @property
    def next_names(self) -> tuple[str, ...]:
        """The first move passes on, and P1 stays the same person."""
        return turned(self.log.record.setup.players)

    @property
    def lacking(self) -> str:
        """What was seen, and what was lacking, when the table held the most cards."""
        return self._pipeline.nearest_to_a_deal

    def watch(self, video: VideoFile, first: Picture, rest: Iterator[Picture]) -> None:
        """Take pictures until the cards are dealt again, or there are no more."""
        with PlayableCopy(video, first, self._folder / file_name("footage", 0)) as copy:
            for picture in chain([first], rest):
                copy.add(picture)
                frame, self._last = picture.frame(), picture.time
                if self._keep(frame, self._pipeline.feed(frame)).is_over:
                    break
            else:
                self._keep(frame, self._pipeline.finish())
        self.start = copy.start
        self._media.add_footage(copy.start, copy.end)

    def pack(self, game: StoredGame, parcel: Path) -> Path:
        """Take a second look, and make the folder a whole parcel."""
        as_played = GameLog(self.log.entries)
        second_look(self.log, self._looks)
        game = replace(game, edits=[second_look_edit(as_played, self.log)])
        with (self._folder / LOOKS).open("w", encoding="utf-8") as file:
            file.writelines(map(look_line, self._looks))
        (self._folder / MANIFEST).write_text(manifest_text(game, self._media), "utf-8")
        sequel = math.nextafter(self._last, math.inf), self.next_names
        (self._folder / _SEQUEL).write_text(json.dumps(sequel), "utf-8")
        return self._folder.rename(parcel)

    def _keep(self, frame: Frame, update: Update) -> Update:
        if update.look:
            self._looks.append(update.look)
        for time, card, jpeg in close_ups_in(frame, update):
            check_room(self._folder, 0)
            (self._folder / self._media.add_close_up(time, card)).write_bytes(jpeg)
        for entry, evidence in update.evidence.items():
            exhibit = exhibit_of(evidence)
            (self._folder / self._media.add_exhibit(entry, exhibit)).write_bytes(exhibit.jpeg)
        return update
