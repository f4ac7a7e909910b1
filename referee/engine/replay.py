"""A record gone through again: the table after each event, and what else could have been played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.errors import ImpossibleError
from ..core.events import Capture, DiscardPile, Draw, Event, Place, Play, Source
from ..core.fouls import Move
from ..core.position import Position
from .playthrough import Playthrough
from .steps import legal_plays, step


class Choice(NamedTuple):
    """What the rules left open to the mover at one point of a move."""

    plays: tuple[Play, ...]
    shedding: tuple[Place | Capture, ...]
    """Those of `plays` that do some good: all but drawing, discarding and laying a card down."""
    declined: bool
    """The mover made none of `shedding`."""

    @property
    def is_required(self) -> bool:
        """One of `shedding` had to be made."""
        return len(self.shedding) == len(self.plays)


class Moment(NamedTuple):
    """One event of a record."""

    event: Event
    position: Position
    """The table after it."""
    move: Move | None
    choices: tuple[Choice, ...]
    """Before the card was picked up, and then with that card in hand. None for a mover out of
    turn, and none where the cards that decide it are unread."""


class MissedPlay(NamedTuple):
    """A play that was allowed and not required, and that the player passed up."""

    at: int
    """The index of the event that passed it up."""
    play: Place | Capture


def replay(playthrough: Playthrough) -> list[Moment]:
    """A moment for each event, up to one that cannot have happened."""
    before = earlier = playthrough.deal
    moments: list[Moment] = []
    for event, result in zip(playthrough.record.events, playthrough.steps, strict=False):
        if result.replaces is not None:  # The discard before was only the first half of this.
            moments[-1], before = moments[-1]._replace(choices=()), earlier
        choices = tuple(_choices(before, result.move)) if result.move else ()
        moments.append(Moment(event, result.position, result.move, choices))
        earlier, before = before, result.position
    return moments


def missed_plays(moments: Sequence[Moment]) -> list[MissedPlay]:
    """A card counts once in a turn, and not at all if it is played later in that turn."""
    missed: list[MissedPlay] = []
    this_turn: dict[object, MissedPlay] = {}
    mover = None
    for at, moment in enumerate(moments):
        if (move := moment.move) is None:
            continue
        if move.seat != mover:
            missed += this_turn.values()
            this_turn, mover = {}, move.seat
        for choice in moment.choices:
            if choice.declined and not choice.is_required:
                for play in choice.shedding:
                    this_turn.setdefault(play.card, MissedPlay(at, play))
        if _does_good(moment.position, move):
            this_turn.pop(move.card, None)
    return [*missed, *this_turn.values()]


def _choices(before: Position, move: Move) -> Iterator[Choice]:
    seat, card, declined = move.seat, move.card, not _does_good(before, move)
    hand = [card] if card else []
    plays = [play for play in legal_plays(before, hand) if play.seat == seat]
    is_held = card in (held.card for held in before.seats[seat].held)
    draws = before.game.rules.has_draw_piles and move.source is Source.DRAW and not is_held
    if plays:
        yield _choice(before, plays, declined=draws or declined)
    if draws and card and move.to and (holding := _holding(before, plays, Draw(seat, card))):
        plays = [play for play in legal_plays(holding) if (play.seat, play.card) == (seat, card)]
        if plays:
            yield _choice(before, plays, declined=declined)


def _holding(before: Position, plays: Sequence[Play], draw: Draw) -> Position | None:
    """The table with the card drawn, if that was allowed or had been done already."""
    if before.seats[draw.seat].held or Draw(draw.seat) in plays:
        try:
            return step(before, draw).position
        except ImpossibleError:
            return None
    return None


def _choice(position: Position, plays: Sequence[Play], *, declined: bool) -> Choice:
    if position.game.rules.has_captures:
        good: list[Place | Capture] = [play for play in plays if isinstance(play, Capture)]
    else:
        good = [p for p in plays if isinstance(p, Place) and p.to != DiscardPile(p.seat)]
    return Choice(tuple(plays), tuple(good), declined)


def _does_good(position: Position, move: Move) -> bool:
    if position.game.rules.has_captures:
        return move.captures
    return move.to is not None and move.to != DiscardPile(move.seat)
