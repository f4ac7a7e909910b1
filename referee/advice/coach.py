"""What to tell one player now, in one sentence.

It names only cards that lie face up, and the card or hand that the player shows. The engine
remembers the order of a pile that was turned over, but nothing here reads it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..core.cards import Card
from ..core.events import Capture, DiscardPile, Draw, Place, Play, Source
from ..core.fouls import FoulKind, NoteKind
from ..core.position import Position
from ..engine.steps import legal_plays, step
from ..messages.wording import listed
from ..rules.capturing import protected
from ..rules.shedding import Shedding
from .hints import Choices, Hint, choices, holding, movers, totit_first_turn
from .rulebook import Rulebook
from .tactics import totit_worth
from .words import pile_word


@dataclass(frozen=True, slots=True)
class Advice:
    seat: int
    says: str
    plays: tuple[Play, ...] = ()
    """The legal plays that the sentence is about, the recommended one first."""
    rule: FoulKind | None = None
    """The rule at stake, named by the foul that breaks it."""
    waits: bool = False
    """There is nothing for the player to do."""


def advise(position: Position, seat: int, hand: Sequence[Card] = ()) -> Advice:
    """Advice for a seat, in turn or not. `hand` is the player's own, in a game that has hands."""
    if position.outcome:
        return Advice(seat, "The game is over.", waits=True)
    seats, rules = movers(position), position.game.rules
    if position.to_move is None:
        return Advice(seat, "Play on: I will pick up at the next move.", waits=True)
    if seat not in seats:
        return _out_of_turn(position, seat, seats)
    if not isinstance(rules, Shedding):
        return _in_totit(position, choices(position, seat, hand))
    advice = _in_shedding(position, rules, choices(position, seat))
    if seats[0] == seat or len(position.turns) > 1:
        return advice
    before = position.setup.players[seats[0]]
    return replace(advice, says=f"When {before} has finished, {_lowered(advice.says)}")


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
        return replace(owed, says=f"Put {card} back: {_lowered(owed.says)}")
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
        says = f"Put {move.card} back on your draw pile: it is not your turn yet."
        return Advice(seat, says, rule=FoulKind.OUT_OF_TURN)
    advice = advise_on_card(before, seat, move.card)
    return None if advice is None or advice.plays[:1] == (Place(seat, move.card, own),) else advice


def _out_of_turn(position: Position, seat: int, seats: Sequence[int]) -> Advice:
    rules, piles = position.game.rules, position.seats[seat]
    if rules.out(piles):
        return Advice(seat, "You have no cards left, so the turn passes you by.", waits=True)
    mover = position.setup.players[seats[0] if seats else position.turns[0].seat]
    if isinstance(rules, Shedding):
        if rules.turns_over == "after the turn" and piles.drawn_out and piles.discard:
            return Advice(
                seat, "Turn your discards face down, unshuffled: they are your draw pile."
            )
        if rules.turn_lasts == "one draw" and position.turns[0].seat == seat:
            if position.turns[0].drew:
                says = f"You draw only one card a turn, so now it is {mover}'s turn."
                return Advice(seat, says, rule=FoulKind.EXTRA_DRAW)
            return Advice(seat, f"You have nothing to draw or play, so it is {mover}'s turn.")
    return Advice(seat, f"Wait, and watch: it is {mover}'s turn.", waits=True)


def _in_shedding(position: Position, rules: Shedding, now: Choices) -> Advice:
    seat, piles = now.seat, position.seats[now.seat]
    if piles.held:
        if hints := now.of(piles.held[-1].card):
            return _on_drawn_card(position, rules, hints)
        return Advice(seat, "Show the card that you drew, and I will say where it goes.")
    if now.hints:
        return _on_discard_top(position, rules, now)
    again = any(turn.played for turn in position.turns if turn.seat == seat)
    opening = "It is still your turn, so" if again else "It is your turn:"
    if piles.drawn_out and piles.discard:
        says = f"{opening} turn your discards face down, unshuffled, and draw the top card."
    else:
        says = f"{opening} draw the top card of your face-down pile, and turn it up."
    return Advice(seat, says, (Draw(seat),), FoulKind.OUT_OF_TURN)


