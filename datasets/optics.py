"""What a room's light and a cheap camera do to a picture."""

from functools import cache

import cv2
import numpy as np

from juse.datasets.shapes import Image, Rng, fill, heading, log_uniform, smooth_noise, stroke


def relight(rng: Rng, picture: Image) -> Image:
    """Uneven, dim or coloured light, with now and then a hard shadow or glare."""
    height, width = picture.shape[:2]
    light = 1 + rng.uniform(0, 0.3) * smooth_noise(rng, width, height, 3)
    if rng.random() < 0.2:
        light *= _shadow(rng, width, height)
    if rng.random() < 0.1:
        light *= blind(rng, width, height, log_uniform(rng, 30, 220), rng.uniform(0.3, 0.75))
    exposure = log_uniform(rng, 0.25, 1.5) if rng.random() < 0.3 else rng.uniform(0.72, 1.15)
    warmth = rng.normal(0.15, 0.35) if rng.random() < 0.1 else rng.normal(0.02, 0.1)
    tint = exposure * np.exp(np.array([-warmth, 0, warmth * 0.7]) + rng.normal(0, 0.03, 3))
    if rng.random() < 0.14:  # a coloured lamp, or a white balance that the cloth has misled
        cast = np.exp(rng.normal(0, 0.35, 3))
        tint *= cast / np.sqrt(cast.max() * cast.mean())
    lit = cv2.multiply(picture, cv2.merge([light * float(gain) for gain in tint]), dtype=cv2.CV_8U)
    if rng.random() < 0.25:  # glare washes the ink out towards white
        glare = np.clip(smooth_noise(rng, width, height, 4) + rng.uniform(-0.2, 0.4), 0, 1)
        glare *= rng.uniform(0.3, 0.75)
        white = np.full_like(lit, min(255, round(275 * exposure)))
        lit = cv2.blendLinear(white, lit, glare, 1 - glare)
    grey = cv2.cvtColor(cv2.cvtColor(lit, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    saturation = rng.uniform(0.5, 1.25) if rng.random() < 0.94 else 0  # a camera's night mode
    lit = cv2.addWeighted(lit, saturation, grey, 1 - saturation, 0)
    haze = rng.uniform(0, 0.3) * rng.random() * min(exposure, 1)
    curve = np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.4) * (1 - haze) + haze
    return cv2.LUT(lit, (curve * 255).astype(np.uint8))


def blind(rng: Rng, width: int, height: int, pitch: float, depth: float) -> Image:
    """The light that reaches each pixel through slats `pitch` pixels apart, which take `depth`."""
    across, down = (heading(rng.uniform(0, np.pi)) * 2 * np.pi / pitch).astype(np.float32)
    phase = np.arange(width, dtype=np.float32) * across + float(rng.uniform(0, 7))
    wave = np.sin(phase + np.arange(height, dtype=np.float32)[:, None] * down)
    light: Image = 1 - depth * (wave * log_uniform(rng, 2, 12) + 0.5).clip(0, 1)
    return light


def _shadow(rng: Rng, width: int, height: int) -> Image:
    """The share of the light that reaches each pixel."""
    shadow = np.zeros((height, width), np.uint8)
    fill(shadow, rng.uniform(-0.5, 1.5, (4, 2)) * (width, height), (255, 255, 255))
    softness = int(rng.integers(1, 20))
    return 1 - cv2.blur(shadow, (softness, softness)) * np.float32(rng.uniform(0.15, 0.6) / 255)


def photograph(rng: Rng, picture: Image, blur: float) -> Image:
    """Soft focus or motion of up to `blur` pixels, sharpening, sensor noise and compression."""
    choice = rng.random()
    if choice < 0.45:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, blur))
    elif choice < 0.57:
        path = np.zeros((9, 9), np.uint8)
        sweep = heading(rng.uniform(0, np.pi)) * rng.uniform(0.5, 2 * blur)
        stroke(path, np.array([4 - sweep, 4 + sweep]), (255, 255, 255), 1)
        picture = cv2.filter2D(picture, -1, path / np.float32(path.sum()))
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.2)
        soft = cv2.GaussianBlur(picture, (0, 0), 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    picture = add_noise(rng, picture, log_uniform(rng, 0.5, 8))
    if rng.random() < 0.6:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))]
        decoded = cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR)
        picture = picture if decoded is None else decoded
    return picture


def add_noise(rng: Rng, picture: Image, strength: float) -> Image:
    """Gaussian noise with a deviation of `strength` grey levels."""
    grain = _grain(1 << (2 * picture.size).bit_length())
    start = rng.integers(grain.size - picture.size)
    noise = grain[start : start + picture.size].reshape(picture.shape)
    return cv2.addWeighted(picture, 1, noise, strength, 0, dtype=cv2.CV_8U)


@cache
def _grain(size: int) -> Image:
    """Noise to cut pieces from: drawing it afresh would cost more than the rest of a scene."""
    return np.random.default_rng(0).standard_normal(size, np.float32)
