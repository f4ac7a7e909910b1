"""A game between one learner and bots who slip now and then."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple

from ..core.errors import ImpossibleError
from ..core.events import AgreeDraw, Draw, Event, Penalty, Play, Shout, Source, Undo, Waive
from ..core.fouls import Foul, Move
from ..core.message import tr
from ..core.position import Position
from ..core.record import Record
from ..engine.steps import Step, challenge, correction
from ..engine.verdict import CycleWatch
from ..simulation.playing import MAX_EVENTS, Deal
from ..simulation.slips import next_mistakes, pick
from .bots import DealtGame, Level, choose
from .hints import movers, open_plays
from .mastery import CALLING, Attempt, rules_kept

LEARNER = 0
"""The learner's seat."""

SLIP_RATE = 0.04  # Of a bot's draws and plays: a handful in a game.
SLIP_RATE_WITH_HANDS = 0.15  # A game with hands has about a fifth as many.
FIRST_SLIP_RATE = 0.4  # Until a bot has slipped, so that even a short game has a foul to call.
QUIET_EVENTS = 7  # After the deal or a foul: time to settle before the next slip.
LAST_CARDS = 2  # A bot with so few cards never slips, since no game can end on a foul.


class PracticeFinding(StrEnum):
    SLIPPED = "slipped"
    """The learner fouled."""
    CAUGHT = "caught"
    """The learner called a bot's foul."""
    MISSED = "missed"
    """A bot's foul was about to go uncalled."""
    NOTHING_WRONG = "nothing-wrong"
    PAID = "paid"
    """Nothing was wrong, and the learner has paid for calling."""
    SETTLED = "settled"
    """The call was for a foul that has been put right."""


class PracticeRuling(NamedTuple):
    finding: PracticeFinding
    foul: Foul | None = None


@dataclass(frozen=True, slots=True)
class PracticeTerms:
    deal: Deal
    seed: int
    level: Level = Level.EASY
    penalty: bool = False
    """The learner pays for a slip, as the bots do."""


