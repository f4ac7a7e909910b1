"""How each player did in a game. Only the fouls that the referee stands by are counted."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from ..core.events import Accident, Penalty, Resync, Undo, Waive
from ..core.fouls import Foul, FoulKind, FoulStatus
from ..core.piles import Piles, Tally
from ..core.position import Position
from ..engine.replay import MissedPlay, Moment, missed_plays, replay
from .entries import Author, Call, Gap
from .foul_index import FoulIndex
from .game_log import GameLog


class Ruling(NamedTuple):
    foul: Foul
    counts: bool
    """False if it only follows from the camera's likeliest reading, too unsure to call."""
    noticed: bool
    """It was called aloud, or the table dealt with it."""


@dataclass(frozen=True, slots=True)
class PlayerFigures:
    """One player's game."""

    name: str
    moves: int
    fouls: Mapping[FoulKind, int]
    uncalled: int
    missed_plays: int
    thinking_time: float | None
    """The median of the seconds between the card before and this player's."""

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.moves, sum(self.fouls.values()))


@dataclass(frozen=True, slots=True)
class Insight:
    moments: Sequence[Moment]
    rulings: Sequence[Ruling]
    missed: Sequence[MissedPlay]
    figures: Sequence[PlayerFigures]
    """By seat."""


def insight(log: GameLog, heard: Collection[Call] = (), unedited: GameLog | None = None) -> Insight:
    """`heard` are the calls that were made aloud at the table.

    `unedited` is the log before a person corrected it. A foul that it lacks is their finding, and
    counts although the camera never called it.
    """
    verdict, moments = log.verdict, replay(log.playthrough)
    rulings = list(_rulings(log, heard, unedited or log))
    struck = {played.at for played in verdict.moves if played.taken_back}
    struck |= {foul.index for foul in verdict.fouls if foul.move}
    missed = [each for each in missed_plays(moments) if each.at not in struck]
    pauses = list(_pauses(moments, log.gaps.values()))
    figures = []
    for seat, name in enumerate(verdict.record.setup.players):
        theirs = [r for r in rulings if r.foul.seat == seat and r.counts]
        thought = [seconds for mover, seconds in pauses if mover == seat]
        figures.append(
            PlayerFigures(
                name,
                moves=sum(played.move.seat == seat for played in verdict.moves),
                fouls=Counter(ruling.foul.kind for ruling in theirs),
                uncalled=sum(not ruling.noticed for ruling in theirs),
                missed_plays=sum(each.play.seat == seat for each in missed),
                thinking_time=round(median(thought), 1) if thought else None,
            )
        )
    return Insight(moments, rulings, missed, figures)


def accuracy(moves: int, fouls: int) -> float | None:
    """The share of moves without a foul."""
    return max(0.0, 1 - fouls / moves) if moves else None


def card_counts(position: Position) -> tuple[int | None, ...]:
    """Each seat's cards left, supposing a fair deal. Where players have hands: cards captured."""

    def count(piles: Piles) -> int | None:
        if position.game.rules.has_captures:
            return None if piles.deep else len(piles.discard)
        if piles.deep or piles.tally is Tally.UNKNOWN:
            return None
        return len(piles.draw) + len(piles.discard) + len(piles.held)

    return tuple(map(count, position.seats))


def _rulings(log: GameLog, heard: Collection[Call], unedited: GameLog) -> Iterator[Ruling]:
    entries, fouls = log.event_entries, log.verdict.fouls
    not_entered = FoulIndex(
        foul
        for foul in (fouls if log.record.setup.camera else ())
        if entries[foul.index].author is Author.TRACKER or entries[foul.index].is_restored
    )
    by_camera = not_entered.about_any(map(Call.of, unedited.verdict.fouls))
    unsure = by_camera - not_entered.about_any(log.calls.values())
    called_aloud = FoulIndex(fouls).about_any(heard)
    for foul in fouls:
        noticed = foul.status is not FoulStatus.STANDS or foul in called_aloud
        noticed |= foul.called and foul not in unsure
        yield Ruling(foul, noticed or foul not in unsure, noticed)


def _pauses(moments: Sequence[Moment], gaps: Collection[Gap]) -> Iterator[tuple[int, float]]:
    """Who moved, and how long after the card before. Putting a foul right is not thinking."""
    starts, ends = sorted(gap.start for gap in gaps), sorted(gap.end for gap in gaps)
    since: float | None = None
    for event, _, move, _ in moments:
        if isinstance(event, Undo | Accident | Penalty | Waive | Resync):
            since = None
        elif move and move.to:
            start, since = since, event.time
            if start is None or since is None or since <= start:
                continue
            if bisect_right(starts, since) == bisect_left(ends, start):  # Each gap begun is over.
                yield move.seat, since - start
