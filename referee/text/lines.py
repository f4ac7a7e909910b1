"""The line of each event, read and written."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from itertools import repeat, takewhile

from ..core.cards import Card, spelled
from ..core.errors import UnreadableError, quoted
from ..core.events import (
    Accident,
    AgreeDraw,
    Capture,
    Centre,
    DiscardPile,
    Draw,
    Event,
    Leave,
    NewPile,
    NoFoul,
    Penalty,
    Place,
    Recount,
    Resync,
    Seen,
    SetAside,
    Shout,
    Shows,
    Skip,
    Snapshot,
    Source,
    Target,
    Touch,
    TurnOver,
    Undo,
    Waive,
)
from ..core.message import tr
from .words import CENTRE, UNREAD, Names, Quoted, Words, card_of, count_of, is_card, items, keyword

_MOVE_NUMBER = re.compile(r"\(?\d+(?:[.):]+|$)")
_CLOCK = re.compile(r"(\d{1,4}):([0-5]?\d(?:\.\d+)?)")
_ACTS = ("draws", "turns", "touches", "shows", "sets")
RULINGS = (  # Not for readers
    "undo",
    "penalty",
    "waive",
    "no foul",
    "skip",
    "recount",
    "now",
    "accident",
)
_TO = ("on", "to", "in", "onto")
_SEEN = ("top", "discards", "draw")
_SEEN_FORM = "'NAME top 7H discards 3 draw 12'"  # Not for readers


def read_event(words: Words, names: Names) -> Event:
    """Read one line's words, with or without a move number in front and a time behind."""
    if plain := _plain_move(words, names):
        return plain
    words, time = _cut_time(words)
    number = _MOVE_NUMBER.match(words[0]) if words and keyword(words[0]) else None
    try:
        event = _event(words, names)
    except UnreadableError:
        if not number:
            raise
        event = _event([word for word in (words[0][number.end() :], *words[1:]) if word], names)
    return event if time is None else replace(event, time=time)


def _plain_move(words: Words, names: Names) -> Place | None:
    """`NAME CARD PILE`, spelled as it is written: nearly every line, read without a search."""
    if len(words) == 3 and not any(map(isinstance, words, repeat(Quoted))):
        seat, card = names.one_word.get(words[0]), spelled(words[1])
        owner = seat if words[2] == "own" else names.one_word.get(words[2])
        if seat is not None and card and (owner is not None or words[2] == "centre"):
            return Place(seat, card, Centre() if owner is None else DiscardPile(owner))
    return None


def _cut_time(words: Words) -> tuple[Words, float | None]:
    if len(words) > 1 and keyword(words[-2]) == "@":
        return words[:-2], _seconds(words[-1])
    if words[-1].startswith("@") and not isinstance(words[-1], Quoted):
        return words[:-1], _seconds(words[-1][1:])
    return words, None


def _seconds(text: str) -> float:
    clock = _CLOCK.fullmatch(text)
    try:
        seconds = 60 * int(clock[1]) + float(clock[2]) if clock else float(text)
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise UnreadableError(tr("{text} is not a time: write @75.5 or @1:15.5", text=quoted(text)))
    return seconds


def _event(words: Words, names: Names) -> Event:
    """The one reading of a line. A name can begin with another name, or with a keyword."""
    readings: list[Event] = []
    errors: list[UnreadableError] = []
    for seat, rest in (*names.leading(words), (None, words)):
        try:
            reading = _ruling(rest, names) if seat is None else _act(seat, rest, names)
        except UnreadableError as error:
            errors.append(error)
        else:
            readings += [reading] if reading else []
    if len(readings) > 1:
        raise UnreadableError(tr("this can be read in two ways: put the names in double quotes"))
    if readings:
        return readings[0]
    verbs = (*_ACTS, "calls", "leaves")
    name = list(takewhile(lambda word: not is_card(word) and keyword(word) not in verbs, words))
    raise errors[0] if errors else names.unknown(name, RULINGS if name == words else ())


