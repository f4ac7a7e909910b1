"""What a table can say to a call."""

from juse.referee import (
    Call,
    Card,
    Centre,
    DiscardPile,
    Foul,
    Place,
    Position,
    Upheld,
    Waive,
    Withdrawal,
)
from juse.referee.core.message import tr
from juse.referee.engine.putting_right import finishing, remedies
from juse.web.editing import fixes
from juse.web.editing.draft import ActError, Draft, foul_behind
from juse.web.editing.piles import PileRef
from juse.web.live.settings import TableSettings


def uphold(draft: Draft, settings: TableSettings, call: int) -> None:
    _due(draft, settings, call)
    if call not in draft.log.upheld:
        draft.note(Upheld(call))


def finish(draft: Draft, settings: TableSettings, call: int) -> None:
    """The steps have been done, whether or not the camera saw it."""
    uphold(draft, settings, call)
    foul = _due(draft, settings, call)
    draft.add(*finishing(draft.log.verdict, foul, penalty=_pays(draft, settings, foul)))


def waive(draft: Draft, settings: TableSettings, call: int) -> None:
    foul = _foul(draft, settings, call)
    if foul.paid or foul.waived:
        raise ActError(tr("that foul has been dealt with already"))
    _waive(draft, foul)


def dismiss(
    draft: Draft, settings: TableSettings, call: int, wrong: Card | None, right: Card | None
) -> None:
    """The referee saw it wrong: it took `right` for `wrong`, if those are given."""
    foul = _foul(draft, settings, call)
    if wrong and right:
        _fix(draft, foul, wrong, right)
    # Where the foul is still there, only a waiver closes it.
    still = foul_behind(draft.log.calls[call], draft.log)
    if still and still.card == foul.card and not (still.paid or still.waived):
        _waive(draft, still)
    draft.note(Withdrawal(), [call])


def excuse(draft: Draft, settings: TableSettings, call: int) -> None:
    """The card that drew the call fell by accident."""
    foul = _foul(draft, settings, call)
    fixes.accident(
        draft, next((each for each in draft.log.verdict.moves if each.at >= foul.index), None)
    )


def answer(draft: Draft, settings: TableSettings, question: int, option: int | None) -> None:
    if settings.is_silent:  # Which questions are open would hint at a foul.
        raise ActError(tr("the referee asks nothing at this table"))
    claim = asked.claim if (asked := draft.log.questions.get(question)) else None
    foul = foul_behind(claim, draft.log) if isinstance(claim, Call) else None
    if foul and option == 1 and not (foul.paid or foul.waived):
        _waive(draft, foul)
    draft.log.answer(question, option, draft.time)


def suspects(foul: Foul, position: Position) -> dict[Card, PileRef | None]:
    """The cards that a call rests on. Each has its pile, but for the card that was played."""
    cards: dict[Card | None, PileRef | None] = {foul.card: None}
    if foul.move and foul.move.onto:
        to = foul.move.to
        is_own = isinstance(to, DiscardPile) and to.seat == foul.seat
        pile = PileRef("discard", to.seat) if isinstance(to, DiscardPile) else PileRef("centre")
        if foul.move.captures or not is_own:
            cards.setdefault(foul.move.onto, pile._replace(top=foul.move.onto))
    for play in (play for play in foul.right if isinstance(play, Place)):
        cards.setdefault(play.card, PileRef("discard", foul.seat, play.card))
        if isinstance(play.to, Centre):
            cards.setdefault(play.to.top, PileRef("centre", top=play.to.top))
        elif isinstance(play.to, DiscardPile) and play.to.seat != foul.seat:
            top = position.seats[play.to.seat].discard_top
            cards.setdefault(top, PileRef("discard", play.to.seat, top))
    return {card: pile for card, pile in cards.items() if card}


def _foul(draft: Draft, settings: TableSettings, call: int) -> Foul:
    made = draft.log.calls.get(call) if call in settings.heard(draft.log) else None
    if not (foul := made and foul_behind(made, draft.log)):
        raise ActError(tr("there is no such call"))
    return foul


def _due(draft: Draft, settings: TableSettings, call: int) -> Foul:
    foul = _foul(draft, settings, call)
    if not remedies(draft.log.verdict, foul, penalty=_pays(draft, settings, foul)).is_due:
        raise ActError(tr("that foul has been dealt with, or play has gone on too far"))
    return foul


def _pays(draft: Draft, settings: TableSettings, foul: Foul) -> bool:
    return settings.pays_penalty(draft.log.record.setup.players[foul.seat])


def _waive(draft: Draft, foul: Foul) -> None:
    """A waiver is of a player's latest foul, so an earlier foul's goes in straight after it."""
    log = draft.log
    is_latest = foul == [each for each in log.verdict.fouls if each.seat == foul.seat][-1]
    if is_latest and any(each.index == foul.index for each in log.verdict.position.fouls):
        draft.add(Waive(foul.seat))
    else:
        after = log.event_entries[foul.index].id
        log.append(Waive(foul.seat, time=foul.time), draft.time, after=after)


def _fix(draft: Draft, foul: Foul, wrong: Card, right: Card) -> None:
    piles = suspects(foul, draft.log.verdict.position)
    if wrong not in piles:
        raise ActError(tr("that call does not rest on {card}", card=wrong))
    if not foul.move:
        fixes.fix_pile(draft, piles[wrong] or PileRef("discard", foul.seat, wrong), right)
    elif (pile := piles[wrong]) is None:
        placed = (each for each in draft.log.verdict.moves if each.at >= foul.index)
        at = next((each.at for each in placed if each.move.card == wrong), foul.index)
        fixes.fix_card(draft, at, right)
    elif foul.move.captures:
        fixes.fix_move(draft, foul.time or 0, None, None, right)
    else:
        fixes.fix_pile(draft, pile, right)
