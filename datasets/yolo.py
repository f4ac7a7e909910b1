"""Reads photos that are labelled in YOLO's format, to train on beside the rendered ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml

from juse.datasets.art import CARD_HEIGHT, Art, read_image
from juse.datasets.scenes import CARD_WIDTHS, IN_VIEW, LabelledScene, SeenHand, TopCard
from juse.datasets.shapes import (
    Points,
    Rng,
    homography,
    log_uniform,
    outline,
    pick,
    project,
    rectangle,
)
from juse.referee import Card, UnreadableError

OTHER_CLASSES = ("back", "hand", "joker")
SUFFIXES = (".jpeg", ".jpg", ".png", ".webp")


@dataclass(frozen=True)
class Photo:
    """The picture stays on disk, so that a set of any size fits in memory."""

    path: Path
    things: tuple[tuple[str, Points], ...]
    """Each one's class, and its four corners in shares of the picture's width and height."""


def read_yolo(folder: Path) -> list[Photo]:
    """Every photo under an `images` folder that has cards listed under the matching `labels`."""
    classes = _classes(folder / "data.yaml")
    photos = []
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.suffix.lower() in SUFFIXES and "images" in parts:
            labels = folder.joinpath(*("labels" if part == "images" else part for part in parts))
            things = _things(labels.with_suffix(".txt"), classes)
            if any(name != "hand" for name, _ in things):
                photos.append(Photo(path, things))
    if not photos:
        raise ValueError(f"{folder} has no labelled cards: it needs images/ and labels/ folders")
    return photos


def _classes(path: Path) -> dict[int, str]:
    try:
        names = yaml.safe_load(path.read_bytes())["names"]
        numbered = dict(enumerate(names)) if isinstance(names, list) else dict(names)
        return {int(number): _class_name(str(name)) for number, name in numbered.items()}
    except UnreadableError as error:
        raise ValueError(f"{path}: {error}, or else {', '.join(OTHER_CLASSES)}") from None
    except (OSError, yaml.YAMLError, KeyError, TypeError, ValueError):
        raise ValueError(f"{path} must be there, and list the classes under 'names'") from None


def _class_name(name: str) -> str:
    return name.lower() if name.lower() in OTHER_CLASSES else str(Card.parse(name))


def _things(path: Path, classes: dict[int, str]) -> tuple[tuple[str, Points], ...]:
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    things = []
    for number, line in enumerate(text.splitlines(), start=1):
        if words := line.split():
            try:
                things.append((classes[int(words[0])], _corners([float(n) for n in words[1:]])))
            except (KeyError, ValueError):
                raise ValueError(
                    f"{path}, line {number}: write a class's number, and then a box's 4 numbers "
                    "or four corners' 8, in shares of the picture"
                ) from None
    return tuple(things)


def _corners(numbers: Sequence[float]) -> Points:
    """Clockwise."""
    if len(numbers) == 4:
        corners = rectangle(np.array(numbers[:2]), numbers[2], numbers[3])
    else:
        corners = np.reshape(numbers, (4, 2))
    winding = cv2.contourArea(corners.astype(np.float32), oriented=True)
    if not (abs(winding) > 0 and np.abs(corners - 0.5).max() < 1.5):
        raise ValueError(numbers)
    return corners if winding > 0 else corners[::-1]


def add_cards(art: Art, photos: Iterable[Photo]) -> None:
    """Cut each labelled card out, to be dealt into rendered scenes like any other art."""
    size = round(CARD_HEIGHT / 1.42), CARD_HEIGHT
    for photo in photos:
        picture = read_image(photo.path)
        for name, shares in photo.things:
            corners = shares * picture.shape[1::-1] - 0.5
            across, down = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
            upright = corners if down >= across else np.roll(corners, 1, axis=0)
            twice = 2 * size[0], 2 * size[1]
            flat = cv2.warpPerspective(picture, homography(upright, outline(*twice)), twice)
            card = cv2.resize(flat, size, interpolation=cv2.INTER_AREA)
            if name in ("back", "joker"):
                (art.backs if name == "back" else art.jokers).append(card)
            elif name != "hand":
                art.own_faces.append((name, card))


def cut_scene(rng: Rng, photo: Photo, size: int) -> LabelledScene:
    """A square round one of the photo's cards, at a scale that the finder is used at."""
    picture = read_image(photo.path)
    anchor = pick(rng, [shares for name, shares in photo.things if name != "hand"])
    area = cv2.contourArea((anchor * picture.shape[1::-1]).astype(np.float32))
    scale = log_uniform(rng, *CARD_WIDTHS) / np.sqrt(area / 1.42)
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    whole = np.array(picture.shape[1::-1])
    placing = np.eye(3)
    placing[:2, 2] = (rng.uniform(0.1, 0.9, 2) * size - anchor.mean(axis=0) * whole).round()
    square = cv2.warpAffine(picture, placing[:2], (size, size))
    frame = outline(size, size).astype(np.float32)

    cards, hands, limbs = [], [], np.zeros((size, size), np.uint8)
    for name, shares in photo.things:
        corners = project(shares * whole - 0.5, placing).astype(np.float32)
        if cv2.intersectConvexConvex(corners, frame)[0] < IN_VIEW * cv2.contourArea(corners):
            continue
        if name == "hand":
            box = np.array([corners.min(axis=0), corners.max(axis=0)]).clip(0, size)
            hands.append(SeenHand(box))
            cv2.fillConvexPoly(limbs, corners.astype(np.int32), (255,))
        else:
            cards.append(TopCard(name, corners))
    return LabelledScene(square, tuple(cards), tuple(hands), limbs)
