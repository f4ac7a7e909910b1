"""The secret that makes a browser on this computer the referee's. Other accounts do not have it."""

import os
import secrets
from urllib.parse import quote, urlencode

from juse.web.access.links import JOIN_PATH, SECRET_BYTES
from juse.web.storage.preferences import Preferences


class LaptopKey:
    """It is the same from run to run, so that an open page and a bookmark go on working."""

    def __init__(self, preferences: Preferences) -> None:
        self.secret: str = os.environ.get("JUSE_SECRET") or preferences.get("secret", "")
        if not self.secret:
            self.secret = secrets.token_urlsafe(SECRET_BYTES)
            preferences.set("secret", self.secret)
        self._for_once: set[str] = set()

    def path(self, page: str = "/", *, once: bool = False) -> str:
        """A link that goes on a command line, as to a browser, must work only `once`."""
        secret = secrets.token_urlsafe(SECRET_BYTES) if once else self.secret
        self._for_once.update([secret] * once)
        return (
            JOIN_PATH
            + quote(secret, safe="")
            + ("" if page == "/" else f"?{urlencode({'page': page}, safe='/')}")
        )

    def fits(self, given: str) -> bool:
        is_for_once = given in self._for_once
        self._for_once.discard(given)
        return is_for_once or secrets.compare_digest(
            given.encode(errors="replace"), self.secret.encode()
        )
