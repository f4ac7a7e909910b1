"""The check that every request meets first, sockets included: is it ours, and who sent it?

Listening on loopback is not enough: any page in the user's browser can send requests there, or
point its own host name at it.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.utils import redirect
from werkzeug.wrappers import Request, Response

from juse.web.access.links import JOIN_PATH, Link, Links
from juse.web.access.rates import KNOCKS, REQUESTS, Throttle
from juse.web.access.refusals import FOREIGN, STRANGER, TOO_FAST, Refusal
from juse.web.access.roles import LAPTOP, VISITOR_KEY

LINK_KEY = "juse.link"
"""Where a request's WSGI environment holds its `Link`. The laptop has none."""
COOKIE = "__Host-juse"
_COOKIE_SECONDS = 365 * 24 * 3600


class Door:
    """WSGI middleware. Plain HTTP is served only on loopback, so it comes from the laptop."""

    def __init__(self, application: WSGIApplication, links: Links) -> None:
        self._application, self._links = application, links
        self._requests, self._knocks = Throttle(REQUESTS), Throttle(KNOCKS)
        self.opened: set[int] = set()
        """The ids of the links that a device has used since the service started."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ, populate_request=False, shallow=True)
        match self._judge(request):
            case Refusal() as refusal:
                return refusal.response(request)(environ, start_response)
            case Link() as link if _is_joining(request):
                return _welcome(link)(environ, start_response)
            case Link() as link:
                environ[VISITOR_KEY], environ[LINK_KEY] = link.holder, link
            case None:
                environ[VISITOR_KEY] = LAPTOP
        return self._application(environ, start_response)

    def _judge(self, request: Request) -> Link | Refusal | None:
        if not _is_our_own(request):
            return FOREIGN
        secret = _secret_of(request)
        if secret is None and not request.is_secure:
            return None
        link = self._links.find(secret or "")
        if link is None and _is_joining(request):
            # Turned away before it is looked up, or a guess past the rate could still succeed.
            if not self._knocks.allows(request.remote_addr):
                return TOO_FAST
            if (link := self._links.find_by_code(secret or "")) is None:
                return STRANGER
        if link is None:
            return STRANGER if self._knocks.allows(request.remote_addr) else TOO_FAST
        self.opened.add(link.id)
        return link if self._requests.allows((link.id, request.remote_addr)) else TOO_FAST


def _is_our_own(request: Request) -> bool:
    """It is addressed to the address that it arrived at, and no other site's page sent it."""
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    is_visit = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return (
        name in ("localhost", request.environ["SERVER_NAME"])
        and (not port or port.isdecimal())
        and request.headers.get("Origin") in (None, f"{request.scheme}://{host}")
        and (is_visit or request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin"))
    )


def _is_joining(request: Request) -> bool:
    return request.is_secure and request.path.startswith(JOIN_PATH)


def _secret_of(request: Request) -> str | None:
    if _is_joining(request):
        return request.path.removeprefix(JOIN_PATH)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return request.cookies.get(COOKIE) if request.is_secure else None


def _welcome(link: Link) -> Response:
    """The secret moves to a cookie, out of the address bar and out of scripts' reach."""
    response = redirect(link.landing, 303)
    response.headers["Cache-Control"] = "no-store"
    response.set_cookie(
        COOKIE, link.secret, _COOKIE_SECONDS, secure=True, httponly=True, samesite="Lax"
    )
    return response
