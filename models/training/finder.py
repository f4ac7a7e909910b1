"""The finder: an Ultralytics pose model whose keypoints are a card's corners."""

from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import PoseModel
from ultralytics.utils.loss import v8PoseLoss

from juse.datasets.art import Art
from juse.datasets.optics import shaded
from juse.datasets.scenes import Scene, TopCard, make_scene
from juse.datasets.shapes import Points, Rng
from juse.models import FINDER_CLASSES, LIMB_CELL
from juse.models.training.fitting import as_batch

SIZE = 256
GAINS = SimpleNamespace(box=3.0, cls=1.5, dfl=0.7, pose=14.0, kobj=1.5)
LIMB_GAIN = 3.0
SHADED = 0.15  # of the uses of a scene, which get a shadow of their own
LISTING_REACH = np.radians(33)  # of the 45 at which a listing's order would jump


class Finder(nn.Module):
    """Gives `boxes`, one column an anchor, and `limbs`, a coarse map of hands and arms.

    A column holds the box, the three classes' scores and two listings of the corners. A card has
    no first corner, so any one order jumps at some angle. The listings jump 45 degrees apart, and
    each keypoint's visibility says whether its listing is far from its jump.
    """

    outputs = ("boxes", "limbs")
    input_size = (SIZE, SIZE)
    batch_size, uses = 12, 3

    def __init__(self) -> None:
        super().__init__()
        self.yolo = PoseModel(str(Path(__file__).with_suffix(".yaml")), verbose=False)
        self.yolo.args = GAINS
        head = self.yolo.model[-1]
        width = head.cv4[0][0].conv.in_channels
        # The stock head spends most on telling classes apart. Here the corners are the hard part.
        head.cv3[0] = nn.Sequential(Conv(width, 48, 3), nn.Conv2d(48, head.nc, 1))
        head.cv4[0] = nn.Sequential(Conv(width, 64, 3), Conv(64, 64, 3), nn.Conv2d(64, head.nk, 1))
        head.bias_init()
        head.dynamic = True
        cells = int(head.stride[0]) // LIMB_CELL
        self.limbs = nn.Sequential(
            Conv(width, 32, 1), nn.Conv2d(32, cells**2, 1), nn.PixelShuffle(cells)
        )

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        raw = self._raw(pictures)
        head = self.yolo.model[-1]
        head.export = True
        return head._inference(raw), self.limbs(raw["feats"][0]).sigmoid()

    def _raw(self, pictures: Tensor) -> dict[str, Any]:
        head = self.yolo.model[-1]
        head.training = True  # makes the head stop before decoding, and changes nothing else
        raw: dict[str, Any] = self.yolo.predict(pictures / 64 - 2)
        return raw

    def losses(self, scenes: Sequence[Scene]) -> dict[str, Tensor]:
        device = self.limbs[1].weight.device
        raw = self._raw(as_batch([scene.picture for scene in scenes], device))
        limb_logits = self.limbs(raw["feats"][0])[:, 0].float()
        with torch.autocast(device.type, enabled=False):
            return self._compare(raw, limb_logits, scenes)

    def _compare(
        self, raw: dict[str, Any], limb_logits: Tensor, scenes: Sequence[Scene]
    ) -> dict[str, Tensor]:
        device = limb_logits.device
        raw = {name: raw[name].float() for name in ("boxes", "scores", "kpts")} | {
            "feats": [level.float() for level in raw["feats"]]
        }
        criterion = v8PoseLoss(self.yolo, tal_topk=6)
        criterion.keypoint_loss = _corner_loss
        parts = criterion(raw, _targets(scenes, device))[0] / len(scenes)
        cells = (SIZE // LIMB_CELL,) * 2
        limbs = [cv2.resize(scene.limbs, cells, interpolation=cv2.INTER_AREA) for scene in scenes]
        limb_loss = nn.functional.binary_cross_entropy_with_logits(
            limb_logits, torch.as_tensor(np.array(limbs), device=device) / 255
        )
        return dict(zip(criterion.loss_names, parts, strict=True), limbs=LIMB_GAIN * limb_loss)

    @staticmethod
    def example(rng: Rng, art: Art) -> Scene:
        return make_scene(rng, art, SIZE)

    @staticmethod
    def varied(rng: Rng, scene: Scene) -> Scene:
        """One of the scene's eight turns and reflections. The finder reads nothing, so all do."""
        across, down, swap = (int(way) for way in rng.choice((1, -1), 3))

        def flipped(picture: Points) -> Points:
            return picture[::down, ::across].swapaxes(0, 1 if swap < 0 else 0)

        def moved(points: Points) -> Points:
            middle = (SIZE - 1) / 2
            placed: Points = ((points - middle) * (across, down) + middle)[:, ::swap]
            return placed

        winding = across * down * swap
        cards = tuple(TopCard(card.name, moved(card.corners)[::winding]) for card in scene.cards)
        hands = tuple(moved(box) for box in scene.hands)
        limbs = np.ascontiguousarray(flipped(scene.limbs))
        picture = np.ascontiguousarray(flipped(scene.picture))
        if rng.random() < SHADED:
            picture = shaded(rng, picture)
        return Scene(picture, cards, hands, limbs)


def _corner_loss(found: Tensor, true: Tensor, listed: Tensor, area: Tensor) -> Tensor:
    """Distance in card sizes. The stock loss goes flat near zero, where precision is won."""
    distance = ((found[..., :2] - true[..., :2]).square().sum(-1) / area + 1e-5).sqrt()
    return (distance * listed).sum() / listed.sum().clamp(min=1)


def _listings(corners: Points) -> Points:
    """Eight keypoints: the corners from the top left of an upright frame, then of a slanted one."""
    edges = np.roll(corners, -1, axis=0) - corners
    along = edges[:, 0] + 1j * edges[:, 1]
    slant = np.angle(np.sum(along / np.abs(along) * (-1j) ** np.arange(4)))  # of the first edge
    keypoints = []
    for frame in (0, np.pi / 4):
        quarters = round((slant - frame) / (np.pi / 2))
        steady = abs(slant - frame - quarters * np.pi / 2) < LISTING_REACH
        keypoints.append(np.c_[np.roll(corners, quarters, axis=0), np.full(4, float(steady))])
    return np.concatenate(keypoints)


def _targets(scenes: Sequence[Scene], device: torch.device) -> dict[str, Tensor]:
    """Labels as Ultralytics takes them: in shares of the picture, measured from its outer edge."""
    numbers, classes, boxes, keypoints = [], [], [], []
    for number, scene in enumerate(scenes):
        things = [("back" if card.name == "back" else "face", card.corners) for card in scene.cards]
        for kind, pixels in things + [("hand", box) for box in scene.hands]:
            points = (pixels + 0.5) / SIZE
            low, high = points.min(axis=0), points.max(axis=0)
            numbers.append(number)
            classes.append(FINDER_CLASSES.index(kind))
            boxes.append(np.r_[(low + high) / 2, high - low])
            keypoints.append(np.zeros((8, 3)) if kind == "hand" else _listings(points))
    labels = {
        "batch_idx": np.array(numbers),
        "cls": np.array(classes),
        "bboxes": np.reshape(boxes, (-1, 4)),
        "keypoints": np.reshape(keypoints, (-1, 8, 3)),
    }
    return {name: torch.as_tensor(rows, device=device).float() for name, rows in labels.items()}
