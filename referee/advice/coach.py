"""What to tell one player now, in one sentence.

It names only cards that lie face up, and the card or hand that the player shows. The engine
remembers the order of a pile that was turned over, but nothing here reads it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..core.cards import Card
from ..core.events import Capture, DiscardPile, Draw, Place, Play, Source
from ..core.fouls import FoulKind, NoteKind
from ..core.message import Message, joined, one_of, tr
from ..core.position import Position
from ..engine.steps import legal_plays, step
from ..rules.capturing import protected
from ..rules.shedding import Shedding
from .hints import Choices, Hint, choices, holding, movers, totit_first_turn
from .rulebook import Rulebook
from .tactics import totit_worth
from .words import pile_name


@dataclass(frozen=True, slots=True)
class Advice:
    seat: int
    says: Message
    plays: tuple[Play, ...] = ()
    """The legal plays that the sentence is about, the recommended one first."""
    rule: FoulKind | None = None
    """The rule at stake, named by the foul that breaks it."""
    waits: bool = False
    """There is nothing for the player to do."""


class _WhereItGoes(NamedTuple):
    to_centre: Message
    on_piles: Message

    def of(self, position: Position, plays: Sequence[Place]) -> Message:
        if len(plays) == 1 and not isinstance(plays[0].to, DiscardPile):
            return self.to_centre.format(card=plays[0].card)
        piles = one_of(pile_name(play, position.setup) for play in plays)
        return self.on_piles.format(card=plays[0].card, piles=piles)


# Translators: the piles are as in "Asha's pile or Bimal's pile", or "7H in the centre".
_CAN_GO = _WhereItGoes(tr("{card} can go to the centre."), tr("{card} can go on {piles}."))
_MUST_GO = _WhereItGoes(tr("{card} must go to the centre."), tr("{card} must go on {piles}."))
_YOURS_CAN_GO = _WhereItGoes(
    tr("Your {card} can go to the centre."), tr("Your {card} can go on {piles}.")
)
_BEFORE_ENDING = _WhereItGoes(
    tr("Your {card} must go to the centre before your turn ends."),
    tr("Your {card} must go on {piles} before your turn ends."),
)
_BEFORE_DRAWING = _WhereItGoes(
    tr("Your {card} must go to the centre before you draw."),
    tr("Your {card} must go on {piles} before you draw."),
)


def advise(position: Position, seat: int, hand: Sequence[Card] = ()) -> Advice:
    """Advice for a seat, in turn or not. `hand` is the player's own, in a game that has hands."""
    if position.outcome:
        return Advice(seat, tr("The game is over."), waits=True)
    seats, rules = movers(position), position.game.rules
    if position.to_move is None:
        return Advice(seat, tr("Play on: I will pick up at the next move."), waits=True)
    if seat not in seats:
        return _out_of_turn(position, seat, seats)
    if not isinstance(rules, Shedding):
        return _in_totit(position, choices(position, seat, hand))
    advice = _in_shedding(position, rules, choices(position, seat))
    if seats[0] == seat or len(position.turns) > 1:
        return advice
    first = tr("First let {who} finish.", who=position.setup.players[seats[0]])
    return replace(advice, says=joined([first, advice.says]))


def advise_on_card(position: Position, seat: int, card: Card) -> Advice | None:
    """Advice on a card that the player has lifted, if it can be one that they have just drawn."""
    piles = position.seats[seat]
    if (
        not position.game.rules.has_draw_piles
        or seat not in movers(position)
        or card == piles.discard_top
    ):
        return None
    now, drawn = choices(position, seat), step(position, Draw(seat, card))
    if not piles.held and any(note.kind in _SURPRISES for note in drawn.notes):
        return None
    if not (piles.held or now.may_draw):
        if any(isinstance(play, Draw) for play in legal_plays(position)):
            return None  # It is the next player's.
        owed = advise(position, seat)
        return replace(owed, says=joined([tr("Put {card} back.", card=card), owed.says]))
    return advise(holding(position, seat, card), seat)


_SURPRISES = (NoteKind.OVERRULED, NoteKind.IGNORED)


def advise_on_discard(position: Position, seat: int) -> Advice | None:
    """Advice on a card that the player has just turned onto their own pile, if it cannot stay.

    People turn a card over there and then think, so it is not yet a discard.
    """
    last = position.history
    if last is None or not position.game.rules.has_draw_piles or last.at != position.index - 1:
        return None
    move, own = last.move, DiscardPile(seat)
    if (move.seat, move.to, move.source) != (seat, own, Source.DRAW) or move.card is None:
        return None
    before = replace(last.before, setup=position.setup)
    if before.to_move is not None and seat not in movers(before):
        says = tr("Put {card} back on your draw pile: it is not your turn yet.", card=move.card)
        return Advice(seat, says, rule=FoulKind.OUT_OF_TURN)
    advice = advise_on_card(before, seat, move.card)
    return None if advice is None or advice.plays[:1] == (Place(seat, move.card, own),) else advice