class Practice:
    """The terms and the events so far are its whole state. Every foul is put right in time."""

    def __init__(self, terms: PracticeTerms, events: Iterable[Event] = ()) -> None:
        self.terms = terms
        self.dealt = DealtGame.of(terms.deal)
        self.events: list[Event] = []
        self.moves: list[Move] = []
        """Every card drawn or placed since a foul was last put right."""
        self.attempts: list[Attempt] = []
        """The learner's, since this object was made."""
        self._cycle = CycleWatch()
        for event in events:
            self._do(event)

    @property
    def seen(self) -> Position:
        return self.dealt.seen

    @property
    def record(self) -> Record:
        return Record(self.terms.deal.setup, tuple(self.events))

    @property
    def is_over(self) -> bool:
        return is_over(self.seen)

    @property
    def mover(self) -> int | None:
        return None if self.is_over else movers(self.seen)[0]

    @property
    def may_pass(self) -> bool:
        """The learner has a play, and may let the turn go without making it."""
        return self.mover == LEARNER and len(movers(self.seen)) > 1

    def play(self, play: Play) -> PracticeRuling | None:
        """The learner draws or places a card. Raises `ImpossibleError` for one they have not."""
        self._check_unfinished()
        if (
            play.card
            and self.seen.game.rules.has_hands
            and play.card not in self.dealt.hand(LEARNER)
        ):
            raise ImpossibleError(tr("{card} is not in your hand", card=play.card))
        _, _, result = self.dealt.after(play)
        foul = next((foul for foul in result.fouls if foul.seat == LEARNER), None)
        if foul is None:
            return self._move(play)
        if self.terms.penalty and (earlier := challenge(self.seen)):
            return self._put_right(
                earlier, PracticeFinding.MISSED
            )  # The oldest foul is ruled on first.
        self.attempts.append(Attempt(foul.kind, False))
        self._do(play)
        for event in (
            correction(self.seen, foul) if self.terms.penalty else (Undo(), Waive(LEARNER))
        ):
            self._do(event)
        was_drawn = foul.move and foul.move.to and foul.move.source is Source.DRAW
        if was_drawn and Draw(LEARNER) in open_plays(self.seen, LEARNER):
            self._do(Draw(LEARNER))  # The card is in hand again, to be put where it belongs.
        return PracticeRuling(PracticeFinding.SLIPPED, foul)

    def let_bot_move(self) -> PracticeRuling | None:
        """The next bot draws or places one card, if the learner has no move or may pass."""
        self._check_unfinished()
        seat = next((seat for seat in movers(self.seen) if seat != LEARNER), None)
        if seat is None:
            raise ImpossibleError(tr("it is your turn"))
        random = Random(f"{self.terms.seed} {len(self.events)}")
        play = self._slip(seat, random)
        return self._move(
            play or choose(self.terms.level, self.seen, seat, self.dealt.hand(seat), random)
        )

    def call(self, events_seen: int | None = None) -> PracticeRuling:
        """The learner calls a foul, having seen that many events: by default, all of them.

        Moves may have been made since. A ruling may not, since the call would then be its second.
        """
        seen = len(self.events) if events_seen is None else events_seen
        if not all(isinstance(event, Play) for event in self.events[seen:]):
            return PracticeRuling(PracticeFinding.SETTLED)
        if foul := challenge(self.seen):
            self._check_unfinished()
            return self._put_right(foul, PracticeFinding.CAUGHT)
        if self.events and isinstance(self.events[-1], Undo | Penalty):
            return PracticeRuling(PracticeFinding.SETTLED)
        ruled = self.dealt.after(shout := Shout((LEARNER,)))[2].challenge
        if not (ruled and ruled.false_calls):
            return PracticeRuling(PracticeFinding.NOTHING_WRONG)
        self._do(shout)
        self._do(Penalty(LEARNER))
        return PracticeRuling(PracticeFinding.PAID, ruled.false_calls[0])

    def _check_unfinished(self) -> None:
        if self.is_over:
            raise ImpossibleError(tr("this game is over"))

    def _slip(self, seat: int, random: Random) -> Play | None:
        seen, piles = self.seen, self.seen.seats[seat]
        rate = SLIP_RATE_WITH_HANDS if seen.game.rules.has_hands else SLIP_RATE
        if all(foul.seat == LEARNER for foul in seen.fouls):
            rate = FIRST_SLIP_RATE
        settled = (seen.fouls[-1].index if seen.fouls else 0) + QUIET_EVENTS <= seen.index
        cards = len(piles.draw) if seen.game.rules.has_hands else len(piles.draw + piles.discard)
        if not settled or challenge(seen) or cards <= LAST_CARDS:
            return None
        if random.random() >= rate:
            return None
        own = (m for m in next_mistakes(self.dealt.truth) if m.offender == m.play.seat == seat)
        mistake = pick(random, own)
        if mistake is None or self.dealt.after(mistake.play)[0].seen.outcome:
            return None  # A foul that jams the game could never be called.
        return mistake.play

    def _move(self, play: Play) -> PracticeRuling | None:
        """Make a move, unless it would put a foul beyond calling: that is then pointed out."""
        before, foul = self.seen, challenge(self.seen)
        if foul:
            after = self.dealt.after(play)[0].seen
            if is_over(after) or not challenge(after):
                return self._put_right(foul, PracticeFinding.MISSED)
        self.attempts += rules_kept(before, self._do(play), LEARNER)
        if not self.is_over and (self._cycle.locked or len(self.events) >= MAX_EVENTS):
            self._do(AgreeDraw())
        return None

    def _put_right(self, foul: Foul, finding: PracticeFinding) -> PracticeRuling:
        self.attempts.append(Attempt(CALLING, finding is PracticeFinding.CAUGHT))
        for event in correction(self.seen, foul):
            self._do(event)
        return PracticeRuling(finding, foul)

    def _do(self, event: Event) -> Step:
        self.dealt, as_seen, result = self.dealt.after(event)
        self.events.append(as_seen)
        if result.move:
            self.moves.append(result.move)
        elif isinstance(event, Undo | Penalty):
            self.moves.clear()
        if self.seen.game.can_lock:
            self._cycle.closes(result)
        return result


def is_over(position: Position) -> bool:
    """For the learner, who need not watch the bots play on without them."""
    return position.outcome is not None or (
        position.seats[LEARNER].out and not position.game.rules.has_hands
    )
