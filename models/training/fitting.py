"""One training loop for both networks. It runs for a given time, on pictures made as it goes."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from ultralytics.utils.torch_utils import ModelEMA

from juse.datasets.shapes import Rng
from juse.models.training.examples import Arrays, Examples

WARM_UP = 60  # steps
HELD_RATE = 0.35  # share of the run at the full learning rate, before it falls to nothing
EVEN = 0.3  # share of the run, at its end, that favours no example, or confidences would be too low
REMEMBERED = 400  # batches' worth of examples kept for using again
USES = 3  # of each example, without workers: making one costs about as much as learning from it
REPORT_EVERY = 60.0  # seconds between progress lines, each of which also saves the weights

Batch = dict[str, Tensor]
Maker = Callable[[Rng, int], Arrays]
"""Makes an example in the process of the given number."""


@dataclass(frozen=True)
class Run:
    minutes: float
    rate: float
    batch_size: int
    workers: int
    seed: int
    bfloat16: bool


def as_input(pictures: Tensor) -> Tensor:
    """Channels stay last in memory, which is the fastest layout."""
    return pictures.permute(0, 3, 1, 2).float()


def fit(network: nn.Module, make: Maker, checkpoint: Path, run: Run) -> None:
    """Train a `Finder` or a `Reader`, leaving a running average of its weights in `checkpoint`."""
    examples = Examples(make(np.random.default_rng(run.seed), 0), REMEMBERED * run.batch_size)
    makers: list[Callable[[], Arrays]] = [
        partial(make, np.random.default_rng([run.seed, worker]), worker)
        for worker in range(1, run.workers + 1)
    ]
    with examples.filled_by(makers, at_least=4 * run.batch_size):
        _learn(network, examples, _batches(examples, make, run), checkpoint, run)


def _batches(examples: Examples, make: Maker, run: Run) -> Iterator[tuple[NDArray[Any], Arrays]]:
    rng, places = np.random.default_rng([run.seed, 0]), count()
    while not run.workers:
        for _ in range(max(1, run.batch_size // USES)):
            examples.put(next(places) % examples.capacity, make(rng, 0))
        yield examples.draw(rng, run.batch_size)
    with ThreadPoolExecutor(1) as drawer:
        batch = examples.draw(rng, run.batch_size)
        while True:
            coming = drawer.submit(examples.draw, rng, run.batch_size)
            yield batch
            batch = coming.result()


def _learn(
    network: nn.Module,
    examples: Examples,
    batches: Iterator[tuple[NDArray[Any], Arrays]],
    checkpoint: Path,
    run: Run,
) -> None:
    began = reported = time.monotonic()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network.to(device, memory_format=torch.channels_last)
    network.train()
    optimisers = _optimisers(network)
    average = ModelEMA(network, decay=0.99, tau=200)
    recent: defaultdict[str, list[Tensor]] = defaultdict(list)
    for step, (places, arrays) in enumerate(batches, start=1):
        left = 1 - (time.monotonic() - began) / (60 * run.minutes)
        batch = {name: torch.as_tensor(part, device=device) for name, part in arrays.items()}
        with torch.autocast(device, torch.bfloat16, enabled=run.bfloat16):
            losses, errors = network.losses(batch)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 10.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = run.rate * min(
                step / WARM_UP, 1, max(left, 0) / (1 - HELD_RATE)
            )
            optimiser.step()
        average.update(network)
        examples.note_errors(places, errors.cpu().numpy() if left > EVEN else np.ones(len(places)))
        for name, loss in losses.items():
            recent[name].append(loss.detach())
        if left <= 0 or time.monotonic() - reported > REPORT_EVERY:
            save(average.ema, checkpoint)
            means = "  ".join(
                f"{name} {torch.stack(all_).mean():.3f}" for name, all_ in recent.items()
            )
            print(f"{1 - left:4.0%}  {step * len(places):,} pictures  {means}", flush=True)
            recent.clear()
            reported = time.monotonic()
        if left <= 0:
            return


def save(network: nn.Module, checkpoint: Path) -> None:
    """Half precision halves the file, and is finer than one step of further training."""
    weights = {
        name: (value.half() if value.is_floating_point() else value).cpu()
        for name, value in network.state_dict().items()
    }
    unfinished = checkpoint.with_suffix(".part")
    torch.save(weights, unfinished)
    unfinished.replace(checkpoint)


def load(network: nn.Module, checkpoint: Path) -> None:
    network.load_state_dict(torch.load(checkpoint, map_location="cpu", weights_only=True))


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
