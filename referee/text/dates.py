"""The day of a game, as people write it."""

import re
from datetime import datetime

from ..core.errors import UnreadableError, quoted
from ..core.message import tr

YEARS = range(1971, 3000)
"""Every system can tell the local time in these."""

_YEAR_FIRST = re.compile(r"\D*\d{4}")


def read_date(text: str, written: datetime) -> tuple[datetime, ...]:
    """What the text can mean: one moment, or two where the day and the month could be swapped.

    Without a year it is the last such day up to `written`, and without a time it is noon.
    """
    ways = (False,) if _YEAR_FIRST.match(text) else (True, False)
    try:
        return tuple(dict.fromkeys(_moment(text, written, day_first=way) for way in ways))
    except (ValueError, OverflowError):
        raise UnreadableError(
            tr("{text} is not a date: write it as 2025-03-31", text=quoted(text))
        ) from None


def write_date(meanings: tuple[datetime, ...]) -> str:
    return f"{meanings[0]:%d/%m/%Y %H:%M:%S}" if meanings[1:] else meanings[0].isoformat()


def _moment(text: str, written: datetime, *, day_first: bool) -> datetime:
    from dateutil.parser import parse

    # What the text leaves out comes from the default, so two defaults show what that is.
    one, other = (
        parse(text, default=default, dayfirst=day_first, ignoretz=True).replace(microsecond=0)
        for default in (datetime(2000, 1, 1, 12), datetime(2004, 3, 15, 12))
    )
    if (one.month, one.day) != (other.month, other.day) or one.year not in YEARS:
        raise ValueError(text)
    if one.year == other.year:
        return one
    return one.replace(year=written.year - ((one.month, one.day) > (written.month, written.day)))
