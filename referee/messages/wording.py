"""The one place where fouls, questions, notes and results become sentences.

Players' names go in as they are, so whoever shows these in a page must escape them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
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
    TurnBack,
)
from ..core.message import Message, all_of, joined, one_of, tr, trn, trp, with_commas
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
    why: Message
    right_play: Message
    steps: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class QuestionWords:
    """A question, and for each of its options just enough to tell it from the others."""

    asks: Message
    options: tuple[Message, ...]


def describe_foul(foul: Foul, setup: Setup) -> FoulWords:
    return FoulWords(
        call=game_of(setup).call,
        who=setup.players[foul.seat],
        why=_why(foul, setup.players),
        right_play=_right_play(foul, setup.players),
        steps=tuple(_step(step, setup.players) for step in foul.steps),
    )


_RULINGS = {
    ChallengeRuling.UPHELD: tr("The call is upheld: {who} made a foul."),
    ChallengeRuling.TOO_LATE: tr("{who} made a foul, but the call came too late."),
    ChallengeRuling.NO_FOUL: tr("There was no foul to call."),
}


def describe_ruling(challenge: RuledChallenge, setup: Setup) -> Message:
    who = setup.players[challenge.foul.seat] if challenge.foul else ""
    return _RULINGS[challenge.ruling].format(who=who)


def describe_move(move: Move, setup: Setup, *, face_down: bool = False) -> Message:
    """With `face_down`, the cards that moved are not named."""
    who, card = setup.players[move.seat], A_CARD if face_down else describe_card(move.card)
    if move.captures and face_down:
        return tr("{who} captures a card.", who=who)
    if move.captures:
        taken = describe_card(move.onto)
        return tr("{who} captures {taken} with {card}.", who=who, taken=taken, card=card)
    if move.to is None:
        return tr("{who} draws {card}.", who=who, card=card)
    if move.to == DiscardPile(move.seat):
        return tr("{who} discards {card}.", who=who, card=card)
    where = describe_place(move.to, move.seat, setup.players)
    # Translators: {where} is one of the phrases for "where a card is put".
    return tr("{who} plays {card} {where}.", who=who, card=card, where=where)


def describe_question(question: Question, setup: Setup) -> QuestionWords:
    plays, names = question.options, setup.players
    if claim := question.claim:
        asks = tr("Has {who} run out of cards?", who=names[claim.seat])
        if not isinstance(claim, Recount):
            asks = _CLAIMS[claim.kind].format(who=names[claim.seat], card=claim.card or _CARD)
        return QuestionWords(asks, (tr("Yes"), tr("No")))
    seats, cards = {play.seat for play in plays}, {play.card for play in plays}
    if len(seats) == 1 and len(cards) == len(plays):
        asks = tr("Which card did {who} play?", who=names[plays[0].seat])
        return QuestionWords(asks, tuple(joined([describe_card(play.card)]) for play in plays))
    if len(cards) == 1 and len(seats) == len(plays):
        asks = tr("Who played the {card}?", card=plays[0].card or _CARD)
        return QuestionWords(asks, tuple(joined([names[play.seat]]) for play in plays))
    moves = tuple(describe_move(as_move(play), setup) for play in plays)
    return QuestionWords(tr("Which move was this?"), moves)


class _SpelledDate(date):
    """As in 3 April 2025. No format that every system has leaves out a day's zero."""

    def __format__(self, spec: str) -> str:
        return self.strftime(f"{self.day} %B %Y")


def describe_dates(meanings: Sequence[datetime]) -> Message:
    """A date whose day and month could be swapped."""
    one, other = (_SpelledDate(each.year, each.month, each.day) for each in meanings)
    return tr(
        "The date could be {one} or {other}: write it as {one_typed} or {other_typed}.",
        one=one,
        other=other,
        one_typed=one.isoformat(),
        other_typed=other.isoformat(),
    )


