"""A game as one HTML file with no script, which opens anywhere and loads nothing."""

import re
from base64 import b64encode
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context

from juse.referee import Card, Suit
from juse.referee.core.message import Message, tr, trn
from juse.referee.messages.commentary import clock
from juse.web import Json
from juse.web.languages.language import ENGLISH, language_named
from juse.web.library.close_ups import CloseUps
from juse.web.library.games import Games, StoredGame
from juse.web.library.review import ReviewView
from juse.web.shapes.library import DealJson, StepJson
from juse.web.views.pictures import to_jpeg
from juse.web.views.translating import translated

PICTURE_WIDTH_PIXELS = 800  # About 50 kB, so that a report with twenty calls goes by e-mail.
CHART_WIDTH, CHART_HEIGHT = 600, 160
_SIGNS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
_ITALIAN = {
    Suit.CLUBS: tr("{rank} of batons"),
    Suit.DIAMONDS: tr("{rank} of coins"),
    Suit.HEARTS: tr("{rank} of cups"),
    Suit.SPADES: tr("{rank} of swords"),
}

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=pass_context(lambda context, value: context["language"].say(value)),
)


def report_of(games: Games, game: StoredGame, code: str = ENGLISH) -> str:
    """`code` is that of its language."""
    language, close_ups = language_named(code), CloseUps(games.store)
    review = translated(ReviewView(games, game).to_json(), code)
    calls = {call["step"]: call["id"] for call in review["calls"] if call["holds"]}

    def picture(index: int) -> str | None:
        """The table when that step was called, or else the close-up of its card."""
        exhibit = games.store.exhibit(game.id, calls[index]) if index in calls else None
        shot = review["steps"][index]["close_up"]
        jpeg = (exhibit and _smaller(exhibit.jpeg)) or (shot and close_ups.jpeg(game.id, shot))
        return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" if jpeg else None

    def card(text: str) -> str:
        rank, suit = text[:-1], Card.parse(text).suit
        return _ITALIAN[suit].format(rank=rank) if game.layout == "italian" else rank + _SIGNS[suit]

    def number(value: int) -> str:
        return language.say(Message("{value}", {"value": value}))

    date = datetime.fromisoformat(game.started_at).astimezone()
    return _TEMPLATES.get_template("report.jinja").render(
        review,
        language=language,
        date=Message("{date:%d %B %Y, %H:%M}", {"date": date}),  # Not for readers
        chart=_chart([review["deal"], *review["steps"]]),
        picture=picture,
        card=card,
        number=number,
        clock=lambda seconds: re.sub(r"\d", lambda digit: number(int(digit[0])), clock(seconds)),
        tr=tr,
        trn=trn,
    )


def _smaller(jpeg: bytes) -> bytes | None:
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return None if image is None else to_jpeg(np.asarray(image, np.uint8), PICTURE_WIDTH_PIXELS)


def _chart(steps: Sequence[DealJson | StepJson]) -> Json | None:
    """An SVG path for each seat, broken where its count is not known."""
    rows = [step["counts"] for step in steps if step["counts"]]
    most = max((count or 0 for row in rows for count in row), default=0)
    if len(rows) < 2 or not most:
        return None

    def path(seat: int) -> str:
        runs = groupby(enumerate(row[seat] for row in rows), key=lambda each: each[1] is not None)
        return "".join(
            "M" + " ".join(point(n, count) for n, count in run) for known, run in runs if known
        )

    def point(step: int, count: int | None) -> str:
        x, y = CHART_WIDTH * step / (len(rows) - 1), CHART_HEIGHT * (1 - (count or 0) / most)
        return f"{x:.1f},{y:.1f}"

    paths = [path(seat) for seat in range(len(rows[0]))]
    return {"width": CHART_WIDTH, "height": CHART_HEIGHT, "most": most, "paths": paths}
