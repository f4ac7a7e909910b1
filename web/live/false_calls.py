"""What the latest call costs its callers, in a game where a false call pays."""

from dataclasses import replace

from juse.referee import ChallengeRuling, Foul, FoulKind, GameLog, Penalty, RuledChallenge, Shout
from juse.referee.core.message import tr
from juse.web.editing.draft import ActError, Draft
from juse.web.shapes.table import FalseCallJson
from juse.web.views.foul_words import step_phrases
from juse.web.views.translating import WithCards


def false_call_json(log: GameLog) -> FalseCallJson | None:
    """`None` where the call was free."""
    if (call := _false_call(log)) is None:
        return None
    unpaid = _unpaid(log, call)
    steps = [step for foul in unpaid for step in step_phrases(foul, log.record.setup)]
    steps = steps or [WithCards(tr("No card has to move. If it is the caller's turn, it ends."))]
    return {"needs_caller": not call.by, "steps": steps, "is_due": bool(unpaid)}


def name_caller(draft: Draft, seat: int) -> None:
    """The table's own button does not say who called."""
    if (call := _false_call(draft.log)) is None or call.by:
        raise ActError(tr("no false call is waiting for a name"))
    entry = draft.log.event_entries[call.at]
    assert isinstance(entry.body, Shout)
    draft.note(replace(entry.body, by=(seat,)), [entry.id])


def pay(draft: Draft) -> None:
    """The rest of the penalty has been paid, whether or not the camera saw it."""
    if not ((call := _false_call(draft.log)) and (fouls := _unpaid(draft.log, call))):
        raise ActError(tr("no false call is waiting to be paid for"))
    draft.add(*(Penalty(foul.seat) for foul in fouls))


def _false_call(log: GameLog) -> RuledChallenge | None:
    verdict = log.verdict
    if not (verdict.challenges and verdict.position.game.rules.false_call_pays) or verdict.outcome:
        return None
    call = verdict.challenges[-1]
    return call if call.ruling is ChallengeRuling.NO_FOUL else None


def _unpaid(log: GameLog, call: RuledChallenge) -> list[Foul]:
    position = log.verdict.position
    return [
        foul
        for foul in position.fouls
        if foul.kind is FoulKind.FALSE_CALL and foul.index == call.at
        if not (foul.paid or foul.waived or foul.seat in position.leavers)
    ]
