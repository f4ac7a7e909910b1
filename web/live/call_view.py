"""What pages are told of the calls that the table has heard."""

from dataclasses import replace

from juse.referee import (
    Call,
    Capture,
    Card,
    Centre,
    DiscardPile,
    Foul,
    GameLog,
    Part,
    Position,
    Source,
    Spot,
    Target,
    Transfer,
    Verdict,
)
from juse.referee.core.fouls import Remedy
from juse.referee.engine.putting_right import Remedies, remedies
from juse.referee.messages.commentary import FOUL_NAMES
from juse.web.editing.draft import foul_behind
from juse.web.live.rulings import suspects
from juse.web.live.settings import TableSettings
from juse.web.shapes.common import PileJson, PileRole
from juse.web.shapes.table import ArrowJson, CallJson, PictureJson
from juse.web.storage.messages import in_english
from juse.web.views.foul_words import foul_words_json, step_phrases
from juse.web.views.position import code

# Older calls cannot be put right any more, and finding their steps would judge the game again.
CALLS_FOLLOWED = 3

_ROLES: dict[Part, PileRole] = {
    Part.DRAW_TOP: "draw",
    Part.DRAW_BOTTOM: "draw",
    Part.DISCARD_TOP: "discard",
    Part.DISCARD_BOTTOM: "discard",
    Part.STACK: "discard",
    Part.CENTRE: "centre",
}


class CallView:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self.pictures: dict[int, PictureJson] = {}
        """Of each call or question, by its id."""
        self.replays: dict[int, str] = {}
        self._when_made: dict[int, tuple[Foul | None, Verdict]] = {}

    def to_json(self, settings: TableSettings) -> list[CallJson]:
        ids, log = sorted(settings.heard(self._log)), self._log
        in_force, withdrawn, upheld = log.calls, log.withdrawn, log.upheld
        first_challenges = {each.call: n for n, each in reversed(log.challenges.items())}
        calls = []
        for id_ in ids:
            standing = foul_behind(in_force[id_], log) if id_ in in_force else None
            told = log.entry(first_challenges.get(id_, id_)).time
            foul, verdict = (
                (standing, log.verdict)
                if standing
                else self._as_made(id_, in_force.get(id_) or withdrawn[id_])
            )
            if foul is None:
                continue
            penalty = settings.pays_penalty(verdict.record.setup.players[foul.seat])
            is_followed = standing and id_ in ids[-CALLS_FOLLOWED:]
            plan = remedies(verdict, foul, penalty=penalty) if is_followed else None
            call = self._describe(id_, foul, verdict, plan, settings, told)
            call["is_upheld"] |= id_ in upheld
            if not standing:
                call["status"], call["holds_up_result"] = "withdrawn", False
                call["is_accident"] = log.was_accident(in_force.get(id_) or withdrawn[id_])
                call["may_be_accident"] = False
            calls.append(call)
        return calls

    def _as_made(self, id_: int, call: Call) -> tuple[Foul | None, Verdict]:
        """A withdrawn call keeps its words, though its foul is gone."""
        if id_ not in self._when_made:
            then = GameLog(entry for entry in self._log.entries if entry.id <= id_)
            self._when_made[id_] = foul_behind(call, then), then.verdict
        return self._when_made[id_]

    def _describe(
        self,
        id_: int,
        foul: Foul,
        verdict: Verdict,
        plan: Remedies | None,
        settings: TableSettings,
        told: float,
    ) -> CallJson:
        plan = plan or Remedies((), (), is_due=False)
        setup, made = verdict.record.setup, self._log.entry(id_).time
        words = foul_words_json(foul, setup)
        steps = zip(
            step_phrases(replace(foul, steps=plan.steps), setup),
            plan.steps,
            plan.done,
            strict=True,
        )
        since = (played for played in reversed(verdict.moves) if (played.time or 0) > told)
        is_complete = bool(plan.done) and all(plan.done)
        return {
            **words,
            "picture": self.pictures.get(id_),
            "replay": self.replays.get(id_),
            "id": id_,
            "time": made if foul.time is None else foul.time,
            "kind": foul.kind.value,
            "rule_name": FOUL_NAMES[foul.kind],
            "spoken_word": in_english(words["word"]),
            "seat": foul.seat,
            "card": code(foul.card),
            "suspects": [*map(str, suspects(foul, verdict.position))],
            "arrow": _right_arrow(foul, verdict.position),
            "steps": [
                {"words": said, "done": done, "arrow": _step_arrow(step, foul)}
                for said, step, done in steps
            ],
            "status": "put-right" if foul.waived and is_complete else foul.status.value,
            "is_accident": False,
            "may_be_accident": _may_be_accident(foul, verdict),
            "is_gentle": words["who"] in settings.learners,
            "is_due": plan.is_due,
            "is_upheld": any(plan.done) or foul.put_right,
            "play_went_on": any(not played.taken_back for played in since),
            "holds_up_result": foul.last_card and not (foul.waived or foul.put_right),
        }


def _may_be_accident(foul: Foul, verdict: Verdict) -> bool:
    since = [played for played in verdict.moves if played.at >= foul.index]
    is_last = bool(since) and (since[0].taken_back or all(each.taken_back for each in since[1:]))
    return is_last and not (foul.paid or foul.waived)


def _right_arrow(foul: Foul, position: Position) -> ArrowJson:
    """From where the card lies to where it belongs. `None` is the card that was just played."""
    right = foul.right[0] if foul.right else None
    if right is None:
        back = (
            _pile("draw" if foul.move.source is Source.DRAW else "discard", foul.seat)
            if foul.move
            else None
        )
        return {"from": None, "to": None if position.game.rules.has_hands else back}
    is_played = foul.move is not None and right.card == foul.card
    to = _pile("centre", top=right.takes) if isinstance(right, Capture) else _target(right.to)
    return {"from": None if is_played else _pile("discard", foul.seat), "to": to}


def _step_arrow(step: Remedy, foul: Foul) -> ArrowJson:
    if not isinstance(step, Transfer):
        return {"from": _pile("draw", step.seat), "to": _pile("discard", step.seat)}
    to = _spot(step.target, None)
    if step.target.part is Part.CENTRE:
        places = (play.to for play in foul.right if not isinstance(play, Capture))
        to = _target(next(places, Centre()))
    return {"from": _spot(step.source, step.card), "to": to}


def _spot(spot: Spot, card: Card | None) -> PileJson | None:
    role = _ROLES.get(spot.part)
    return _pile(role, spot.seat, card if role == "centre" else None) if role else None


def _target(to: Target) -> PileJson:
    if isinstance(to, DiscardPile):
        return _pile("discard", to.seat)
    return _pile("centre", top=to.top) if isinstance(to, Centre) and to.top else _pile("new")


def _pile(role: PileRole, seat: int | None = None, top: Card | None = None) -> PileJson:
    return {"role": role, "seat": seat, "top": code(top)}
