"""The reader: a small classifier of cards that have been warped flat."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from juse.datasets.art import Art
from juse.datasets.crops import Crop, make_crop
from juse.datasets.shapes import Rng
from juse.models import CROP_MARGIN, CROP_SIZE, KINDS, RANKS, SMOOTHING, SUITS
from juse.models.training.fitting import as_batch

EMBEDDING = 192
NO_LABEL = -100  # what PyTorch's cross-entropy skips


def _convolution(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(_convolution(width, width), _convolution(width, width))

    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


class Reader(nn.Module):
    """Gives logits for rank, suit, kind and being held, and the embedding that they come from."""

    outputs = ("rank", "suit", "kind", "held", "embedding")
    input_size = CROP_SIZE
    batch_size, uses = 64, 2

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _convolution(3, 24, 2, 5),
            _convolution(24, 48, 2),
            _Residual(48),
            _convolution(48, 96, 2),
            _Residual(96),
            _convolution(96, 160, 2),
            _convolution(160, 160),
        )
        self.embedding = nn.Sequential(
            nn.Linear(320, EMBEDDING, bias=False), nn.BatchNorm1d(EMBEDDING), nn.ReLU()
        )
        self.head = nn.Linear(EMBEDDING, len(RANKS) + len(SUITS) + len(KINDS) + 1)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        # One brightness and contrast for every crop undoes much of the room's light.
        centred = crops - crops.mean((1, 2, 3), keepdim=True)
        features = self.features(centred / (centred.abs().mean((1, 2, 3), keepdim=True) + 6))
        # The mean counts pips, and the maximum finds an index wherever it is.
        embedding = self.embedding(torch.cat([features.mean((2, 3)), features.amax((2, 3))], 1))
        return *self.head(embedding).split([len(RANKS), len(SUITS), len(KINDS), 1], 1), embedding

    def losses(self, crops: Sequence[Crop]) -> dict[str, Tensor]:
        device = self.head.weight.device
        *logits, held, _ = self(as_batch([crop.picture for crop in crops], device))
        labels = torch.tensor([_labels(crop.name) for crop in crops], device=device)
        losses = {
            name: nn.functional.cross_entropy(logit, label, label_smoothing=SMOOTHING)
            for name, logit, label in zip(self.outputs, logits, labels.T, strict=False)
        }
        in_fingers = torch.tensor([[float(crop.held)] for crop in crops], device=device)
        losses["held"] = 0.5 * nn.functional.binary_cross_entropy_with_logits(held, in_fingers)
        return losses

    @staticmethod
    def example(rng: Rng, art: Art) -> Crop:
        return make_crop(rng, art, CROP_SIZE, CROP_MARGIN)

    @staticmethod
    def varied(rng: Rng, crop: Crop) -> Crop:
        way = int(rng.choice((1, -1)))
        return replace(crop, picture=crop.picture[::way, ::way])


def _labels(name: str) -> tuple[int, int, int]:
    if name in KINDS:
        return NO_LABEL, NO_LABEL, KINDS.index(name)
    return RANKS.index(name[:-1]), SUITS.index(name[-1]), KINDS.index("face")
