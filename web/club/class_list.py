"""Finds the names in a pasted list, or in a spreadsheet's CSV."""

import csv
import re

from juse.referee import UnreadableError
from juse.referee.core.message import tr, trn
from juse.referee.text.words import lines_of

MAX_NAMES = 1000  # A school.

_NAME_HEADING = re.compile(
    r"(?P<given>(first|given|fore|vor)\W?names?|nama depan)"
    r"|(?P<family>(last|family|sur|nach|familien)\W?names?|cognome|nama belakang|تخلص)"
    r"|(?P<whole>(full|players?|pupils?|students?|child|members?)?\W*(s )?names?"
    r"|players?|pupils?|students?|child|members?"
    r"|nome|nama( lengkap| siswa)?|නම|பெயர்|نام|اسم)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
_NO_PART_OF_A_NAME = re.compile(r"[\d@]")  # A number, a class, a date or an address.


def names_in(content: bytes) -> list[str]:
    """One to a line or all on one, or else in the columns that are headed as names."""
    rows = _rows(content)
    if columns := _name_columns(rows[0] if rows else []):
        rows = [[row[column] for column in columns if column < len(row)] for row in rows[1:]]
    elif len(rows) == 1:
        rows = [[cell] for cell in rows[0]]
    elif any(len(row) > 1 for row in rows):
        rows = [
            [cell for cell in row if not _NO_PART_OF_A_NAME.search(cell)] or row for row in rows
        ]
    names = [name for row in rows if (name := _BULLET.sub("", " ".join(" ".join(row).split())))]
    if not names:
        raise UnreadableError(tr("There is no name in that list."))
    if len(names) > MAX_NAMES:
        raise UnreadableError(
            trn(
                "A list has at most {count:,} name.",
                "A list has at most {count:,} names.",
                MAX_NAMES,
            )
        )
    return names


def _rows(content: bytes) -> list[list[str]]:
    lines = [line for line in lines_of(content) if not line.startswith("sep=")]
    delimiter = next((each for each in "\t;" if each in "".join(lines)), ",")
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return [cells for row in rows if any(cells := [cell.strip() for cell in row])]


def _name_columns(headings: list[str]) -> list[int]:
    found = (_NAME_HEADING.fullmatch(heading.replace("_", " ")) for heading in headings)
    columns = {match.lastgroup: n for n, match in reversed([*enumerate(found)]) if match}
    first = columns.get("given", columns.get("whole"))
    return [column for column in (first, columns.get("family")) if column is not None]
