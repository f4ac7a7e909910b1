"""Single questions on a position, made up from a seed or taken from a mistake in a real game."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from random import Random
from typing import NamedTuple

from ..core.cards import Card
from ..core.errors import SetupError
from ..core.events import Capture, Centre, DiscardPile, Draw, NewPile, Place, Play, Source, Target
from ..core.fouls import Foul, FoulKind
from ..core.message import Message, joined, tr, trp
from ..core.position import PastMove, Position
from ..core.record import Record
from ..engine.steps import step
from ..messages.commentary import FOUL_NAMES
from ..messages.wording import describe_foul, describe_move
from ..rules.shedding import Shedding
from ..simulation.playing import deal
from ..simulation.slips import next_mistakes
from .bots import DealtGame, Level, choose
from .hints import Hint, choices, explain, holding, movers, totit_first_turn
from .mastery import replayed
from .rulebook import Rulebook, reminders
from .words import pile_name

PLAYERS = (
    trp("made-up player", "Asha"),
    trp("made-up player", "Bimal"),
    trp("made-up player", "Chami"),
    trp("made-up player", "Dinesh"),
    trp("made-up player", "Esha"),
    trp("made-up player", "Farid"),
    trp("made-up player", "Gita"),
    trp("made-up player", "Hari"),
    trp("made-up player", "Indu"),
)
FAIR_SHARE = 0.3  # Of the moves to be judged. With none, "foul" would always be the answer.
LATEST_START = 40  # Plays into a game. By then most piles are in use.
LONGEST_SEARCH = 200  # Plays of one deal, after which another is likelier to bring the rule up.
MOST_DEALS = 40  # A user's game may have a rule that hardly ever comes up.

OF_TURNS = (FoulKind.OUT_OF_TURN, FoulKind.EXTRA_DRAW, FoulKind.DREW_TOO_SOON)
"""Rules on when to move, of which "Where must this go?" cannot ask."""


class DrillKind(StrEnum):
    SPOT = "spot"
    PLACE = "place"


class Option(NamedTuple):
    right: bool
    reply: Message
    """What to tell somebody who gives this answer."""
    label: str = ""
    play: Place | Capture | None = None
    """For "Where must this go?": the play that it stands for."""


@dataclass(frozen=True, slots=True)
class Drill:
    kind: DrillKind
    rule: FoulKind
    position: Position
    """As an onlooker sees it."""
    seat: int
    card: Card | None
    asks: Message
    options: tuple[Option, ...]
    move: Play | None = None
    """For "Spot the foul": the move to be judged."""


def rules_drilled(book: Rulebook, kind: DrillKind) -> list[FoulKind]:
    return [rule.kind for rule in book.rules if kind is DrillKind.SPOT or rule.kind not in OF_TURNS]


def generate(book: Rulebook, kind: DrillKind, rule: FoulKind, seed: int) -> Drill:
    """The same arguments always give the same drill."""
    if rule not in rules_drilled(book, kind):
        raise SetupError(tr("{game} has no such drill on {rule}", game=book.game.title, rule=rule))
    random = Random(f"drill {seed}")
    is_fair = random.random() < FAIR_SHARE
    for dealt in _positions(book, random):
        seen, seat = dealt.seen, movers(dealt.seen)[0]
        if kind is DrillKind.PLACE:
            hints = choices(seen, seat, dealt.hand(seat)).hints
            hints = tuple(h for h in hints if h.play.card != seen.seats[seat].discard_top)
            if cards := [hint.play.card for hint in hints if hint.rule is rule and hint.play.card]:
                return _place(seen, seat, random.choice(cards))
            continue
        wrong = [m.play for m in next_mistakes(dealt.truth) if m.kind is rule]
        if wrong := [play for play in wrong if _breaks_only(seen, play, rule)]:
            fair = choose(Level.EASY, seen, seat, dealt.hand(seat), random)
            return _spot(seen, fair if is_fair else random.choice(wrong), rule)
    raise SetupError(
        tr("no position of {game} was found for that rule: try again", game=book.game.title)
    )


def from_mistakes(record: Record, fouls: Collection[Foul]) -> list[Drill | None]:
    """Each choice that a player got wrong, put to them again. `None` where too little was seen."""
    wanted = {foul.index for foul in fouls}
    steps = islice(replayed(record), max(wanted, default=-1) + 1)
    moves = {before.index: s.position.history for before, s in steps if before.index in wanted}
    return [_again(made, foul) if (made := moves.get(foul.index)) else None for foul in fouls]


def _again(frame: PastMove, foul: Foul) -> Drill | None:
    before, move = frame.before, frame.move
    if move.to is None:
        play: Play = Draw(move.seat)
    elif move.card is None:
        return None
    elif move.captures:
        play = Capture(move.seat, move.card, move.onto)
    else:
        play = Place(move.seat, move.card, move.to, move.source)
    if [each.kind for each in step(before, play).fouls][:1] != [foul.kind]:
        return None
    if foul.kind in OF_TURNS or not foul.move or move.source is Source.DISCARD or not move.card:
        return _spot(before, play, foul.kind)
    if not before.game.rules.has_hands:
        before = holding(before, move.seat, move.card)
    drill = replace(_place(before, move.seat, move.card), rule=foul.kind)
    return drill if any(option.right for option in drill.options) else None


def _positions(book: Rulebook, random: Random) -> Iterator[DealtGame]:
    players = PLAYERS[: book.example_players]
    for _ in range(MOST_DEALS):
        seed = random.getrandbits(32)
        dealt = DealtGame.of(deal(book.game, players, seed=seed, options=book.options))
        skipped = random.randrange(LATEST_START) // (4 if book.game.rules.has_hands else 1)
        for plays in range(LONGEST_SEARCH):
            if dealt.seen.outcome:
                break
            if plays >= skipped:
                yield dealt
            seat = movers(dealt.seen)[0]
            dealt, _, _ = dealt.after(
                choose(Level.EASY, dealt.seen, seat, dealt.hand(seat), random)
            )


def _breaks_only(position: Position, play: Play, rule: FoulKind) -> bool:
    """A move that breaks two rules draws one call, but would have two fair answers."""
    rules = position.game.rules
    if not (isinstance(rules, Shedding) and isinstance(play, Place) and play.card):
        is_capture = isinstance(play, Capture) and rule is FoulKind.DOES_NOT_FIT
        return not (is_capture and totit_first_turn(position, play.seat))
    if rule is FoulKind.DOES_NOT_FIT:
        return all(hint.rule is rule for hint in choices(position, play.seat).of(play.card))
    if isinstance(play.to, DiscardPile) and play.to.seat != play.seat:
        top = position.seats[play.to.seat].discard_top
        return bool(top and rules.building.opponent_takes(top, play.card))
    return True


def _spot(position: Position, play: Play, rule: FoulKind) -> Drill:
    result, setup = step(position, play), position.setup
    assert result.move
    who, called = setup.players[play.seat], result.fouls[0] if result.fouls else None
    if called:
        words = describe_foul(called, setup)
        reply = joined([words.why, words.right_play])
    elif isinstance(play, Draw):
        reply = tr("It was {who}'s turn to draw, and nothing had to be played first.", who=who)
    else:
        reply = joined([tr("That is allowed."), explain(position, play).why])
    did = (
        tr("{who} draws a card.", who=who)
        if isinstance(play, Draw)
        else describe_move(result.move, setup)
    )
    options = [Option(called is None, reply, tr("Fair play"))]
    options += [
        Option(called is not None and called.kind is each.kind, reply, FOUL_NAMES[each.kind])
        for each in Rulebook(position.game, setup.options).rules
    ]
    asks = joined([*_context(position), did, tr("Is that right?")])
    card = None if isinstance(play, Draw) else play.card
    return Drill(DrillKind.SPOT, rule, position, play.seat, card, asks, tuple(options), play)


def _context(position: Position) -> Iterator[str]:
    """What a picture of the table cannot show."""
    setup, turn, mover = position.setup, position.turns[0], position.to_move
    yield from reminders(position)
    if mover is None:
        return
    who, has_hands = setup.players[mover], position.game.rules.has_hands
    if has_hands and totit_first_turn(position, mover):
        yield tr("It is {who}'s first turn.", who=who)
    elif has_hands or turn.seat != mover or not turn.played or position.seats[mover].held:
        yield tr("It is {who}'s turn.", who=who)
    elif turn.drew:
        yield tr("It is {who}'s turn, and they have drawn and played a card.", who=who)
    else:
        yield tr("It is {who}'s turn, and they have played a card.", who=who)


def _place(position: Position, seat: int, card: Card) -> Drill:
    """Where the rules let a card be kept or laid down, the right answer is still to play it."""
    hints = choices(position, seat, [card]).of(card)
    best = [hint for hint in hints if not _is_idle(position, hint.play)] or hints
    options = []
    for play in _candidates(position, seat, card):
        right = next((hint for hint in best if hint.play == play), None)
        if right:
            reply = right.why
        elif fouls := step(position, play).fouls:
            reply = joined(
                [tr("Foul: {name}.", name=FOUL_NAMES[fouls[0].kind]), _answer(position, best)]
            )
        else:
            reply = joined(
                [tr("That is no foul, but it wastes the card."), _answer(position, best)]
            )
        options.append(Option(right is not None, reply, play=play))
    if position.game.rules.has_hands:
        turn = totit_first_turn(position, seat) and tr("It is your first turn.")
        asks = joined([turn, tr("Capture with {card} if it can, or else lay it down.", card=card)])
    else:
        asks = joined([*reminders(position), tr("Where must {card} go?", card=card)])
    rule = best[0].rule if best else FoulKind.DOES_NOT_FIT
    return Drill(DrillKind.PLACE, rule, position, seat, card, asks, tuple(options))


def _is_idle(position: Position, play: Place | Capture) -> bool:
    if isinstance(play, Capture):
        return False
    return position.game.rules.has_hands or play.to == DiscardPile(play.seat)


def _answer(position: Position, best: list[Hint] | tuple[Hint, ...]) -> str:
    if not best:
        return ""
    play, why, _ = best[0]
    if isinstance(play, Capture):
        goes = tr("{card} captures {taken}.", card=play.card, taken=play.takes)
    elif play.to in (Centre(), NewPile()):
        goes = tr("{card} goes in the centre.", card=play.card)
    else:
        goes = tr("{card} goes on {pile}.", card=play.card, pile=pile_name(play, position.setup))
    return joined([goes, why])


def _candidates(position: Position, seat: int, card: Card) -> list[Place | Capture]:
    tops = list(dict.fromkeys(filter(None, position.centre_tops)))
    if position.game.rules.has_hands:
        return [*(Capture(seat, card, top) for top in tops), Place(seat, card, Centre())]
    piles: list[Target] = [*map(Centre, tops)]
    if Rulebook(position.game, position.setup.options).adds_to_centre:
        piles.append(NewPile())
    piles += map(DiscardPile, range(len(position.seats)))
    return [Place(seat, card, to) for to in piles]
