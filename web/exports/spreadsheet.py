"""Rows as a CSV file that any spreadsheet opens, and that runs nothing."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

# A spreadsheet runs a cell that begins so as a formula, even after blanks.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")  # noqa: RUF001


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """The mark in front tells a spreadsheet that names are in UTF-8."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, columns, quoting=csv.QUOTE_ALL, extrasaction="ignore")
    writer.writeheader()
    writer.writerows({key: _inert(cell) for key, cell in row.items()} for row in rows)
    return sheet.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
