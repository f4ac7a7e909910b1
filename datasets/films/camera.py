"""The camera above the table: what it sees at each moment, and how well."""

import cmath
import math

import cv2
import numpy as np

from juse.datasets.films.behaviours import Behaviour, Director
from juse.datasets.optics import add_noise
from juse.datasets.shapes import Image, Points, Rng, pick

SLANT = (0.3, 0.5)  # radians from straight down: a phone propped above one side of the table
HEIGHT = 1.6  # picture widths from the camera to the table
KNOCK = 0.5  # card widths that a knock or a whole film's sagging moves the picture
KNOCK_TURN = 0.025  # radians
SHAKING = 0.4  # seconds until a knocked camera is still again
EXPOSURE_SWING = 0.16  # share of the brightness that automatic exposure hunts by
EXPOSURE_PERIODS = (9.0, 31.0)  # seconds
FOCUS_EVERY, FOCUSING = 14.0, 1.2  # seconds
OUT_OF_FOCUS = 0.04  # card widths of blur, in which no index can be read
DUSK = (0.5, 0.45, 0.38)  # blue, green and red, as shares of the light once the lamp is on
NOISE = 3.5  # grey levels: a webcam in a living room
LOST_FOR = (2.0, 4.0)  # seconds
LOST_EVERY = 70.0  # seconds


class FilmCamera:
    def __init__(
        self,
        rng: Rng,
        director: Director,
        size: tuple[int, int],
        span: Points,
        seconds: float,
        fps: int,
    ) -> None:
        shows = director.always
        self._size, self._seconds, self._seed = size, seconds, int(rng.integers(2**31))
        self.card_width = size[0] / float(span[0])
        self.fps = 5 if shows(Behaviour.FEW_FRAMES) else 60 if shows(Behaviour.MANY_FRAMES) else fps
        self.mirrored = shows(Behaviour.MIRRORED)
        self._quarter_turns = int(rng.integers(1, 4)) * shows(Behaviour.ROTATED)
        self.size = size[::-1] if self._quarter_turns % 2 else size
        self._is_slanted, self._hunts = shows(Behaviour.SLANTED), shows(Behaviour.HUNTING)
        slant = rng.uniform(*SLANT) * self._is_slanted
        nearing = pick(rng, (-1, 1)) * np.sin(slant) / (HEIGHT * span[0])
        backing_off = 1 + abs(nearing) * span[1] / 2  # keeps the near side in the picture
        width, (x, y) = self.card_width, np.divide(size, 2)
        tilt = np.array([[1, 0, 0], [0, np.cos(slant), 0], [0, nearing, backing_off]])
        self.view: Points = np.array([[width, 0, x], [0, width, y], [0, 0, 1]]) @ tilt
        """The homography from the table to the picture, before that is developed."""
        self._knocked_at, self._lit_at = (seconds * rng.uniform(0.3, 0.7, 2)).tolist()
        self._lit_at *= shows(Behaviour.LIGHT)
        self._knock, self._sag = (
            cmath.rect(KNOCK * shows(behaviour), rng.uniform(0, math.tau))
            for behaviour in (Behaviour.KNOCK, Behaviour.SAG)
        )
        self._phases = rng.uniform(0, math.tau, len(EXPOSURE_PERIODS))
        self.lost: list[tuple[float, float]] = []
        """From when to when no frame comes."""
        for _ in range(math.ceil(seconds / LOST_EVERY) * shows(Behaviour.LOST_FRAMES)):
            begin = rng.uniform(0.2, 0.85) * seconds
            self.lost.append((begin, begin + rng.uniform(*LOST_FOR)))

    def times(self, fps: float) -> list[float]:
        every = (number / fps for number in range(round(self._seconds * fps)))
        return [time for time in every if not any(a <= time < b for a, b in self.lost)]

    def drift(self, time: float) -> tuple[complex, complex]:
        """The factor that turns the picture about its middle, and then its shift in card widths."""
        since = min(max((time - self._knocked_at) / SHAKING, 0), 1)
        knocked = 1 - (1 - since) * math.cos(since * 4 * math.pi)
        sagged = time / self._seconds
        angle = KNOCK_TURN * (knocked * bool(self._knock) + sagged * bool(self._sag))
        return cmath.rect(1, angle), self._knock * knocked + self._sag * sagged

    def develop(self, picture: Image, time: float) -> Image:
        turn, shift = self.drift(time)
        if shift:
            middle = complex(*self._size) / 2
            shift = middle - turn * middle + shift * self.card_width
            moving = np.array(
                [[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]]
            )
            picture = cv2.warpAffine(picture, moving, self._size, borderMode=cv2.BORDER_REPLICATE)
        if time < self._lit_at:
            picture = cv2.transform(picture, np.diag(DUSK))
        if self._hunts:
            swing = np.sin(math.tau * time / np.array(EXPOSURE_PERIODS) + self._phases).mean()
            picture = cv2.convertScaleAbs(picture, alpha=0.9 + EXPOSURE_SWING * swing)
            if (focusing := (time + FOCUS_EVERY / 2) % FOCUS_EVERY / FOCUSING) < 1:
                blur = 0.3 + OUT_OF_FOCUS * self.card_width * math.sin(math.pi * focusing)
                picture = cv2.GaussianBlur(picture, (0, 0), blur)
        if self._is_slanted or time < self._lit_at:
            grain = np.random.default_rng([self._seed, round(time * self.fps)])
            picture = add_noise(grain, picture, NOISE)
        if self.mirrored:
            picture = cv2.flip(picture, 1)
        return cv2.rotate(picture, self._quarter_turns - 1) if self._quarter_turns else picture
