"""What somebody is told who is turned away, and the headers that every answer carries."""

import json
from html import escape
from typing import NamedTuple

from werkzeug.wrappers import Request, Response

from juse.referee.core.message import tr
from juse.web.languages.language import language_named
from juse.web.views.translating import language_of

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:;"
    " media-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# A stranger may load no file, so this page stands alone.
_PAGE = (  # Not for readers
    """<!doctype html><html lang="{code}" dir="{direction}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Juse</title>
<body style="margin: 15vh auto; max-width: 26rem; padding: 0 1.5rem; background: #101d22;
color: #fffaf0; font: 1.25rem/1.5 system-ui, sans-serif"><h1>Juse</h1><p>{problem}</p>{way_back}
</body></html>
"""
)
_LINK_HOME = '<p><a href="/" style="color: inherit">{}</a></p>'  # Not for readers
_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


class Refusal(NamedTuple):
    status: int
    problem: str
    has_way_back: bool = False

    def response(self, request: Request) -> Response:
        """A page for a browser that asked for one, and `{"problem": ...}` for anything else."""
        language = language_named(code := language_of(request))
        problem = language.say(self.problem)
        headers = PAGE_HEADERS | {"Cache-Control": "no-store"}
        if self.status == TOO_FAST.status:
            headers["Retry-After"] = "1"
        if "text/html" not in request.headers.get("Accept", ""):
            body = json.dumps({"problem": problem})
            return Response(body, self.status, headers, "application/json")
        way_back = _LINK_HOME.format(escape(language.say(tr("Go to the start page"))))
        page = _PAGE.format(
            code=code,
            direction=language.locale.text_direction,
            problem=escape(problem),
            way_back=way_back if self.has_way_back else "",
        )
        headers["Content-Security-Policy"] = _PAGE_POLICY
        return Response(page, self.status, headers, "text/html")


FOREIGN = Refusal(403, tr("Juse answers only its own pages, at its own address."))
STRANGER = Refusal(
    403, tr("You need a join link, or yours has ended. Scan a QR code on the referee's laptop.")
)
NO_KEY = Refusal(403, tr("To be the referee, open the link that Juse printed when it started."))
NOT_ALLOWED = Refusal(403, tr("Your join link does not allow that."), has_way_back=True)
TOO_FAST = Refusal(429, tr("That was too much at once. Try again in a moment."))
