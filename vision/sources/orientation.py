"""How a video's tag says that its pictures are to be shown."""

import math
import struct
from typing import NamedTuple

import numpy as np
from av import VideoFrame
from av.sidedata.sidedata import SideDataContainer
from numpy.typing import NDArray


class Orientation(NamedTuple):
    """A picture is turned counter-clockwise, and then mirrored from left to right."""

    quarter_turns: int = 0
    is_mirrored: bool = False

    @classmethod
    def of(cls, picture: VideoFrame) -> "Orientation":
        # `picture.side_data` would tie the picture into a cycle, which holds on to its memory.
        tags = SideDataContainer(picture)  # type: ignore[call-arg]
        if (matrix := tags.get("DISPLAYMATRIX")) is None:
            return AS_STORED
        a, b, _, c, d = struct.unpack_from("5i", bytes(matrix))
        is_mirrored = a * d < b * c
        return cls(round(math.atan2(-b, -a if is_mirrored else a) / (math.pi / 2)) % 4, is_mirrored)

    def turned(self, size: tuple[int, int]) -> tuple[int, int]:
        return (size[1], size[0]) if self.quarter_turns % 2 else size

    def shown(self, image: NDArray[np.uint8]) -> NDArray[np.uint8]:
        import cv2  # Only now, since a stream's process mostly does without it.

        if self.quarter_turns:
            turn = (cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)
            image = np.asarray(cv2.rotate(image, turn[self.quarter_turns - 1]), np.uint8)
        return np.asarray(cv2.flip(image, 1), np.uint8) if self.is_mirrored else image


AS_STORED = Orientation()
