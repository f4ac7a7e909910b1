"""Time `juse analyze` beside decoding alone and beside a stock YOLO, on one film.

python -m benchmarks.speed FILM [--game juse] [--runs 5] [--stock-frames 200]

The peers need the `train` extra and `openvino`. They have YOLO11n's shape and random weights,
which find nothing: that spares them the sorting of boxes, so they are timed a little too fast.
"""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av
import numpy as np

from juse.models.runtime import onnxruntime
from support.process import timed

STOCK_SIDE, PEER_SIDE = 1280, 640
STRIDE = 32
TRIAL_FRAMES = 300  # on which the runtimes are compared, before the fastest takes the whole film
CHECK_RUNS = 11
CHECKED_GAME = ("simulate", "--game", "juse", "--seed", "1")

Detect = Callable[[Iterator[av.VideoFrame]], None]


def decoded(film: Path) -> Iterator[av.VideoFrame]:
    with av.open(film) as container:
        container.streams.video[0].thread_type = "AUTO"
        yield from container.decode(video=0)


def seconds_of(detect: Detect, film: Path, frames: int | None = None) -> float:
    began = time.perf_counter()
    detect(islice(decoded(film), frames))
    return time.perf_counter() - began


def decode_alone(frames: Iterator[av.VideoFrame]) -> None:
    for _ in frames:
        pass


def stock(model: Any) -> Detect:
    def detect(frames: Iterator[av.VideoFrame]) -> None:
        for frame in frames:
            model.predict(frame.to_ndarray(format="bgr24"), imgsz=STOCK_SIDE, verbose=False)

    return detect


def peers(model: Any, size: tuple[int, int]) -> dict[str, Detect]:
    """Each runtime on all cores, with no more work round it than scaling the frame."""
    sys.modules["openvino_telemetry"] = None  # OpenVINO then reports nothing to its makers.
    import openvino

    width, height = (round(side * PEER_SIDE / max(size)) for side in size)
    padding = ((0, 0), (0, 0), (0, -height % STRIDE), (0, -width % STRIDE))
    path = model.export(format="onnx", imgsz=[height + padding[2][1], width + padding[3][1]])

    def planes(frame: av.VideoFrame) -> np.ndarray:
        small = frame.reformat(width, height, "rgb24").to_ndarray().transpose(2, 0, 1)
        return np.pad(small[None], padding) / np.float32(255)

    session = onnxruntime.InferenceSession(path)

    def on_onnx_runtime(frames: Iterator[av.VideoFrame]) -> None:
        for frame in frames:
            session.run(None, {"images": planes(frame)})

    def on_openvino(settings: dict[str, str]) -> Detect:
        compiled = openvino.compile_model(
            path, "CPU", {"PERFORMANCE_HINT": "THROUGHPUT"} | settings
        )

        def detect(frames: Iterator[av.VideoFrame]) -> None:
            requests = openvino.AsyncInferQueue(compiled, os.cpu_count() or 1)
            for frame in frames:
                requests.start_async([planes(frame)])
            requests.wait_all()

        return detect

    return {
        "ONNX Runtime": on_onnx_runtime,
        "OpenVINO": on_openvino({}),  # In 16 bits, on a processor that has them.
        "OpenVINO in 32 bits": on_openvino({"INFERENCE_PRECISION_HINT": "f32"}),
    }


def compare(
    film: Path, game: str, runs: int, stock_frames: int, scratch: Path
) -> tuple[float, float]:
    """How many times as long as decoding it takes, and how many times as fast as the peer it is."""
    times = [frame.time for frame in decoded(film)]
    first = next(decoded(film))
    count, size = len(times), (first.width, first.height)
    print(f"{film.name}: {count} frames of {size[0]}x{size[1]}, {times[-1]:.0f} s", flush=True)

    # They take turns, so that a machine whose speed drifts is as fair to one as to the other.
    pairs = [
        (seconds_of(decode_alone, film), timed("analyze", film, "--game", game, "--json"))
        for _ in range(runs)
    ]
    decoding = statistics.median(seconds for seconds, _ in pairs)
    ours = statistics.median(run.seconds for _, run in pairs)

    def row(name: str, seconds: float, note: str) -> None:
        print(f"{name:38} {seconds:7.1f} s {count / seconds:6.1f} frames/s  {note}", flush=True)

    row("decoding alone", decoding, _each([seconds for seconds, _ in pairs]))
    row("juse analyze, whole process", ours, _each([run.seconds for _, run in pairs]))

    os.environ |= {"YOLO_OFFLINE": "1", "YOLO_AUTOINSTALL": "False", "YOLO_VERBOSE": "False"}
    os.environ["YOLO_CONFIG_DIR"] = str(scratch)
    from ultralytics import YOLO

    with chdir(scratch):
        rivals = peers(YOLO("yolo11n.yaml"), size)
    trials = {name: seconds_of(detect, film, TRIAL_FRAMES) for name, detect in rivals.items()}
    fastest = min(trials, key=trials.__getitem__)
    peer = seconds_of(rivals[fastest], film)
    tried = ", ".join(f"{name} {1000 * s / TRIAL_FRAMES:.0f} ms" for name, s in trials.items())
    row(f"YOLO11n at {PEER_SIDE} px, {fastest}", peer, f"a frame in the trial: {tried}")

    detect, sample = stock(YOLO("yolo11n.yaml")), min(stock_frames, count)
    seconds_of(detect, film, 2)  # Its first frame is slow.
    slowest = seconds_of(detect, film, sample) * count / sample
    row(f"stock Ultralytics at {STOCK_SIDE} px", slowest, f"from its first {sample} frames")
    print(
        f"juse analyze takes {ours / decoding:.2f} times as long as decoding, in at most"
        f" {max(run.megabytes for _, run in pairs):.0f} MB. It is {peer / ours:.1f} times as fast"
        f" as the fastest peer, and {slowest / ours:.0f} times as fast as stock."
    )
    return ours / decoding, peer / ours


def check(scratch: Path) -> None:
    record = scratch / "game.txt"
    record.write_bytes(timed(*CHECKED_GAME).output)
    seconds = statistics.median(timed("check", record).seconds for _ in range(CHECK_RUNS))
    print(f"juse check, {len(record.read_bytes().splitlines())} lines: median {seconds:.2f} s")


def _each(seconds: list[float]) -> str:
    return "median of " + ", ".join(f"{each:.1f}" for each in seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path)
    parser.add_argument("--game", default="juse")
    parser.add_argument("--runs", type=int, default=5, help="of decoding and of juse analyze")
    parser.add_argument("--stock-frames", type=int, default=200, help="each takes it as long")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        check(Path(scratch))
        compare(args.film, args.game, args.runs, args.stock_frames, Path(scratch))


if __name__ == "__main__":
    main()
