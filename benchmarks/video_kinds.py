"""One film, saved as each kind of video that people have, imported, and scored against its truth.

python -m benchmarks.video_kinds [FILM.mp4] [--only TEXT]
"""

import argparse
import json
import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from juse.vision.decks.deck import FRENCH
from juse.vision.detection.weights import SHIPPED
from juse.vision.pipeline.from_video import VideoAnalysis, VideoTerms
from juse.vision.sources.video import VideoFile
from juse.vision.tracking.findings import findings
from juse.web.imports.video import VideoImport
from juse.web.library.manifest import MANIFEST, read_manifest
from support.scoring import describe, score
from support.video_kinds import KINDS, save_as

DEMO = Path(__file__).parents[1] / "web" / "demo" / "demo.mp4"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", nargs="?", type=Path, default=DEMO, help="with its .json beside it")
    parser.add_argument("--only", default="", help="part of a kind's description")
    args = parser.parse_args()
    truth = json.loads(args.film.with_suffix(".json").read_text())
    for kind in (each for each in KINDS if args.only in str(each)):
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            frames = ((frame.time, frame.bgr()) for frame in VideoFile(args.film).frames())
            seconds = save_as(kind, frames, folder / "film")[-1]
            began, video = time.perf_counter(), VideoFile(folder / "film")
            terms, now = VideoTerms(truth["game"]), datetime.now(UTC)
            importing = VideoImport(VideoAnalysis(video, FRENCH, SHIPPED), kind.name, now, folder)
            manifests = (each / MANIFEST for each in importing.game_folders(terms))
            logs = [read_manifest(path.read_bytes())[0].log for path in manifests]
            pace = seconds / (time.perf_counter() - began)
        print(describe(f"{kind}\n", score(findings(logs), truth)), f"({pace:.1f} times real time)")


if __name__ == "__main__":
    main()
