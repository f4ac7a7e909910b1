"""`juse observe`: list the cards that are put down and taken up in a video of any card game."""

import argparse
import json

from juse.cli.progress import analysing
from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.vision.geometry import middle, polygon
from juse.vision.scene.events import Event, events_in
from juse.vision.sources.video import VideoFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", metavar="VIDEO", help="MP4, MOV, MKV, WebM or AVI")
    add_reading_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the events as JSON")


def run(args: argparse.Namespace) -> int:
    weights, deck = weights_of(args), deck_of(args)
    with analysing(VideoFile(args.video), deck, weights) as analysis:
        events = events_in(analysis.looks())
    if args.json:
        print(json.dumps({"events": list(map(_describe, events))}))
    else:
        print("\n".join(map(_line, events)) or "No card is put down or taken up.")
    return 0


def _describe(event: Event) -> dict[str, object]:
    card = None if event.card is None else str(event.card)
    return {"time": event.time, "kind": event.kind, "card": card, "corners": polygon(event.corners)}


def _line(event: Event) -> str:
    x, y = middle(event.corners)
    return f"{event.time:7.1f} s  {event.kind}  {event.card or '?'!s:4}  at {x:.0f}, {y:.0f}"
