"""What somebody is told who is turned away, and the headers that every answer carries."""

import json
from html import escape
from typing import NamedTuple

from werkzeug.wrappers import Request, Response

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:;"
    " media-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# A stranger may load no file, so this page stands alone.
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Juse</title>
<body style="margin: 15vh auto; max-width: 26rem; padding: 0 1.5rem; background: #101d22;
color: #fffaf0; font: 1.25rem/1.5 system-ui, sans-serif"><h1>Juse</h1><p>{}</p>{}</body></html>
"""
_WAY_BACK = '<p><a href="/" style="color: inherit">Go to the start page</a></p>'
_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


class Refusal(NamedTuple):
    status: int
    problem: str
    has_way_back: bool = False

    def response(self, request: Request) -> Response:
        """A page for a browser that asked for one, and `{"problem": ...}` for anything else."""
        headers = PAGE_HEADERS | {"Cache-Control": "no-store"}
        if self.status == TOO_FAST.status:
            headers["Retry-After"] = "1"
        if "text/html" not in request.headers.get("Accept", ""):
            body = json.dumps({"problem": self.problem})
            return Response(body, self.status, headers, "application/json")
        page = _PAGE.format(escape(self.problem), _WAY_BACK if self.has_way_back else "")
        headers["Content-Security-Policy"] = _PAGE_POLICY
        return Response(page, self.status, headers, "text/html")


FOREIGN = Refusal(403, "Juse answers only its own pages, at its own address.")
STRANGER = Refusal(
    403, "You need a join link, or yours has ended. Scan a QR code on the referee's laptop."
)
NO_KEY = Refusal(403, "To be the referee, open the link that Juse printed when it started.")
NOT_ALLOWED = Refusal(403, "Your join link does not allow that.", has_way_back=True)
TOO_FAST = Refusal(429, "That was too much at once. Try again in a moment.")
