"""Pictures of oblong things that could pass for a card: phones, pads, clocks, a board's squares."""

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.glyphs import lettering, stamp
from juse.datasets.shapes import (
    Colour,
    Image,
    Rng,
    any_colour,
    ellipse,
    fill,
    outline,
    pick,
    rectangle,
    smooth_noise,
    stroke,
    vary,
)
from juse.datasets.textures import view_of, wood

WIDTH, HEIGHT = 100, 140
BLACK, WHITE, GOLD = (22, 22, 22), (236, 238, 238), (70, 200, 230)
WORDS = (
    *("PLAYER", "BANKER", "TIE", "PAIR", "BONUS", "ANTE", "BET", "Dealer", "POKER", "INSURANCE"),
    *("PAYS 3 TO 2", "must stand on 17", "BLACKJACK", "Stock", "DISCARD", "START", "Station"),
    *("Score", "We", "They", "Kitchen", "MENU", "Welcome", "A4 80g", "K2", "Quality 100", "8:1"),
)


def lookalike(rng: Rng, art: Art) -> Image:
    return pick(rng, (_phone, _phone, _pad, clock, board_square, _coaster))(rng, art)


def write(
    rng: Rng, art: Art, picture: Image, centre: tuple[float, float], width: float, ink: Colour
) -> None:
    """A word or a number, about `width` pixels long."""
    text = pick(rng, WORDS) if rng.random() < 0.8 else str(rng.integers(1, 400))
    mask = lettering(text, pick(rng, art.fonts) if art.fonts else None)
    height = min(width * mask.shape[0] / mask.shape[1] * rng.uniform(0.9, 1.5), width * 0.6)
    stamp(picture, mask, centre, (width, height), ink)


def board_square(rng: Rng, art: Art, ground: Colour | None = None) -> Image:
    """A field of a board game, with its coloured bar, name, price or picture."""
    square = _blank(ground or any_colour(rng))
    if rng.random() < 0.5:
        square[: rng.integers(20, 45)] = any_colour(rng)
    if art.things and rng.random() < 0.4:
        art.add_thing(rng, square, np.array([WIDTH, HEIGHT]) / 2, rng.uniform(40, 90))
    elif rng.random() < 0.4:
        spot = ellipse((WIDTH / 2, HEIGHT / 2), rng.uniform(15, 42))[:: pick(rng, (1, 4, 7))]
        fill(square, spot, any_colour(rng))
    for y in rng.uniform(30, 125, rng.integers(0, 3)):
        write(rng, art, square, (WIDTH / 2, y), rng.uniform(30, 85), pick(rng, (BLACK, WHITE)))
    line = pick(rng, (BLACK, BLACK, WHITE, any_colour(rng)))
    stroke(square, outline(WIDTH, HEIGHT), line, rng.uniform(1, 6), closed=True)
    return square


def clock(rng: Rng, art: Art) -> Image:
    """A timer, or the time or a stake that a camera or a stream writes over its picture."""
    panel = np.full((WIDTH, HEIGHT, 3), pick(rng, (BLACK, BLACK, WHITE, any_colour(rng))), np.uint8)
    ink = BLACK if panel.mean() > 140 else pick(rng, (WHITE, GOLD, (40, 40, 240), (90, 240, 90)))
    font = pick(rng, art.fonts) if art.fonts else None
    lines = int(rng.integers(1, 4))
    for line in range(lines):
        digits = lettering(f"{rng.integers(24):02}:{5 * rng.integers(12):02}", font)
        size = rng.uniform(80, 130), rng.uniform(35, 65) / lines
        stamp(panel, digits, (HEIGHT / 2, WIDTH * (line + 0.5) / lines), size, ink)
    return np.ascontiguousarray(np.rot90(panel))


def _blank(colour: Colour) -> Image:
    return np.full((HEIGHT, WIDTH, 3), colour, np.uint8)


def _phone(rng: Rng, art: Art) -> Image:
    case = pick(rng, (BLACK, BLACK, WHITE, any_colour(rng)))
    phone, side = _blank(case), int(rng.integers(2, 7))
    screen = phone[side * 2 : -side * 2, side:-side]
    choice = rng.random()
    if choice < 0.3:  # face down
        for lens in range(rng.integers(1, 4)):
            fill(phone, ellipse((20, 14 + 14 * lens), (9, 6)), (45, 40, 40))
    elif choice < 0.7:  # dark, and mirroring the room
        gleam = 25 + rng.uniform(5, 70) * smooth_noise(
            rng, screen.shape[1], screen.shape[0], 3
        ).clip(-0.2)
        screen[:] = gleam.clip(0, 255)[..., None]
    else:
        screen[:] = pick(rng, (BLACK, WHITE, any_colour(rng)))
        for icon in range(rng.integers(3, 24)):
            at = np.array([20 + icon % 4 * 20, 26 + icon // 4 * 17])
            fill(phone, rectangle(at, 14, 11), any_colour(rng))
    return phone


def _pad(rng: Rng, art: Art) -> Image:
    """A score pad, ruled and written on."""
    pad = _blank(vary(rng, pick(rng, (WHITE, WHITE, (150, 235, 245))), 10))
    rule, ink = vary(rng, (190, 160, 150), 40), pick(rng, (BLACK, (140, 50, 30)))
    pitch = int(rng.integers(7, 18))
    if rng.random() < 0.7:
        pad[20::pitch] = pad[:, :: pick(rng, (25, 33, 50, 100))] = rule
    if rng.random() < 0.4:
        pad[: rng.integers(5, 16), :: pick(rng, (1, 5))] = pick(rng, (BLACK, any_colour(rng)))
    for y in range(26, int(rng.integers(30, HEIGHT)), pitch):
        for x in (25, 72):
            scrawl = np.c_[np.linspace(x - 12, x + 12, 9), np.full(9, y)]
            stroke(pad, scrawl + rng.normal(0, 2, scrawl.shape), ink, 1)
    return pad


def _coaster(rng: Rng, art: Art) -> Image:
    """A piece of wood, cork or cloth."""
    if art.surfaces and rng.random() < 0.5:
        piece = view_of(rng, pick(rng, art.surfaces), WIDTH, HEIGHT)
        return cv2.blur(piece, (3, 3))
    return wood(rng, WIDTH, HEIGHT)
