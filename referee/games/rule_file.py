"""A shedding game as data: what its file may say, read and written."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Annotated, Literal, get_args, get_origin

import msgspec
import tomli_w

from ..core.cards import RANK_NAMES
from ..core.errors import RulesError, quoted, suggest
from ..core.message import tr
from ..core.record import Direction
from ..rules.building import Builds, SuitRule, Wraps
from ..rules.shedding import MustPlayDiscard, MustPlayDrawn, TimeToCall

MAX_RULE_FILE_BYTES = 20_000
FEWEST_RANKS = 6  # With fewer, eight players would have hardly a card each.

Players = Annotated[int, msgspec.Meta(ge=2, le=8)]
CentreCards = Annotated[int, msgspec.Meta(ge=0, le=4)]
Words = Annotated[str, msgspec.Meta(max_length=40)]

_RANKS = {name: rank for rank, name in RANK_NAMES.items()}


class RuleFile(
    msgspec.Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True
):
    """`docs/adding-a-game.md` explains each line. Stored games rely on the defaults."""

    title: Words
    origin: Words = ""
    call: Words = "Juse!"  # Not for readers
    fewest_players: Players = 2
    most_players: Players = 8
    direction: Direction = Direction.CLOCKWISE
    ranks: str = " ".join(_RANKS)
    dealt_to_centre: CentreCards | tuple[CentreCards, ...] = 0
    first_to_move: Literal["after-dealer", "got-last-card"] = "after-dealer"

    centre_starts_with: str = "A"
    centre_builds: Builds = "up"
    centre_suit: SuitRule = "same"
    centre_wraps: Wraps = "no"
    opponent_builds: Builds = "up"
    opponent_suit: SuitRule = "any"
    opponent_wraps: Wraps = "no"
    opponent_choice: Literal["any", "nearest"] = "any"

    turn: Literal["until-discard", "until-discard-and-turn-over", "one-draw", "one-card"] = (
        "until-discard"
    )
    must_play_drawn: MustPlayDrawn = "always"
    must_play_discard: MustPlayDiscard = "to-centre"
    via_own_pile: bool = False
    touch_counts: bool = False

    penalty: Literal["bottom-cards", "top-cards", "lose-turn"] = "bottom-cards"
    time_to_call: TimeToCall = "next-turn"
    false_call_pays: bool = False
    ending: Literal["first-out-wins", "play-on", "last-loses"] = "first-out-wins"
    house_rules: str = ""

    @property
    def name(self) -> str:
        return name_of(self.title)

    @property
    def players(self) -> range:
        return range(self.fewest_players, self.most_players + 1)

    @property
    def rank_order(self) -> tuple[int, ...]:
        return tuple(_RANKS[name] for name in self.ranks.split())

    @property
    def starting_rank(self) -> int | Literal["dealt"] | None:
        starts = self.centre_starts_with
        return "dealt" if starts == "dealt-rank" else _RANKS.get(starts)

    @property
    def centre_cards(self) -> dict[int, int]:
        """By the number of players."""
        dealt = self.dealt_to_centre
        counts = [dealt] * len(self.players) if isinstance(dealt, int) else dealt
        return dict(zip(self.players, counts, strict=True))

    @property
    def lines(self) -> dict[str, object]:
        lines: dict[str, object] = msgspec.to_builtins(self)
        return lines

    @property
    def text(self) -> str:
        """The same rules always give the same text."""
        return tomli_w.dumps(self.lines)


def name_of(title: str) -> str:
    """What commands, addresses and records call a game: "Nana's Juse" is `nanas-juse`."""
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFKC", title).casefold())
    runs = groupby(plain, lambda letter: unicodedata.category(letter)[0] in "LMN")
    return "-".join("".join(run) for is_word, run in runs if is_word)


def read_rule_file(text: str) -> RuleFile:
    """Raises `RulesError`."""
    if len(text) > MAX_RULE_FILE_BYTES:
        raise RulesError(
            tr("A rule file may have {limit:,} bytes at most.", limit=MAX_RULE_FILE_BYTES)
        )
    try:
        return rule_file_of(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise RulesError(tr("This is not a rule file in TOML: {error}.", error=error)) from None
    except RecursionError:
        raise RulesError(tr("This is not a rule file: it has lists within lists.")) from None


def rule_file_of(lines: Mapping[str, object]) -> RuleFile:
    """Raises `RulesError` for rules that are misspelt, or that contradict themselves."""
    try:
        file = msgspec.convert(dict(_tidied(*line) for line in lines.items()), RuleFile)
    except msgspec.ValidationError as error:
        raise RulesError(tr("The rules cannot be read: {error}.", error=error)) from None
    for key, cause in _faults(file):
        raise RulesError(cause, key)
    return file


_KINDS = {field.encode_name: field.type for field in msgspec.structs.fields(RuleFile)}


def _tidied(typed: str, value: object) -> tuple[str, object]:
    """A line without what typing varies."""
    if (key := name_of(typed)) not in _KINDS:
        raise RulesError(
            tr(
                "{typed} is not a line of a rule file: {suggestion}",
                typed=quoted(typed),
                suggestion=suggest(key, _KINDS),
            )
        )
    kind = _KINDS[key]
    if kind is Wraps and isinstance(value, bool):
        value = "yes" if value else "no"
    if key == "centre-starts-with":
        return key, str(value).upper() if str(value).upper() in _RANKS else name_of(str(value))
    if not isinstance(value, str):
        return key, value
    if get_origin(kind) is Literal or kind is Direction:
        choices = get_args(kind) or tuple(Direction)
        if (word := name_of(value)) not in choices:
            raise RulesError(
                tr(
                    "{key} cannot be {typed}: {suggestion}",
                    key=key,
                    typed=quoted(value),
                    suggestion=suggest(word, choices),
                ),
                key,
            )
        return key, word
    if key in ("ranks", "house-rules"):
        value = (value.upper() if key == "ranks" else value.lower()).replace(",", " ")
    return key, " ".join(unicodedata.normalize("NFC", value).split())


def _faults(file: RuleFile) -> Iterator[tuple[str, str]]:
    """Each with the line to change. A later check relies on the earlier ones having passed."""
    ranks, starts = file.ranks.split(), file.centre_starts_with
    for key, words in (("title", file.title), ("origin", file.origin), ("call", file.call)):
        if {"Cc", "Cs"}.intersection(map(unicodedata.category, words)):
            yield key, tr("The name, the origin and the call must be printable text.")
    if not file.name:
        yield "title", tr("Give the game a name with a letter or a digit in it.")
    if not file.call:
        yield "call", tr("Say what a player calls on seeing a foul.")
    if not file.players:
        yield "most-players", tr("The most players cannot be fewer than the fewest.")
    if not set(ranks) <= _RANKS.keys() or len(set(ranks)) < max(len(ranks), FEWEST_RANKS):
        yield (
            "ranks",
            tr(
                "List {fewest} or more of A, 2 to 10, J, Q and K, each only once.",
                fewest=FEWEST_RANKS,
            ),
        )
    if isinstance(file.dealt_to_centre, tuple) and len(file.dealt_to_centre) != len(file.players):
        yield (
            "dealt-to-centre",
            tr("Give the cards for the centre once, or for each number of players."),
        )
    dealt = set(file.centre_cards.values())
    if starts not in ("dealt-rank", "nothing", *ranks):
        yield (
            "centre-starts-with",
            tr("No card of this deck is a {typed} to start a pile.", typed=quoted(starts)),
        )
    if starts == "dealt-rank" and dealt != {1}:
        yield (
            "dealt-to-centre",
            tr("Piles start with the dealt rank, so deal one card to the centre."),
        )
    if starts == "nothing" and 0 in dealt:
        yield "dealt-to-centre", tr("No card starts a centre pile, so some must be dealt there.")
    dead_end = {"up": ranks[-1], "down": ranks[0]}.get(file.centre_builds)
    if starts == dead_end and file.centre_wraps == "no":
        yield (
            "centre-starts-with",
            tr("Centre piles start with {rank}, and no card goes on that.", rank=starts),
        )
    for key, builds, wraps in (
        ("centre-wraps", file.centre_builds, file.centre_wraps),
        ("opponent-wraps", file.opponent_builds, file.opponent_wraps),
    ):
        if (builds, wraps) == ("up", "high-on-low"):
            yield (
                key,
                tr("The highest card on the lowest is a step down, but these piles only go up."),
            )
    if file.turn == "one-card" and file.must_play_discard != "never":
        yield "must-play-discard", tr("In a turn of one card, no discard can be played.")
    if file.turn in ("one-card", "one-draw") and file.via_own_pile:
        yield (
            "via-own-pile",
            tr("A card can move on from there only in a turn that a discard ends."),
        )
    if file.touch_counts and file.must_play_discard == "never":
        yield "touch-counts", tr("A touch cannot be too soon if no discard ever has to be played.")
    if file.must_play_drawn == "starting-cards" and starts == "nothing":
        yield (
            "must-play-drawn",
            tr("Cards that start a pile must be played, but no card starts one."),
        )
