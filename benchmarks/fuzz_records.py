"""Damage records at random: each must get a verdict or a one-line error, and get it quickly.

python -m benchmarks.fuzz_records [--texts 100000]
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from dataclasses import replace
from random import Random

from juse.referee import Record, simulate, write_record
from support.game_properties import TABLES, check_any_text, damage, random_event


def samples() -> list[str]:
    """The start of a game at every table, and the same with every other kind of line after it."""
    texts = []
    for seed, (name, players) in enumerate(TABLES):
        record, random = (
            simulate(name, players, seed=seed, slip_rate=0.1, max_events=20).record,
            Random(seed),
        )
        noise = tuple(random_event(random, players) for _ in range(20))
        watched = Record(replace(record.setup, camera=True), record.events[:5] + noise)
        texts += [write_record(record), write_record(watched)]
    return texts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=100_000)
    texts, totals, slowest = samples(), Counter[str](), 0.0
    for seed in range(parser.parse_args().texts):
        source, began = damage(texts[seed % len(texts)], Random(seed)), time.process_time()
        try:
            totals["judged" if check_any_text(source) else "refused"] += 1
        except Exception:
            totals["failed"] += 1
            print(f"seed {seed}: {source!r}\n{traceback.format_exc()}", flush=True)
        slowest = max(slowest, time.process_time() - began)
    print(", ".join(f"{totals[key]:,} {key}" for key in ("judged", "refused", "failed")))
    print(f"slowest text {slowest * 1000:.0f} ms of CPU time")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
