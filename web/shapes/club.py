"""What the club's pages are sent."""

from typing import TypedDict

from juse.web.shapes.common import Ranking


class MemberJson(TypedDict):
    id: int
    name: str


class LeagueRowJson(MemberJson):
    rating: int
    played: int
    won: int
    points: int
    moves: int
    fouls: int
    fouls_per_100_moves: float | None


class EveningGameJson(TypedDict):
    name: str
    title: str
    ranks_by: Ranking
    fewest: int
    most: int


class PlacingJson(TypedDict):
    name: str
    won: bool
    score: int | None


class ResultJson(TypedDict):
    """Either a game that was refereed, or a result that was entered."""

    game: int | None
    result: int | None
    placings: list[PlacingJson]


class SeatingJson(TypedDict):
    id: int
    number: int
    table: int | None  # The open table that referees it.
    players: list[MemberJson]
    results: list[ResultJson]


class ListedEveningJson(TypedDict):
    id: int
    game: EveningGameJson
    started_at: str
    is_over: bool


class EveningJson(ListedEveningJson):
    present: list[MemberJson]
    rounds: list[list[SeatingJson]]
    standings: list[LeagueRowJson]


class ClubJson(TypedDict):
    roster: list[MemberJson]
    games: list[EveningGameJson]
    evenings: list[ListedEveningJson]  # The newest first.
    evening: EveningJson | None  # The one that is under way.


class RestoredJson(TypedDict):
    added: int
    known: int
