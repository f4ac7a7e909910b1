"""One game after another at a table: beginning each, leaving it, and who plays the next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from juse.referee import Author, GameLog, Naming, Record, Verdict, Withdrawal, judge
from juse.referee.core.ring import turned
from juse.referee.engine.names import renames
from juse.vision.decks.deck import check_playable
from juse.vision.pipeline.from_looks import follow_afresh
from juse.web.cameras.feeds import source_name
from juse.web.library.replacing import replace_game
from juse.web.live import seating
from juse.web.live.game import LiveGame
from juse.web.live.scorebook import Scorebook, first_deal
from juse.web.live.settings import TableSettings
from juse.web.live.table_rows import Hold, LiveRow, TableRow, TableRows
from juse.web.live.table_services import TableServices
from juse.web.shapes.table import MatchJson


class Matchplay:
    """It takes up the table's stored game, or begins its first. Each change is one transaction."""

    def __init__(self, services: TableServices, row: TableRow) -> None:
        self._services, self._store, self._footage = (
            services,
            services.games.store,
            services.games.footage,
        )
        self._rows = TableRows(self._store)
        self.row, self._has_cut = row, False
        live = self._rows.live_game(row.id) or self._add_game(row, first_deal(row.settings), 0)
        self._take_up(row, live)

    @property
    def settings(self) -> TableSettings:
        return self.row.settings

    @property
    def verdict(self) -> Verdict | None:
        """The present game as the table may know it, once it has been found."""
        return self.game.view.verdict(self.settings) if self.game.log.setup else None

    def to_json(self) -> MatchJson | None:
        row, present, has_cut = self.row, self._present(), self._has_cut
        is_ended = row.hold == "over"
        if present is None:
            return None
        return self._book.to_json(row.match, present, is_ended=is_ended, has_cut=has_cut)

    def hold(self, hold: Hold | None) -> None:
        self._save(self.row._replace(hold=hold))

    def change(self, settings: TableSettings) -> None:
        """For settings under which the game can go on."""
        self._save(self.row._replace(settings=settings))

    def new_match(self, settings: TableSettings, video_start: float) -> None:
        is_used = self.game.has_moves or bool(self._book.earlier)
        row = self.row._replace(settings=settings, match=self.row.match + is_used)
        self._begin(row, first_deal(settings), video_start)

    def reseat(self, settings: TableSettings, video_start: float) -> None:
        """Deal afresh. The same people at the same game go on with their match."""
        present, book = self._present(), self._book
        old, new = (
            (each.game, each.rule_file, each.options, {*each.names})
            for each in (self.settings, settings)
        )
        is_on = present and (book.earlier or present.outcome) and self.row.hold != "over"
        if present and is_on and old == new and not book.match(present).winner:
            dealt = book.next_deal(present, None, is_over=False)
            ring = [name for name in settings.names if name in dealt]
            if len(ring) == len(dealt):
                row = self.row._replace(settings=settings)
                self._begin(row, turned(ring, ring.index(dealt[-1]) + 1), video_start)
                return
        self.new_match(settings, video_start)

    def switch_game(self, size: tuple[int, int] | None, *, is_whole: bool) -> None:
        """Follow the present game again as what it looks like. `size` is the picture's."""
        game, settings = self.game, self.settings.switched(self.game.log)
        check_playable(self._services.decks.deck(settings.deck), settings.played)
        lineup = seating.lineup_for(settings, first_deal(settings))
        places = [(x * size[0], y * size[1]) for x, y in lineup.places] if size else []
        log = follow_afresh(
            settings.terms_for(lineup.names), self._store.looks(game.id), places, is_whole=is_whole
        )
        if log.misfits:  # By itself, it might switch to and fro.
            settings = replace(settings, works_out=False)
        row = self.row._replace(settings=settings, match=self.row.match + bool(self._book.earlier))

        def seat(new: int) -> None:
            self._rows.seat_game(row, new, lineup, game.video_start)
            self._rows.save_table(row)

        game.stop_recording()
        new = replace_game(self._store, self._footage, game.id, log, seat)
        self._take_up(row, LiveRow(new, lineup, game.video_start, game.age))

    def next_deal(
        self, seen: Mapping[str, seating.Place], video_start: float, dealer: str | None = None
    ) -> None:
        """After the end of a match, it is the first deal of another."""
        row, game, book = self.row, self.game, self._book
        if (present := self._present()) is None:
            self._begin(row, (), video_start)
            return
        players, settings = present.record.setup.players, row.settings
        is_over = row.hold == "over" or book.match(present).winner is not None
        dealt = book.next_deal(present, dealer, is_over=is_over)
        if not book.is_among(players) and {*players} != {*settings.names}:
            settings = replace(settings, names=players, first=None, places=())  # As they were seen.
        if book.earlier and not book.is_among(players):
            row = row._replace(match=row.match + 1)
            self._rows.move_to_match(game.id, row.match)
        row = row._replace(settings=seating.with_places(settings, seen), match=row.match + is_over)
        has_cut = dealer in dealt or (self._has_cut and not present.moves)
        self._begin(row, dealt, video_start)
        self._has_cut = has_cut

    def take_in_edits(self, seen: Mapping[str, seating.Place]) -> None:
        """Any game of the match may have been edited. Places, help and links follow new names."""
        settings, setup = self.settings, self.game.log.setup
        for naming in (e.body for e in self.game.take_in_edits() if isinstance(e.body, Naming)):
            players, new = setup.players if setup else (), renames(naming.old, naming.new)
            if players and not ({*players} == {*settings.names} or self._book.is_among(players)):
                settings = replace(settings, names=players, first=None, places=())
            moved = {b: seen[a] for a, b in zip(naming.old, naming.new, strict=True) if a in seen}
            settings = seating.with_places(seating.renamed(settings, new), moved)
            with self._store.transaction():
                self._services.links.follow_renaming(self.row.id, new)
                self.change(settings)
            self.read_book()

    def close(self) -> None:
        self._settle()
        with self._store.transaction():
            self._rows.close_table(self.row.id)
            self._leave()
        self._forget_if_empty(self.game)

    def _begin(self, row: TableRow, dealt: Sequence[str], video_start: float) -> None:
        row, left = row._replace(hold=None), self.game
        self._settle()
        with self._store.transaction():
            self._leave()
            live = self._add_game(row, dealt, video_start)
            self._rows.save_table(row)
        self._take_up(row, live)
        self._forget_if_empty(left)

    def _add_game(self, row: TableRow, dealt: Sequence[str], video_start: float) -> LiveRow:
        settings, lineup = row.settings, seating.lineup_for(row.settings, dealt)
        with self._store.transaction():
            game = self._store.add_game(
                settings.game,
                source_name(settings.source) if settings.source else "",
                lineup.names,
                origin="camera" if settings.source else "taps",
                layout=self._services.decks.layout(settings.deck),
            )
            self._rows.seat_game(row, game, lineup, video_start)
            if settings.source is None:
                centre = (None,) * settings.played.dealt_to_centre(len(dealt))
                setup = settings.played.setup(lineup.names, centre, settings.options)
                self._store.append(game, [GameLog().append(setup, 0.0)])
        return LiveRow(game, lineup, video_start)

    def _take_up(self, row: TableRow, live: LiveRow) -> None:
        self.row, self.game = row, LiveGame(self._services.games, row.id, live)
        self._has_cut = False
        self.read_book()

    def _settle(self) -> None:
        """Nobody challenged a foul with a last card, so the result that was shown stands.

        No call stands in a game that was never worked out.
        """
        game, shown = self.game, self.verdict
        game.stop_recording()
        self._store.pack_looks(game.id)
        if self.settings.works_out and (calls := game.log.calls):
            game.note(
                lambda d: d.log.append(Withdrawal(), d.time, Author.TRACKER, supersedes=calls),
                self.settings,
            )
        if shown and shown.outcome and not game.log.verdict.outcome:
            game.note(lambda draft: draft.add(*game.view.waivers(self.settings)), self.settings)

    def _leave(self) -> None:
        if self.game.has_moves:
            self._store.set_players(self.game.id, self.game.log.record.setup.players)
        else:
            self._store.delete_game(self.game.id)

    def _forget_if_empty(self, game: LiveGame) -> None:
        if not game.has_moves:
            self._footage.forget(game.id)

    def _present(self) -> Verdict | None:
        """Until a move bears out the seats that a camera has found, they are those expected."""
        verdict, settings, expected = self.verdict, self.settings, self.game.lineup.names
        if verdict and (verdict.moves or {*verdict.record.setup.players} == {*settings.names}):
            return verdict
        setup = settings.played.setup(expected, (), settings.options, camera=bool(settings.source))
        return judge(Record(self.game.log.amended(setup))) if expected else None

    def _save(self, row: TableRow) -> None:
        self._rows.save_table(row)
        self.row = row

    def read_book(self) -> None:
        logs = map(self._store.log, self._services.games.others_of_match(self.game.id))
        self._book = Scorebook(log.verdict for log in logs if log.setup)
