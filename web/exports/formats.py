"""The files that a game can be saved as."""

import json
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from juse.referee import (
    Capture,
    DiscardPile,
    Move,
    NoFoul,
    Source,
    Verdict,
    judge,
    verdict_json,
    write_record,
)
from juse.referee.messages.report import move_json
from juse.web.exports.archive import archive_of
from juse.web.exports.report import report_of
from juse.web.exports.spreadsheet import as_csv
from juse.web.languages.language import ENGLISH
from juse.web.library.games import Games, StoredGame
from juse.web.library.manifest import manifest_of
from juse.web.library.summaries import summary_of
from juse.web.views.impossible import unjudged_moves

FORMATS = {
    "txt": "text/plain",
    "json": "application/json",
    "csv": "text/csv",
    "html": "text/html",
    "juse": "application/zip",
}
"""Each suffix, with its media type."""
CSV_COLUMNS = (
    *("move", "seconds", "player", "card", "to", "takes", "taken_back"),
    *("foul", "foul_status", "why", "confidence"),
)
_UNFIT_FOR_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*\s]+')


def exported(
    games: Games, game: StoredGame, suffix: str, language: str = ENGLISH
) -> Iterable[bytes]:
    """The file, piece by piece. Only a report is in `language`: the others are for programs."""
    if suffix == "html":
        return [report_of(games, game, language).encode()]
    if suffix == "juse":
        return archive_of(games, game)
    return {"txt": _text, "json": _json, "csv": _csv}[suffix](game)


def file_name(game: StoredGame, suffix: str) -> str:
    """Safe on every system. The date in front keeps it from being hidden, reserved or an option."""
    words = _UNFIT_FOR_A_FILE_NAME.sub(" ", game.name).encode()[:150].decode(errors="ignore")
    day = datetime.fromisoformat(game.started_at).astimezone().date()
    return f"{day} {game.id} {words}".rstrip(" .") + f".{suffix}"


def _text(game: StoredGame) -> Iterator[bytes]:
    """A record has no calls, so it says which of its fouls the game does not count."""
    record = game.record
    counted = {(each.foul.index, each.foul.seat) for each in game.insight.rulings if each.counts}
    uncounted = sorted({(foul.index, foul.seat) for foul in judge(record).fouls} - counted)
    events = [*record.events]
    for index, seat in reversed(uncounted):
        events.insert(index + 1, NoFoul(seat, time=events[index].time))
    comments = tuple(
        replace(each, index=each.index + bisect(uncounted, (each.index,)))
        for each in record.comments
    )
    yield write_record(replace(record, events=tuple(events), comments=comments)).encode()


def _json(game: StoredGame) -> Iterator[bytes]:
    """What `juse check --json` prints, how each player did, and all that an import needs."""
    verdict = verdict_json(game.log.verdict)
    fouls = list(zip(verdict["fouls"], game.insight.rulings, strict=True))
    verdict["fouls"] = [row for row, ruling in fouls if ruling.counts]
    verdict["not_counted"] = [row for row, ruling in fouls if not ruling.counts]
    summary = summary_of(game)
    whole = verdict | {"impossible": summary["impossible"], "insight": summary["players"]}
    whole |= manifest_of(game)
    yield json.dumps(whole, ensure_ascii=False, indent=2).encode() + b"\n"


def _csv(game: StoredGame) -> Iterator[bytes]:
    yield as_csv(CSV_COLUMNS, (*_rows(game), *_unjudged_rows(game.log.verdict)))


def _rows(game: StoredGame) -> Iterator[dict[str, object]]:
    """One for each card placed, and one more for a foul that is not that of a placed card."""
    verdict, entries = game.log.verdict, game.log.event_entries
    told = verdict_json(verdict)
    rows: dict[tuple[int, int], dict[str, object]] = {}
    for number, (played, move) in enumerate(zip(verdict.moves, told["moves"], strict=True), 1):
        grounds = entries[played.at].grounds
        rows[played.at, played.move.seat] = {
            "move": number,
            "seconds": played.time,
            **{key: move.get(key) for key in ("player", "card", "to", "takes")},
            "taken_back": "yes" if played.taken_back else None,
            "confidence": grounds and grounds.confidence,
        }
    for ruling, foul in zip(game.insight.rulings, told["fouls"], strict=True):
        if ruling.counts:
            own = {"seconds": ruling.foul.time, "player": foul["player"], "card": foul["card"]}
            row = rows.setdefault((ruling.foul.index, ruling.foul.seat), own)
            row.update(foul=foul["kind"], foul_status=foul["status"], why=foul["why"])
    return (rows[key] for key in sorted(rows, key=lambda key: (key[0], "move" in rows[key])))


def _unjudged_rows(verdict: Verdict) -> Iterator[dict[str, object]]:
    """One for an event that cannot have happened, and one for each card placed after it."""
    if (failure := verdict.failure) is None:
        return
    setup, rows = verdict.record.setup, dict[int, dict[str, object]]({failure.at: {}})
    for number, (index, play) in enumerate(unjudged_moves(verdict).items(), len(verdict.moves) + 1):
        if isinstance(play, Capture):
            move = Move(play.seat, play.card, Source.DRAW, DiscardPile(play.seat), play.takes, True)
        else:
            move = Move(play.seat, play.card, Source.DRAW, play.to)
        rows[index] = {"move": number, "seconds": play.time, "foul_status": "not-judged"}
        with suppress(IndexError):  # Nothing has checked its seats.
            rows[index] |= {"player": setup.players[play.seat], **move_json(move, setup)}
    rows[failure.at] |= {"foul_status": "impossible", "why": str(failure.error)}
    yield from rows.values()