def _on_drawn_card(position: Position, rules: Shedding, hints: Sequence[Hint]) -> Advice:
    first, card = hints[0], hints[0].play.card
    seat, own = first.play.seat, DiscardPile(first.play.seat)
    plays = [hint.play for hint in hints if isinstance(hint.play, Place) and hint.play.to != own]
    if not plays:
        says = f"{card} fits nowhere, so it goes face up on your own pile and ends your turn."
        return Advice(seat, says, (first.play,), first.rule)
    verb = "can" if rules.may_discard(position.setup, card) else "must"
    says = f"{card} {verb} go {_where(position, plays)}: {_because(hints[: len(plays)])}."
    return Advice(seat, says, tuple(plays), first.rule)


def _on_discard_top(position: Position, rules: Shedding, now: Choices) -> Advice:
    seat, piles, first = now.seat, position.seats[now.seat], now.hints[0]
    plays = [hint.play for hint in now.hints if isinstance(hint.play, Place)]
    card, where, because = first.play.card, _where(position, plays), _because(now.hints)
    drew = any(turn.drew for turn in position.turns if turn.seat == seat)
    one_draw_done = rules.turn_lasts == "one draw" and (drew or piles.drawn_out)
    if card != piles.discard_top:
        says = f"Turn your pile face up again: your {card} must go {where} before you draw."
    elif now.may_draw or (one_draw_done and isinstance(plays[0].to, DiscardPile)):
        return Advice(seat, f"Your {card} can go {where}: {because}.", tuple(plays), first.rule)
    elif one_draw_done:
        says = f"Your {card} must go {where} before your turn ends: {because}."
        return Advice(seat, says, tuple(plays), first.rule)
    else:
        says = f"Your {card} must go {where} before you draw: {because}."
    return Advice(seat, says, tuple(plays), FoulKind.DREW_TOO_SOON)


def _where(position: Position, plays: Sequence[Place]) -> str:
    if len(plays) == 1 and not isinstance(plays[0].to, DiscardPile):
        return "to the centre"
    return "on " + listed([pile_word(play, position.setup) for play in plays], "or")


def _because(hints: Sequence[Hint]) -> str:
    return hints[0].because if len(hints) == 1 else "each of them takes it, so choose one"


def _in_totit(position: Position, now: Choices) -> Advice:
    seat = now.seat
    if not now.hints:
        return _on_unseen_hand(position, seat)
    hand = [hint.play.card for hint in now.hints if hint.play.card]
    worth = totit_worth(position, seat, hand)
    play, because, rule = max(now.hints, key=lambda hint: worth(hint.play))
    if isinstance(play, Capture):
        says = f"Take {play.takes} with your {play.card}, and stack the two: {because}."
    else:
        says = f"Lay your {play.card} face up in the centre: {because}."
    return Advice(seat, says, (play,), rule)


def _on_unseen_hand(position: Position, seat: int) -> Advice:
    must, centre = (
        Rulebook(position.game, position.setup.options).must_capture,
        position.centre_tops,
    )
    if totit_first_turn(position, seat):
        match, rule = "its identical twin", FoulKind.NOT_IDENTICAL
    else:
        match = "one of the same rank"
        rule = FoulKind.MISSED_CAPTURE if must else FoulKind.DOES_NOT_FIT
    barred = [str(card) for card in dict.fromkeys(centre) if card and protected(centre, card)]
    but = f" other than {listed(barred, 'or')}" if barred else ""
    lay = "lay down a card that can take none" if must else "lay a card down"
    return Advice(
        seat, f"Take a centre card{but} with {match} from your hand, or {lay}.", rule=rule
    )


def _lowered(says: str) -> str:
    """A sentence as the second half of another. One that opens with a card keeps its capitals."""
    return says[0].lower() + says[1:] if says[1].islower() else says
