"""Going on as the game that a table looks like, at a tap or while it is being worked out."""

from dataclasses import replace

from juse.referee import GameLog
from juse.vision.tracking.rivals import FACES
from juse.web.misfits import misfit_in, names_for, options_for
from juse.web.tables.settings import TableSettings


def switched(settings: TableSettings, log: GameLog) -> TableSettings:
    """Those that fit the table. Each name keeps its index, to which a join link is tied."""
    misfit, players = misfit_in(log), log.record.setup.players
    names = names_for(misfit, settings.names or players)
    return replace(
        settings,
        game=misfit.game,
        options=options_for(misfit, settings.options),
        names=names,
        first=names.index(players[0]) if players[0] in names else None,
    ).checked()


def is_worked_out(log: GameLog) -> bool:
    """The tracker has stopped trying other games."""
    return log.setup is not None and len(log.verdict.moves) >= FACES