def describe_leaders(leaders: Sequence[str]) -> Message:
    """How a match ends."""
    if not leaders:
        return tr("The match ends with no game finished.")
    if len(leaders) == 1:
        return tr("{who} wins the match.", who=leaders[0])
    return tr("{players} share the match.", players=all_of(leaders))


def describe_gap(gap: Gap) -> Message:
    if gap.unseen:
        return tr("The table was out of sight for {seconds:.0f} s.", seconds=gap.end - gap.start)
    return tr("Lost track here, and picked up from what the table showed.")


def describe_misfit(misfit: Misfit, setup: Setup) -> Message:
    seats = _SEATS[misfit.seats]
    if misfit.game == setup.game:
        named = _SEATS[len(setup.players)]
        return tr("I see {seats} seats, not {named}.", seats=seats, named=named)
    game = game_named(misfit.game).title
    return tr("This looks like {game}, with {seats} seats.", game=game, seats=seats)


A_CARD = trp("in place of a card's name", "a card")
_CARD = trp("in place of a card's name", "card")

_CLAIMS = {
    FoulKind.OUT_OF_TURN: tr("Did {who} play the {card} out of turn?"),
    FoulKind.EXTRA_DRAW: tr("Was the {card} a second draw in {who}'s turn?"),
    FoulKind.DREW_TOO_SOON: tr("Did {who} draw with a discard still to play?"),
    FoulKind.MISSED_CENTRE: tr("Should {who} have played the {card} to the centre?"),
    FoulKind.DOES_NOT_FIT: tr("Did {who} play the {card} where it does not fit?"),
    FoulKind.MISSED_OPPONENT: tr("Should {who} have played the {card} on an opponent's pile?"),
    FoulKind.WRONG_OPPONENT: tr("Did {who} play the {card} on the wrong opponent's pile?"),
    FoulKind.NOT_IDENTICAL: tr("Did {who} capture with the {card} where it does not match?"),
    FoulKind.PROTECTED_PAIR: tr("Did {who} capture one of a protected pair with the {card}?"),
    FoulKind.MISSED_CAPTURE: tr("Should {who} have captured with the {card}?"),
}

_SEATS = {
    2: trp("how many seats", "two"),
    3: trp("how many seats", "three"),
    4: trp("how many seats", "four"),
    5: trp("how many seats", "five"),
    6: trp("how many seats", "six"),
    7: trp("how many seats", "seven"),
    8: trp("how many seats", "eight"),
}

_NOTES = {
    NoteKind.MISSED_PLAY: tr("{who} discarded {card}, which could have been played."),
    NoteKind.DREW_PAST_PLAY: tr("{who} drew, though {card} could have gone on an opponent's pile."),
    NoteKind.TURNED_EARLY: tr("{who} turned the discard pile over early."),
    NoteKind.SHUFFLED: tr("{who} shuffled the discard pile."),
    NoteKind.LOCKED: tr("The cards are locked in an endless cycle. The table may agree to a draw."),
    NoteKind.AFTER_THE_END: tr("{who} moved {card} after the game had ended."),
    NoteKind.PENALTY_WITHOUT_FOUL: tr("{who} took a penalty for no foul that the referee saw."),
    NoteKind.LATE_PENALTY: tr("{who} took the penalty for a foul that could no longer be called."),
    NoteKind.OTHER_RESULT: tr("The record names a result that its moves do not show."),
    NoteKind.OVERRULED: tr("The referee did not expect {card} there, and goes by what it sees."),
    NoteKind.IGNORED: tr("An event was left out: {cause}."),
}


def describe_note(note: Note, setup: Setup) -> Message:
    who = "" if note.seat is None else setup.players[note.seat]
    return _NOTES[note.kind].format(who=who, card=describe_card(note.card), cause=note.cause)


