"""How many moves a second the referee judges, and how that time grows with a record's length.

    python benchmarks/judging.py

Times are CPU time on one core, the best of several runs.
"""

import sys
import time
from collections.abc import Callable

from juse.referee import GAMES, Record, judge, read_record, simulate, write_record

TARGET = 20_000
"""Moves a second."""
RUNS = 5
SLIP_RATE = 0.03


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.process_time()
        work()
        return time.process_time() - began

    return min(once() for _ in range(RUNS))


def speeds(records: list[Record]) -> tuple[float, float]:
    """Moves a second from events, and from text."""
    texts = [write_record(record) for record in records]
    moves = sum(len(judge(record).moves) for record in records)
    judging = seconds(lambda: [judge(record).outcome for record in records])
    reading_too = seconds(lambda: [judge(read_record(text)).outcome for text in texts])
    return moves / judging, moves / reading_too


def endless(moves: int) -> str:
    """A game of Juse in which two players turn their few cards over for ever, and some slip."""
    header = "game: juse\nplayers: A, B\ncentre: AS\n"
    table = "start: A draw 2 discards 0; B draw 2 discards 0; centre AS; turn A\n"
    rounds = "A 4H own\nB 8C own\nA 6H own\nB 10C own\n"
    slip = "A 4H centre\nundo\n"
    return header + table + (slip + rounds * 6) * (moves // 25)


def main() -> int:
    print(f"{'moves a second':14} {'judged':>8} {'read and judged':>16}")
    slowest = float("inf")
    for game in GAMES.values():
        records = [
            simulate(game.name, players, seed=seed, slip_rate=SLIP_RATE).record
            for players in game.players
            for seed in range(3)
        ]
        judged, read_too = speeds(records)
        slowest = min(slowest, judged)
        print(f"{game.name:14} {judged:8,.0f} {read_too:16,.0f}")

    short, long = endless(5_000), endless(50_000)
    assert len(judge(read_record(long)).moves) == 50_000
    brief, lengthy = (seconds(lambda t=text: judge(read_record(t))) for text in (short, long))
    print(
        f"5,000 moves: {brief:.3f} s; 50,000: {lengthy:.3f} s, {lengthy / brief:.1f} times as long"
    )
    return 0 if slowest >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
