"""The service: stores games, referees a live table, and shows it in a browser."""

from typing import Any

Json = dict[str, Any]
"""An object on its way to a page or to the disk."""
