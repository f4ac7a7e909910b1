"""A table that does not fit the game that was named: what pages are told, and who then plays."""

from collections.abc import Sequence

from juse.referee import GAMES, Game, GameLog, JuseError, Misfit, Setup, describe_misfit, game_of
from juse.referee.core.message import tr
from juse.referee.engine.names import is_stand_in, stand_ins
from juse.web.shapes.common import MisfitJson


def misfit_in(log: GameLog) -> Misfit:
    for misfit in log.misfits.values():
        return misfit
    raise JuseError(tr("the game fits the table now"))


def misfit_json(log: GameLog) -> MisfitJson | None:
    """The sentence, and the words on its two answers."""
    if not log.misfits:
        return None
    misfit, setup = misfit_in(log), log.record.setup
    keep = tr("No, it is {game}")
    if misfit.game == setup.game:
        keep = tr("No, it is {game} for {players}")
    seen = game_seen(misfit, setup).title
    return {
        "words": describe_misfit(misfit, setup),
        # Translators: {players} is how many play.
        "switch": tr("Switch to {game} for {players}", game=seen, players=misfit.seats),
        "keep": keep.format(game=game_of(setup).title, players=len(setup.players)),
    }


def names_for(misfit: Misfit, names: Sequence[str]) -> tuple[str, ...]:
    """In the same order. Stand-ins fill new seats, and are the first to leave."""
    spare = [name for name in stand_ins(misfit.seats) if name not in names]
    filled = [*names, *spare[len(spare) - max(0, misfit.seats - len(names)) :]]
    kept = sorted(filled, key=is_stand_in)[: misfit.seats]
    return tuple(name for name in filled if name in kept)


def game_seen(misfit: Misfit, setup: Setup) -> Game:
    """A built-in game, unless only the number of seats is wrong."""
    return game_of(setup) if misfit.game == setup.game else GAMES[misfit.game]
