"""Numbered films, which between them have every game, table size and behaviour."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from juse.datasets.films.actions import act_out
from juse.datasets.films.behaviours import Behaviour
from juse.datasets.films.film import Film
from juse.datasets.films.games import RESHUFFLE, Script, opening_of, plays_in, simulated
from juse.referee import GAMES, JuseError, Record, game_of, judge

SLIP_RATE = 0.06
NEXT_DEAL_MOVES = 8
LEAD_IN = 6  # events before a behaviour that comes late in a game, at which a film opens
COME_LATE = (Behaviour.TURNED_EARLY, Behaviour.SHUFFLED)
NOT_TOGETHER = (
    {Behaviour.DEALING, Behaviour.MID_GAME},
    {Behaviour.FEW_FRAMES, Behaviour.MANY_FRAMES},
)


def film_of(
    game: str,
    players: int,
    seed: int,
    behaviours: Collection[Behaviour] = (),
    slip_rate: float = SLIP_RATE,
    moves: int | None = None,
    **options: Any,
) -> Film:
    """A simulated game, or so many `moves` of it. `options` go to `Film`."""
    wanted = frozenset(behaviours)
    for deal in count(seed, RESHUFFLE):
        script = simulated(game, players, deal, slip_rate, wanted)
        skipping = _start_of(script, wanted, Random(seed)) if Behaviour.MID_GAME in wanted else 0
        if moves:
            skipped = sum(at < skipping for at in plays_in(script.record))
            script = script._replace(record=opening_of(script.record, skipped + moves))
        scripts = [script]
        if Behaviour.NEXT_DEAL in wanted:
            record = simulated(game, players, deal + 1, slip_rate, wanted).record
            scripts.append(Script(opening_of(record, NEXT_DEAL_MOVES)))
        if all(_can_be_acted(each) for each in scripts):
            break
    return Film(scripts, seed, wanted, skipping=skipping, **options)


def _can_be_acted(script: Script) -> bool:
    """A few rare corrections leave the rules' table where no plain motions of a hand would."""
    try:
        act_out(script.record)
    except JuseError:
        return False
    return True


def _start_of(script: Script, wanted: Collection[Behaviour], random: Random) -> int:
    """Shortly before what only happens late in a game, if that is wanted."""
    late = [at for at, behaviour in script.shown if behaviour in COME_LATE]
    if Behaviour.PUT_AWAY in wanted:
        suit = len(game_of(script.record.setup).deck(frozenset())) // 4
        piles, actions = act_out(script.record)
        for action in actions:
            action.apply(piles)
            if action.target.kind == "centre" and len(piles[action.target]) == suit:
                late.insert(0, action.event or 0)
                break
    starts = [at - LEAD_IN for at in late]
    starts += [
        round(len(script.record.events) * random.uniform(0.15, 0.5) / 2**n) for n in range(3)
    ]
    return next((at for at in starts if at > 0 and _everyone_is_in(script.record, at)), 1)


def _everyone_is_in(record: Record, at: int) -> bool:
    """Nothing would show of a player who had left the game before the film began."""
    position = judge(replace(record, events=record.events[: at + LEAD_IN])).position
    return not any(map(position.game.rules.out, position.seats))


def table_of(number: int) -> tuple[str, int]:
    """The games take turns, and each goes through its numbers of players."""
    round_, turn = divmod(number, len(GAMES))
    game = list(GAMES.values())[turn]
    return game.name, game.players[round_ % len(game.players)]


def any_behaviours(seed: int, share: float) -> set[Behaviour]:
    """Each with the chance `share`."""
    random = Random(f"behaviours {seed}")
    chosen = {behaviour for behaviour in Behaviour if random.random() < share}
    for pair in NOT_TOGETHER:
        if pair <= chosen:
            chosen.remove(random.choice(sorted(pair)))
    return chosen
