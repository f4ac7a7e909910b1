"""From a video to a log for each deal in it, as a table that played the video would write them."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from juse.referee import Card, Game, GameLog, JuseError
from juse.referee.engine.dealing import game_named
from juse.referee.engine.names import check_options, checked_names, checked_text, stand_ins
from juse.referee.games import AUTO
from juse.referee.messages.commentary import clock
from juse.vision.decks.deck import Deck, check_playable
from juse.vision.detection.sightings import Look
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.from_frames import Pipeline, Update, detector_for
from juse.vision.scene.observer import Observer
from juse.vision.sources.frames import Frame
from juse.vision.sources.video import CutOffError, VideoFile
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.search.rivals import work_out_game

LONGEST_GAP = 0.14  # seconds between looks: every other frame of 15 a second, every fourth of 30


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
        typed = stand_ins(max(1, int(count))) if is_a_count else players.split(",")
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

    def looks(self, cards: Collection[Card] = ()) -> Iterator[Look]:
        """At any card game. Only `cards` are named, or else all of the deck's."""
        detector = detector_for(self.deck, cards or self.deck.cards, self._weights, every=0)
        return filter(None, map(detector.look, self._frames(0)))

    def deals(
        self,
        said: VideoTerms,
        start: float = 0,
        on_update: Callable[[Frame, Update], object] = lambda frame, update: None,
    ) -> Iterator[FilmedDeal]:
        """Each as it ends. Raises a `JuseError` if the video shows none at all."""
        said = replace(said, game=self._game_shown()) if said.game == AUTO else said
        frames, is_first = self._frames(start), not start
        for first in frames:
            log, terms = GameLog(), said.checked(self.deck)
            pipeline = Pipeline(log, terms, lambda: self.deck, self._weights, every=0)
            for frame in chain([first], frames):
                on_update(frame, update := pipeline.feed(frame))
                if update.is_over:
                    break
            else:
                on_update(frame, pipeline.finish())
            if log.setup:
                if log.verdict.moves:
                    said = replace(said, names=tuple(terms.for_next_deal(log.setup.players).names))
                yield FilmedDeal(log, frame.time, said.names)
            elif is_first:
                raise self._no_deal(f" of {terms.game.title}", pipeline.nearest_to_a_deal)
            is_first = False

    def _game_shown(self) -> str:
        """Only the opening is looked at."""
        if game := work_out_game(map(Observer().observe, self.looks())):
            return game
        raise self._no_deal()

    def _no_deal(self, of_what: str = "", lacking: str = "") -> JuseError:
        advice = lacking or "The camera must look down on all the piles."
        cause = f"{self.video.path} shows no dealt game{of_what}. {advice} {self.note}"
        return JuseError(cause.rstrip())

    def _frames(self, start: float) -> Iterator[Frame]:
        try:
            for frame in self.video.frames(start, LONGEST_GAP):
                self._on_time(frame.time)
                yield frame
        except CutOffError as cut:
            whole = self.video.duration or 0
            of = f" of {clock(whole)}" if whole > cut.ends_at + 1 else ""
            self.note = (
                f"The video is cut off at {clock(cut.ends_at)}{of}."
                " It was analysed as far as it goes."
            )
