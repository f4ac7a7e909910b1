"""The games that users have made: one rule file each, in the data folder's `rules`."""

from contextlib import suppress
from pathlib import Path

from juse.referee import GAMES, Game, JuseError, RulesError, SetupError, read_game
from juse.referee.core.errors import quoted, suggest
from juse.referee.core.message import joined, tr
from juse.referee.games.rule_file import MAX_RULE_FILE_BYTES, name_of
from juse.referee.text.words import lines_of
from juse.vision.private_files import erase_file
from juse.web.storage.database import StorageError

MAX_SAVED_GAMES = 100


def game_in(raw: bytes) -> Game:
    """Of a rule file, in any usual encoding."""
    if len(raw) > MAX_RULE_FILE_BYTES:
        raise RulesError(
            tr("A rule file may have {limit:,} bytes at most.", limit=MAX_RULE_FILE_BYTES)
        )
    return read_game("\n".join(lines_of(raw)))


def game_at(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            return game_in(file.read(MAX_RULE_FILE_BYTES + 1))
    except OSError as error:
        raise JuseError(
            tr("cannot read {path}: {reason}", path=path, reason=error.strerror)
        ) from None
    except JuseError as error:
        raise JuseError(joined([path, str(error)], ": ")) from None


class SavedGames:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "rules"

    def all(self) -> dict[str, Game]:
        """By name, after the built-in games. A file that cannot be read is left out."""
        return {**GAMES, **{game.name: game for game in self._files().values()}}

    def named(self, typed: str) -> Game:
        """By its name or its title."""
        name = name_of(typed[:100])
        games = GAMES if name in GAMES else self.all()
        if name not in games:
            raise SetupError(
                tr(
                    "there is no game {name}: {hint}",
                    name=quoted(typed),
                    hint=suggest(typed, games),
                ),
                "game",
            )
        return games[name]

    def save(self, game: Game, *, replacing: bool = False) -> None:
        """Other rules under the same name are replaced only when that is asked for."""
        files = self._files()
        path = next((path for path, each in files.items() if each.name == game.name), None)
        if not game.rule_file or (path and files[path].rule_file == game.rule_file):
            return
        if path and not replacing:
            cause = tr(
                "A game with other rules is saved as {game}: give this one another name.",
                game=game.title,
            )
            raise RulesError(cause, "title")
        if not path and len(files) >= MAX_SAVED_GAMES:
            raise RulesError(
                tr("{limit} games are saved already: delete one first.", limit=MAX_SAVED_GAMES)
            )
        path = path or self._folder / f"game-{game.name}.toml"  # Windows allows no `con.toml`.
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(".part")
            draft.write_text(game.rule_file, "utf-8")
            draft.replace(path)
        except OSError as error:
            raise StorageError(
                tr("cannot save {game}: {reason}", game=game.title, reason=error.strerror)
            ) from None

    def delete(self, name: str) -> None:
        for path, game in self._files().items():
            if game.name == name:
                erase_file(path)

    def _files(self) -> dict[Path, Game]:
        files = {}
        for path in sorted(self._folder.glob("*.toml")):
            with suppress(JuseError):
                files[path] = game_at(path)
        return files
