"""A jointed hand in any pose, lit and seen from any side: pinching, edge on or palm up."""

from itertools import pairwise

import cv2
import numpy as np

from juse.datasets.shapes import Image, Points, Rng, pick, smooth_noise

# Lengths are in card widths from the wrist. The fingers point along +x, and +z is the hand's back.
KNUCKLES = np.array(
    [[1.48, -0.46, 0], [1.54, -0.15, 0.05], [1.47, 0.15, 0.02], [1.33, 0.43, -0.05]]
)
FINGER_LENGTHS = (1.36, 1.48, 1.38, 1.1)
PHALANGES = (0.47, 0.3, 0.23)  # shares of a finger's length
BEHIND, AHEAD, ASIDE = 0.25, 3.3, 2.0  # what the picture takes in
SKIN = np.array([130, 160, 210], np.float32)  # any other tone is made from this one

Bone = tuple[Points, Points, float, float]  # its two ends, and the radius of the flesh at each


def modelled_hand(rng: Rng, unit: int) -> Image:
    """A BGRA picture, at `unit` pixels to the card width, whose left edge cuts the wrist."""
    roll = pick(rng, (rng.normal(0.1, 0.3),) * 3 + (rng.uniform(0.5, 1.7), rng.uniform(-1, 3.6)))
    pose = _about(1, rng.uniform(-0.3, 0.6)) @ _about(0, roll)
    digits = [(joints @ pose.T, pose @ nail) for joints, nail in _digits(rng)]
    plumpness = rng.uniform(0.85, 1.15)
    bones: list[Bone] = []
    for number, (joints, _) in enumerate(digits):
        radii = np.array([0.3, 0.17, 0.14, 0.125, 0.105]) * plumpness
        radii *= (1, 1.75, 1.35, 1.2, 1.15) if number == 0 else 1
        bones += [
            (*ends, *flesh) for ends, flesh in zip(pairwise(joints), pairwise(radii), strict=True)
        ]
        bones.append((joints[0] * (0, 1, 1) - (1, 0, 0), joints[0], radii[0], radii[0]))
    depth = np.full((round(2 * ASIDE * unit), round((BEHIND + AHEAD) * unit)), -9, np.float32)
    for bone in bones:
        _raise(depth, bone, unit)
    cover = cv2.GaussianBlur((depth > -9).astype(np.float32), (0, 0), 0.7)
    paint = np.full((*depth.shape, 3), SKIN, np.float32)
    for joints, facing in digits:
        _mark_joints(rng, paint, depth, joints, facing[2] > 0.25, unit)
    paint *= _light(rng, depth, unit)[..., None]
    return np.dstack([paint, cover * 255]).clip(0, 255).astype(np.uint8)


def _about(axis: int, angle: float) -> Points:
    return np.asarray(cv2.Rodrigues(np.eye(3)[axis] * angle)[0])


def _digits(rng: Rng) -> list[tuple[Points, Points]]:
    """The thumb and each finger: its joints from wrist to tip, and the way that its nail faces."""
    curl, spread = rng.uniform(0, 1) ** 1.6, rng.uniform(-0.03, 0.2)
    tucked = pick(rng, (0, 0, 0.15, 0.4))  # how much more each next finger is curled, as in a pinch
    frame = _about(2, -rng.uniform(0.35, 0.95)) @ _about(0, rng.uniform(0.3, 1.1))
    joints = [np.array([0, -0.16, 0]), np.array([0.35, -0.32, -0.08])]
    for length in (0.62, 0.48, 0.38):
        frame = frame @ _about(1, rng.uniform(0, 0.5))
        joints.append(joints[-1] + frame[:, 0] * length)
    digits = [(np.array(joints), frame[:, 2])]
    for number, (knuckle, length) in enumerate(zip(KNUCKLES, FINGER_LENGTHS, strict=True)):
        bend = np.clip(curl + number * tucked + rng.normal(0, 0.07), -0.05, 1.05)
        frame = _about(2, (number - 1.2) * spread + rng.normal(0, 0.03))
        joints = [knuckle * (0, 0.4, 0), knuckle]
        for share, most in zip(PHALANGES, (1.2, 1.6, 0.9), strict=True):
            frame = frame @ _about(1, bend * most)
            joints.append(joints[-1] + frame[:, 0] * length * share)
        digits.append((np.array(joints), frame[:, 2]))
    return digits


def _pixel(point: Points, unit: int) -> Points:
    pixel: Points = (point[..., :2] + (BEHIND, ASIDE)) * unit
    return pixel


def _raise(depth: Image, bone: Bone, unit: int) -> None:
    """Lift the map of heights to the flesh round one bone."""
    start, end, first, last = bone
    ends, margin = _pixel(np.array([start, end]), unit), max(first, last) * unit + 1
    left, top = np.maximum(ends.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.minimum(ends.max(axis=0) + margin, depth.shape[::-1]).astype(int)
    x = np.arange(left, right, dtype=np.float32) - float(ends[0, 0])
    y = np.arange(top, bottom, dtype=np.float32)[:, None] - float(ends[0, 1])
    across, down = (float(step) for step in ends[1] - ends[0])
    along = ((x * across + y * down) / (across**2 + down**2 + 1e-3)).clip(0, 1)
    away = ((x - along * across) ** 2 + (y - along * down) ** 2) / unit**2
    bulge = (first + (last - first) * along) ** 2 - away
    height = start[2] + (end[2] - start[2]) * along + np.sqrt(bulge.clip(0))
    patch = depth[top:bottom, left:right]
    patch[:] = np.where(bulge > 0, np.maximum(patch, height), patch)


def _mark_joints(
    rng: Rng, paint: Image, depth: Image, joints: Points, nail_shows: bool, unit: int
) -> None:
    """Redden the joints that show, and put the nail on."""
    for number, joint in enumerate(joints[1:], start=1):
        x, y = _pixel(joint, unit).astype(int).clip(0, np.array(depth.shape[::-1]) - 1).tolist()
        if depth[y, x] < joint[2] + 0.24:
            is_nail = number == len(joints) - 1 and nail_shows
            tone = (1.25, 1.15, 1.08) if is_nail else (0.88, 0.88, 0.96)
            colour = SKIN * np.array(tone) ** rng.uniform(0.3, 1.4)
            cv2.circle(paint, (x, y), round(unit * 0.075), colour.tolist(), -1)


def _light(rng: Rng, depth: Image, unit: int) -> Image:
    """A lamp's light on the flesh, less what the hollows between the fingers lose."""
    height = np.maximum(depth, depth[depth > -9].min() - 0.1)
    height = np.minimum(height, cv2.erode(height, np.ones((3, 3), np.uint8)) + 0.2)
    smooth = cv2.GaussianBlur(height, (0, 0), unit * rng.uniform(0.015, 0.05))
    down, across = (slope * unit for slope in np.gradient(smooth))
    lamp_x, lamp_y = rng.normal(0, 0.5, 2)
    facing = (1 - across * lamp_x - down * lamp_y) / np.sqrt(1 + across**2 + down**2)
    facing = (facing / np.hypot(1, np.hypot(lamp_x, lamp_y))).clip(0, 1)
    hollow = (cv2.blur(smooth, (unit // 4, unit // 4)) - smooth).clip(0, 0.12) * rng.uniform(1, 4)
    direct, sheen = rng.uniform(0.2, 0.65), rng.uniform(0, 0.2)
    mottling = rng.uniform(0.02, 0.09) * smooth_noise(rng, depth.shape[1], depth.shape[0], 30)
    light: Image = 1 + direct * (facing - 0.8) + sheen * facing**16 - hollow + mottling
    return light
