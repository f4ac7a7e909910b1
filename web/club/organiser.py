"""Runs the evening that is under way, and keeps the open tables and the phones in step with it."""

from collections.abc import Sequence
from random import Random
from threading import Lock

from juse.referee import JuseError
from juse.referee.core.message import tr, trn
from juse.web.access.links import Links
from juse.web.club.evenings import Evenings, Seating
from juse.web.club.pairing import next_round, table_sizes
from juse.web.club.roster import check_exist, find_player, name_of
from juse.web.library.games import BusyError, Games, NoGameError
from juse.web.live.table import LiveTable, Phase
from juse.web.live.table_registry import TableRegistry
from juse.web.shapes.club import ListedEveningJson


class Organiser:
    """For any thread. What cannot be done raises a `JuseError`."""

    def __init__(self, games: Games, tables: TableRegistry, links: Links) -> None:
        self.evenings = Evenings(games)
        self._store, self._tables, self._links = games.store, tables, links
        self._lock = Lock()
        self._seen: dict[int, object] = {}

    def observe(self, table: LiveTable) -> None:
        """An open table referees the seating whose players it has, and its games count there."""
        now, is_open = (table.game_id, table.settings.names), table.phase is not Phase.CLOSED
        if self._seen.get(table.id) == now or not is_open:
            return
        self._seen[table.id] = now
        evening = self.evenings.under_way()
        if evening is None or table.settings.game != evening["game"]["name"]:
            return
        players = {find_player(self._store, name) for name in table.settings.names}
        seatings = self._round(evening)
        theirs = [each for each in seatings if each.table == table.id]
        theirs += [each for each in seatings if not each.table and {*each.players} == players]
        if theirs:
            self.evenings.assign(table.id, theirs[0].id)
            self.evenings.count_game(table.game_id, theirs[0].id)
            self._links.follow_players(table.id, theirs[0].players)

    def names_at(self, seating: int) -> tuple[str, ...]:
        for each in self._round(self.evening()):
            if each.id == seating:
                return self._names(each.players)
        raise NoGameError(tr("That table's round is over."))

    def evening(self) -> ListedEveningJson:
        if (evening := self.evenings.under_way()) is None:
            raise NoGameError(tr("No evening is under way."))
        return evening

    def draw_round(self, number: int, tables: int, *, by_standing: bool) -> None:
        """The next one, or the present one again if nothing has come of it."""
        with self._lock:
            evening = self.evenings.describe(self.evening())
            rounds, game = self.evenings.rounds(evening["id"]), evening["game"]
            is_again = 0 < number == len(rounds)
            if number != len(rounds) + 1 and not is_again:
                raise BusyError(tr("The round has just changed. Look again, and try again."))
            last = rounds[-1] if rounds else []
            if is_again and any(each["results"] for each in evening["rounds"][-1]):
                raise JuseError(tr("This round has a result already, so it cannot be drawn again."))
            present = {each["id"] for each in evening["present"]}
            players = [row["id"] for row in evening["standings"] if row["id"] in present]
            if len(players) < game["fewest"]:
                raise JuseError(
                    trn(
                        "{game} needs {count} player. Tick who came.",
                        "{game} needs {count} players. Tick who came.",
                        game["fewest"],
                        game=game["title"],
                    )
                )
            sizes = table_sizes(len(players), tables, range(game["fewest"], game["most"] + 1))
            earlier = [[each.players for each in tables] for tables in rounds[: number - 1]]
            drawn = next_round(players, sizes, earlier, Random(), by_standing=by_standing)
            with self._store.transaction():
                self.evenings.drop_round(evening["id"], number)
                ids = {
                    n: self.evenings.add_seating(evening["id"], number, n, seated)
                    for n, seated in enumerate(drawn, 1)
                }
            for old in last:
                if old.table:
                    self.evenings.assign(old.table, ids.get(old.number))
                    if old.number in ids:
                        names = self._names(drawn[old.number - 1])
                        self._tables.get(old.table).seat(names, is_new_match=True)

    def mark(self, player: int, *, is_present: bool) -> None:
        """The present round is changed too, where that upsets no game."""
        with self._lock:
            evening = self.evening()
            check_exist(self._store, player)
            game, seatings = evening["game"], self._round(evening)
            self.evenings.mark(evening["id"], player, is_present=is_present)
            theirs = next((each for each in seatings if player in each.players), None)
            idle = [each for each in seatings if not self._is_playing(each)]
            if is_present and idle and not theirs:
                smallest = min(idle, key=lambda each: len(each.players))
                if len(smallest.players) < game["most"]:
                    self._reseat(smallest, [*smallest.players, player])
            elif not is_present and theirs in idle and len(theirs.players) > game["fewest"]:
                self._reseat(theirs, [each for each in theirs.players if each != player])

    def swap(self, one: int, other: int) -> None:
        """Two players change places. Either may be one who was sitting out."""
        with self._lock:
            swapped = {one: other, other: one}
            check_exist(self._store, one, other)
            seatings = [it for it in self._round(self.evening()) if swapped.keys() & it.players]
            if busy := next(filter(self._is_playing, seatings), None):
                raise BusyError(
                    tr("Table {number} is in mid-game. Swap once that is over.", number=busy.number)
                )
            for seating in seatings:
                self._reseat(seating, [swapped.get(each, each) for each in seating.players])

    def end(self) -> None:
        """The tables that referee its last round are closed."""
        with self._lock:
            for seating in self._round(self.evening()):
                if seating.table:
                    self._tables.close(seating.table)
            self.evenings.end()

    def _round(self, evening: ListedEveningJson) -> list[Seating]:
        rounds = self.evenings.rounds(evening["id"])
        return rounds[-1] if rounds else []

    def _names(self, players: Sequence[int]) -> tuple[str, ...]:
        return tuple(name_of(self._store, player) for player in players)

    def _is_playing(self, seating: Seating) -> bool:
        table = self._tables.find(seating.table)
        game = table.broadcast.state["game"] if table else None
        return bool(game and game["moves"] and not game["result"])

    def _reseat(self, seating: Seating, players: Sequence[int]) -> None:
        self.evenings.seat(seating.id, players)
        if table := self._tables.find(seating.table):
            table.seat(self._names(players), is_new_match=False)
