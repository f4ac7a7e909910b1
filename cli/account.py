"""A verdict as an account for people to read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from juse.referee import (
    Accident,
    Foul,
    FoulStatus,
    Leave,
    Shout,
    Verdict,
    describe_foul,
    describe_gap,
    describe_move,
    describe_note,
    describe_outcome,
    line_numbers,
)
from juse.referee.engine.disputes import is_open
from juse.referee.engine.steps import as_of_now
from juse.referee.messages.commentary import describe_event
from juse.referee.messages.wording import describe_dates, describe_ruling

if TYPE_CHECKING:
    from juse.referee import GameLog

_FATES = {
    FoulStatus.STANDS: "The foul stands.",
    FoulStatus.PUT_RIGHT: "It was put right.",
    FoulStatus.PAID: "The penalty was paid.",
    FoulStatus.WAIVED: "It was waived.",
}


def account(verdict: Verdict, *, moves: bool = True) -> str:
    """The moves, fouls and result. Each is marked with its time, or else with its line."""
    setup = verdict.record.setup
    heading = f"{verdict.position.game.title}: {', '.join(setup.players)}"
    if setup.options:
        heading += f" (house rules: {', '.join(verdict.position.game.house_rules(setup.options))})"
    dates = verdict.record.dates
    day = [describe_dates(dates)] if dates[1:] else [f"{each:%Y-%m-%d}" for each in dates]
    parts = ([heading, *day], list(_story(verdict, moves)), list(_summary(verdict)))
    return "\n\n".join("\n".join(map(printable, lines)) for lines in parts if lines)


def account_of_log(log: GameLog, *, moves: bool = True) -> str:
    """The same for a camera's game, with only the fouls that it called, and then its doubts."""
    verdict, calls = log.verdict, log.calls.values()
    called = tuple(foul for foul in verdict.fouls if any(call.is_about(foul) for call in calls))
    doubts = [(gap.start, describe_gap(gap)) for gap in log.gaps.values()]
    doubts += [
        (
            foul.time or 0,
            f"Not sure enough to call: {describe_foul(foul, verdict.record.setup).why}",
        )
        for foul in verdict.fouls
        if foul not in called
    ]
    lines = [printable(f"{_clock(time):>9}  {text}") for time, text in sorted(doubts)]
    told = account(replace(verdict, fouls=called), moves=moves)
    return "\n".join([told, "", "In doubt:", *lines]) if lines else told


def _story(verdict: Verdict, moves: bool) -> Iterator[str]:
    record = verdict.record
    told: defaultdict[int, list[str]] = defaultdict(list)
    for played in verdict.moves if moves else ():
        taken_back = " (taken back)" if played.taken_back else ""
        told[played.at].append(describe_move(played.move, record.setup) + taken_back)
    for index, event in enumerate(record.events):
        if isinstance(event, Shout | Leave) or (moves and isinstance(event, Accident)):
            told[index].append(describe_event(event, record.setup))
    for challenge in verdict.challenges:
        told[challenge.at].append(f"  {describe_ruling(challenge, record.setup)}")
    for foul in verdict.fouls:
        told[foul.index] += _foul_lines(foul, verdict)
    for note in verdict.notes:
        told[note.index].append(f"Note: {describe_note(note, record.setup)}")

    lines = line_numbers(record)
    for index in sorted(told):
        time = record.events[index].time
        mark = f"line {lines[index]}" if time is None else _clock(time)
        for sentence in told[index]:
            yield f"{mark:>9}  {sentence}"
            mark = ""


def _foul_lines(foul: Foul, verdict: Verdict) -> list[str]:
    words = describe_foul(as_of_now(verdict.position, foul), verdict.record.setup)
    charge = f"{words.call} {words.why} ({foul.kind})"
    if foul.status is not FoulStatus.STANDS:
        return [charge, f"  {words.right_play} {_FATES[foul.status]}"]
    if not is_open(verdict.position, foul):
        return [charge, "  The foul stands, and can no longer be called."]
    steps = (f"  {number}. {step}" for number, step in enumerate(words.steps, start=1))
    return [charge, f"  {words.right_play} {_FATES[foul.status]}", *steps]


def _summary(verdict: Verdict) -> Iterator[str]:
    position, setup = verdict.position, verdict.record.setup
    yield f"{_count(len(verdict.moves), 'move')}, {_count(len(verdict.fouls), 'foul')}."
    if position.game.result != "scores" and any(n is not None for n in position.cards_left):
        seats = zip(setup.players, position.seats, strict=True)
        left = ((who, piles.cards_left) for who, piles in seats if not piles.has_left)
        yield f"Cards left: {', '.join(f'{who} {_or_unknown(n)}' for who, n in left)}."
    if verdict.outcome:
        yield describe_outcome(verdict.outcome, setup)
    elif position.to_move is None:
        yield "The game is not finished."
    else:
        yield f"The game is not finished. {setup.players[position.to_move]} is to move."


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 1), 60)
    return f"{minutes:.0f}:{rest:04.1f}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _or_unknown(count: int | None) -> str:
    return "unknown" if count is None else str(count)


def printable(line: str) -> str:
    """Keep control characters in a player's name from driving the terminal."""
    return line.translate(_CONTROLS)


_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}
