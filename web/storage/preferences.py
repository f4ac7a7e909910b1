"""What the service remembers from one run to the next, as JSON by key."""

import json
from typing import Any

from juse.web.storage.store import Store


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, key: str, default: Any = None) -> Any:
        with self._store.transaction() as sql:
            row = sql.execute("SELECT json FROM settings WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else default

    def set(self, key: str, value: object, *, is_secret: bool = False) -> None:
        with (self._store.erasing if is_secret else self._store.transaction)() as sql:
            sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))
