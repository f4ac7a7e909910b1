"""Turns an exported network's convolutions to 8 bits, which run faster."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from juse.models.runtime import onnxruntime

EXAMPLES = {"finder": 40, "reader": 200}  # from which each layer's range of values is taken

_TRUNK = ("model.", "features")
_TRUNK_STEPS = ("Conv", "Relu", "MaxPool", "Resize", "Add", "Concat")
_HEAD = "model.12"
# The finder's heads, but for the last layer of each: scores and corners need all their bits.
_HEAD_LAYERS = ("cv2.0.0/", "cv2.0.1/", "cv3.0.0/", "cv4.0.0/", "cv4.0.1/conv", "limbs.0/")


def quantize(source: Path, target: Path, pictures: Sequence[NDArray[Any]]) -> None:
    tools = import_module(f"{onnxruntime.__name__}.quantization")
    feeds = iter([{"pictures": np.asarray(picture)[None]} for picture in pictures])

    class Examples:
        def get_next(self) -> dict[str, NDArray[Any]] | None:
            return next(feeds, None)

    tools.quantize_static(
        source,
        target,
        Examples(),
        nodes_to_quantize=[node.name for node in onnx.load(source).graph.node if _is_coarse(node)],
        activation_type=tools.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # Weights of 7 bits, whose sums cannot overflow on an older processor.
    )
    skip_normalizing(target)


def skip_normalizing(path: Path) -> None:
    """The finder scales bytes to floats. If quantizing gives the same bytes back, both can go."""
    model = onnx.load(path)
    values = {each.name: onnx.numpy_helper.to_array(each) for each in model.graph.initializer}
    steps = [node for node in model.graph.node if not values.keys() >= {*node.input}]
    transpose, *scaling, back = steps[:6]
    if [node.op_type for node in scaling] != ["Cast", "Div", "Sub", "QuantizeLinear"]:
        return
    divisor, offset, step, zero = (values[name] for node in scaling for name in node.input[1:])
    if (divisor * step, offset * divisor) == (1, zero):
        back.input[0] = transpose.output[0]
        for node in scaling:
            model.graph.node.remove(node)
        used = {name for node in model.graph.node for name in node.input}
        for spare in [each for each in model.graph.initializer if each.name not in used]:
            model.graph.initializer.remove(spare)
        onnx.save(model, path)


def _is_coarse(node: Any) -> bool:
    if any(layer in node.name for layer in _HEAD_LAYERS):
        return node.op_type in ("Conv", "Relu")
    in_trunk = any(part in node.name for part in _TRUNK) and _HEAD not in node.name
    return in_trunk and node.op_type in _TRUNK_STEPS
