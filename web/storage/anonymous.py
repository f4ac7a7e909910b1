"""What a player is called once they have been forgotten."""

import re


def anonymous(number: int) -> str:
    return f"Anonymous {number}"


def is_anonymous(name: str) -> bool:
    return re.fullmatch(r"Anonymous \d+", name, re.IGNORECASE) is not None
