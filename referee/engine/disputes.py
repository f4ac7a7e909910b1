"""The arguments at a table: a call, a card that fell by accident, and a player who goes home."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from ..core.events import Shout
from ..core.fouls import ChallengeRuling, Foul, FoulStatus, RuledChallenge
from ..core.piles import Piles
from ..core.position import Position
from ..rules import rewinding
from ..rules.kind import rules_of
from ..rules.table import Table

GONE = Piles(has_left=True)


def is_open(position: Position, foul: Foul) -> bool:
    """Whether a foul can still be called."""
    return _stands(position, foul) and rewinding.is_open(foul, position.turns_ended)


def has_expired(position: Position, foul: Foul) -> bool:
    """Whether the time to call a foul has run out, and nobody had called it."""
    return _stands(position, foul) and not (foul.called or is_open(position, foul))


def rule_on(
    position: Position, by: Collection[int], fouls: Iterable[Foul]
) -> tuple[ChallengeRuling, Foul | None]:
    """The ruling on a call made now, and which of `fouls` it is about.

    Nobody calls a foul of their own, but an offender who joins in spoils no other player's call.
    """
    others = [foul for foul in fouls if set(by) != {foul.seat}]
    for foul in others:
        if is_open(position, foul):
            return ChallengeRuling.UPHELD, foul
    a_round_ago = position.turns_ended - sum(not piles.out for piles in position.seats)
    for foul in reversed(others):
        if has_expired(position, foul) and rewinding.is_open(foul, a_round_ago):
            return ChallengeRuling.TOO_LATE, foul
    return ChallengeRuling.NO_FOUL, None


def hear(table: Table, shout: Shout) -> RuledChallenge:
    ruling, foul = rule_on(table.before, shout.by, table.fouls)
    if foul and ruling is ChallengeRuling.UPHELD:
        table.amend(replace(foul, called=True))
    rules = rules_of(table.before.game)
    if ruling is ChallengeRuling.NO_FOUL and rules.false_call_pays and not table.before.outcome:
        for seat in dict.fromkeys(shout.by):
            if not table.seats[seat].out:
                rules.false_call(table, seat)
        table.called = [replace(f, steps=tuple(rules.remedy(table, f, ()))) for f in table.called]
    return RuledChallenge(table.index, shout.time, shout.by, ruling, foul, tuple(table.called))


def take_back(table: Table) -> None:
    """Undo the last card. That turns time back, so the fouls that had expired are marked first."""
    for foul in table.fouls:
        if has_expired(table.before, foul) and not foul.lapsed:
            table.amend(replace(foul, lapsed=True))
    rewinding.undo(table)


def strike_out(table: Table) -> None:
    """Undo the last card, and let no foul that it made count."""
    rewinding.undo(table)
    for foul in table.fouls:
        if foul.index in table.taken_back:
            table.amend(replace(foul, uncounted=True, waived=True, givers=()))


def leave(table: Table, seat: int) -> None:
    table.seats[seat] = GONE
    if any(turn.seat == seat and (turn.played or turn.drew) for turn in table.turns):
        table.turns_ended += 1
    for foul in table.fouls:
        if seat in foul.givers:
            table.amend(replace(foul, givers=tuple(each for each in foul.givers if each != seat)))


def _stands(position: Position, foul: Foul) -> bool:
    counts = not (foul.uncounted or position.seats[foul.seat].has_left)
    return counts and foul.status is FoulStatus.STANDS
