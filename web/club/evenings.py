"""Evenings as they are stored: who is there, who sat where in each round, and entered results."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from juse.referee import GAMES, Game, JuseError
from juse.referee.core.message import tr
from juse.web.club.league import league_rows
from juse.web.club.results import FinishedGame, Scope, finished_games
from juse.web.club.roster import everyone
from juse.web.library.games import Games, NoGameError
from juse.web.shapes.club import (
    EveningGameJson,
    EveningJson,
    ListedEveningJson,
    MemberJson,
    ResultJson,
    SeatingJson,
)


class Seating(NamedTuple):
    """One table in one round."""

    id: int
    number: int
    table: int | None
    """The open table that referees it."""
    players: list[int]


def evening_game(game: Game) -> EveningGameJson:
    return {
        "name": game.name,
        "title": game.title,
        "ranks_by": game.result,
        "fewest": game.players[0],
        "most": game.players[-1],
    }


class Evenings:
    def __init__(self, games: Games) -> None:
        self._games, self._store = games, games.store

    def listed(self) -> list[ListedEveningJson]:
        """The newest first."""
        query = "SELECT id, game, started_at, is_over FROM evenings ORDER BY 3 DESC, 1 DESC"
        with self._store.transaction() as sql:
            return [
                {"id": id_, "game": _stored_game(game), "started_at": at, "is_over": bool(is_over)}
                for id_, game, at, is_over in sql.execute(query)
            ]

    def under_way(self) -> ListedEveningJson | None:
        return next((each for each in self.listed() if not each["is_over"]), None)

    def numbered(self, evening: int) -> ListedEveningJson:
        if found := next((each for each in self.listed() if each["id"] == evening), None):
            return found
        raise NoGameError(tr("There is no evening {number}.", number=evening))

    def present(self, evening: int) -> list[int]:
        query = "SELECT player_id FROM attendance WHERE evening_id = ?"
        with self._store.transaction() as sql:
            return [player for (player,) in sql.execute(query, [evening])]

    def rounds(self, evening: int) -> list[list[Seating]]:
        with self._store.transaction() as sql:
            rows = sql.execute(
                "SELECT round, seatings.id, number, tables.id, player_id"
                " FROM seatings JOIN seats ON seating_id = seatings.id"
                " LEFT JOIN tables ON tables.id = table_id AND is_open"
                " WHERE evening_id = ? ORDER BY round, number, seat",
                [evening],
            ).fetchall()
        return [
            [
                Seating(id_, number, table, [row[-1] for row in seats])
                for (id_, number, table), seats in groupby(of_round, lambda row: row[1:4])
            ]
            for _, of_round in groupby(rows, lambda row: row[0])
        ]

    def describe(self, evening: ListedEveningJson) -> EveningJson:
        finished = finished_games(self._games, Scope(evening=evening["id"]))
        present, rounds = self.present(evening["id"]), self.rounds(evening["id"])
        people = {n: MemberJson(id=n, name=name) for n, name in everyone(self._store).items()}
        came = {*present, *(each.player for game in finished for each in game.placings)}
        rows = league_rows([each for n, each in people.items() if n in came], finished)

        def table(seating: Seating) -> SeatingJson:
            return {
                "id": seating.id,
                "number": seating.number,
                "table": seating.table,
                "players": [people[player] for player in seating.players],
                "results": [_result(game) for game in finished if game.seating == seating.id],
            }

        return {
            **evening,
            "present": [each for n, each in people.items() if n in present],
            "rounds": [[*map(table, seatings)] for seatings in rounds],
            "standings": sorted(
                rows, key=lambda row: (-row["points"], -row["won"], -row["rating"])
            ),
        }

    def begin(self, game: Game) -> None:
        with self._store.transaction() as sql:
            if self.under_way():
                raise JuseError(tr("An evening is under way. End it first."))
            sql.execute("INSERT INTO evenings (game) VALUES (?)", [json.dumps(evening_game(game))])

    def end(self) -> None:
        with self._store.transaction() as sql:
            sql.execute("UPDATE evenings SET is_over = 1")
            sql.execute("UPDATE seatings SET table_id = NULL WHERE table_id IS NOT NULL")

    def delete(self, evening: int) -> None:
        """With its entered results. The games that were refereed stay."""
        with self._store.erasing() as sql:
            sql.execute("DELETE FROM evenings WHERE id = ?", [evening])

    def mark(self, evening: int, player: int, *, is_present: bool) -> None:
        arrive = "INSERT OR IGNORE INTO attendance VALUES (?, ?)"
        leave = "DELETE FROM attendance WHERE evening_id = ? AND player_id = ?"
        with self._store.transaction() as sql:
            sql.execute(arrive if is_present else leave, (evening, player))

    def add_seating(self, evening: int, round_: int, number: int, players: Sequence[int]) -> int:
        with self._store.transaction() as sql:
            [seating] = sql.execute(
                "INSERT INTO seatings (evening_id, round, number) VALUES (?, ?, ?) RETURNING id",
                (evening, round_, number),
            ).fetchone()
            self.seat(seating, players)
        return int(seating)

    def drop_round(self, evening: int, round_: int) -> None:
        with self._store.transaction() as sql:
            sql.execute(
                "DELETE FROM seatings WHERE evening_id = ? AND round = ?", (evening, round_)
            )

    def seat(self, seating: int, players: Sequence[int]) -> None:
        with self._store.transaction() as sql:
            sql.execute("DELETE FROM seats WHERE seating_id = ?", [seating])
            seats = [(seating, seat, player) for seat, player in enumerate(players)]
            sql.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)

    def assign(self, table: int, seating: int | None) -> None:
        """The open table's games from now on are that seating's."""
        with self._store.transaction() as sql:
            sql.execute("UPDATE seatings SET table_id = NULL WHERE table_id = ?", [table])
            sql.execute("UPDATE seatings SET table_id = ? WHERE id = ?", (table, seating))

    def count_game(self, game: int, seating: int) -> None:
        query = "UPDATE games SET seating_id = ? WHERE id = ? AND seating_id IS NULL"
        with self._store.transaction() as sql:
            sql.execute(query, (seating, game))

    def enter_result(self, seating: int, said: dict[int, int]) -> None:
        """`said` has each player's score, or else 1 for the winners or the losers."""
        with self._store.transaction() as sql:
            query = "SELECT player_id FROM seats WHERE seating_id = ? ORDER BY seat"
            players = [player for (player,) in sql.execute(query, [seating])]
            if not players or said.keys() != {*players}:
                raise JuseError(
                    tr("Other players sit at that table now. Look again, and try again.")
                )
            [ranks_by] = sql.execute(
                "SELECT json_extract(game, '$.ranks_by') FROM evenings"
                " JOIN seatings ON evening_id = evenings.id WHERE seatings.id = ?",
                [seating],
            ).fetchone()
            is_scored, figures = ranks_by == "scores", said.values()
            if not is_scored and all(figures):
                raise JuseError(tr("Not everyone can be ticked. For a drawn game, tick nobody."))
            best = min(figures) if ranks_by == "losers" else max(figures)
            winners = [each for each in players if said[each] == best and any(figures)]
            query = "INSERT INTO results (seating_id) VALUES (?) RETURNING id"
            [result] = sql.execute(query, [seating]).fetchone()
            sql.executemany(
                "INSERT INTO placings VALUES (?, ?, ?, ?, ?)",
                [
                    (result, seat, player, player in winners, said[player] if is_scored else None)
                    for seat, player in enumerate(players)
                ],
            )

    def strike_result(self, result: int) -> None:
        with self._store.transaction() as sql:
            sql.execute("DELETE FROM placings WHERE result_id = ?", [result])


def _stored_game(text: str) -> EveningGameJson:
    """A built-in game's title is a message again."""
    game: EveningGameJson = json.loads(text)
    return {**game, "title": GAMES[game["name"]].title} if game["name"] in GAMES else game


def _result(game: FinishedGame) -> ResultJson:
    return {
        "game": game.game,
        "result": game.result,
        "placings": [
            {"name": each.name, "won": each.has_won, "score": each.score} for each in game.placings
        ],
    }
