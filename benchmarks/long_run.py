"""Play many random games, and hold each to the properties that the tests check on a few.

python -m benchmarks.long_run [--games 100000]
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from itertools import cycle

from juse.referee import GAMES, Simulation
from juse.referee.simulation.playing import MAX_EVENTS
from support.game_properties import check_calls, check_every_step, check_text, random_game

THOROUGH_EVERY = 25
"""All calls are checked. One game in this many is also checked step by step and as text."""


def play(name: str, seed: int) -> Simulation:
    players = GAMES[name].players
    game = random_game(name, players[seed // len(GAMES) % len(players)], seed)
    check_calls(game)
    if seed % THOROUGH_EVERY == 0:
        check_text(game)
        check_every_step(game)
    return game


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    totals, slowest = Counter[str](), 0.0
    for seed, name in zip(range(parser.parse_args().games), cycle(GAMES)):
        began = time.process_time()
        try:
            game = play(name, seed)
        except Exception:
            totals["failed"] += 1
            print(f"{name}, seed {seed}:\n{traceback.format_exc()}", flush=True)
            continue
        slowest = max(slowest, time.process_time() - began)
        events = len(game.record.events)
        totals.update(games=1, events=events, slips=len(game.slips), endless=events >= MAX_EVENTS)
        if seed % 10_000 == 9_999:
            print(f"{seed + 1:,} games played", file=sys.stderr, flush=True)
    print(
        ", ".join(
            f"{totals[key]:,} {key}" for key in ("games", "events", "slips", "endless", "failed")
        )
    )
    print(f"slowest game {slowest:.1f} s, all {time.process_time():.0f} s of CPU time")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
