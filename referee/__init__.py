"""The rules engine: six card games, judged from what an onlooker sees.

It does no I/O. The names below are its whole public surface: see `docs/reference/python.md`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.cards import FULL_DECK, ITALIAN_DECK, Card, Suit
from .core.errors import (
    AmbiguousError,
    ImpossibleError,
    JuseError,
    RecordError,
    RulesError,
    SetupError,
    UnreadableError,
)
from .core.events import (
    Accident,
    AgreeDraw,
    Capture,
    Centre,
    DiscardPile,
    Draw,
    Event,
    Leave,
    NewPile,
    NoFoul,
    Penalty,
    Place,
    Play,
    Recount,
    Resync,
    Seen,
    SetAside,
    Shout,
    Shows,
    Skip,
    Snapshot,
    Source,
    Target,
    Touch,
    TurnOver,
    Undo,
    Waive,
)
from .core.fouls import (
    ChallengeRuling,
    Foul,
    FoulKind,
    FoulStatus,
    Move,
    Note,
    NoteKind,
    Part,
    RuledChallenge,
    Spot,
    Transfer,
    TurnBack,
)
from .core.game import Game
from .core.piles import Piles
from .core.position import Ending, Outcome, Position
from .core.record import Comment, Direction, Record, Setup
from .engine.dealing import game_of, start
from .engine.steps import Step, challenge, correction, legal_plays, step
from .engine.verdict import Played, Verdict, judge
from .games import GAMES, read_game
from .messages.report import verdict_json
from .messages.wording import (
    FoulWords,
    QuestionWords,
    describe_foul,
    describe_gap,
    describe_misfit,
    describe_move,
    describe_note,
    describe_outcome,
    describe_question,
)
from .text.records import line_numbers, read_record, write_record
from .text.words import MAX_RECORD_BYTES

if TYPE_CHECKING:
    from .log.entries import (
        Author,
        Call,
        Challenge,
        Dealt,
        Entry,
        Gap,
        Grounds,
        Misfit,
        Naming,
        Question,
        Retraction,
        Upheld,
        Withdrawal,
    )
    from .log.game_log import GameLog, LogError
    from .log.match import Match, MatchError, Standing, draw_for_seats, must_draw_again, seating
    from .simulation.playing import Deal, Simulation, Slip, deal, simulate
else:

    def __getattr__(name: str) -> object:
        """Judging a record needs none of these modules, so each is loaded when it is first used."""
        for module in (
            ("log.entries", "log.game_log", "log.match", "simulation.playing")
            if name in __all__
            else ()
        ):
            if name in (names := vars(import_module(f".{module}", __name__))):
                return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")  # Not for readers

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "FULL_DECK",
    "GAMES",
    "ITALIAN_DECK",
    "MAX_RECORD_BYTES",
    "Accident",
    "AgreeDraw",
    "AmbiguousError",
    "Author",
    "Call",
    "Capture",
    "Card",
    "Centre",
    "Challenge",
    "ChallengeRuling",
    "Comment",
    "Deal",
    "Dealt",
    "Direction",
    "DiscardPile",
    "Draw",
    "Ending",
    "Entry",
    "Event",
    "Foul",
    "FoulKind",
    "FoulStatus",
    "FoulWords",
    "Game",
    "GameLog",
    "Gap",
    "Grounds",
    "ImpossibleError",
    "JuseError",
    "Leave",
    "LogError",
    "Match",
    "MatchError",
    "Misfit",
    "Move",
    "Naming",
    "NewPile",
    "NoFoul",
    "Note",
    "NoteKind",
    "Outcome",
    "Part",
    "Penalty",
    "Piles",
    "Place",
    "Play",
    "Played",
    "Position",
    "Question",
    "QuestionWords",
    "Record",
    "RecordError",
    "Recount",
    "Resync",
    "Retraction",
    "RuledChallenge",
    "RulesError",
    "Seen",
    "SetAside",
    "Setup",
    "SetupError",
    "Shout",
    "Shows",
    "Simulation",
    "Skip",
    "Slip",
    "Snapshot",
    "Source",
    "Spot",
    "Standing",
    "Step",
    "Suit",
    "Target",
    "Touch",
    "Transfer",
    "TurnBack",
    "TurnOver",
    "Undo",
    "UnreadableError",
    "Upheld",
    "Verdict",
    "Waive",
    "Withdrawal",
    "challenge",
    "correction",
    "deal",
    "describe_foul",
    "describe_gap",
    "describe_misfit",
    "describe_move",
    "describe_note",
    "describe_outcome",
    "describe_question",
    "draw_for_seats",
    "game_of",
    "judge",
    "legal_plays",
    "line_numbers",
    "must_draw_again",
    "read_game",
    "read_record",
    "seating",
    "simulate",
    "start",
    "step",
    "verdict_json",
    "write_record",
]
