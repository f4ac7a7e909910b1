"""The shipped weights, and what training and playing must agree on about them.

Both networks take BGR pictures. In training those are `[batch, 3, height, width]` floats from 0 to
255, and once exported they are `[batch, height, width, 3]` bytes.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
FINDER = FOLDER / "finder.onnx"
READER = FOLDER / "reader.onnx"

FINDER_CLASSES = ("face", "back", "hand")
FINDER_STRIDE = 32  # pixels: each side of the finder's picture is a multiple of this
FINDER_CARD_WIDTH = 50.0  # pixels: the middle of the range of sizes that it was trained on
LIMB_CELL = 8  # pixels of the finder's picture to each cell of its map of hands and arms

CROP_SIZE = (80, 112)  # the reader's picture, across and down
CROP_MARGIN = 0.05  # share of that picture left round the outline, which may have missed an index
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
KINDS = ("face", "back", "joker", "nothing")
SMOOTHING = 0.01  # share of each of the reader's training labels that was spread over all answers
