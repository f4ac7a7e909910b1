"""Analyse a film, and then the same film ten times over in one file.

python -m benchmarks.long_video FILM [--game juse] [--times 10]
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import av

from support.process import timed


def repeat(film: Path, times: int, target: Path) -> None:
    """The packets are copied, so every round has the same pictures."""
    with av.open(film) as source, av.open(target, "w") as joined:
        stream, offset = joined.add_stream_from_template(source.streams.video[0]), 0
        for _ in range(times):
            with av.open(film) as again:
                packets = [packet for packet in again.demux(video=0) if packet.size]
                length = max(packet.pts + packet.duration for packet in packets)
                for packet in packets:
                    packet.pts, packet.dts = packet.pts + offset, packet.dts + offset
                    packet.stream = stream
                    joined.mux(packet)
                offset += length


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path)
    parser.add_argument("--game", default="juse")
    parser.add_argument("--times", type=int, default=10)
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for times in (1, args.times):
            repeat(args.film, times, video := Path(scratch, "joined.mp4"))
            run = timed("analyze", video, "--game", args.game, "--json")
            first = json.loads(run.output)
            moves = [len(game["moves"]) for game in (first, *first.get("later_games", ()))]
            print(f"{times:3} times: {run.seconds:6.1f} s, {run.megabytes:4.0f} MB, moves {moves}")


if __name__ == "__main__":
    main()
