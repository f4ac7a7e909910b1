"""Runs an exported network on the CPU, with OpenVINO. `docs/models.md` compares runtimes."""

import sys
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

# Importing OpenVINO reports to its makers, unless its telemetry package fails to import.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino  # noqa: E402


class Network:
    """One network, for one thread at a time."""

    def __init__(self, path: Path) -> None:
        core = openvino.Core()
        feeding = openvino.preprocess.PrePostProcessor(core.read_model(path))
        pictures = feeding.input()
        pictures.tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
        pictures.model().set_layout(openvino.Layout("NCHW"))
        settings = {
            # Some CPUs would otherwise use 16 bits, and misplace corners by whole pixels.
            "INFERENCE_PRECISION_HINT": "f32",
            # The pictures are small, and the other cores have video to decode.
            "INFERENCE_NUM_THREADS": 1,
            "ENABLE_CPU_PINNING": False,
        }
        self._request = core.compile_model(feeding.build(), "CPU", settings).create_infer_request()

    def run(self, pictures: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Each output by name, for 8-bit BGR pictures as `[batch, height, width, 3]`."""
        outputs = self._request.infer(pictures).items()
        return {name: value for port, value in outputs for name in port.names}
