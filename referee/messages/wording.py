"""The one place where fouls, questions, notes and results become sentences.

Players' names go in as they are, so whoever shows these in a page must escape them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from ..core.cards import Card
from ..core.events import Capture, Centre, DiscardPile, NewPile, Place, Recount, Source, Target
from ..core.fouls import (
    ChallengeRuling,
    Foul,
    FoulKind,
    Move,
    Note,
    NoteKind,
    Part,
    Remedy,
    RuledChallenge,
    Spot,
    TurnBack,
)
from ..core.position import Ending, Outcome
from ..core.record import Setup
from ..engine.dealing import game_named, game_of

if TYPE_CHECKING:
    from ..log.entries import Gap, Misfit, Question


@dataclass(frozen=True, slots=True)
class FoulWords:
    """A foul, ready to show or say."""

    call: str
    who: str
    why: str
    right_play: str
    steps: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class QuestionWords:
    """A question, and for each of its options just enough to tell it from the others."""

    asks: str
    options: tuple[str, ...]


def describe_foul(foul: Foul, setup: Setup) -> FoulWords:
    return FoulWords(
        call=game_of(setup).call,
        who=setup.players[foul.seat],
        why=_why(foul, setup.players),
        right_play=_right_play(foul, setup.players),
        steps=tuple(_step(step, setup.players) for step in foul.steps),
    )


_RULINGS = {
    ChallengeRuling.UPHELD: "The call is upheld: {who} made a foul.",
    ChallengeRuling.TOO_LATE: "{who} made a foul, but the call came too late.",
    ChallengeRuling.NO_FOUL: "There was no foul to call.",
}


def describe_ruling(challenge: RuledChallenge, setup: Setup) -> str:
    who = setup.players[challenge.foul.seat] if challenge.foul else ""
    return _RULINGS[challenge.ruling].format(who=who)


def describe_move(move: Move, setup: Setup, *, face_down: bool = False) -> str:
    """With `face_down`, the cards that moved are not named."""
    who, card = setup.players[move.seat], "a card" if face_down else describe_card(move.card)
    if move.captures:
        taken = "a card" if face_down else f"{describe_card(move.onto)} with {card}"
        return f"{who} captures {taken}."
    if move.to is None:
        return f"{who} draws {card}."
    if move.to == DiscardPile(move.seat):
        return f"{who} discards {card}."
    return f"{who} plays {card} {describe_place(move.to, move.seat, setup.players)}."


def describe_question(question: Question, setup: Setup) -> QuestionWords:
    plays, names = question.options, setup.players
    if claim := question.claim:
        asks = f"Has {names[claim.seat]} run out of cards?"
        if not isinstance(claim, Recount):
            asks = _CLAIMS[claim.kind].format(who=names[claim.seat], card=claim.card or "card")
        return QuestionWords(asks, ("Yes", "No"))
    seats, cards = {play.seat for play in plays}, {play.card for play in plays}
    if len(seats) == 1 and len(cards) == len(plays):
        asks = f"Which card did {names[plays[0].seat]} play?"
        return QuestionWords(asks, tuple(describe_card(play.card) for play in plays))
    if len(cards) == 1 and len(seats) == len(plays):
        asks = f"Who played the {plays[0].card or 'card'}?"
        return QuestionWords(asks, tuple(names[play.seat] for play in plays))
    moves = (describe_move(_as_move(play), setup).removesuffix(".") for play in plays)
    return QuestionWords("Which move was this?", tuple(moves))


def describe_dates(meanings: Sequence[datetime]) -> str:
    """A date whose day and month could be swapped."""
    one, other = meanings
    return (
        f"The date could be {one.day} {one:%B %Y} or {other.day} {other:%B %Y}: "
        f"write it as {one:%Y-%m-%d} or {other:%Y-%m-%d}."
    )


def describe_leaders(leaders: Sequence[str]) -> str:
    """How a match ends."""
    if not leaders:
        return "The match ends with no game finished."
    return f"{listed(leaders, 'and')} {'share' if len(leaders) > 1 else 'wins'} the match."


def describe_gap(gap: Gap) -> str:
    if gap.unseen:
        return f"The table was out of sight for {gap.end - gap.start:.0f} s."
    return "Lost track here, and picked up from what the table showed."


def describe_misfit(misfit: Misfit, setup: Setup) -> str:
    seats = _SEATS[misfit.seats]
    if misfit.game == setup.game:
        return f"I see {seats} seats, not {_SEATS[len(setup.players)]}."
    return f"This looks like {game_named(misfit.game).title}, with {seats} seats."


_CLAIMS = {
    FoulKind.OUT_OF_TURN: "Did {who} play the {card} out of turn?",
    FoulKind.EXTRA_DRAW: "Was the {card} a second draw in {who}'s turn?",
    FoulKind.DREW_TOO_SOON: "Did {who} draw with a discard still to play?",
    FoulKind.MISSED_CENTRE: "Should {who} have played the {card} to the centre?",
    FoulKind.DOES_NOT_FIT: "Did {who} play the {card} where it does not fit?",
    FoulKind.MISSED_OPPONENT: "Should {who} have played the {card} on an opponent's pile?",
    FoulKind.WRONG_OPPONENT: "Did {who} play the {card} on the wrong opponent's pile?",
    FoulKind.NOT_IDENTICAL: "Did {who} capture with the {card} where it does not match?",
    FoulKind.PROTECTED_PAIR: "Did {who} capture one of a protected pair with the {card}?",
    FoulKind.MISSED_CAPTURE: "Should {who} have captured with the {card}?",
}

_SEATS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight"), start=2))

_NOTES = {
    NoteKind.MISSED_PLAY: "{who} discarded {card}, which could have been played.",
    NoteKind.DREW_PAST_PLAY: "{who} drew, though {card} could have gone on an opponent's pile.",
    NoteKind.TURNED_EARLY: "{who} turned the discard pile over early.",
    NoteKind.SHUFFLED: "{who} shuffled the discard pile.",
    NoteKind.LOCKED: "The cards are locked in an endless cycle. The table may agree to a draw.",
    NoteKind.AFTER_THE_END: "{who} moved {card} after the game had ended.",
    NoteKind.PENALTY_WITHOUT_FOUL: "{who} took a penalty for no foul that the referee saw.",
    NoteKind.LATE_PENALTY: "{who} took the penalty for a foul that could no longer be called.",
    NoteKind.OTHER_RESULT: "The record names a result that its moves do not show.",
    NoteKind.OVERRULED: "The referee did not expect {card} there, and goes by what it sees.",
    NoteKind.IGNORED: "An event was left out: {cause}.",
}


def describe_note(note: Note, setup: Setup) -> str:
    who = "" if note.seat is None else setup.players[note.seat]
    return _NOTES[note.kind].format(who=who, card=describe_card(note.card), cause=note.cause)


def describe_outcome(outcome: Outcome, setup: Setup) -> str:
    names = setup.players
    if outcome.reason is Ending.DRAWN:
        return "The game is drawn."
    if outcome.scores:
        scores = ("unknown" if score is None else score for score in outcome.scores)
        scored = ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))
        return f"Scores: {scored}."
    seats = outcome.winners or outcome.losers
    who = listed([names[seat] for seat in seats], "and") or "Nobody"
    verb = ("win" if outcome.winners else "lose") + ("" if len(seats) > 1 else "s")
    if outcome.reason is Ending.OTHERS_LEFT:
        return f"{who} wins, as everyone else has left."
    if outcome.places:
        placed = outcome.place_numbers.items()
        places = ", ".join(f"{place}. {names[seat]}" for seat, place in placed)
        return f"{who} {verb}. The places: {places}."
    if outcome.reason is Ending.BLOCKED and outcome.winners:
        return f"Nobody has a play. {who} {verb}, with the fewest cards."
    if outcome.reason is Ending.BLOCKED:
        return f"Nobody has a play. {who} {verb}, with the most cards."
    return f"{who} {verb}."


def _as_move(play: Place | Capture) -> Move:
    if isinstance(play, Capture):
        stack = DiscardPile(play.seat)
        return Move(play.seat, play.card, Source.DRAW, stack, play.takes, captures=True)
    return Move(play.seat, play.card, play.source or Source.DRAW, play.to)


def describe_card(card: Card | None) -> str:
    return str(card) if card else "an unread card"


def listed(words: Sequence[str], joiner: str) -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def describe_place(to: Target, seat: int, names: Sequence[str]) -> str:
    match to:
        case DiscardPile(owner):
            return "on their own pile" if owner == seat else f"on {names[owner]}'s pile"
        case Centre(top) if top:
            return f"on {top} in the centre"
        case NewPile():
            return "in the centre as a new pile"
    return "in the centre"


def _why(foul: Foul, names: Sequence[str]) -> str:
    who, card, move = names[foul.seat], describe_card(foul.card), foul.move
    if foul.kind is FoulKind.FALSE_CALL:
        return f"{who} called when there was no foul, and so takes the penalty."
    if foul.is_touch:
        return f"{who} touched the draw pile while their discard {card} had to be played."
    if move is None:
        return f"{who} let the turn go while {card} fitted the centre."
    went = describe_place(move.to, foul.seat, names) if move.to else "nowhere"
    match foul.kind:
        case FoulKind.OUT_OF_TURN:
            return f"{who} moved out of turn."
        case FoulKind.EXTRA_DRAW:
            return f"{who} drew a second card in one turn."
        case FoulKind.DREW_TOO_SOON:
            owed = describe_card(foul.right[0].card)
            return f"{who} drew while their discard {owed} had to be played."
        case FoulKind.MISSED_CENTRE:
            return f"{card} fits the centre, but {who} put it {went}."
        case FoulKind.MISSED_OPPONENT:
            return f"{card} fits an opponent's pile, but {who} discarded it."
        case FoulKind.WRONG_OPPONENT:
            return f"{who} put {card} {went}, but a nearer opponent's pile takes it."
        case FoulKind.NOT_IDENTICAL:
            return f"{who} took {move.onto} with {card}, but a first turn takes only the same card."
        case FoulKind.PROTECTED_PAIR:
            return f"{who} took {move.onto} from a pair, while a single card of its rank lay there."
        case FoulKind.MISSED_CAPTURE:
            return f"{who} laid {card} down, though it could have captured."
        case FoulKind.DOES_NOT_FIT:
            return _why_no_fit(foul, move, who, went)


def _why_no_fit(foul: Foul, move: Move, who: str, went: str) -> str:
    card = describe_card(move.card)
    if move.captures:
        return f"{who} took {move.onto} with {card}, but their ranks differ."
    if move.source is Source.DISCARD and not foul.right:
        return f"{who} put {card} {went}, but it had to stay on their discard pile."
    if move.onto:
        return f"{who} put {card} {went}, but it does not go on {move.onto}."
    if isinstance(move.to, DiscardPile):
        return f"{who} put {card} {went}, but an empty pile takes nothing."
    return f"{who} put {card} in the centre, but it cannot start a pile."


def _right_play(foul: Foul, names: Sequence[str]) -> str:
    if foul.kind is FoulKind.OUT_OF_TURN:
        return "Wait for the turn." if foul.due is None else f"It was {names[foul.due]}'s turn."
    if foul.kind is FoulKind.EXTRA_DRAW:
        return "Play from the reserve, or let the next player move."
    if foul.kind is FoulKind.FALSE_CALL:
        return "Call only when you can point out the foul."
    if not foul.right:
        return f"Leave {describe_card(foul.card)} where it was."
    takes = [describe_card(play.takes) for play in foul.right if isinstance(play, Capture)]
    places = [
        describe_place(play.to, foul.seat, names) for play in foul.right if isinstance(play, Place)
    ]
    card = describe_card(foul.right[0].card)
    if not takes:
        return f"Put {card} {listed(places, 'or')}."
    return f"Capture {listed(takes, 'or')} with {card}{', or lay it down' if places else ''}."


_FROM = {
    Part.DRAW_TOP: "the top of {}'s draw pile",
    Part.DRAW_BOTTOM: "the bottom of {}'s draw pile",
    Part.DISCARD_TOP: "{}'s discard pile",
    Part.DISCARD_BOTTOM: "the bottom of {}'s discard pile",
    Part.CENTRE: "the centre",
    Part.HAND: "{}'s hand",
    Part.STACK: "{}'s stack",
}


def _spot(spot: Spot, names: Sequence[str]) -> str:
    return _FROM[spot.part].format("" if spot.seat is None else names[spot.seat])


def _step(step: Remedy, names: Sequence[str]) -> str:
    if isinstance(step, TurnBack):
        return f"Turn {names[step.seat]}'s draw pile face up again, as the discard pile."
    card = step.card or "one card"
    return f"Move {card} from {_spot(step.source, names)} to {_spot(step.target, names)}."
