"""What a backup lists beside its games' archives. A secret has no field here, and so stays out.

An `id` means something only inside one backup.
"""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from juse.referee.advice.bots import Level
from juse.web.shapes.club import EveningGameJson

CONTENTS = "backup.json"
FORMAT, VERSION = "juse-backup", 1

Whole = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Stamp = Annotated[str, Meta(pattern=r"^2\d{3}-[01]\d-[0-3]\dT[0-2]\d:[0-5]\d:[0-5]\dZ$")]


class SavedPlayer(Struct):
    id: int
    name: str
    keys: list[str]


class SavedResult(Struct):
    key: str
    entered_at: Stamp
    placings: list[tuple[int, bool, Whole | None]]
    """Each player, whether they won, and their score."""


class SavedSeating(Struct):
    id: int
    round: Whole
    number: Whole
    players: list[int]
    results: list[SavedResult]


class SavedEvening(Struct):
    key: str
    game: EveningGameJson
    started_at: Stamp
    is_over: bool
    present: list[int]
    seatings: list[SavedSeating]


class SavedGame(Struct):
    id: int
    key: str
    match: str | None
    seating: int | None


class SavedPractice(Struct):
    id: int
    player: int | None
    kind: str
    seed: Whole
    bots: Level
    penalty: bool
    record: str
    started_at: Stamp


class SavedAttempt(Struct):
    player: int | None
    kind: str
    skill: str
    is_right: bool
    occasion: str
    made_at: Stamp


class Contents(Struct):
    format: str
    version: int
    players: list[SavedPlayer]
    evenings: list[SavedEvening]
    games: list[SavedGame]
    match_titles: dict[str, str]
    practice: list[SavedPractice]
    attempts: list[SavedAttempt]
    rule_files: list[str]


def archive_name(game: int) -> str:
    return f"games/{game}.juse"


def backup_name(now: datetime) -> str:
    return f"Juse backup {now:%Y-%m-%d %H.%M}.zip"  # Not for readers