def _ruling(words: Words, names: Names) -> Event | None:
    """A line that does not begin with a player."""
    first, rest = keyword(words[0]) if words else None, words[1:]
    match first and first.removesuffix(":"):
        case "undo":
            if rest:
                raise UnreadableError(tr("'undo' stands alone: write one for each card taken back"))
            return Undo()
        case "accident" if not rest:
            return Accident()
        case "somebody" if [keyword(word) for word in rest] == ["calls"]:
            return Shout()
        case "drawn" if [keyword(word) for word in rest] == ["game"]:
            return AgreeDraw()
        case "penalty":
            return _penalty(rest, names)
        case "waive":
            return Waive(names.seat(rest))
        case "no" if rest and keyword(rest[0]) in ("foul", "foul:"):
            return NoFoul(names.seat(rest[1:]))
        case "skip":
            return Skip(names.seat(rest))
        case "recount":
            if len(rest) < 2:
                raise UnreadableError(tr("a recount needs a name and a number: 'recount NAME 12'"))
            return Recount(names.seat(rest[:-1]), count_of(rest[-1]))
        case "now":
            return Resync(read_snapshot(rest, names))
    return None


def _penalty(words: Words, names: Names) -> Penalty:
    for seat, rest in names.leading(words):
        match [keyword(word) for word in rest]:
            case []:
                return Penalty(seat)
            case ["from", "nobody"]:
                return Penalty(seat, ())
            case ["from", _, *_]:
                return Penalty(seat, names.seats(rest[1:]))
    raise names.unknown(words)


def _act(seat: int, words: Words, names: Names) -> Event:
    """What a player did."""
    match [keyword(word) for word in words]:
        case ["leaves"]:
            return Leave(seat)
        case ["calls"]:
            return Shout((seat,))
        case ["," | "and" | "&", *_, "call" | "calls"]:
            return Shout((seat, *names.seats(words[1:-1])))
        case ["draws"]:
            return Draw(seat)
        case ["draws", _]:
            return Draw(seat, card_of(words[1]))
        case ["touches"] | ["touches", "the", "draw", "pile"]:
            return Touch(seat)
        case ["turns", "over"]:
            return TurnOver(seat)
        case ["turns", "over", "shuffled"]:
            return TurnOver(seat, shuffled=True)
        case ["shows", "nothing"]:
            return Shows(seat, empty=True)
        case ["shows", _]:
            return Shows(seat, card_of(words[1]))
        case ["sets", "aside", "a", "joker"] | ["sets", "aside", "joker"]:
            return SetAside(seat)
        case [act, *_] if act in _ACTS:
            forms = tr("'draws CARD', 'turns over', 'shows CARD' or 'sets aside a joker'")
            raise UnreadableError(
                tr(
                    "{text} is not understood: write {forms}",
                    text=quoted(" ".join(words)),
                    forms=forms,
                )
            )
        case []:
            raise UnreadableError(tr("the move is missing: write 'NAME CARD own', for example"))
        case [_, "takes", _]:
            return Capture(seat, card_of(words[0]), card_of(words[2]))
        case [_, "takes", *_]:
            raise UnreadableError(tr("a capture takes one card: write 'NAME CARD takes CARD'"))
        case [_, _, *_, "from", "draw" | "discard" as source]:
            return Place(seat, card_of(words[0]), _target(seat, words[1:-2], names), Source(source))
    return Place(seat, card_of(words[0]), _target(seat, words[1:], names))


def _target(seat: int, words: Words, names: Names) -> Target:
    match [keyword(word) for word in words]:
        case []:
            raise UnreadableError(tr("the pile is missing: add own, centre, a name, or 'on CARD'"))
        case ["own"]:
            return DiscardPile(seat)
        case ["centre" | "center"]:
            return Centre()
        case ["new", "pile"]:
            return NewPile()
        case ["on", _] if is_card(words[1]):
            return Centre(card_of(words[1]))
    for owner, rest in names.leading(words):
        if not rest:
            return DiscardPile(owner)
    first, *rest_of_it = map(keyword, words)
    if first in CENTRE and not rest_of_it:
        return Centre()
    if first == "the" and len(rest_of_it) == 1 and rest_of_it[0] in CENTRE:
        return Centre()
    if first in _TO and rest_of_it and rest_of_it[0] not in _TO:
        return _target(seat, words[1:], names)
    if is_card(words[0]):
        raise UnreadableError(
            tr("a word is missing before {word}: write 'on' or 'takes'", word=words[0])
        )
    raise names.unknown(words, also=("own", "centre"))