def _out_of_turn(position: Position, seat: int, seats: Sequence[int]) -> Advice:
    rules, piles = position.game.rules, position.seats[seat]
    if rules.out(piles):
        return Advice(seat, tr("You have no cards left, so the turn passes you by."), waits=True)
    mover = position.setup.players[seats[0] if seats else position.turns[0].seat]
    if isinstance(rules, Shedding):
        if rules.turns_over == "after the turn" and piles.drawn_out and piles.discard:
            return Advice(
                seat, tr("Turn your discards face down, unshuffled: they are your draw pile.")
            )
        if rules.turn_lasts == "one draw" and position.turns[0].seat == seat:
            if position.turns[0].drew:
                says = tr("You draw only one card a turn, so now it is {who}'s turn.", who=mover)
                return Advice(seat, says, rule=FoulKind.EXTRA_DRAW)
            return Advice(
                seat, tr("You have nothing to draw or play, so it is {who}'s turn.", who=mover)
            )
    return Advice(seat, tr("Wait, and watch: it is {who}'s turn.", who=mover), waits=True)


def _in_shedding(position: Position, rules: Shedding, now: Choices) -> Advice:
    seat, piles = now.seat, position.seats[now.seat]
    if piles.held:
        if hints := now.of(piles.held[-1].card):
            return _on_drawn_card(position, rules, hints)
        return Advice(seat, tr("Show the card that you drew, and I will say where it goes."))
    if now.hints:
        return _on_discard_top(position, rules, now)
    again = any(turn.played for turn in position.turns if turn.seat == seat)
    opening = tr("It is still your turn.") if again else tr("It is your turn.")
    if piles.drawn_out and piles.discard:
        draw = tr("Turn your discards face down, unshuffled, and draw the top card.")
    else:
        draw = tr("Draw the top card of your face-down pile, and turn it up.")
    return Advice(seat, joined([opening, draw]), (Draw(seat),), FoulKind.OUT_OF_TURN)


def _on_drawn_card(position: Position, rules: Shedding, hints: Sequence[Hint]) -> Advice:
    first, card = hints[0], hints[0].play.card
    seat, own = first.play.seat, DiscardPile(first.play.seat)
    plays = [hint.play for hint in hints if isinstance(hint.play, Place) and hint.play.to != own]
    if not plays:
        says = tr(
            "{card} fits nowhere, so it goes face up on your own pile and ends your turn.",
            card=card,
        )
        return Advice(seat, says, (first.play,), first.rule)
    wording = _CAN_GO if rules.may_discard(position.setup, card) else _MUST_GO
    says = joined([wording.of(position, plays), _why(hints[: len(plays)])])
    return Advice(seat, says, tuple(plays), first.rule)


def _on_discard_top(position: Position, rules: Shedding, now: Choices) -> Advice:
    seat, piles, first = now.seat, position.seats[now.seat], now.hints[0]
    plays = [hint.play for hint in now.hints if isinstance(hint.play, Place)]
    drew = any(turn.drew for turn in position.turns if turn.seat == seat)
    one_draw_done = rules.turn_lasts == "one draw" and (drew or piles.drawn_out)
    if first.play.card != piles.discard_top:
        says = joined([tr("Turn your pile face up again."), _BEFORE_DRAWING.of(position, plays)])
        return Advice(seat, says, tuple(plays), FoulKind.DREW_TOO_SOON)
    if now.may_draw or (one_draw_done and isinstance(plays[0].to, DiscardPile)):
        wording, rule = _YOURS_CAN_GO, first.rule
    elif one_draw_done:
        wording, rule = _BEFORE_ENDING, first.rule
    else:
        wording, rule = _BEFORE_DRAWING, FoulKind.DREW_TOO_SOON
    return Advice(seat, joined([wording.of(position, plays), _why(now.hints)]), tuple(plays), rule)


def _why(hints: Sequence[Hint]) -> Message:
    return hints[0].why if len(hints) == 1 else tr("Each of them takes it, so choose one.")


def _in_totit(position: Position, now: Choices) -> Advice:
    seat = now.seat
    if not now.hints:
        return _on_unseen_hand(position, seat)
    hand = [hint.play.card for hint in now.hints if hint.play.card]
    worth = totit_worth(position, seat, hand)
    play, why, rule = max(now.hints, key=lambda hint: worth(hint.play))
    if isinstance(play, Capture):
        says = tr(
            "Take {taken} with your {card}, and stack the two.", taken=play.takes, card=play.card
        )
    else:
        says = tr("Lay your {card} face up in the centre.", card=play.card)
    return Advice(seat, joined([says, why]), (play,), rule)


def _on_unseen_hand(position: Position, seat: int) -> Advice:
    must, centre = (
        Rulebook(position.game, position.setup.options).must_capture,
        position.centre_tops,
    )
    if totit_first_turn(position, seat):
        take = tr("Take a centre card with its identical twin from your hand.")
        rule = FoulKind.NOT_IDENTICAL
    else:
        take = tr("Take a centre card with one of the same rank from your hand.")
        rule = FoulKind.MISSED_CAPTURE if must else FoulKind.DOES_NOT_FIT
    barred = [card for card in dict.fromkeys(centre) if card and protected(centre, card)]
    but = barred and tr("You may not take {cards}.", cards=one_of(barred))
    lay = tr("Or lay down a card that can take none.") if must else tr("Or lay a card down.")
    return Advice(seat, joined([take, but, lay]), rule=rule)
