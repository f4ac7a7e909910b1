"""Time the two networks on each CPU runtime, on one thread, at the sizes that a game uses.

pip install onnxruntime && python -m benchmarks.runtimes
"""

import timeit
from functools import partial

import numpy as np
import onnxruntime

from juse import models
from juse.models.runtime import Network

JOBS = (
    ("finder, a whole 1080p table", models.FINDER, (1, 544, 960, 3)),
    ("finder, round one hand", models.FINDER, (1, 256, 256, 3)),
    ("reader, one card both ways up", models.READER, (2, *models.CROP_SIZE[::-1], 3)),
)


def milliseconds(run) -> float:
    return 1000 * min(timeit.repeat(run, number=10, repeat=5)) / 10


def run_session(session, pictures) -> None:
    """From the 8-bit pictures that `Network.run` takes."""
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    session.run(None, {"pictures": planes})


def main() -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    for name, weights, shape in JOBS:
        pictures = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
        ours = milliseconds(partial(Network(weights).run, pictures))
        session = onnxruntime.InferenceSession(weights, options)
        theirs = milliseconds(partial(run_session, session, pictures))
        print(f"{name:32} OpenVINO {ours:5.1f} ms, ONNX Runtime {theirs:5.1f} ms")


if __name__ == "__main__":
    main()