def describe_outcome(outcome: Outcome, setup: Setup) -> Message:
    names = setup.players
    if outcome.reason is Ending.DRAWN:
        return tr("The game is drawn.")
    if outcome.scores:
        scores = describe_counts(zip(names, outcome.scores, strict=True))
        return tr("Scores: {scores}.", scores=scores)
    seats = outcome.winners or outcome.losers
    who, count = all_of(names[seat] for seat in seats), len(seats)
    if outcome.reason is Ending.OTHERS_LEFT:
        return tr("{who} wins, as everyone else has left.", who=who)
    is_blocked = outcome.reason is Ending.BLOCKED and not outcome.places
    if not seats:
        result = tr("Nobody loses.")
    elif is_blocked and outcome.winners:
        result = trn(
            "{who} wins, with the fewest cards.",
            "{who} win, with the fewest cards.",
            count,
            who=who,
        )
    elif is_blocked:
        result = trn(
            "{who} loses, with the most cards.", "{who} lose, with the most cards.", count, who=who
        )
    elif outcome.winners:
        result = trn("{who} wins.", "{who} win.", count, who=who)
    else:
        result = trn("{who} loses.", "{who} lose.", count, who=who)
    if outcome.places:
        placed = outcome.place_numbers.items()
        places = with_commas(joined([place, names[seat]], ". ") for seat, place in placed)
        return joined([result, tr("The places: {places}.", places=places)])
    return joined([tr("Nobody has a play."), result]) if is_blocked else result


def describe_counts(counts: Iterable[tuple[str, int | None]]) -> Message:
    """As in "Asha 3, Bimal unknown"."""
    each, unknown = trp("a player's score or cards", "{who} {number}"), tr("unknown")
    return with_commas(
        each.format(who=who, number=unknown if n is None else n) for who, n in counts
    )


def as_move(play: Place | Capture) -> Move:
    if isinstance(play, Capture):
        stack = DiscardPile(play.seat)
        return Move(play.seat, play.card, Source.DRAW, stack, play.takes, captures=True)
    return Move(play.seat, play.card, play.source or Source.DRAW, play.to)


def describe_card(card: Card | None) -> Card | Message:
    return card or trp("in place of a card's name", "an unread card")


def describe_place(to: Target, seat: int, names: Sequence[str]) -> Message:
    match to:
        case DiscardPile(owner) if owner == seat:
            return trp("where a card is put", "on their own pile")
        case DiscardPile(owner):
            return trp("where a card is put", "on {who}'s pile", who=names[owner])
        case Centre(top) if top:
            return trp("where a card is put", "on {card} in the centre", card=top)
        case NewPile():
            return trp("where a card is put", "in the centre as a new pile")
    return trp("where a card is put", "in the centre")


def _why(foul: Foul, names: Sequence[str]) -> Message:
    move = foul.move
    card = foul.right[0].card if move and foul.kind is FoulKind.DREW_TOO_SOON else foul.card
    return _charge(foul).format(
        who=names[foul.seat],
        card=describe_card(card),
        other=describe_card(move.onto if move else None),
        where=describe_place(move.to, foul.seat, names) if move and move.to else "",
    )


_CHARGES = {
    FoulKind.OUT_OF_TURN: tr("{who} moved out of turn."),
    FoulKind.EXTRA_DRAW: tr("{who} drew a second card in one turn."),
    FoulKind.DREW_TOO_SOON: tr("{who} drew while their discard {card} had to be played."),
    # Translators: {where} is one of the phrases for "where a card is put".
    FoulKind.MISSED_CENTRE: tr("{card} fits the centre, but {who} put it {where}."),
    FoulKind.MISSED_OPPONENT: tr("{card} fits an opponent's pile, but {who} discarded it."),
    FoulKind.WRONG_OPPONENT: tr("{who} put {card} {where}, but a nearer opponent's pile takes it."),
    FoulKind.NOT_IDENTICAL: tr(
        "{who} took {other} with {card}, but a first turn takes only the same card."
    ),
    FoulKind.PROTECTED_PAIR: tr(
        "{who} took {other} from a pair, while a single card of its rank lay there."
    ),
    FoulKind.MISSED_CAPTURE: tr("{who} laid {card} down, though it could have captured."),
}


