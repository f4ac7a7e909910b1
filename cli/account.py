"""A verdict as an account for people to read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from juse.cli.languages import say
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
from juse.referee.core.message import Message, joined, tr, trn, with_commas
from juse.referee.engine.disputes import is_open
from juse.referee.engine.steps import as_of_now
from juse.referee.messages.commentary import describe_event
from juse.referee.messages.wording import describe_counts, describe_dates, describe_ruling

if TYPE_CHECKING:
    from juse.referee import GameLog

_FATES = {
    FoulStatus.STANDS: tr("The foul stands."),
    FoulStatus.PUT_RIGHT: tr("It was put right."),
    FoulStatus.PAID: tr("The penalty was paid."),
    FoulStatus.WAIVED: tr("It was waived."),
}


def account(verdict: Verdict, *, moves: bool = True, language: str | None = None) -> str:
    """The moves, fouls and result. Each is marked with its time, or else with its line."""
    parts = (
        [say(line, language) for line in _heading(verdict)],
        [
            f"{say(mark, language):>9}  {say(line, language)}"
            for mark, line in _story(verdict, moves)
        ],
        [say(line, language) for line in _summary(verdict)],
    )
    return "\n\n".join("\n".join(map(printable, lines)) for lines in parts if lines)


def account_of_log(log: GameLog, *, moves: bool = True, language: str | None = None) -> str:
    """The same for a camera's game, with only the fouls that it called, and then its doubts."""
    verdict, calls = log.verdict, log.calls.values()
    called = tuple(foul for foul in verdict.fouls if any(call.is_about(foul) for call in calls))
    doubts = [(gap.start, describe_gap(gap)) for gap in log.gaps.values()]
    for foul in verdict.fouls:
        if foul not in called:
            why = describe_foul(foul, verdict.record.setup).why
            doubts.append((foul.time or 0, tr("Not sure enough to call: {foul}", foul=why)))
    lines = [printable(f"{_clock(at):>9}  {say(text, language)}") for at, text in sorted(doubts)]
    told = account(replace(verdict, fouls=called), moves=moves, language=language)
    return "\n".join([told, "", say(tr("In doubt:"), language), *lines]) if lines else told


def _heading(verdict: Verdict) -> list[str]:
    setup, game, dates = verdict.record.setup, verdict.position.game, verdict.record.dates
    title = joined([game.title, with_commas(setup.players)], ": ")
    if setup.options:
        rules = with_commas(game.house_rules(setup.options))
        title = tr("{title} (house rules: {rules})", title=title, rules=rules)
    return [title, *([describe_dates(dates)] if dates[1:] else (f"{d:%Y-%m-%d}" for d in dates))]


def _story(verdict: Verdict, moves: bool) -> Iterator[tuple[str, Message]]:
    """Each line, after its mark."""
    record = verdict.record
    told: defaultdict[int, list[Message]] = defaultdict(list)
    for played in verdict.moves if moves else ():
        move = describe_move(played.move, record.setup)
        told[played.at].append(tr("{move} (taken back)", move=move) if played.taken_back else move)
    for index, event in enumerate(record.events):
        if isinstance(event, Shout | Leave) or (moves and isinstance(event, Accident)):
            told[index].append(describe_event(event, record.setup))
    for challenge in verdict.challenges:
        told[challenge.at].append(_indented(describe_ruling(challenge, record.setup)))
    for foul in verdict.fouls:
        told[foul.index] += _foul_lines(foul, verdict)
    for note in verdict.notes:
        told[note.index].append(tr("Note: {note}", note=describe_note(note, record.setup)))

    lines = line_numbers(record)
    for index in sorted(told):
        time = record.events[index].time
        mark = tr("line {number}", number=lines[index]) if time is None else _clock(time)
        for sentence in told[index]:
            yield mark, sentence
            mark = ""


def _foul_lines(foul: Foul, verdict: Verdict) -> list[Message]:
    words = describe_foul(as_of_now(verdict.position, foul), verdict.record.setup)
    charge = joined([words.call, words.why, f"({foul.kind})"])
    remedy = _indented(words.right_play, _FATES[foul.status])
    if foul.status is not FoulStatus.STANDS:
        return [charge, remedy]
    if not is_open(verdict.position, foul):
        return [charge, _indented(tr("The foul stands, and can no longer be called."))]
    return [charge, remedy, *(_indented(f"{n}.", step) for n, step in enumerate(words.steps, 1))]


def _indented(*sentences: str) -> Message:
    return joined([" ", *sentences])


def _summary(verdict: Verdict) -> Iterator[Message]:
    position, setup = verdict.position, verdict.record.setup
    moves = trn("{count} move", "{count} moves", len(verdict.moves))
    fouls = trn("{count} foul", "{count} fouls", len(verdict.fouls))
    # Translators: as in "12 moves, 1 foul."
    yield tr("{moves}, {fouls}.", moves=moves, fouls=fouls)
    if position.game.result != "scores" and any(n is not None for n in position.cards_left):
        seats = zip(setup.players, position.seats, strict=True)
        left = ((who, piles.cards_left) for who, piles in seats if not piles.has_left)
        yield tr("Cards left: {counts}.", counts=describe_counts(left))
    if verdict.outcome:
        yield describe_outcome(verdict.outcome, setup)
    elif position.to_move is None:
        yield tr("The game is not finished.")
    else:
        yield tr("The game is not finished. {who} is to move.", who=setup.players[position.to_move])


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 1), 60)
    return f"{minutes:.0f}:{rest:04.1f}"


def printable(line: str) -> str:
    """Keep control characters in a player's name from driving the terminal."""
    return line.translate(_CONTROLS)


_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}
