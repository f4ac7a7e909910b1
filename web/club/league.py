"""The league. It is worked out afresh from the games each time, so a correction corrects it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from juse.web.club.results import FinishedGame, Placing, Scope, finished_games
from juse.web.club.roster import members
from juse.web.library.games import Games
from juse.web.shapes.club import LeagueRowJson, MemberJson

RATING_SCALE = 40  # OpenSkill starts everyone at 25, which is shown as 1000.

_GAMES_REMEMBERED = 10_000  # Rating them is over half of the league's time.
_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mean: float = _MODEL.mu
    deviation: float = _MODEL.sigma


def league(games: Games, scope: Scope) -> list[LeagueRowJson]:
    """Everyone who has finished a game, from the highest rating."""
    rows = league_rows(members(games.store), finished_games(games, scope))
    return sorted((row for row in rows if row["played"]), key=lambda row: -row["rating"])


def league_rows(
    players: Sequence[MemberJson], finished: Sequence[FinishedGame]
) -> list[LeagueRowJson]:
    placings = defaultdict[int, list[Placing]](list)
    skills: dict[int | None, Skill] = {}
    for game in finished:
        before = tuple(skills.get(each.player, Skill()) for each in game.placings)
        merits = tuple(each.has_won if each.score is None else each.score for each in game.placings)
        for placing, skill in zip(game.placings, _after(before, merits), strict=True):
            if placing.player:
                placings[placing.player].append(placing)
                skills[placing.player] = skill
    return [_row(each, placings[each["id"]], skills.get(each["id"], Skill())) for each in players]


@lru_cache(_GAMES_REMEMBERED)
def _after(skills: tuple[Skill, ...], merits: tuple[int, ...]) -> tuple[Skill, ...]:
    if len(skills) < 2:  # The others left.
        return skills
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[-float(merit) for merit in merits])
    return tuple(Skill(rating.mu, rating.sigma) for [rating] in rated)


def _row(player: MemberJson, placings: Sequence[Placing], skill: Skill) -> LeagueRowJson:
    moves, fouls = sum(each.moves for each in placings), sum(each.fouls for each in placings)
    return {
        **player,
        "rating": round(RATING_SCALE * skill.mean),
        "played": len(placings),
        "won": sum(each.has_won for each in placings),
        "points": sum(each.score or 0 for each in placings),
        "moves": moves,
        "fouls": fouls,
        "fouls_per_100_moves": round(100 * fouls / moves, 1) if moves else None,
    }
