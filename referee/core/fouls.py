"""Fouls and notes, as data. `wording` turns them into sentences."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cards import Card
from .events import Capture, Place, Source, Target

TURNS_TO_CALL = 2
"""As a rule, a foul can be called until the offender's turn and the next player's have ended."""


class FoulKind(StrEnum):
    OUT_OF_TURN = "out-of-turn"
    EXTRA_DRAW = "extra-draw"
    DREW_TOO_SOON = "drew-too-soon"
    MISSED_CENTRE = "missed-centre"
    DOES_NOT_FIT = "does-not-fit"
    MISSED_OPPONENT = "missed-opponent"
    WRONG_OPPONENT = "wrong-opponent"
    NOT_IDENTICAL = "not-identical"
    PROTECTED_PAIR = "protected-pair"
    MISSED_CAPTURE = "missed-capture"
    FALSE_CALL = "false-call"
    """It brings the penalty, by a house rule. Nobody calls it, and no verdict lists it."""


class FoulStatus(StrEnum):
    STANDS = "stands"
    PUT_RIGHT = "put-right"
    PAID = "paid"
    WAIVED = "waived"


class Part(StrEnum):
    """A place that a card can be taken from or put in."""

    DRAW_TOP = "draw-top"
    DRAW_BOTTOM = "draw-bottom"
    DISCARD_TOP = "discard-top"
    DISCARD_BOTTOM = "discard-bottom"
    CENTRE = "centre"
    HAND = "hand"
    STACK = "stack"


class Spot(NamedTuple):
    part: Part
    seat: int | None = None
    """Whose it is. The centre is nobody's."""


@dataclass(frozen=True, slots=True)
class Transfer:
    """Move one card. A face-down card is never named."""

    card: Card | None
    source: Spot
    target: Spot


@dataclass(frozen=True, slots=True)
class TurnBack:
    """Turn a pile that was just turned over face up again."""

    seat: int


Remedy = Transfer | TurnBack


class Move(NamedTuple):
    """A card's journey, with what the event left unsaid filled in."""

    seat: int
    card: Card | None
    source: Source
    """In Totit, `DRAW` is the hand."""
    to: Target | None
    """`None` for a card that is only lifted so far. A capture goes to the player's own pile."""
    onto: Card | None = None
    """The card that it covered or captured."""
    captures: bool = False
    turned_over: bool = False
    """The discard pile was turned over to draw it."""


@dataclass(frozen=True, slots=True)
class Foul:
    """A broken rule, and what has become of it."""

    kind: FoulKind
    seat: int
    card: Card | None
    """The card that was moved, or that a passing player left unplayed."""
    move: Move | None
    """The piles that it came from and went to. `None` for a pass, a touch or a false call."""
    right: tuple[Place | Capture, ...]
    """The plays that would have been right. Empty where the player should have done nothing."""
    index: int
    """The event at which it showed."""
    time: float | None
    turn: int
    """How many turns had ended before it."""
    due: int | None = None
    """Who was to move, for a play out of turn."""
    steps: tuple[Remedy, ...] = ()
    """What puts the table right and pays the penalty, straight after the foul."""
    givers: tuple[int, ...] = ()
    """Who has yet to give the offender a card."""
    turns_to_call: int = TURNS_TO_CALL
    last_card: bool = False
    put_right: bool = False
    paid: bool = False
    waived: bool = False
    uncounted: bool = False
    """No verdict lists it. The table still lies as it left it."""
    called: bool = False
    """A player called it in time."""
    lapsed: bool = False
    """Its time had run out when the table began to take moves back."""

    @property
    def is_touch(self) -> bool:
        return self.move is None and self.kind is FoulKind.DREW_TOO_SOON

    @property
    def status(self) -> FoulStatus:
        """The furthest that the table has gone in dealing with it."""
        if self.waived:
            return FoulStatus.WAIVED
        if self.paid:
            return FoulStatus.PAID
        return FoulStatus.PUT_RIGHT if self.put_right else FoulStatus.STANDS


class ChallengeRuling(StrEnum):
    UPHELD = "upheld"
    TOO_LATE = "too-late"
    NO_FOUL = "no-foul"


class RuledChallenge(NamedTuple):
    """A players' call, and the referee's answer."""

    at: int
    """The index of its event."""
    time: float | None
    by: tuple[int, ...]
    ruling: ChallengeRuling
    foul: Foul | None
    """The foul that was open, or had expired, as it then stood."""
    false_calls: tuple[Foul, ...] = ()
    """What each caller has to pay, where a false call has a cost."""


class NoteKind(StrEnum):
    MISSED_PLAY = "missed-play"
    DREW_PAST_PLAY = "drew-past-play"
    TURNED_EARLY = "turned-early"
    SHUFFLED = "shuffled"
    LOCKED = "locked"
    AFTER_THE_END = "after-the-end"
    PENALTY_WITHOUT_FOUL = "penalty-without-foul"
    LATE_PENALTY = "late-penalty"
    OTHER_RESULT = "other-result"
    OVERRULED = "overruled"
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True)
class Note:
    """Something for the review that is no foul."""

    kind: NoteKind
    index: int
    time: float | None
    seat: int | None = None
    card: Card | None = None
    cause: str = ""
    """Why an event was ignored."""
