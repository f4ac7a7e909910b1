"""Score the tracker on games that users have corrected and exported, with those as the truth.

python -m benchmarks.corrected GAME.juse...

Each is followed afresh from what its camera saw, so it needs no video, and the models are not run.
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scoring import NO_GAME, describe, score
from juse.referee import GameLog, JuseError, verdict_json
from juse.vision.pipeline.hindsight import follow_afresh
from juse.vision.tracking.findings import findings
from juse.vision.tracking.tracker import Tracker
from juse.web.review.archive import unpack
from juse.web.review.manifest import game_in, read_manifest
from juse.web.review.parcel import LOOKS, MANIFEST, looks_in


def measure(archive: Path) -> Counter[str]:
    with TemporaryDirectory() as name:
        unpack(archive, folder := Path(name))
        corrected = game_in(read_manifest((folder / MANIFEST).read_bytes())).log
        setup = corrected.record.setup
        tracker = Tracker(GameLog(), setup.game, setup.players, options=setup.options)
        with (folder / LOOKS).open(encoding="utf-8") as lines:
            log = follow_afresh(tracker, looks_in(lines))
    truth = verdict_json(corrected.verdict)
    truth["fouls"] = [foul for foul in truth["fouls"] if foul.get("time") is not None]
    return score(findings([log]) if log.setup else NO_GAME, truth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, metavar="GAME.juse")
    total: Counter[str] = Counter()
    for archive in parser.parse_args().archives:
        try:
            result = measure(archive)
        except (JuseError, OSError) as error:
            parser.exit(1, f"{archive}: {error}\n")
        total += result
        print(describe(archive.stem, result))
    print(describe("all", total))


if __name__ == "__main__":
    main()
