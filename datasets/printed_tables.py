"""What is printed on a table, or covers it: a gaming felt, a board game, tiles, place mats."""

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.drawn_deck import SUITS
from juse.datasets.glyphs import stamp, suit_sign
from juse.datasets.lookalikes import BLACK, GOLD, WHITE, board_square, write
from juse.datasets.shapes import (
    Colour,
    Image,
    Points,
    Rng,
    any_colour,
    ellipse,
    fill,
    pick,
    rectangle,
    stroke,
    vary,
)
from juse.datasets.surroundings import surface

FELTS: tuple[Colour, ...] = ((60, 115, 30), (140, 80, 25), (45, 30, 135), (110, 110, 30), BLACK)


def printed_table(rng: Rng, art: Art, size: tuple[int, int], field: tuple[float, float]) -> Image:
    """A table with a printed `field` of about a card's size in its very middle."""
    table = surface(rng, art, *size)
    pick(rng, (print_felt, print_felt, _board, _board, _tiles, _mats))(rng, art, table, field)
    return table


def print_felt(rng: Rng, art: Art, table: Image, field: tuple[float, float]) -> None:
    """Boxes for cards and stakes, lettering, arcs and emblems, in one or two inks."""
    size, unit = np.array(table.shape[1::-1]), field[0]
    if rng.random() < 0.8:
        felt = np.full_like(table, vary(rng, pick(rng, FELTS), 28))
        table[:] = cv2.addWeighted(felt, 0.95, table, 0.08, 0)
    inks = [vary(rng, pick(rng, (WHITE, WHITE, GOLD, BLACK, any_colour(rng))), 20) for _ in "ab"]
    line, count = unit * rng.uniform(0.02, 0.09), 1 + int(size.prod() / unit**2 / 9)
    for _ in range(rng.integers(0, 3)):
        arc = ellipse(rng.uniform(-0.5, 1.5, 2) * size, unit * rng.uniform(2, 7))
        stroke(table, arc, pick(rng, inks), line, closed=True)
    for x, y in rng.uniform(0, 1, (rng.integers(0, min(count, 8) + 1), 2)) * size:
        write(rng, art, table, (x, y), unit * rng.uniform(0.8, 4), pick(rng, inks))
    pitch = np.array(field) * rng.uniform(1, 1.5)
    centres = [size / 2 + pitch * (step, 0) for step in range(-rng.integers(3), rng.integers(1, 4))]
    for centre in (*centres, *rng.uniform(0, 1, (rng.integers(min(count, 4)), 2)) * size):
        _box(rng, art, table, centre, field, pick(rng, inks), line)


def _box(
    rng: Rng,
    art: Art,
    table: Image,
    centre: Points,
    field: tuple[float, float],
    ink: Colour,
    line: float,
) -> None:
    (x, y), unit = centre, field[0]
    box = rectangle(centre, *field) if rng.random() < 0.85 else ellipse(centre, unit * 0.65)
    if rng.random() < 0.25:
        shade = table[int(np.clip(y, 0, len(table) - 1)), 0] * rng.uniform(0.5, 1.5)
        fill(table, box, vary(rng, tuple(shade), 25))
    if rng.random() < 0.9:
        stroke(table, box, ink, line, closed=True)
    choice = rng.random()
    if choice < 0.4:
        write(rng, art, table, (x, y), unit * rng.uniform(0.5, 0.9), ink)
    elif choice < 0.6:
        stamp(table, suit_sign(pick(rng, SUITS), rng), (x, y), (unit / 2, unit / 2), ink)
    elif choice < 0.7:  # an emblem
        for _ in range(rng.integers(3, 12)):
            curl = ellipse(rng.normal(0, unit / 7, 2), unit * rng.uniform(0.05, 0.25))
            for side in (1, -1):
                stroke(table, curl[:20] * (side, 1) + centre, ink, line * 0.7)


def _grid(rng: Rng, table: Image, field: tuple[float, float], cells: list[Image]) -> None:
    """Cover the table, or some rows and columns of it, with the cells in turn or by chance."""
    height, width = table.shape[:2]
    across, down = (max(6, round(side)) for side in field)
    columns, rows = (
        2 * (whole // (2 * part)) + 3 for whole, part in ((width, across), (height, down))
    )
    small = np.array(
        [cv2.resize(cell, (across, down), interpolation=cv2.INTER_AREA) for cell in cells]
    )
    chequered = np.indices((rows, columns)).sum(axis=0) % 2
    order = chequered if len(cells) == 2 else rng.integers(len(cells), size=(rows, columns))
    grid = small[order].swapaxes(1, 2).reshape(rows * down, columns * across, 3)
    top, left = (rows * down - height) // 2, (columns * across - width) // 2
    first = max(0, (height - down) // 2 - down * int(pick(rng, (0, 0, 1, 9))))
    last = (height + down) // 2 + down * int(pick(rng, (0, 1, 9, 9)))
    table[first:last] = grid[top : top + height, left : left + width][first:last]


def _board(rng: Rng, art: Art, table: Image, field: tuple[float, float]) -> None:
    ground = vary(rng, (205, 225, 215), 30) if rng.random() < 0.5 else None
    if rng.random() < 0.5:
        table[:] = ground or any_colour(rng)
    _grid(rng, table, field, [board_square(rng, art, ground) for _ in range(5)])


def _tiles(rng: Rng, art: Art, table: Image, field: tuple[float, float]) -> None:
    """Tiles in their grout, or a chessboard."""
    grout, joint = pick(rng, (WHITE, BLACK, any_colour(rng))), int(rng.integers(0, 4))
    colour = pick(rng, (WHITE, any_colour(rng)))
    tiles = [
        surface(rng, art, 48, 48)
        if rng.random() < 0.3
        else np.full((48, 48, 3), vary(rng, colour, pick(rng, (10, 200))), np.uint8)
        for _ in range(pick(rng, (1, 2, 2, 4)))
    ]
    edges = (joint,) * 4
    _grid(rng, table, field, [cv2.copyMakeBorder(t, *edges, 0, value=grout) for t in tiles])


def _mats(rng: Rng, art: Art, table: Image, field: tuple[float, float]) -> None:
    """Place mats, and the table's own edge."""
    size = np.array(table.shape[1::-1])
    for _ in range(rng.integers(1, 3)):
        width, height = rng.uniform(2.5, 8, 2) * field[0]
        mat = rectangle(rng.uniform(0, 1, 2) * size, width, height, rng.normal(0, 0.2))
        inside = np.zeros(table.shape[:2], np.uint8)
        fill(inside, mat, (255, 255, 255))
        cv2.copyTo(surface(rng, art, *size), inside, table)
        stroke(table, mat, any_colour(rng), field[0] * rng.uniform(0, 0.3), closed=True)
