"""Runs an exported network on the CPU, with ONNX Runtime."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The runtime reports to its makers, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

__all__ = ["Network", "onnxruntime"]

onnxruntime.disable_telemetry_events()  # Windows' own tracing does not heed the variable.

_FATAL_ONLY = 4  # Errors are raised, and need not be printed too.


class Network:
    """One network, on one thread: the pictures are small, and other cores have video to decode."""

    def __init__(self, path: Path) -> None:
        self._session = _session_of(path.read_bytes())
        self._input = self._session.get_inputs()[0].name
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, pictures: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Each output by name, for 8-bit BGR pictures as `[batch, height, width, 3]`."""
        outputs = self._session.run(self._outputs, {self._input: np.ascontiguousarray(pictures)})
        return dict(zip(self._outputs, outputs, strict=True))


@lru_cache(maxsize=4)
def _session_of(model: bytes) -> onnxruntime.InferenceSession:
    """Every table shares it."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = _FATAL_ONLY
    options.enable_mem_pattern = False  # It would keep a plan for every size of picture.
    options.enable_cpu_mem_arena = False  # It would keep what the largest picture needed.
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
