"""The league. It is worked out afresh from the games each time, so a correction corrects it."""

from collections import defaultdict
from collections.abc import Sequence

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from juse.web.club.results import FinishedGame, Placing, Scope, finished_games
from juse.web.club.roster import members
from juse.web.library.games import Games
from juse.web.shapes.club import LeagueRowJson, MemberJson

RATING_SCALE = 40  # OpenSkill starts everyone at 25, which is shown as 1000.

_MODEL = BradleyTerryFull()


def league(games: Games, scope: Scope) -> list[LeagueRowJson]:
    """Everyone who has finished a game, from the highest rating."""
    rows = league_rows(members(games.store), finished_games(games, scope))
    return sorted((row for row in rows if row["played"]), key=lambda row: -row["rating"])


def league_rows(
    players: Sequence[MemberJson], finished: Sequence[FinishedGame]
) -> list[LeagueRowJson]:
    placings = defaultdict[int | None, list[Placing]](list)
    ratings = defaultdict[int | None, BradleyTerryFullRating](_MODEL.rating)
    for game in finished:
        for placing in game.placings:
            placings[placing.player].append(placing)
        if len(game.placings) > 1:
            teams = [[ratings[it.player] if it.player else _MODEL.rating()] for it in game.placings]
            ranks = [-float(it.has_won if it.score is None else it.score) for it in game.placings]
            for placing, [rating] in zip(game.placings, _MODEL.rate(teams, ranks), strict=True):
                ratings[placing.player] = rating
    return [_row(each, placings[each["id"]], ratings[each["id"]].mu) for each in players]


def _row(player: MemberJson, placings: Sequence[Placing], skill: float) -> LeagueRowJson:
    moves, fouls = sum(each.moves for each in placings), sum(each.fouls for each in placings)
    return {
        **player,
        "rating": round(RATING_SCALE * skill),
        "played": len(placings),
        "won": sum(each.has_won for each in placings),
        "points": sum(each.score or 0 for each in placings),
        "moves": moves,
        "fouls": fouls,
        "fouls_per_100_moves": round(100 * fouls / moves, 1) if moves else None,
    }
