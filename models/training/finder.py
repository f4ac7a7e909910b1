"""The finder: an Ultralytics pose model whose keypoints are a card's corners."""

import math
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
from juse.datasets.scenes import LabelledScene, make_scene
from juse.datasets.shapes import Rng
from juse.models import FINDER_CLASSES, LIMB_CELL
from juse.models.training.examples import Arrays
from juse.models.training.fitting import Batch, as_input
from juse.models.training.light import relit

SIZE = 256
GAINS = SimpleNamespace(box=3.0, cls=1.5, dfl=0.7, pose=14.0, kobj=1.5)
LIMB_GAIN = 3.0
HAND = FINDER_CLASSES.index("hand")
MOST_THINGS = 32  # in one scene
SURE = 0.6  # a score from which a find is wholly right, or wholly wrong
LISTING_REACH = np.radians(33)  # of the 45 at which a listing's order would jump


class FinderNetwork(nn.Module):
    """Gives `boxes`, one column an anchor, and `limbs`, a coarse map of hands and arms.

    A column holds the box, the three classes' scores and two listings of the corners. A card has
    no first corner, so any one order jumps at some angle. The listings jump 45 degrees apart, and
    each keypoint's visibility says whether its listing is far from its jump. A hand's first two
    keypoints are its fingertips and a point up its arm.
    """

    outputs = ("boxes", "limbs")
    input_size = (SIZE, SIZE)
    batch_size = 12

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

    def losses(self, batch: Batch) -> tuple[dict[str, Tensor], Tensor]:
        """The losses by name, and how wrong the network is on each picture, from 0 to 1."""
        batch = _turned(batch)
        raw = self._raw(relit(as_input(batch["picture"])))
        limb_logits = self.limbs(raw["feats"][0])[:, 0].float()
        with torch.autocast(limb_logits.device.type, enabled=False):
            raw |= {name: raw[name].float() for name in ("boxes", "scores", "kpts")}
            raw["feats"] = [level.float() for level in raw["feats"]]
            criterion = v8PoseLoss(self.yolo, tal_topk=6)
            criterion.keypoint_loss = _corner_loss
            parts = criterion(raw, _targets(batch))[0] / len(limb_logits)
            limbs = nn.functional.binary_cross_entropy_with_logits(
                limb_logits, batch["limbs"] / 255
            )
        losses = dict(zip(criterion.loss_names, parts, strict=True), limbs=LIMB_GAIN * limbs)
        return losses, _errors(raw["scores"].detach().sigmoid(), batch)

    @staticmethod
    def example(rng: Rng, art: Art) -> LabelledScene:
        return make_scene(rng, art, SIZE)

    @staticmethod
    def arrays(scene: LabelledScene) -> Arrays:
        """A card's `points` are its corners. A hand's are its box's two, and then its arm's two."""
        things = [("back" if card.name == "back" else "face", card.corners) for card in scene.cards]
        for hand in scene.hands:
            arm = np.full((2, 2), np.nan) if hand.arm is None else hand.arm
            things.append(("hand", np.concatenate([hand.box, arm])))
        classes, points = np.full(MOST_THINGS, -1), np.zeros((MOST_THINGS, 4, 2), np.float32)
        for number, (kind, pixels) in enumerate(things[-MOST_THINGS:]):
            classes[number], points[number] = FINDER_CLASSES.index(kind), (pixels + 0.5) / SIZE
        limbs = cv2.resize(scene.limbs, (SIZE // LIMB_CELL,) * 2, interpolation=cv2.INTER_AREA)
        return {"picture": scene.picture, "limbs": limbs, "classes": classes, "points": points}


def _turned(batch: Batch) -> Batch:
    """One of the eight turns and reflections. The finder reads nothing, so all of them do."""
    maps, points = [batch["picture"], batch["limbs"]], batch["points"]
    is_hand = (batch["classes"] == HAND)[..., None, None]
    for mirror in torch.rand(3).lt(0.5).nonzero()[:, 0].tolist():
        if mirror == 2:
            maps, points = [layer.transpose(1, 2) for layer in maps], points.flip(-1)
        else:
            maps, points = [layer.flip(2 - mirror) for layer in maps], points.clone()
            points[..., mirror] = 1 - points[..., mirror]
        points = torch.where(is_hand, points, points.flip(-2))  # Corners stay clockwise.
    return batch | {"picture": maps[0].contiguous(), "limbs": maps[1], "points": points}


def _bounds(batch: Batch) -> tuple[Tensor, Tensor]:
    """The top left and the bottom right of each thing's box."""
    is_hand, points = (batch["classes"] == HAND)[..., None, None], batch["points"]
    outer = torch.where(is_hand, points[..., :2, :].repeat(1, 1, 2, 1), points)
    return outer.amin(-2), outer.amax(-2)


def _errors(scores: Tensor, batch: Batch) -> Tensor:
    """The surest score where nothing of its class is, or the worst miss."""
    side = round(scores.shape[-1] ** 0.5)
    steps = (torch.arange(side, device=scores.device) + 0.5) / side
    anchors = torch.cartesian_prod(steps, steps).flip(-1)
    low, high = (corner[:, :, None] for corner in _bounds(batch))
    inside = ((anchors > low) & (anchors < high)).all(-1).float()
    of_class = (batch["classes"][..., None] == torch.arange(HAND + 1, device=low.device)).float()
    phantom = (scores * (of_class.transpose(1, 2) @ inside == 0)).amax((1, 2))
    best = (of_class @ scores * inside).amax(-1)
    miss = ((1 - best / SURE).clamp(min=0) * (batch["classes"] >= 0)).amax(1)
    return torch.maximum(phantom / SURE, miss)


def _corner_loss(found: Tensor, true: Tensor, listed: Tensor, area: Tensor) -> Tensor:
    """Distance in card sizes. The stock loss goes flat near zero, where precision is won."""
    distance = ((found[..., :2] - true[..., :2]).square().sum(-1) / area + 1e-5).sqrt()
    return (distance * listed).sum() / listed.sum().clamp(min=1)


def _listings(corners: Tensor) -> Tensor:
    """Eight keypoints: the corners from the top left of an upright frame, then of a slanted one."""
    edges, four = corners.roll(-1, 1) - corners, torch.arange(4, device=corners.device)
    angles = torch.atan2(edges[..., 1], edges[..., 0]) - four * math.pi / 2
    slant = torch.atan2(angles.sin().sum(1), angles.cos().sum(1))[:, None]  # of the first edge
    keypoints = []
    for frame in (0, math.pi / 4):
        quarters = ((slant - frame) / (math.pi / 2)).round()
        steady = (slant - frame - quarters * math.pi / 2).abs() < LISTING_REACH
        listed = corners.take_along_dim(((four - quarters.long()) % 4)[..., None], 1)
        keypoints.append(torch.cat([listed, steady[..., None].expand(-1, 4, 1)], -1))
    return torch.cat(keypoints, 1)


def _targets(batch: Batch) -> Batch:
    """Labels as Ultralytics takes them: in shares of the picture, measured from its outer edge."""
    there = (batch["classes"] >= 0).nonzero(as_tuple=True)
    classes, points = batch["classes"][there], batch["points"][there]
    low, high = (corner[there] for corner in _bounds(batch))
    arms = points.new_zeros(len(points), 8, 3)
    arms[:, :2, :2], arms[:, :2, 2] = points[:, 2:].nan_to_num(), points[:, 2:, 0].isfinite()
    return {
        "batch_idx": there[0].float(),
        "cls": classes.float(),
        "bboxes": torch.cat([(low + high) / 2, high - low], 1),
        "keypoints": torch.where(
            (classes == HAND)[:, None, None], arms, _listings(points.nan_to_num())
        ),
    }