def read_snapshot(words: Words, names: Names) -> Snapshot:
    """Read `Asha top 7H discards 3 draw 12; Bimal draw 9; centre 10D JS; turn Asha`."""
    seats = [Seen()] * len(names.players)
    centre: tuple[Card | None, ...] = ()
    to_move = None
    for part in items(words):
        if keyword(part[0]) in CENTRE and all(map(is_card, part[1:])):
            centre += tuple(map(card_of, part[1:]))
        elif keyword(part[0]) == "turn":
            to_move = names.seat(part[1:])
        else:
            name = list(takewhile(lambda word: keyword(word) not in _SEEN, part))
            seats[names.seat(name)] = _seen(part[len(name) :])
    return Snapshot(tuple(seats), centre, to_move)


def _seen(words: Words) -> Seen:
    given = {keyword(key): value for key, value in zip(words[::2], words[1::2], strict=False)}
    if 2 * len(given) != len(words) or not given.keys() <= set(_SEEN):
        raise UnreadableError(
            tr(
                "{text} is not understood: write {forms}",
                text=quoted(" ".join(words)),
                forms=_SEEN_FORM,
            )
        )
    top, *counts = (given.get(key, UNREAD) for key in _SEEN)
    discards, draw = (None if count == UNREAD else count_of(count) for count in counts)
    return Seen(card_of(top), discards, draw)


def write_event(event: Event, names: Names) -> str:
    line = _untimed_line(event, names)
    return line if event.time is None else f"{line} @{float(event.time)!r}"


def _untimed_line(event: Event, names: Names) -> str:  # Not for readers
    name = names.written
    match event:
        case Place(seat, card, to, source):
            line = f"{name[seat]} {write_card(card)} {_target_words(seat, to, names)}"
            return f"{line} from {source}" if source else line
        case Capture(seat, card, takes):
            return f"{name[seat]} {write_card(card)} takes {write_card(takes)}"
        case Draw(seat, card):
            return f"{name[seat]} draws {card}" if card else f"{name[seat]} draws"
        case Touch(seat):
            return f"{name[seat]} touches"
        case TurnOver(seat, shuffled):
            return f"{name[seat]} turns over{' shuffled' if shuffled else ''}"
        case Shows(seat, top, empty):
            return f"{name[seat]} shows {'nothing' if empty else write_card(top)}"
        case SetAside(seat):
            return f"{name[seat]} sets aside a joker"
        case Undo():
            return "undo"
        case Accident():
            return "accident"
        case Shout(by):
            callers = " and ".join(name[seat] for seat in by) or "somebody"
            return f"{callers} {'call' if len(by) > 1 else 'calls'}"
        case Leave(seat):
            return f"{name[seat]} leaves"
        case Penalty(seat, givers):
            paid_by = ", ".join(name[giver] for giver in givers or ()) or "nobody"
            return f"penalty {name[seat]}" + ("" if givers is None else f" from {paid_by}")
        case Waive(seat):
            return f"waive {name[seat]}"
        case NoFoul(seat):
            return f"no foul {name[seat]}"
        case Skip(seat):
            return f"skip {name[seat]}"
        case Recount(seat, draw):
            return f"recount {name[seat]} {draw}"
        case Resync(table):
            return f"now: {write_snapshot(table, names)}"
        case AgreeDraw():
            return "drawn game"


def _target_words(seat: int, to: Target, names: Names) -> str:
    if isinstance(to, DiscardPile):
        return "own" if to.seat == seat else names.written[to.seat]
    if isinstance(to, NewPile):
        return "new pile"  # Not for readers
    return f"on {to.top}" if to.top else "centre"


def write_snapshot(snapshot: Snapshot, names: Names) -> str:
    parts = []
    for name, seen in zip(names.written, snapshot.seats, strict=False):
        known = zip(_SEEN, (seen.top, seen.discards, seen.draw), strict=True)
        parts.append(" ".join([name, *(f"{k} {value}" for k, value in known if value is not None)]))
    if snapshot.centre:
        parts.append(" ".join(["centre", *map(write_card, snapshot.centre)]))
    if snapshot.to_move is not None:
        parts.append(f"turn {names.written[snapshot.to_move]}")
    return "; ".join(parts)


def write_card(card: Card | None) -> str:
    return str(card) if card else UNREAD
