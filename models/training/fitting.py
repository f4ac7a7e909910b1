"""One training loop for both networks. It runs for a given time, on pictures made as it goes."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from ultralytics.utils.torch_utils import ModelEMA

from juse.datasets.shapes import Image, Rng

WARM_UP = 60  # steps
HELD_RATE = 0.35  # share of the run at the full learning rate, before it falls to nothing
REMEMBERED = 500  # batches' worth of examples kept for using again
REPORT_EVERY = 120.0  # seconds between progress lines, each of which also saves the weights


def as_batch(pictures: Sequence[Image], device: torch.device) -> Tensor:
    """Channels stay last in memory, which is a CPU's fastest layout."""
    return torch.as_tensor(np.stack(pictures), device=device).permute(0, 3, 1, 2).float()


def fit(
    network: nn.Module,
    example: Callable[[Rng], Any],
    checkpoint: Path,
    *,
    minutes: float,
    rate: float,
    seed: int,
    bfloat16: bool,
) -> None:
    """Train a `Finder` or a `Reader`, leaving a running average of its weights in `checkpoint`."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network.to(device, memory_format=torch.channels_last)
    network.train()
    optimisers = _optimisers(network)
    average = ModelEMA(network, decay=0.99, tau=200)
    recent: defaultdict[str, list[float]] = defaultdict(list)
    began = reported = time.monotonic()
    for step, batch in enumerate(_batches(network, example, np.random.default_rng(seed)), start=1):
        left = 1 - (time.monotonic() - began) / (60 * minutes)
        with torch.autocast(device, torch.bfloat16, enabled=bfloat16):
            losses = network.losses(batch)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 10.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(
                step / WARM_UP, 1, max(left, 0) / (1 - HELD_RATE)
            )
            optimiser.step()
        average.update(network)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if left <= 0 or time.monotonic() - reported > REPORT_EVERY:
            save(average.ema, checkpoint)
            means = "  ".join(f"{name} {np.mean(values):.3f}" for name, values in recent.items())
            print(f"{1 - left:4.0%}  {step * len(batch):,} pictures  {means}", flush=True)
            recent.clear()
            reported = time.monotonic()
        if left <= 0:
            return


def save(network: nn.Module, checkpoint: Path) -> None:
    """Half precision halves the file, and is finer than one step of further training."""
    weights = {
        name: value.half() if value.is_floating_point() else value
        for name, value in network.state_dict().items()
    }
    unfinished = checkpoint.with_suffix(".part")
    torch.save(weights, unfinished)
    unfinished.replace(checkpoint)


def load(network: nn.Module, checkpoint: Path) -> None:
    network.load_state_dict(torch.load(checkpoint, map_location="cpu", weights_only=True))


def _batches(network: nn.Module, example: Callable[[Rng], Any], rng: Rng) -> Iterator[list[Any]]:
    """Making a picture costs about as much as learning from it, so each gets several uses."""
    made: deque[Any] = deque(maxlen=REMEMBERED * network.batch_size)
    while True:
        batch = [example(rng) for _ in range(network.batch_size // network.uses)]
        made.extend(batch)
        again = rng.integers(len(made), size=network.batch_size - len(batch))
        yield batch + [network.varied(rng, made[number]) for number in again]


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' weights, and Adam for the first and last layers and the rest."""
    hidden = [
        layer.weight
        for layer in network.modules()
        if isinstance(layer, nn.Conv2d | nn.Linear)
        and layer.bias is None
        and layer.weight.shape[1] > 3
        and layer.weight.requires_grad
    ]
    rest = [p for p in network.parameters() if all(p is not weight for weight in hidden)]
    return [_Muon(hidden), torch.optim.Adam(rest, betas=(0.9, 0.99))]


class _Muon(torch.optim.Optimizer):
    """Momentum whose step is made orthogonal (Jordan and others, 2024), at Adam's scale.

    PyTorch's own takes no convolutions, and it and Ultralytics' work in bfloat16, which most CPUs
    only emulate.
    """

    MOMENTUM, DECAY = 0.93, 0.06

    def __init__(self, weights: list[Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            if weight.grad is None:
                continue
            velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
            velocity.lerp_(weight.grad, 1 - self.MOMENTUM)
            direction = weight.grad.lerp(velocity, self.MOMENTUM).flatten(1)
            direction = direction / (direction.norm() + 1e-7)
            for _ in range(5):  # Newton-Schulz steps, which bring each singular value near 1
                gram = direction @ direction.T
                direction = 3.4445 * direction + (2.0315 * gram @ gram - 4.775 * gram) @ direction
            size = 0.2 * max(direction.shape) ** 0.5
            weight.mul_(1 - rate * self.DECAY).sub_(direction.view(weight.shape), alpha=rate * size)
