"""Sums each game up as it ends or leaves its table, for the standings and the library."""

from concurrent.futures import ThreadPoolExecutor

from juse.web.library.games import Games
from juse.web.library.summaries import keep_summary, summaries


class Summariser:
    """What it misses or fails at, the library does when it next lists the game."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._playing: dict[int, int | None] = {}
        self._finished: dict[int, tuple[int, int]] = {}
        self._thread = ThreadPoolExecutor(1, "summaries")

    def note(self, table: int, game: int | None) -> None:
        """The game that a table is now on. `None` is for one that has closed."""
        earlier, self._playing[table] = self._playing.get(table), game
        if earlier and earlier != game:
            self._thread.submit(summaries, self._games, [earlier])

    def note_result(self, table: int, game: int, last_entry: int) -> None:
        """The game is over, and still at its table."""
        if self._finished.get(table) != (game, last_entry):
            self._finished[table] = game, last_entry
            self._thread.submit(self._sum_up_at_table, game)

    def close(self) -> None:
        self._thread.shutdown()

    def _sum_up_at_table(self, game: int) -> None:
        keep_summary(self._games, game, self._games.open(game, even_if_live=True))
