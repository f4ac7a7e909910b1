"""Sums each game up as it leaves its table, so that the library opens at once after an evening."""

from concurrent.futures import ThreadPoolExecutor

from juse.web.review.games import Games
from juse.web.review.summaries import summaries
from juse.web.tables import Phase, Table


class Summariser:
    """What it misses or fails at, the library does when it next lists the game."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._playing: dict[int, int] = {}
        self._thread = ThreadPoolExecutor(1, "summaries")

    def observe(self, table: Table) -> None:
        earlier = self._playing.pop(table.id, None)
        if table.phase is not Phase.CLOSED:
            self._playing[table.id] = table.game_id
        if earlier is not None and earlier != self._playing.get(table.id):
            self._thread.submit(summaries, self._games, [earlier])

    def close(self) -> None:
        self._thread.shutdown()
