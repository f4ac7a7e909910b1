"""Keeps other websites away from the service.

Listening on loopback is not enough: any page in the user's browser can send requests there, or
point its own host name at it.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

from juse.web.access.roles import LAPTOP, VISITOR_KEY

_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def local_only(application: WSGIApplication) -> WSGIApplication:
    """Refuse a request that is addressed to another host, or comes from another site's page."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST", "")
        if _OWN_HOST.fullmatch(host) and environ.get("HTTP_ORIGIN") in (None, f"http://{host}"):
            environ[VISITOR_KEY] = LAPTOP
            return application(environ, start_response)
        refusal = Response("Juse answers only its own page, on this computer.\n", status=403)
        return refusal(environ, start_response)

    return guarded
