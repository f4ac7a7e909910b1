"""Tables at which games are being played: their settings, their games, and who watches them."""

from juse.web.tables.hall import NoTableError, Tables
from juse.web.tables.settings import Style, TableSettings
from juse.web.tables.table import Phase, Table
from juse.web.tables.watching import Watcher, WatcherFactory

__all__ = [
    "NoTableError",
    "Phase",
    "Style",
    "Table",
    "TableSettings",
    "Tables",
    "Watcher",
    "WatcherFactory",
]
