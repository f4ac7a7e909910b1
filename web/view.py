"""What the page is told about a game. `static/scripts/shapes.js` gives the shapes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from juse.referee import (
    Call,
    Card,
    DiscardPile,
    Entry,
    Foul,
    Game,
    GameLog,
    Piles,
    Place,
    Played,
    Position,
    Question,
    Verdict,
    challenge,
    describe_gap,
)
from juse.referee.position import Tally
from juse.vision.pipeline import PileView
from juse.vision.sightings import Look
from juse.web.broadcast import Json
from juse.web.phrases import Phrases
from juse.web.store import Exhibit

# A move that the tracker is less sure of than this is tagged, so that the table can check it.
UNSURE_BELOW = 0.7


class GameView:
    """Describes one game's log as it grows.

    A foul appears only once it has been called: until then the player may still be thinking.
    """

    def __init__(self, game_id: int, log: GameLog) -> None:
        self._game_id = game_id
        self._log = log
        self._pictures: dict[int, Json] = {}
        # Each call as last described. A withdrawn one keeps its words, though its foul is gone.
        self._calls: dict[int, Json] = {}

    def add_exhibits(self, exhibits: Mapping[int, Exhibit]) -> None:
        for entry, exhibit in exhibits.items():
            self._pictures[entry] = {"size": exhibit.size, "corners": exhibit.corners}

    def to_json(self) -> Json:
        if self._log.setup is None:
            nothing: Json = {"table": None, "question": None, "result": None}
            return {"id": self._game_id, "moves": [], "calls": [], "gaps": [], **nothing}
        verdict, phrases = self._log.verdict, Phrases(self._log.setup)
        fouls = {id_: _foul_behind(call, verdict) for id_, call in self._log.calls.items()}
        called = {foul.index for foul in fouls.values() if foul and foul.move}
        entries, gaps = self._log.event_entries, self._log.gaps.values()
        return {
            "id": self._game_id,
            "table": table_json(verdict.position),
            "moves": [
                _move(played, entries[played.at], phrases, played.at in called)
                for played in verdict.moves
            ],
            "calls": self._describe_calls(fouls, phrases),
            "gaps": [{"time": gap.start, "words": describe_gap(gap)} for gap in gaps],
            "question": self._describe_question(phrases, len(verdict.position.seats)),
            "result": phrases.outcome(verdict.outcome) if verdict.outcome else None,
        }

    def _describe_question(self, phrases: Phrases, seats: int) -> Json | None:
        for id_, question in self._log.questions.items():
            if max(_seats_in(question)) < seats:  # The table may have been seated afresh since.
                return {"id": id_, **phrases.question(question), "picture": self._pictures.get(id_)}
        return None

    def _describe_calls(self, fouls: Mapping[int, Foul | None], phrases: Phrases) -> list[Json]:
        last_move = max((played.time or 0 for played in self._log.verdict.moves), default=0)
        for entry in self._log.entries:
            if foul := fouls.get(entry.id):
                self._calls[entry.id] = {
                    "id": entry.id,
                    "time": entry.time if foul.time is None else foul.time,
                    "card": _code(foul.card),
                    **phrases.foul(foul),
                    "status": foul.status.value,
                    "play_went_on": last_move > entry.time,
                    "picture": self._pictures.get(entry.id),
                }
        for id_ in self._log.withdrawn.keys() & self._calls.keys():
            self._calls[id_] = self._calls[id_] | {"status": "withdrawn"}
        return list(self._calls.values())


def describe_sight(
    look: Look, piles: Sequence[PileView], size: tuple[int, int], game: Game
) -> Json:
    """What to draw over the camera's picture. Where players have hands, no held card is."""
    return {
        "size": size,
        "cards": [
            {
                "corners": outline(seen.corners),
                "face_up": seen.face_up,
                "card": _code(seen.card),
                "held": seen.held,
            }
            for seen in look.sightings
            if not (seen.held and game.hand_size)
        ],
        "hands": [[round(edge) for edge in hand.box] for hand in look.hands],
        "piles": [
            {
                "corners": outline(pile.corners),
                "role": pile.role,
                "seat": pile.seat,
                "doubtful": pile.doubtful,
            }
            for pile in piles
        ],
    }


def outline(corners: Iterable[Iterable[float]]) -> list[list[float]]:
    return [[round(value) for value in corner] for corner in corners]


def _foul_behind(call: Call, verdict: Verdict) -> Foul | None:
    foul = min(
        filter(call.is_about, verdict.fouls),
        key=lambda foul: abs((foul.time or 0) - (call.time or 0)),
        default=None,
    )
    # While it can still be called, its steps also take back the moves made since.
    still_open = challenge(verdict.position)
    if foul and still_open and (still_open.index, still_open.seat) == (foul.index, foul.seat):
        return still_open
    return foul


def _seats_in(question: Question) -> Iterator[int]:
    for play in question.options:
        yield play.seat
        if isinstance(play, Place) and isinstance(play.to, DiscardPile):
            yield play.to.seat


def table_json(position: Position) -> Json:
    """What `static/scripts/position.js` draws."""
    seats = zip(position.setup.players, position.seats, strict=True)
    describe = _seat_with_hand if position.game.hand_size else _seat
    return {
        "seats": [describe(name, piles) for name, piles in seats],
        "centre": [_code(top) for top in position.centre_tops],
        "to_move": position.to_move,
    }


def _seat(name: str, piles: Piles) -> Json:
    """What anyone at the table can see: never the order of a face-down pile."""
    return {
        "name": name,
        "draw": None if piles.tally is Tally.UNKNOWN else len(piles.draw),
        "draw_is_exact": piles.tally is Tally.EXACT,
        "discards": None if piles.deep else len(piles.discard),
        "discard_top": _code(piles.discard_top),
        "held": [_code(held.card) for held in piles.held],
    }


def _seat_with_hand(name: str, piles: Piles) -> Json:
    """The hand is secret, and captured cards lie face down."""
    return {"name": name, "stack": None if piles.deep else len(piles.discard)}


def _move(played: Played, entry: Entry, phrases: Phrases, called: bool) -> Json:
    return {
        "time": played.time or 0,
        "words": phrases.move(played.move),
        "taken_back": played.taken_back,
        "called": called,
        "unsure": entry.grounds is not None and entry.grounds.confidence < UNSURE_BELOW,
    }


def _code(card: Card | None) -> str | None:
    return str(card) if card else None
