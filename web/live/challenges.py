"""Where players call: waits until the referee has seen enough, and then has the engine rule."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from juse.referee import Call, Challenge, ChallengeRuling, Foul, GameLog, Position, Shout, judge
from juse.referee.core.message import tr
from juse.referee.engine.disputes import is_open, rule_on
from juse.web.editing.draft import ActError, Draft, foul_behind
from juse.web.live.false_calls import false_call_json
from juse.web.live.game import LiveGame
from juse.web.live.settings import TableSettings
from juse.web.shapes.table import ChallengeJson
from juse.web.views.foul_words import foul_words_json

# A player may shout while the hand is still over the card. In seconds.
LOOKING_TIME = 2.0


class ChallengeResult(NamedTuple):
    ruling: ChallengeRuling
    foul: Foul | None
    call: int | None
    """The referee's own call of that foul, if it is sure of it."""


class Challenges:
    """One game's. `shown` is the latest, for pages."""

    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._callers: list[int | None] = []
        """Those who wait for a ruling. `None` is the table's own button."""
        self._made, self._number = 0.0, 0
        self._shown: ChallengeJson | None = None

    @property
    def shown(self) -> ChallengeJson | None:
        is_false = self._shown and self._shown["ruling"] == "no-foul"
        if self._shown and is_false and (cost := false_call_json(self._game.log)):
            return {**self._shown, "false_call": cost}
        return self._shown

    def make(self, seat: int | None) -> None:
        """Several people may shout at once, and that is one challenge."""
        if seat in self._game.log.verdict.position.leavers:
            raise ActError(tr("you have left this game"))
        if not self._callers:
            self._made, self._number = self._game.time, self._number + 1
        self._callers.append(seat)
        self._show(self._callers[0], None)

    def settle(self, settings: TableSettings, *, can_wait: bool) -> bool:
        """Rule, if it is time to. A card on a player's own pile first gets its thinking time."""
        if not self._callers:
            return False
        game, first = self._game, self._callers[0]
        seats = range(len(game.log.record.setup.players))
        by = tuple(seat for seat in seats if seat in self._callers)
        by = tuple(seat for seat in by if seat not in game.log.verdict.position.leavers)
        finding, after = _finding(game.log, game.log.verdict.position, by), None
        if finding.ruling is ChallengeRuling.TOO_LATE:
            finding, after = _if_made_at(game.log, self._made, by) or (finding, None)
        is_upheld = finding.ruling is ChallengeRuling.UPHELD
        call = finding.call if is_upheld else None
        timeout = LOOKING_TIME + (settings.thinking_time if is_upheld else 0)
        if can_wait and not call and game.time < self._made + timeout:
            return False

        def record(draft: Draft) -> None:
            time = draft.time if after is None else self._made
            draft.log.append(Shout(by, time=time), draft.time, after=after)
            draft.note(Challenge(first, call))

        game.note(record, settings)
        self._callers = []
        self._show(first, finding)
        return True

    def _show(self, seat: int | None, finding: ChallengeResult | None) -> None:
        setup = self._game.log.record.setup
        shown: ChallengeJson = {
            "number": self._number,
            "by": None if seat is None else setup.players[seat],
            "ruling": "no-foul" if finding else "looking",
            "call": None,
            "foul": None,
        }
        if finding and (foul := finding.foul):
            why, is_sure = foul_words_json(foul, setup)["why"], finding.call is not None
            shown["foul"] = {"time": foul.time, "why": why, "is_sure": is_sure}
            if finding.ruling is ChallengeRuling.TOO_LATE:
                shown["ruling"] = "too-late"
            else:
                shown["ruling"], shown["call"] = "foul" if is_sure else "unsure", finding.call
        self._shown = shown


def confirm(draft: Draft, time: float) -> None:
    """The table says that the foul which the referee could not be sure of was one."""
    log = draft.log
    for foul in log.verdict.fouls:
        if foul.time == time and is_open(log.verdict.position, foul) and log.challenges:
            call = _calls(log).get(foul) or draft.note(Call.of(foul)).id
            draft.note(Challenge([*log.challenges.values()][-1].seat, call))
            return
    raise ActError(tr("play has gone on, and that can no longer be called"))


def _if_made_at(
    log: GameLog, time: float, by: tuple[int, ...]
) -> tuple[ChallengeResult, int] | None:
    """A turn that ended while the referee was looking does not make a call late.

    Gives the finding, if it is upheld, and the entry of the last event before the call.
    """
    record = log.record
    before = tuple(takewhile(lambda event: (event.time or 0) <= time, record.events))
    finding = _finding(log, judge(replace(record, events=before)).position, by)
    if (
        finding.foul
        and finding.foul.index < len(before)
        and finding.ruling is ChallengeRuling.UPHELD
    ):
        return finding, log.event_entries[len(before) - 1].id
    return None


def _finding(log: GameLog, position: Position, by: tuple[int, ...]) -> ChallengeResult:
    """A foul that the referee is sure of goes before one that it only suspects."""
    verdict, calls = log.verdict, _calls(log)
    sure = [foul for foul in verdict.fouls if foul in calls]
    ruling, foul = rule_on(position, by, verdict.fouls)
    if (of_sure := rule_on(position, by, sure))[0] is ruling:
        foul = of_sure[1]
    return ChallengeResult(ruling, foul, calls.get(foul) if foul else None)


def _calls(log: GameLog) -> dict[Foul | None, int]:
    return {foul_behind(call, log): id_ for id_, call in log.calls.items()}
