"""Ink masks for suit signs and lettering: 0 is bare paper and 255 full ink."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from juse.datasets.shapes import Colour, Image, Points, Rng, ellipse, fill

MASK_SIZE = 96  # pixels: larger than any sign is printed, so masks are only ever shrunk
FULL = (255, 255, 255)


def suit_sign(suit: str, rng: Rng) -> Image:
    """One printer's idea of a suit sign: plump or slender, with a stout or a thin stem."""
    parts = {"C": _club, "D": _diamond, "H": _heart, "S": _spade}[suit](rng)
    mask = np.zeros((MASK_SIZE, MASK_SIZE), np.uint8)
    for part in parts:
        fill(mask, (part * 0.46 + 0.5) * MASK_SIZE, FULL)
    return _trimmed(mask)


def _mirrored(right_half: Points) -> Points:
    return np.concatenate([right_half, right_half[::-1] * (-1, 1)])


def _curve(*controls: tuple[float, float]) -> Points:
    """The cubic Bezier curve of four control points."""
    t = np.linspace(0, 1, 14)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    curve: Points = weights @ np.array(controls)
    return curve


def _heart(rng: Rng) -> list[Points]:
    cleft, shoulder = rng.uniform(-0.65, -0.35), rng.uniform(-0.5, -0.3)
    lobe = _curve((0, cleft), (0.15, -1.15), (1, -1.15), (1, shoulder))
    flank = _curve((1, shoulder), (1, rng.uniform(0, 0.2)), (rng.uniform(0.1, 0.5), 0.45), (0, 1))
    return [_mirrored(np.concatenate([lobe, flank]))]


def _diamond(rng: Rng) -> list[Points]:
    pinch = rng.uniform(0, 0.11)
    side = _curve((0, -1), (0.33 - pinch, pinch - 0.67), (0.67 - pinch, pinch - 0.33), (1, 0))
    return [_mirrored(np.concatenate([side, side[::-1] * (1, -1)]))]


def _stem(rng: Rng) -> Points:
    neck, foot = rng.uniform(0.03, 0.1), rng.uniform(0.16, 0.45)
    return _mirrored(_curve((neck, -0.1), (neck, 0.5), (neck + 0.03, 0.85), (foot, 1)))


def _spade(rng: Rng) -> list[Points]:
    height = rng.uniform(0.76, 0.88)
    return [_heart(rng)[0] * (1, -height) + (0, height - 1), _stem(rng)]


def _club(rng: Rng) -> list[Points]:
    radius, drop = rng.uniform(0.39, 0.49), rng.uniform(0.1, 0.26)
    centres = [(0, radius - 1), (radius - 1, drop), (1 - radius, drop)]
    hub = ellipse((0, 0), rng.uniform(0.18, 0.3))
    return [*(ellipse(centre, radius) for centre in centres), hub, _stem(rng)]


def find_fonts(folder: Path) -> tuple[Path, ...]:
    """The upright fonts under a folder that have ordinary letters and digits."""
    unfit = ("ital", "oblique", "-it", "bdita", "math", "symbol", "d050", "thin", "extral", "emoji")
    return tuple(
        path
        for path in sorted(folder.rglob("*.[ot]tf"))
        if not any(word in path.name.lower() for word in unfit)
        and not path.stem.endswith(("I", "_K"))
        and lettering("7", path).tobytes() != lettering("K", path).tobytes()
    )


@lru_cache(maxsize=8192)
def lettering(text: str, font: Path | None = None, boldness: int = 0) -> Image:
    """The text, trimmed to its ink. Without a font file, Pillow's own face is used."""
    face = ImageFont.truetype(font, 64) if font else ImageFont.load_default(64)
    sheet = PillowImage.new("L", (70 * len(text) + 30, 120))
    ImageDraw.Draw(sheet).text((12, 8), text, fill=255, font=face, stroke_width=boldness)
    return _trimmed(np.asarray(sheet))


def _trimmed(mask: Image) -> Image:
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width].copy() if width else mask


def stamp(
    image: Image, mask: Image, centre: tuple[float, float], size: tuple[float, float], ink: Colour
) -> None:
    """Print a mask at a size, losing whatever falls off the picture."""
    width, height = max(1, round(size[0])), max(1, round(size[1]))
    left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
    paper = image[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    if paper.size:
        cover = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
        cover = cover[max(-top, 0) :, max(-left, 0) :][: paper.shape[0], : paper.shape[1]]
        share = cover / np.float32(255)
        paper[:] = cv2.blendLinear(np.full_like(paper, ink), paper, share, 1 - share)
