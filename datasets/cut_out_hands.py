"""A photographed or modelled hand, given a skin tone, a forearm, a sleeve and jewellery."""

from dataclasses import dataclass

import cv2
import numpy as np

from juse.datasets.canvas import Canvas
from juse.datasets.hands import any_skin
from juse.datasets.shapes import (
    Image,
    Points,
    Rng,
    any_colour,
    ellipse,
    fill,
    heading,
    pick,
    rectangle,
    smooth_noise,
    stroke,
    turn,
    vary,
)
from juse.datasets.textures import patterned

UNIT = 64  # pixels to the card width
FOREARM, HAND, ASIDE = 4.6, 3.6, 2.2  # card widths of picture behind, ahead of and beside the cut
WRIST_TO_PALM = 0.8  # card widths
LENGTH = 20.0  # card widths: the last column is repeated until the arm leaves any picture
METALS = ((70, 180, 225), (205, 205, 205), (30, 30, 30))


@dataclass(frozen=True)
class CutOutHand:
    picture: Image  # BGRA, with the fingers towards +x
    fingertip: Points  # in the picture's pixels
    outline: Points  # of the hand without its arm
    size: float  # 1 is an adult's

    @classmethod
    def dressed(cls, rng: Rng, bare: Image) -> "CutOutHand":
        """`bare` is a BGRA hand at `UNIT`, which its picture's left edge cuts near the wrist."""
        picture = _with_forearm(rng, _toned(rng, bare))
        inside = (picture[..., 3] > 127).astype(np.uint8)
        cut = round(FOREARM * UNIT)
        thickness = cv2.distanceTransform(inside, cv2.DIST_L2, 3)[:, cut:]
        palm = np.add(cv2.minMaxLoc(thickness)[3], (cut, 0))
        wrist = int(np.clip(palm[0] - WRIST_TO_PALM * UNIT, cut - 0.6 * UNIT, cut + 0.5 * UNIT))
        inside[:, :wrist] = 0
        outline = cv2.convexHull(cv2.findNonZero(inside)).reshape(-1, 2).astype(float)
        _adorn(rng, picture, outline, palm, wrist)
        if rng.random() < 0.65:
            cuff = pick(rng, (rng.uniform(-0.2, 0.5), rng.uniform(0, 3.5)))
            _add_sleeve(rng, picture, max(8, round(wrist - cuff * UNIT)))

        # Bend the wrist, and make it either hand.
        grid: Image = np.indices(inside.shape, np.float32)
        rows, columns = grid
        bend, side = rng.normal(0, 0.16), pick(rng, (1, -1))
        middle = ASIDE * UNIT
        rows = middle + side * (rows - middle) - bend * np.maximum(columns - wrist, 0)
        picture = cv2.remap(picture, columns, rows.astype(np.float32), cv2.INTER_LINEAR)
        picture[[0, -1], :, 3] = picture[:, -1, 3] = 0
        outline[:, 1] = middle + side * (outline[:, 1] - middle + bend * (outline[:, 0] - wrist))
        fingertip = outline[outline[:, 0] > outline[:, 0].max() - 0.15 * UNIT].mean(axis=0)
        return cls(picture, fingertip, outline, rng.uniform(0.68, 1.25))

    def draw(self, canvas: Canvas, fingertip: Points, angle: float, card_width: float) -> Points:
        """Reach in along `angle`, and return points that bound the hand without its arm."""
        scale = card_width * self.size / UNIT

        def place(points: Points) -> Points:
            placed: Points = turn((points - self.fingertip) * scale, angle) + fingertip
            return placed

        arm = np.array([[-LENGTH, ASIDE - 1.2], [-LENGTH, ASIDE + 1.2]]) * UNIT
        window = canvas.window(place(np.concatenate([self.outline, arm])), card_width)
        if window is not None:
            left, top, right, bottom = window
            cos, sin = heading(angle) * scale
            x, y = place(np.zeros(2)) - (left, top)
            placing, size = np.array([[cos, -sin, x], [sin, cos, y]]), (right - left, bottom - top)
            placed = cv2.warpAffine(self.picture, placing, size, borderMode=cv2.BORDER_REPLICATE)
            canvas.lay_limb(
                window, np.ascontiguousarray(placed[..., :3]), placed[..., 3], scale * UNIT
            )
        return place(self.outline)


