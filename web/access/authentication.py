"""The check that every request meets first, sockets included: is it ours, and who sent it?

Listening on loopback is not enough: any page in the user's browser can send requests there, or
point its own host name at it.
"""

from typing import Any

from a2wsgi.wsgi import build_environ
from werkzeug.utils import redirect
from werkzeug.wrappers import Request, Response

from juse.web.access.links import JOIN_PATH, LINK_KEY, Link, Links
from juse.web.access.rates import REQUESTS, STRANGERS, Throttle
from juse.web.access.refusals import FOREIGN, STRANGER, TOO_FAST, Refusal
from juse.web.access.roles import LAPTOP, VISITOR_KEY
from juse.web.server.asgi import Application, Message, Receive, Send

COOKIE = "__Host-juse"
_COOKIE_SECONDS = 365 * 24 * 3600


class Authentication:
    """ASGI middleware. Plain HTTP is served only on loopback, so it comes from the laptop."""

    def __init__(self, application: Application, links: Links) -> None:
        self._application, self._links = application, links
        self._requests, self._strangers = Throttle(REQUESTS), Throttle(STRANGERS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        scheme = "https" if scope["scheme"] in ("https", "wss") else "http"
        as_http: Any = {"method": "GET", **scope, "scheme": scheme}
        request = Request(dict(build_environ(as_http, None)), shallow=True)  # type: ignore[arg-type]
        match self._judge(request):
            case Refusal() as refusal:
                await _answer(refusal.response(request), scope, send)
            case Link() as link if _is_joining(request):
                await _answer(_welcome(link), scope, send)
            case link:
                scope[VISITOR_KEY], scope[LINK_KEY] = link.holder if link else LAPTOP, link
                await self._application(scope, receive, send)

    def _judge(self, request: Request) -> Link | Refusal | None:
        if not _is_our_own(request):
            return FOREIGN
        secret = _secret_of(request)
        if secret is None and not request.is_secure:
            return None
        link = self._links.find(secret or "")
        if link is None and _is_joining(request):
            # Turned away before it is looked up, or a guess past the rate could still succeed.
            if not self._strangers.allows(request.remote_addr):
                return TOO_FAST
            if (link := self._links.find_by_code(secret or "")) is None:
                return STRANGER
        if link is None:
            return STRANGER if self._strangers.allows(request.remote_addr) else TOO_FAST
        self._links.used.add(link.id)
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


async def _answer(response: Response, scope: Message, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    headers = [(name.encode(), value.encode()) for name, value in response.headers]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.get_data()})
