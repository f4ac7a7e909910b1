"""What can be wrong with a camera or a deal, in plain words."""

from enum import StrEnum
from typing import NamedTuple

from juse.referee import Game
from juse.vision.geometry import Polygon


class Fault(StrEnum):
    FEW_PIXELS = "few-pixels"
    DARK = "dark"
    SMALL = "small"
    BLUR = "blur"
    GLARE = "glare"
    SLANT = "slant"
    OUT_OF_VIEW = "out-of-view"
    STRANGE_DECK = "strange-deck"
    NOT_DEALT = "not-dealt"


class Finding(NamedTuple):
    fault: Fault
    what: str
    remedy: str
    where: tuple[Polygon, ...] = ()


def undealt(game: Game, piles: int, faces: int, players: int | None = None) -> Finding | None:
    """What is seen and what is lacking, if so many face-down `piles` and `faces` are no deal."""
    fewest, most = game.players[0], game.players[-1]
    if not piles and not faces:
        return Finding(Fault.NOT_DEALT, "No cards are in view.", "Aim at the table, and deal.")
    if game.rules.has_draw_piles and piles < fewest:
        seen = f"{counted(piles, 'face-down pile')} and {counted(faces, 'face-up card')}"
        remedy = "Deal a face-down pile for each player, where the camera sees it."
        return Finding(Fault.NOT_DEALT, f"Juse sees {seen}, and needs {fewest} piles.", remedy)
    if game.rules.has_draw_piles and piles > most:
        what = f"There are {piles} face-down piles, and at most {most} can play."
        return Finding(Fault.NOT_DEALT, what, "Square up each pile, and put spare cards away.")
    if game.rules.has_draw_piles and players and piles < players:
        what = f"A pile is out of view: there are {players} players and {piles} draw piles."
        remedy = "Bring it into the picture, or remove whoever is not playing."
        return Finding(Fault.OUT_OF_VIEW, what, remedy)
    if faces < (dealt := game.dealt_to_centre(fewest if not game.rules.has_draw_piles else piles)):
        what = f"{game.title} begins with {dealt} face up in the centre, and Juse sees {faces}."
        return Finding(Fault.NOT_DEALT, what, "Finish the deal, with no card on another.")
    return None


def counted(number: int, noun: str) -> str:
    return f"a {noun}" if number == 1 else f"{number or 'no'} {noun}s"