def _toned(rng: Rng, bare: Image) -> Image:
    paint, cover = bare[..., :3].astype(np.float32), bare[..., 3]
    fingers = slice(np.flatnonzero(cover.max(axis=0) > 200)[-1] * 2 // 3, None)  # past any sleeve
    usual = np.median(paint[:, fingers][cover[:, fingers] > 200], axis=0)
    skin = usual * rng.uniform(0.8, 1.2) if rng.random() < 0.15 else np.array(any_skin(rng))
    paint = (paint / usual) ** rng.uniform(0.6, 1.4) * skin
    return np.dstack([paint.clip(0, 255).astype(np.uint8), cover])


def _with_forearm(rng: Rng, bare: Image) -> Image:
    """Carry the colours across the wrist on up the arm, which narrows and then thickens."""
    rows = np.flatnonzero(bare[:, 2, 3] > 200)
    cut, middle = round(FOREARM * UNIT), ASIDE * UNIT
    size = round((FOREARM + HAND) * UNIT), round(2 * middle)
    placing = np.array([[1, 0, cut - 2], [0, 1, middle - rows.mean()]])
    picture = cv2.warpAffine(bare, placing, size)
    back, at_cut = np.arange(cut, 0, -1) / UNIT, len(rows) / 2
    girths = at_cut, min(at_cut, 0.48 * UNIT), rng.uniform(0.55, 0.8) * UNIT
    girth = np.interp(back, (0, 0.6, 3.6), girths)
    across = (np.arange(size[1])[:, None] - middle) / girth
    colours = cv2.blur(bare[rows, 2:6, :3], (7, 5))[:, 0].astype(np.float32)
    paint = colours[((across.clip(-0.94, 0.94) + 1) * at_cut).astype(int)]
    plain = (
        colours.mean(axis=0) * (1.1 - rng.uniform(0.1, 0.45) * across.clip(-1, 1) ** 2)[..., None]
    )
    paint += (plain - paint) * back.clip(0, 1)[:, None]
    for cells in (6, 70):
        paint *= 1 + rng.uniform(0, 0.1) * smooth_noise(rng, cut, size[1], cells)[..., None]
    picture[:, :cut, :3] = paint.clip(0, 255)
    picture[:, :cut, 3] = ((1 - np.abs(across)) * girth).clip(0, 1) * 255
    return picture


def _adorn(rng: Rng, picture: Image, outline: Points, palm: Points, wrist: int) -> None:
    """Nail polish, rings, and a watch or a bracelet."""
    paint = np.ascontiguousarray(picture[..., :3])
    tips: list[Points] = []
    for point in sorted(outline, key=lambda point: -np.linalg.norm(point - palm)):
        apart = all(np.linalg.norm(point - tip) > 0.27 * UNIT for tip in tips)
        if apart and np.linalg.norm(point - palm) > 1.25 * UNIT and point[0] > palm[0]:
            tips.append(point)
    polish = pick(rng, (None, None, None, (40, 30, 190), any_colour(rng)))
    for tip in tips[:5]:
        inward = (palm - tip) / np.linalg.norm(palm - tip)
        angle = float(np.arctan2(inward[1], inward[0]))
        if polish:
            nail = turn(ellipse((0.11, 0), (0.12, 0.075)), angle) * UNIT + tip
            fill(paint, nail, polish)
        if rng.random() < 0.12:
            ring = rectangle(palm + (tip - palm) * 0.55, 0.09 * UNIT, 0.27 * UNIT, angle)
            fill(paint, ring, pick(rng, METALS))
    if rng.random() < 0.3:
        at = np.array([wrist - rng.uniform(0.1, 0.5) * UNIT, ASIDE * UNIT])
        strap = pick(rng, (*METALS, any_colour(rng)))
        stroke(paint, at + np.array([[0, -UNIT], [4, UNIT]]), strap, rng.uniform(0.05, 0.35) * UNIT)
        if rng.random() < 0.5:
            fill(paint, ellipse(at, 0.3 * UNIT), pick(rng, METALS))
    picture[..., :3] = paint


def _add_sleeve(rng: Rng, picture: Image, cuff: int) -> None:
    height = picture.shape[0]
    grey = int(pick(rng, (rng.uniform(10, 60), rng.uniform(60, 250))))
    colour = any_colour(rng) if rng.random() < 0.5 else vary(rng, (grey, grey, grey), 8)
    cloth = np.full((height, cuff, 3), colour, np.uint8)
    if rng.random() < 0.35:
        cloth = patterned(rng, cloth)
    if rng.random() < 0.3:
        cloth[:, -int(rng.integers(6, 40)) :] = pick(rng, ((235, 235, 235), any_colour(rng)))
    girth = np.linspace(rng.uniform(0.8, 1.05), rng.uniform(0.58, 0.8), cuff) * UNIT
    girth += smooth_noise(rng, cuff, 2, 9)[0] * rng.uniform(0, 0.1) * UNIT
    across = (np.arange(height)[:, None] - ASIDE * UNIT) / girth
    folds = rng.uniform(0.05, 0.4) * smooth_noise(rng, cuff, height, int(rng.integers(8, 24)))
    light = 1 + folds - rng.uniform(0.1, 0.5) * across**2
    sleeve = np.dstack([(cloth * light[..., None]).clip(0, 255), np.full(light.shape, 255)])
    inside = np.abs(across) < 1
    picture[:, :cuff][inside] = sleeve[inside]