def _charge(foul: Foul) -> Message:
    move = foul.move
    if foul.kind is FoulKind.FALSE_CALL:
        return tr("{who} called when there was no foul, and so takes the penalty.")
    if foul.is_touch:
        return tr("{who} touched the draw pile while their discard {card} had to be played.")
    if move is None:
        return tr("{who} let the turn go while {card} fitted the centre.")
    if foul.kind is not FoulKind.DOES_NOT_FIT:
        return _CHARGES[foul.kind]
    if move.captures:
        return tr("{who} took {other} with {card}, but their ranks differ.")
    if move.source is Source.DISCARD and not foul.right:
        return tr("{who} put {card} {where}, but it had to stay on their discard pile.")
    if move.onto:
        return tr("{who} put {card} {where}, but it does not go on {other}.")
    if isinstance(move.to, DiscardPile):
        return tr("{who} put {card} {where}, but an empty pile takes nothing.")
    return tr("{who} put {card} in the centre, but it cannot start a pile.")


def _right_play(foul: Foul, names: Sequence[str]) -> Message:
    if foul.kind is FoulKind.OUT_OF_TURN:
        if foul.due is None:
            return tr("Wait for the turn.")
        return tr("It was {who}'s turn.", who=names[foul.due])
    if foul.kind is FoulKind.EXTRA_DRAW:
        return tr("Play from the reserve, or let the next player move.")
    if foul.kind is FoulKind.FALSE_CALL:
        return tr("Call only when you can point out the foul.")
    if not foul.right:
        return tr("Leave {card} where it was.", card=describe_card(foul.card))
    takes = [describe_card(play.takes) for play in foul.right if isinstance(play, Capture)]
    places = [
        describe_place(play.to, foul.seat, names) for play in foul.right if isinstance(play, Place)
    ]
    card = describe_card(foul.right[0].card)
    if not takes:
        return tr("Put {card} {where}.", card=card, where=one_of(places))
    if places:
        return tr("Capture {taken} with {card}, or lay it down.", taken=one_of(takes), card=card)
    return tr("Capture {taken} with {card}.", taken=one_of(takes), card=card)


_FROM = {
    Part.DRAW_TOP: tr("from the top of {who}'s draw pile"),
    Part.DRAW_BOTTOM: tr("from the bottom of {who}'s draw pile"),
    Part.DISCARD_TOP: tr("from {who}'s discard pile"),
    Part.DISCARD_BOTTOM: tr("from the bottom of {who}'s discard pile"),
    Part.CENTRE: tr("from the centre"),
    Part.HAND: tr("from {who}'s hand"),
    Part.STACK: tr("from {who}'s stack"),
}
_TO = {
    Part.DRAW_TOP: tr("to the top of {who}'s draw pile"),
    Part.DRAW_BOTTOM: tr("to the bottom of {who}'s draw pile"),
    Part.DISCARD_TOP: tr("to {who}'s discard pile"),
    Part.DISCARD_BOTTOM: tr("to the bottom of {who}'s discard pile"),
    Part.CENTRE: tr("to the centre"),
    Part.HAND: tr("to {who}'s hand"),
    Part.STACK: tr("to {who}'s stack"),
}


def _step(step: Remedy, names: Sequence[str]) -> Message:
    if isinstance(step, TurnBack):
        who = names[step.seat]
        return tr("Turn {who}'s draw pile face up again, as the discard pile.", who=who)
    source, target = (
        words[spot.part].format(who="" if spot.seat is None else names[spot.seat])
        for words, spot in ((_FROM, step.source), (_TO, step.target))
    )
    card = step.card or trp("in place of a card's name", "one card")
    # Translators: {source} is as in "from the centre", and {target} as in "to Asha's hand".
    return tr("Move {card} {source} {target}.", card=card, source=source, target=target)
