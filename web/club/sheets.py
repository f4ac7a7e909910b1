"""The league and an evening, for a spreadsheet."""

from collections.abc import Iterable

from juse.web.exports.spreadsheet import as_csv
from juse.web.shapes.club import EveningJson, LeagueRowJson


def league_csv(rows: Iterable[LeagueRowJson]) -> bytes:
    columns = "name", "rating", "played", "won", "points", "moves", "fouls", "fouls_per_100_moves"
    return as_csv(columns, rows)


def evening_csv(evening: EveningJson) -> bytes:
    """A row for each player in each game."""
    rows = (
        {"round": round_, "table": table["number"], "game": game, **each, "won": int(each["won"])}
        for round_, tables in enumerate(evening["rounds"], 1)
        for table in tables
        for game, result in enumerate(table["results"], 1)
        for each in result["placings"]
    )
    return as_csv(("round", "table", "game", "name", "won", "score"), rows)
