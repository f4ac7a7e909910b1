"""Running a club with no server in between."""

from pathlib import Path
from tempfile import mkdtemp

from juse.referee import GAMES
from juse.web.backups.restoring import restore
from juse.web.backups.writing import backup_of
from juse.web.club import roster
from juse.web.club.league import league
from juse.web.club.results import Scope
from tests.web.live.tapping import by_taps, play_out

CLASS = "Ann Joanna Bimal Chami Dilan Zoë Émile Farah Gus Hana 李明 Kofi".split()  # noqa: SIM905


def id_of(services, name):
    return roster.find_player(services.store, name)


def begin(services, names=CLASS, game="juse", tables=3):
    """Gives the seatings of the first round."""
    roster.enrol(services.store, names)
    services.organiser.evenings.begin(GAMES[game])
    for name in names:
        services.organiser.mark(id_of(services, name), is_present=True)
    return draw(services, 1, tables)


def draw(services, number, tables=3, by_standing=False):
    services.organiser.draw_round(number, tables, by_standing=by_standing)
    return described(services)["rounds"][-1]


def described(services):
    return services.organiser.evenings.describe(services.organiser.evening())


def names_at(seating):
    return tuple(each["name"] for each in seating["players"])


def enter(services, seating, *figures):
    said = {each["id"]: figure for each, figure in zip(seating["players"], figures, strict=True)}
    services.organiser.evenings.enter_result(seating["id"], said)


def played_match(services, names, games=1, **settings):
    """At a table that is then closed. Gives the games' ids."""
    table, ids = by_taps(services, "totit", names, centre=(), **settings), []
    for seed in range(games):
        play_out(table, seed)
        ids.append(table.game_id)
        table.next_deal()
    services.tables.close(table.id)
    return ids


def figures(services):
    """The league by name, without the ids of one installation."""
    return {row["name"]: row | {"id": 0} for row in league(services.games, Scope())}


def backed_up(services, video=True):
    path = Path(mkdtemp(dir=services.folder.parent), "backup.zip")
    path.write_bytes(b"".join(backup_of(services.games, services.folder, video=video)))
    return path


def restored(services, path):
    return restore(services.games, path, Path(mkdtemp(dir=services.folder.parent)))
