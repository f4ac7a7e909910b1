"""Small examples for each rule. The engine gives every tick and cross, by judging the move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..core.cards import ACE, KING, Card, Suit
from ..core.events import Capture, Centre, DiscardPile, Draw, NewPile, Place, Play, Seen, Snapshot
from ..core.fouls import FoulKind
from ..core.message import tr, trp
from ..core.position import Position, Turn
from ..engine.dealing import start
from ..engine.steps import step
from ..rules import capturing
from ..rules.shedding import Shedding
from .rulebook import Rulebook

_PILES = (tr("Your discards"), tr("Next player"), tr("The one after"))


class FigureChoice(NamedTuple):
    """One thing that might be done, and whether it is allowed."""

    label: str
    top: Card | None
    """The card that lies there. `None` is a bare place, or the draw pile."""
    allowed: bool
    draws: bool = False


class Figure(NamedTuple):
    caption: str
    card: Card
    choices: tuple[FigureChoice, ...]


def figures(book: Rulebook, kind: FoulKind) -> list[Figure]:
    return list((_in_totit if book.game.rules.has_captures else _in_shedding)(book, kind))


def _dealt(book: Rulebook) -> Card:
    """The card that names the starting rank, in a game where the deal does that."""
    return Card(book.run[-1].rank, Suit.DIAMONDS)


def _table(
    book: Rulebook,
    centre: Sequence[Card] = (),
    tops: Sequence[Card | None] = (),
    *,
    cards_left: int = 1,
    drew: bool = False,
) -> Position:
    """A table in the middle of the first player's turn."""
    players = [f"P{seat}" for seat in range(book.example_players)]
    seats = [*tops, *[None] * (len(players) - len(tops))]
    seen = tuple(Seen(top, int(top is not None), cards_left) for top in seats)
    dealt = (_dealt(book),) if book.starting_rank == "dealt" else ()
    snapshot = Snapshot(seen, tuple(centre), 0)
    position = start(book.game.setup(players, dealt, book.options, start=snapshot))
    return replace(position, turns=(Turn(0, played=True, drew=drew),))


def _choice(position: Position, label: str, top: Card | None, play: Play) -> FigureChoice:
    return FigureChoice(label, top, not step(position, play).fouls, isinstance(play, Draw))


def _to_centre(position: Position, card: Card, top: Card) -> FigureChoice:
    return _choice(position, tr("Centre"), top, Place(0, card, Centre(top)))


def _to_seat(position: Position, card: Card, seat: int, label: str = "") -> FigureChoice:
    label = label or _PILES[seat]
    top = position.seats[seat].discard_top
    return _choice(position, label, top, Place(0, card, DiscardPile(seat)))


def _in_shedding(book: Rulebook, kind: FoulKind) -> Iterator[Figure]:
    rules, run = book.game.rules, book.run
    assert isinstance(rules, Shedding)
    builds_up = rules.building.centre_takes(run[1], run[2])
    two_before, before, card, after, _ = run if builds_up else reversed(run)
    other_before = Card(before.rank, Suit.SPADES)
    takers = [top for top in reversed(book.kept) if rules.building.opponent_takes(top, card)]
    if kind is FoulKind.DOES_NOT_FIT:
        tops = [before, other_before, after, two_before]
        centres = (_to_centre(_table(book, [top]), card, top) for top in tops)
        yield Figure(tr("To the centre"), card, tuple(centres))
        seats = (_to_seat(_table(book, (), [None, top]), card, 1, tr("Opponent")) for top in tops)
        yield Figure(tr("To an opponent"), card, tuple(seats))
    elif kind is FoulKind.MISSED_CENTRE:
        table = _table(book, [before], [None, next((t for t in takers if t != before), None)])
        choices = _to_centre(table, card, before), _to_seat(table, card, 1, tr("Opponent"))
        yield Figure(tr("You draw"), card, (*choices, _to_seat(table, card, 0)))
        if rank := book.starting_rank:
            dealt = _dealt(book).rank
            starter, table = (
                Card(rank if isinstance(rank, int) else dealt, Suit.SPADES),
                _table(book),
            )
            starts = _choice(table, tr("New pile"), None, Place(0, starter, NewPile()))
            caption = (
                tr("You draw")
                if isinstance(rank, int)
                else tr("If {rank} was dealt", rank=book.rank_in_sentence(dealt))
            )
            yield Figure(caption, starter, (starts, _to_seat(table, starter, 0)))
    elif kind is FoulKind.MISSED_OPPONENT:
        table = _table(book, (), [None, takers[-1]])
        choices = _to_seat(table, card, 1, tr("Opponent")), _to_seat(table, card, 0)
        yield Figure(tr("You draw"), card, choices)
    elif kind is FoulKind.WRONG_OPPONENT and len(takers) > 1:
        table = _table(book, (), [None, takers[0], takers[-1]])
        yield Figure(tr("You draw"), card, (_to_seat(table, card, 1), _to_seat(table, card, 2)))
    elif kind in (FoulKind.DREW_TOO_SOON, FoulKind.EXTRA_DRAW):
        drew = kind is FoulKind.EXTRA_DRAW
        table = _table(book, [before], [card], drew=drew)
        draws = _choice(table, tr("Draw again") if drew else tr("Draw first"), None, Draw(0))
        yield Figure(tr("Your top discard"), card, (_to_centre(table, card, before), draws))


def _in_totit(book: Rulebook, kind: FoulKind) -> Iterator[Figure]:
    five, diamond, six, two = map(Card.parse, ("5H", "5D", "6H", "2H"))
    black = next(card for card in book.kept if card.rank == 5 and card not in (five, diamond))
    king = next(card for card in book.kept if card.rank == KING)

    def figure(card: Card, centre: Sequence[Card], cards_left: int = 3) -> Figure:
        table = _table(book, centre, cards_left=cards_left)
        choices = [
            _choice(table, trp("verb", "Capture"), top, Capture(0, card, top)) for top in centre
        ]
        if kind is FoulKind.MISSED_CAPTURE:
            choices.append(_choice(table, tr("Lay it down"), None, Place(0, card, Centre())))
        return Figure(tr("You hold"), card, tuple(choices))

    if kind is FoulKind.DOES_NOT_FIT:
        yield figure(five, [five, black, six])
        yield figure(Card(ACE, Suit.HEARTS), [king, Card(ACE, Suit.DIAMONDS), two])
    elif kind is FoulKind.NOT_IDENTICAL:
        yield figure(five, [five, black], capturing.hand_size(book.example_players))
    elif kind is FoulKind.PROTECTED_PAIR:
        yield figure(five, [diamond, diamond, black])
    elif kind is FoulKind.MISSED_CAPTURE:
        yield figure(five, [black])
