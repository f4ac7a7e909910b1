"""Sums each game up as it leaves its table, so that the library opens at once after an evening."""

from concurrent.futures import ThreadPoolExecutor

from juse.web.library.games import Games
from juse.web.library.summaries import summaries


class Summariser:
    """What it misses or fails at, the library does when it next lists the game."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._playing: dict[int, int | None] = {}
        self._thread = ThreadPoolExecutor(1, "summaries")

    def note(self, table: int, game: int | None) -> None:
        """The game that a table is now on. `None` is for one that has closed."""
        earlier, self._playing[table] = self._playing.get(table), game
        if earlier and earlier != game:
            self._thread.submit(summaries, self._games, [earlier])

    def close(self) -> None:
        self._thread.shutdown()
