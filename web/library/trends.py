"""How a player has done from game to game. Practice against the computer is left out."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from juse.referee import FoulKind
from juse.referee.core.message import tr
from juse.referee.log.insight import accuracy
from juse.referee.messages.commentary import FOUL_NAMES
from juse.web import Json
from juse.web.library.games import GAME_ROWS, IS_LIVE, IS_WHOLE, Games, NoGameError
from juse.web.library.summaries import summaries
from juse.web.storage.anonymous import is_anonymous
from juse.web.storage.database import folded

CHARTED = 60  # games: more points than this run together on a phone
RECENT = 10  # games, whose figures are set against those of the games before

_PLAYED = (
    f"{GAME_ROWS} JOIN game_players ON game_players.game_id = games.id"
    f" JOIN players ON players.id = player_id WHERE {IS_WHOLE} AND NOT {IS_LIVE}"
    " AND origin != 'practice' AND EXISTS (SELECT 1 FROM entries WHERE game_id = games.id)"
)


def players(games: Games) -> list[Json]:
    """Those who have played most come first."""
    with games.store.transaction() as sql:
        rows = sql.execute(
            f"SELECT players.name, count(*) FROM {_PLAYED} GROUP BY player_id ORDER BY 2 DESC, 1"
        )
        return [{"name": name, "games": count} for name, count in rows if not is_anonymous(name)]


def trends(games: Games, name: str, kind: str | None = None) -> Json:
    key = folded(name)
    with games.store.transaction() as sql:
        known = sql.execute("SELECT name FROM players WHERE folded_name = ?", [key]).fetchone()
        rows = sql.execute(
            f"SELECT games.id, kind, started_at FROM {_PLAYED} AND folded_name = ?"
            " AND kind = coalesce(?, kind) ORDER BY started_at, games.id",
            (key, kind),
        ).fetchall()
    if known is None:
        raise NoGameError(tr("Nobody of that name has played."))
    found = summaries(games, [row[0] for row in rows])
    played: list[Json] = [
        {**figures, "id": game, "game": its_kind, "started_at": started_at}
        for game, its_kind, started_at in rows
        if game in found and not found[game]["misfit"]
        for figures in found[game]["players"]
        if folded(figures["name"]) == key and figures["moves"]
    ]
    fouls = sum((Counter(game["fouls"]) for game in played), Counter[str]())
    earlier = played[:-RECENT]
    return {
        "name": known[0],
        "all": _totals(played),
        "recent": _totals(played[-RECENT:]) if earlier else None,
        "earlier": _totals(earlier) if earlier else None,
        "fouls": [
            {"name": FOUL_NAMES[FoulKind(foul)], "count": count}
            for foul, count in fouls.most_common()
        ],
        "games": played[-CHARTED:],
        "impossible": [
            {"id": game, "started_at": started_at, "words": impossible["words"]}
            for game, _, started_at in rows
            if game in found and (impossible := found[game]["impossible"])
        ],
    }


def _totals(played: Sequence[Json]) -> Json:
    moves = sum(game["moves"] for game in played)
    fouls = sum(sum(game["fouls"].values()) for game in played)
    pauses = [game["thinking_time"] for game in played if game["thinking_time"] is not None]
    return {
        "games": len(played),
        "won": sum(bool(game["won"]) for game in played),
        "moves": moves,
        "fouls": fouls,
        "uncalled": sum(game["uncalled"] for game in played),
        "missed_plays": sum(game["missed_plays"] for game in played),
        "accuracy": accuracy(moves, fouls),
        "thinking_time": round(median(pauses), 1) if pauses else None,
    }
