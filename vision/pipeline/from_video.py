"""From a video to a log for each deal in it, as a table that played the video would write them."""

import math
import re
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from juse.referee import Card, Game, GameLog, JuseError
from juse.referee.core.message import joined, tr
from juse.referee.engine.dealing import game_named
from juse.referee.engine.names import check_options, checked_names, checked_text, stand_ins
from juse.referee.games import AUTO
from juse.referee.messages.commentary import clock
from juse.vision.decks.deck import Deck, check_playable
from juse.vision.detection.sightings import Look
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.from_frames import Pipeline, Update
from juse.vision.pipeline.video_looks import looks_at
from juse.vision.scene.observer import Observer
from juse.vision.sources.frames import Frame
from juse.vision.sources.video import CutOffError, VideoFile
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.search.rivals import work_out_game


@dataclass(frozen=True)
class VideoTerms:
    """What the user says of a video."""

    game: str
    """Or `AUTO`."""
    names: tuple[str, ...] = ()
    """In order of play, from the first to move."""
    options: tuple[str, ...] = ()
    deck: str = "french"
    rule_file: str = ""

    @staticmethod
    def typed(
        game: Game | None, players: str, options: tuple[str, ...], deck: Deck
    ) -> "VideoTerms":
        """`players` is empty, a number, or names with commas between. Raises a `JuseError`.

        With no `game`, Juse is to work it out.
        """
        count = players.strip()
        is_a_count = count.isdecimal() and len(count) < 4
        typed = stand_ins(max(1, int(count))) if is_a_count else re.split("[,،]", players)
        terms = VideoTerms(AUTO, tuple(filter(None, map(checked_text, typed))), options, deck.name)
        if game:
            terms = replace(terms, game=game.name, rule_file=game.rule_file)
            terms.checked(deck)
        return terms

    def checked(self, deck: Deck) -> GameTerms:
        game = game_named(self.game, self.rule_file)
        check_options(game, self.options)
        check_playable(deck, game)
        return GameTerms(game, checked_names(self.names, game), frozenset(self.options))


class FilmedDeal(NamedTuple):
    log: GameLog
    end: float
    """The time of its last frame."""
    next_names: tuple[str, ...]

    @property
    def is_played(self) -> bool:
        return bool(self.log.verdict.moves or self.log.misfits)


class VideoAnalysis:
    """`on_time` is told how many seconds are done. Afterwards, `note` says if it was cut off."""

    def __init__(
        self,
        video: VideoFile,
        deck: Deck,
        weights: Weights,
        on_time: Callable[[float], object] = lambda seconds: None,
    ) -> None:
        self.video, self.deck, self._weights, self._on_time = video, deck, weights, on_time
        self.note = ""

    def looks(self, cards: Collection[Card] = (), start: float = 0) -> Generator[Look]:
        """At any card game. Only `cards` are named, or else all of the deck's."""
        try:
            for look in looks_at(
                self.video, start, self.deck, cards or self.deck.cards, self._weights
            ):
                self._on_time(look.time)
                yield look
        except CutOffError as cut:
            whole = self.video.duration or 0
            end = clock(cut.ends_at)
            cause = (
                tr("The video is cut off at {end} of {length}.", end=end, length=clock(whole))
                if whole > cut.ends_at + 1
                else tr("The video is cut off at {end}.", end=end)
            )
            self.note = joined([cause, tr("It was analysed as far as it goes.")])

    def deals(
        self,
        said: VideoTerms,
        start: float = 0,
        frame_at: Callable[[float], Frame | None] = lambda time: None,
        on_update: Callable[[Update], object] = lambda update: None,
    ) -> Iterator[FilmedDeal]:
        """Each as it ends. Raises a `JuseError` if the video shows none at all."""
        said = replace(said, game=self._game_shown()) if said.game == AUTO else said
        while True:
            log, terms, update = GameLog(), said.checked(self.deck), None
            pipeline = Pipeline(log, terms)
            with closing(self.looks(terms.game.deck(terms.options), start)) as looks:
                for look in looks:
                    on_update(update := pipeline.see(look, frame_at(look.time)))
                    if update.is_over:
                        break
            if update and not update.is_over:
                on_update(update := pipeline.finish())
            if update and log.setup:
                if log.verdict.moves:
                    said = replace(said, names=tuple(terms.for_next_deal(log.setup.players).names))
                yield FilmedDeal(log, update.time, said.names)
            elif not start:
                cause = tr(
                    "{path} shows no dealt game of {game}.",
                    path=self.video.path,
                    game=terms.game.title,
                )
                raise self._no_deal(cause, pipeline.nearest_to_a_deal)
            if not (update and update.is_over):
                return
            start = math.nextafter(update.time, math.inf)

    def _game_shown(self) -> str:
        """Only the opening is looked at."""
        if game := work_out_game(map(Observer().observe, self.looks())):
            return game
        raise self._no_deal(tr("{path} shows no dealt game.", path=self.video.path))

    def _no_deal(self, cause: str, lacking: str = "") -> JuseError:
        advice = lacking or tr("The camera must look down on all the piles.")
        return JuseError(joined([cause, advice, self.note]))
