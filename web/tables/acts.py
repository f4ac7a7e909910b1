"""Each thing that the referee can ask of a game, from the fields of its request."""

from collections.abc import Callable
from dataclasses import replace

from juse.referee import AgreeDraw, Draw, Recount, SetAside, Shows, Skip, TurnOver, Withdrawal
from juse.web.fields import Fields
from juse.web.play_area import bounds_of
from juse.web.tables import edits, rulings
from juse.web.tables.draft import ActError, Draft
from juse.web.tables.settings import Style
from juse.web.tables.table import Table


def _keep_game(table: Table, fields: Fields) -> None:
    if misfits := table.log.misfits:
        table.edit(lambda draft: draft.note(Withdrawal(), misfits))
    table.change(replace(table.settings, works_out=False), None)


def _restyle(table: Table, fields: Fields) -> None:
    table.change(replace(table.settings, style=fields.choice("style", Style)), None)


def _set_bounds(table: Table, fields: Fields) -> None:
    if table.settings.source is None:
        raise ActError("a game by taps has no play area")
    table.change(replace(table.settings, bounds=bounds_of(fields)), None)


EDITS: dict[str, Callable[[Draft, Fields], object]] = {
    "draw": lambda d, f: d.add(Draw(f.get("seat", int), f.card("card"))),
    "move": lambda d, f: edits.move(d, f.pile("from"), f.maybe_card("card"), f.pile("to")),
    "turn-over": lambda d, f: d.add(TurnOver(f.get("seat", int), bool(f.maybe("shuffled", bool)))),
    "joker": lambda d, f: d.add(SetAside(f.get("seat", int))),
    "skip": lambda d, f: d.add(Skip(f.get("seat", int))),
    "agree-draw": lambda d, f: d.add(AgreeDraw()),
    "recount": lambda d, f: d.add(Recount(f.get("seat", int), f.get("count", int))),
    "empty": lambda d, f: d.add(Shows(f.get("seat", int), empty=True)),
    "fix-pile": lambda d, f: edits.fix_pile(d, f.pile("pile"), f.card("card")),
    "fix-move": lambda d, f: edits.fix_move(
        d, f.get("time", float), f.maybe_card("card"), f.maybe("seat", int), f.maybe_card("takes")
    ),
    "strike": lambda d, f: edits.strike(d, f.get("time", float)),
    "answer": lambda d, f: rulings.answer(d, f.get("question", int), f.maybe("option", int)),
    "uphold": lambda d, f: rulings.uphold(d, f.get("call", int)),
    "finish": lambda d, f: rulings.finish(d, f.get("call", int)),
    "waive": lambda d, f: rulings.waive(d, f.get("call", int)),
    "dismiss": lambda d, f: rulings.dismiss(
        d, f.get("call", int), f.maybe_card("wrong"), f.maybe_card("card")
    ),
    "confirm": lambda d, f: rulings.confirm(d, f.get("time", float)),
}
"""These change the log, and can be undone."""

CONTROLS: dict[str, Callable[[Table, Fields], object]] = {
    "undo": lambda table, f: table.undo(),
    "name": lambda table, f: table.name(f.get("names", list)),
    "pause": lambda table, f: table.hold("paused"),
    "end-match": lambda table, f: table.hold("over"),
    "go-on": lambda table, f: table.hold(None),
    "switch-game": lambda table, f: table.switch_game(),
    "keep-game": _keep_game,
    "style": _restyle,
    "play-area": _set_bounds,
    "next-deal": lambda table, f: table.next_deal(f.maybe("dealer", str)),
}


def perform(table: Table, act: str, fields: Fields) -> None:
    """Each request names its game, so that a late or doubled tap does nothing to the next one."""
    with table.meaning(fields.get("game", int)):
        if act in CONTROLS:
            CONTROLS[act](table, fields)
        else:
            table.edit(lambda draft: EDITS[act](draft, fields))
