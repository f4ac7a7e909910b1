"""Each thing that the referee can ask of a game, from the fields of its request."""

from collections.abc import Callable
from dataclasses import replace

from juse.referee import AgreeDraw, Draw, Leave, Recount, SetAside, Shows, Skip, Touch, TurnOver
from juse.referee.core.message import tr
from juse.web.editing import fixes
from juse.web.editing.corrections import keep_game
from juse.web.editing.draft import ActError, Draft
from juse.web.live import challenges, false_calls, rulings
from juse.web.live.settings import Style, TableSettings
from juse.web.live.table import LiveTable
from juse.web.routes.bodies import Body, Whole
from juse.web.shapes.common import BoundsJson
from juse.web.shapes.table import ActedJson
from juse.web.views.play_area import bounds_of


def _keep_game(table: LiveTable, fields: Body) -> None:
    if table.log.misfits:
        table.edit(keep_game)
    table.change(replace(table.settings, works_out=False), None)


def _restyle(table: LiveTable, fields: Body) -> None:
    table.change(replace(table.settings, style=fields.get("style", Style)), None)


def _set_bounds(table: LiveTable, fields: Body) -> None:
    if table.settings.source is None:
        raise ActError(tr("a game by taps has no play area"))
    table.change(replace(table.settings, bounds=bounds_of(fields.whole(BoundsJson))), None)


EDITS: dict[str, Callable[[Draft, TableSettings, Body], object]] = {
    "draw": lambda d, s, f: d.add(Draw(f.get("seat", Whole), f.card("card"))),
    "move": lambda d, s, f: fixes.move(d, f.pile("from"), f.maybe_card("card"), f.pile("to")),
    "turn-over": lambda d, s, f: d.add(
        TurnOver(f.get("seat", Whole), bool(f.get("shuffled", bool | None)))
    ),
    "touch": lambda d, s, f: d.add(Touch(f.get("seat", Whole))),
    "joker": lambda d, s, f: d.add(SetAside(f.get("seat", Whole))),
    "skip": lambda d, s, f: d.add(Skip(f.get("seat", Whole))),
    "leave": lambda d, s, f: d.add(Leave(f.get("seat", Whole))),
    "accident": lambda d, s, f: fixes.accident(d, next(reversed(d.log.verdict.moves), None)),
    "agree-draw": lambda d, s, f: d.add(AgreeDraw()),
    "recount": lambda d, s, f: d.add(Recount(f.get("seat", Whole), f.get("count", Whole))),
    "empty": lambda d, s, f: d.add(Shows(f.get("seat", Whole), empty=True)),
    "fix-pile": lambda d, s, f: fixes.fix_pile(d, f.pile("pile"), f.card("card")),
    "fix-move": lambda d, s, f: fixes.fix_move(
        d,
        f.get("time", float),
        f.maybe_card("card"),
        f.get("seat", Whole | None),
        f.maybe_card("takes"),
    ),
    "strike": lambda d, s, f: fixes.strike(d, f.get("time", float)),
    "answer": lambda d, s, f: rulings.answer(
        d, s, f.get("question", Whole), f.get("option", Whole | None)
    ),
    "uphold": lambda d, s, f: rulings.uphold(d, s, f.get("call", Whole)),
    "finish": lambda d, s, f: rulings.finish(d, s, f.get("call", Whole)),
    "waive": lambda d, s, f: rulings.waive(d, s, f.get("call", Whole)),
    "excuse": lambda d, s, f: rulings.excuse(d, s, f.get("call", Whole)),
    "dismiss": lambda d, s, f: rulings.dismiss(
        d, s, f.get("call", Whole), f.maybe_card("wrong"), f.maybe_card("card")
    ),
    "name-caller": lambda d, s, f: false_calls.name_caller(d, f.get("seat", Whole)),
    "pay-false-call": lambda d, s, f: false_calls.pay(d),
    "confirm": lambda d, s, f: challenges.confirm(d, f.get("time", float)),
}
"""These change the log, and can be undone."""

CONTROLS: dict[str, Callable[[LiveTable, Body], str | None]] = {
    "undo": lambda table, f: table.undo(),
    "name": lambda table, f: table.name(f.get("names", list[str])),
    "pause": lambda table, f: table.hold("paused"),
    "end-match": lambda table, f: table.hold("over"),
    "go-on": lambda table, f: table.hold(None),
    "switch-game": lambda table, f: table.switch_game(),
    "keep-game": _keep_game,
    "style": _restyle,
    "play-area": _set_bounds,
    "next-deal": lambda table, f: table.next_deal(f.get("dealer", str | None)),
}


def perform(table: LiveTable, act: str, fields: Body) -> ActedJson:
    """A request names its game, and how much of what users did in it its page had seen.

    That is a count, since an entry's id would give away the calls that nobody has heard.
    """
    with table.meaning(fields.get("game", Whole)):
        if fields.get("user_entries", Whole | None) not in (None, table.log.user_entries()):
            raise ActError(tr("somebody has just changed the game: look again, and then try again"))
        undone = None
        if act in CONTROLS:
            undone = CONTROLS[act](table, fields)
        else:
            table.edit(lambda draft: EDITS[act](draft, table.settings, fields))
        return {"undone": undone, "user_entries": table.log.user_entries()}
