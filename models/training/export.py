"""Export to ONNX, checked against PyTorch on the runtime that will play it."""

from pathlib import Path

import numpy as np
import onnxslim
import torch
from torch import Tensor, nn

from juse.datasets.art import Art
from juse.models.runtime import Network
from juse.models.training.fitting import as_input

TOLERANCE = 0.01  # in pixels, logits or probabilities


class _TakingBytes(nn.Module):
    """Pictures go in as OpenCV has them, which is also the order that 8-bit layers work in."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network(as_input(pictures)))


def export(network: nn.Module, target: Path) -> float:
    """Write `target` if it agrees with the network, and return their greatest difference."""
    network.cpu().eval()
    rng, art = np.random.default_rng(0), Art()
    pictures = [network.example(rng, art).picture for _ in range(4)]
    free = {0: "batch"}
    if "boxes" in network.outputs:  # The finder takes any size: check another than it is traced at.
        free |= {1: "height", 2: "width"}
        pictures = [picture[:160] for picture in pictures]
    unchecked = target.with_suffix(".unchecked.onnx")
    torch.onnx.export(
        _TakingBytes(network).eval(),
        torch.zeros(1, *network.input_size[::-1], 3, dtype=torch.uint8),
        unchecked,
        input_names=["pictures"],
        output_names=list(network.outputs),
        dynamic_axes={"pictures": free},
        opset_version=17,
        dynamo=False,
    )
    onnxslim.slim(str(unchecked), str(unchecked))
    with torch.no_grad():
        expected = network.eval()(as_input(torch.as_tensor(np.stack(pictures))))
    found = Network(unchecked).run(np.stack(pictures))
    difference = max(
        float(np.abs(found[name] - truth.numpy()).max())
        for name, truth in zip(network.outputs, expected, strict=True)
    )
    if not difference <= TOLERANCE:
        raise ValueError(f"{unchecked} differs from PyTorch by {difference:.3g}")
    unchecked.replace(target)
    return difference
