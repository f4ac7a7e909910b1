"""Drawing any moment of a performance. The still table is kept, and only what moves is redrawn."""

from bisect import bisect_right
from collections.abc import Sequence

import cv2
import numpy as np

from juse.datasets.canvas import Canvas, Finish
from juse.datasets.films.arms import Arm
from juse.datasets.films.camera import Camera
from juse.datasets.films.choreography import Flight, Key, Lying, Performance, Table
from juse.datasets.films.layout import Layout, Pose
from juse.datasets.films.props import Props
from juse.datasets.shapes import Image, Points, Rng, heading, project, rectangle

FINISH = Finish(shadow=0.2, shadow_offset=(0.008, 0.013), edge=0.22)
LONGEST_CARD = 1.5  # card widths: a longer pattern is made narrower instead, and so still fits
LIFT = 0.3  # card widths above the table, half way through a flight
NEARNESS = 0.3  # how much larger a card looks for each card width that it is lifted
TURNING = (0.1, 0.75)  # the part of a flight in which a card is turned
SURFACE_SPAN = 1.3  # picture diagonals: the surface fills the picture, however it is turned


class Renderer:
    def __init__(
        self, rng: Rng, show: Performance, layout: Layout, props: Props, camera: Camera
    ) -> None:
        self._show, self._layout, self._props, self._camera = show, layout, props, camera
        self._arms = [
            Arm(rng, _bearing(seat.rest - seat.shoulder), camera.card_width)
            for seat in layout.seats
        ]
        height, width = next(iter(props.faces.values()), props.back).shape[:2]
        self._card_size = np.array([1, height / width]) * min(1, LONGEST_CARD * width / height)
        scale = np.hypot(*layout.span) * SURFACE_SPAN / max(props.surface.shape[:2])
        middle = np.array(props.surface.shape[1::-1]) / 2
        cos, sin = heading(rng.uniform(0, 2 * np.pi)) * scale
        linear = np.array([[cos, -sin], [sin, cos]])
        self._surface_to_table = np.vstack([np.column_stack([linear, -linear @ middle]), [0, 0, 1]])
        self._aim(camera.view(0))

    def frame(self, time: float) -> Image:
        if not np.array_equal(view := self._camera.view(time), self._view):
            self._aim(view)
        begun = bisect_right(self._show.flights, time, key=lambda flight: flight.start)
        flight = self._show.flights[begun - 1] if begun else None
        if flight and time < flight.end:
            canvas = Canvas(self._still_picture(flight.during), FINISH)
            self._fly(canvas, flight, (time - flight.start) / (flight.end - flight.start))
        else:
            table = flight.after if flight else self._show.dealt
            canvas = Canvas(self._still_picture(table), FINISH)
        for arm, keys, seat in zip(self._arms, self._show.hands, self._layout.seats, strict=True):
            _, fingertip, curl = _hand_at(keys, time)
            arm.draw(canvas, view, fingertip, _bearing(fingertip - seat.shoulder), curl)
        return self._camera.develop(canvas.picture, time)

    def _aim(self, view: Points) -> None:
        """Start again from the bare table."""
        self._view = view
        self._bare = cv2.warpPerspective(
            self._props.surface,
            view @ self._surface_to_table,
            self._camera.size,
            borderMode=cv2.BORDER_REFLECT,
        )
        self._still = Canvas(self._bare, FINISH)
        self._table: Table = dict.fromkeys(self._layout.piles, ())

    def _still_picture(self, table: Table) -> Image:
        """Redraw the patch of table around each pile that has changed."""
        for pile, cards in table.items():
            changed = set(cards) ^ set(self._table[pile])
            if not changed:
                continue
            corners = np.concatenate([self._quad(lying.pose) for lying in changed])
            if window := self._still.window(corners, self._camera.card_width / 10):
                left, top, right, bottom = window
                patch = Canvas(self._bare[top:bottom, left:right], FINISH)
                for lying in (lying for others in table.values() for lying in others):
                    patch.lay_card(self._art(lying), self._quad(lying.pose) - (left, top))
                self._still.picture[top:bottom, left:right] = patch.picture
        self._table = table
        return self._still.picture

    def _fly(self, canvas: Canvas, flight: Flight, progress: float) -> None:
        along, lift = _eased(progress), LIFT * np.sin(np.pi * progress)
        turned = _eased((progress - TURNING[0]) / (TURNING[1] - TURNING[0]))
        for was, will in flight.cards[:: 1 if turned < 0.5 else -1]:
            # A card looks the same either way up, so it swings by the shorter way to its new angle.
            swing = (will.pose.angle - was.pose.angle + np.pi / 2) % np.pi - np.pi / 2
            angle = (
                was.pose.angle + swing * along
                if turned < 0.5
                else will.pose.angle - swing * (1 - along)
            )
            centre = was.pose.centre + (will.pose.centre - was.pose.centre) * along
            breadth = 1 if was.face_up == will.face_up else max(abs(np.cos(np.pi * turned)), 0.05)
            quad = self._quad(Pose(centre, angle), np.array([breadth, 1]) * (1 + NEARNESS * lift))
            canvas.lay_card(self._art(was if turned < 0.5 else will), quad, lift)
        for lying in flight.over:
            canvas.lay_card(self._art(lying), self._quad(lying.pose))

    def _art(self, lying: Lying) -> Image:
        return self._props.faces[lying.card] if lying.face_up and lying.card else self._props.back

    def _quad(self, pose: Pose, scale: Points | float = 1.0) -> Points:
        width, height = self._card_size * scale
        return project(rectangle(pose.centre, width, height, pose.angle), self._view)


def _hand_at(keys: Sequence[Key], time: float) -> Key:
    passed = bisect_right(keys, time, key=lambda key: key.time)
    if passed == len(keys):
        return keys[-1]
    last, coming = keys[passed - 1], keys[passed]
    along = _eased((time - last.time) / (coming.time - last.time))
    fingertip = last.fingertip + (coming.fingertip - last.fingertip) * along
    return Key(time, fingertip, last.curl + (coming.curl - last.curl) * along)


def _eased(progress: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)


def _bearing(direction: Points) -> float:
    return float(np.arctan2(direction[1], direction[0]))
