"""Scores the tracker on an exported game, with its user's corrections as the truth."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from juse.referee import game_of, verdict_json
from juse.vision.pipeline.from_looks import follow_afresh
from juse.vision.tracking.findings import findings
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.web.imports.archive import unpack
from juse.web.library.manifest import LOOKS, MANIFEST, looks_in, read_manifest
from support.scoring import NO_GAME, score


def measure(archive: Path) -> Counter[str]:
    with TemporaryDirectory() as name:
        unpack(archive, folder := Path(name))
        corrected = read_manifest((folder / MANIFEST).read_bytes())[0].log
        setup = corrected.record.setup
        terms = GameTerms(game_of(setup), setup.players, setup.options)
        with (folder / LOOKS).open(encoding="utf-8") as lines:
            log = follow_afresh(terms, looks_in(lines))
    truth = verdict_json(corrected.verdict)
    truth["fouls"] = [foul for foul in truth["fouls"] if foul.get("time") is not None]
    return score(findings([log]) if log.setup else NO_GAME, truth)
