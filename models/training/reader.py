"""The reader: a small classifier of cards that have been warped flat."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from juse.datasets.art import Art
from juse.datasets.crops import Crop, make_crop
from juse.datasets.shapes import Rng
from juse.models import CROP_MARGIN, CROP_SIZE, KINDS, RANKS, SMOOTHING, SUITS
from juse.models.training.fitting import as_batch

EMBEDDING = 192
TYPICAL_SLIP = 0.05  # card widths: the unit in which the last layer gives corners
_ANSWERS = [len(RANKS), len(SUITS), len(KINDS), 1, 1]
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
    """Gives logits for rank, suit, kind, being held and being covered, and their embedding.

    It also gives `corners`: how far each true corner is from the outline's, in card widths.
    """

    outputs = ("rank", "suit", "kind", "held", "covered", "corners", "embedding")
    input_size = CROP_SIZE
    batch_size, uses = 64, 2

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _convolution(3, 32, 2, 5),
            _convolution(32, 64, 2),
            _Residual(64),
            _convolution(64, 96, 2),
            _Residual(96),
            _convolution(96, 160, 2),
            _convolution(160, 160),
        )
        self.embedding = nn.Sequential(
            nn.Linear(320, EMBEDDING, bias=False), nn.BatchNorm1d(EMBEDDING), nn.ReLU()
        )
        self.head = nn.Linear(EMBEDDING, sum(_ANSWERS))
        cells = (CROP_SIZE[0] // 16) * (CROP_SIZE[1] // 16)
        self.corners = nn.Sequential(
            _convolution(160, 16, size=1), nn.Flatten(), nn.Linear(16 * cells, 8)
        )

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        # One brightness and contrast for every crop undoes much of the room's light.
        centred = crops - crops.mean((1, 2, 3), keepdim=True)
        features = self.features(centred / (centred.abs().mean((1, 2, 3), keepdim=True) + 6))
        # The mean counts pips, and the maximum finds an index wherever it is.
        embedding = self.embedding(torch.cat([features.mean((2, 3)), features.amax((2, 3))], 1))
        corners = self.corners(features).reshape(-1, 4, 2) * TYPICAL_SLIP
        return *self.head(embedding).split(_ANSWERS, 1), corners, embedding

    def losses(self, crops: Sequence[Crop]) -> dict[str, Tensor]:
        device = self.head.weight.device
        answers = self(as_batch([crop.picture for crop in crops], device))
        *logits, held, covered, corners, _ = (answer.float() for answer in answers)
        labels = torch.tensor([_labels(crop.name) for crop in crops], device=device)
        losses = {
            name: nn.functional.cross_entropy(logit, label, label_smoothing=SMOOTHING)
            for name, logit, label in zip(self.outputs, logits, labels.T, strict=False)
        }
        yes_or_no = nn.functional.binary_cross_entropy_with_logits
        for name, found, loss, weight in (
            ("held", held[:, 0], yes_or_no, 0.5),
            ("covered", covered[:, 0], yes_or_no, 0.7),
            ("corners", corners, nn.functional.l1_loss, 12.0),
        ):
            known = [n for n, crop in enumerate(crops) if getattr(crop, name) is not None]
            truth = np.array([getattr(crops[n], name) for n in known], np.float32)
            if known:
                losses[name] = weight * loss(found[known], torch.as_tensor(truth, device=device))
        return losses

    @staticmethod
    def example(rng: Rng, art: Art) -> Crop:
        return make_crop(rng, art, CROP_SIZE, CROP_MARGIN)

    @staticmethod
    def varied(rng: Rng, crop: Crop) -> Crop:
        """The crop as it is, or the other way up."""
        if rng.random() < 0.5:
            return crop
        corners = None if crop.corners is None else -np.roll(crop.corners, 2, axis=0)
        return replace(crop, picture=crop.picture[::-1, ::-1], corners=corners)


def _labels(name: str) -> tuple[int, int, int]:
    if name in KINDS:
        return NO_LABEL, NO_LABEL, KINDS.index(name)
    return RANKS.index(name[:-1]), SUITS.index(name[-1]), KINDS.index("face")
