"""What can be wrong with a camera or a deal, in plain words."""

from enum import StrEnum
from typing import NamedTuple

from juse.referee import Game
from juse.referee.core.message import tr, trn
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
        return Finding(
            Fault.NOT_DEALT, tr("No cards are in view."), tr("Aim at the table, and deal.")
        )
    if game.rules.has_draw_piles and piles < fewest:
        down = (
            trn("a face-down pile", "{count} face-down piles", piles)
            if piles
            else tr("no face-down piles")
        )
        up = (
            trn("a face-up card", "{count} face-up cards", faces)
            if faces
            else tr("no face-up cards")
        )
        what = trn(
            "Juse sees {piles} and {cards}, and needs {count} pile.",
            "Juse sees {piles} and {cards}, and needs {count} piles.",
            fewest,
            piles=down,
            cards=up,
        )
        remedy = tr("Deal a face-down pile for each player, where the camera sees it.")
        return Finding(Fault.NOT_DEALT, what, remedy)
    if game.rules.has_draw_piles and piles > most:
        what = trn(
            "There is {count} face-down pile, and at most {most} can play.",
            "There are {count} face-down piles, and at most {most} can play.",
            piles,
            most=most,
        )
        return Finding(Fault.NOT_DEALT, what, tr("Square up each pile, and put spare cards away."))
    if game.rules.has_draw_piles and players and piles < players:
        what = tr(
            "A pile is out of view: there are {players} players and {piles} draw piles.",
            players=players,
            piles=piles,
        )
        remedy = tr("Bring it into the picture, or remove whoever is not playing.")
        return Finding(Fault.OUT_OF_VIEW, what, remedy)
    if faces < (dealt := game.dealt_to_centre(fewest if not game.rules.has_draw_piles else piles)):
        what = tr(
            "{game} begins with {dealt} face up in the centre, and Juse sees {faces}.",
            game=game.title,
            dealt=dealt,
            faces=faces,
        )
        return Finding(Fault.NOT_DEALT, what, tr("Finish the deal, with no card on another."))
    return None
