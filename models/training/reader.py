"""The reader: a small classifier of cards that have been warped flat."""

import numpy as np
import torch
from torch import Tensor, nn

from juse.datasets.art import Art
from juse.datasets.crops import Crop, make_crop
from juse.datasets.shapes import Rng
from juse.models import CROP_MARGIN, CROP_SIZE, KINDS, RANKS, SMOOTHING, SUITS
from juse.models.training.examples import Arrays
from juse.models.training.fitting import Batch, as_input
from juse.models.training.light import relit

EMBEDDING = 192
TYPICAL_SLIP = 0.05  # card widths: the unit in which the last layer gives corners
NUDGE = 1  # pixels by which a crop is moved each time that it is used
CARD_WIDTH = CROP_SIZE[0] * (1 - 2 * CROP_MARGIN)  # pixels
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


class ReaderNetwork(nn.Module):
    """Gives logits for rank, suit, kind, being held and being covered.

    It also gives `corners`: how far each true corner is from the outline's, in card widths.
    """

    outputs = ("rank", "suit", "kind", "held", "covered", "corners")
    input_size = CROP_SIZE
    batch_size = 64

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
        return *self.head(embedding).split(_ANSWERS, 1), corners

    def losses(self, batch: Batch) -> tuple[dict[str, Tensor], Tensor]:
        """The losses by name, and how wrong the network is on each crop, from 0 to 1."""
        pictures, true_corners = batch["picture"], batch["corners"]
        if torch.rand(()) < 0.5:  # the other way up
            pictures, true_corners = pictures.flip(1, 2), -true_corners.roll(2, 1)
        right, down = torch.randint(-NUDGE, NUDGE + 1, (2,)).tolist()
        crops = nn.functional.pad(as_input(pictures), (right, -right, down, -down), "replicate")
        true_corners = true_corners + true_corners.new_tensor([right, down]) / CARD_WIDTH
        answers = self(relit(crops))
        *logits, held, covered, corners = (answer.float() for answer in answers)
        surprises = [
            nn.functional.cross_entropy(logit, label, reduction="none", label_smoothing=SMOOTHING)
            for logit, label in zip(logits, batch["labels"].T, strict=True)
        ]
        losses = {name: each.mean() for name, each in zip(self.outputs, surprises, strict=False)}
        yes_or_no = nn.functional.binary_cross_entropy_with_logits
        for name, found, truth, loss, weight in (
            ("held", held[:, 0], batch["held"], yes_or_no, 0.5),
            ("covered", covered[:, 0], batch["covered"], yes_or_no, 0.7),
            ("corners", corners, true_corners, nn.functional.l1_loss, 12.0),
        ):
            each = loss(found, truth.nan_to_num(), reduction="none")
            losses[name] = weight * (each * truth.isfinite()).mean()
        return losses, 1 - (-torch.stack(surprises).sum(0).detach()).exp()

    @staticmethod
    def example(rng: Rng, art: Art) -> Crop:
        return make_crop(rng, art, CROP_SIZE, CROP_MARGIN)

    @staticmethod
    def arrays(crop: Crop) -> Arrays:
        """What is not known is NaN."""
        corners = np.full((4, 2), None) if crop.corners is None else crop.corners
        known = {"held": crop.held, "covered": crop.covered, "corners": corners}
        floats = {name: np.array(truth, np.float32) for name, truth in known.items()}
        return {"picture": crop.picture, "labels": np.array(_labels(crop.name)), **floats}


def _labels(name: str) -> tuple[int, int, int]:
    if name in KINDS:
        return NO_LABEL, NO_LABEL, KINDS.index(name)
    return RANKS.index(name[:-1]), SUITS.index(name[-1]), KINDS.index("face")
