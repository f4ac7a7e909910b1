"""The check that every request meets first, sockets included: is it ours, and who sent it?

Listening on loopback is not enough: any page in the user's browser can send requests there, or
point its own host name at it.
"""

import re

from werkzeug.utils import redirect
from werkzeug.wrappers import Request, Response

from juse.web.access.laptop_key import LaptopKey
from juse.web.access.links import JOIN_PATH, LINK_KEY, Link, Links
from juse.web.access.rates import REQUESTS, STRANGERS, Throttle
from juse.web.access.refusals import FOREIGN, NO_KEY, STRANGER, TOO_FAST, Refusal
from juse.web.access.roles import LAPTOP, READER, VISITOR_KEY, Visitor
from juse.web.server.asgi import Application, AsgiDict, Receive, Send, request_of

COOKIE = "__Host-juse"
_FOR_READERS = ("/api/v1/", "/socket.io/", "/overlay", "/static/", "/page/catalogue.js")
_COOKIE_SECONDS = 365 * 24 * 3600


class Authentication:
    """ASGI middleware. Plain HTTP is served only on loopback, so it comes from this computer."""

    def __init__(self, application: Application, links: Links, key: LaptopKey) -> None:
        self._application, self._links, self._key = application, links, key
        self._requests, self._strangers = Throttle(REQUESTS), Throttle(STRANGERS)

    async def __call__(self, scope: AsgiDict, receive: Receive, send: Send) -> None:
        request = request_of(scope)
        found = self._judge(request) if _is_our_own(request) else FOREIGN
        if isinstance(found, Refusal):
            await _answer(found.response(request), scope, send)
        elif _is_joining(request):
            await _answer(self._welcome(request, found), scope, send)
        else:
            link = found if isinstance(found, Link) else None
            scope[VISITOR_KEY], scope[LINK_KEY] = link.holder if link else found, link
            await self._application(scope, receive, send)

    def _judge(self, request: Request) -> Link | Visitor | Refusal:
        secret = _secret_of(request)
        if not request.is_secure:
            # A browser sends one host's cookies to all its ports, so each service names its own.
            kept = (text for name, text in request.cookies.items() if name.startswith("juse-"))
            if any(map(self._key.fits, kept if secret is None else [secret])):
                return LAPTOP
            if secret is None or _is_joining(request):
                return READER if request.path.startswith(_FOR_READERS) else NO_KEY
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

    def _welcome(self, request: Request, who: Link | Visitor) -> Response:
        """The secret moves to a cookie, out of the address bar and out of scripts' reach."""
        if isinstance(who, Link):
            page, name, secret = who.landing, COOKIE, who.secret
        else:
            page = "/" + re.sub(r"[^\w/]", "", request.args.get("page", "")).lstrip("/")
            name, secret = f"juse-{request.environ['SERVER_PORT']}", self._key.secret
        response = redirect(page, 303)
        response.headers["Cache-Control"] = "no-store"
        response.set_cookie(
            name, secret, _COOKIE_SECONDS, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        return response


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
    return request.path.startswith(JOIN_PATH)


def _secret_of(request: Request) -> str | None:
    if _is_joining(request):
        return request.path.removeprefix(JOIN_PATH)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return request.cookies.get(COOKIE) if request.is_secure else None


async def _answer(response: Response, scope: AsgiDict, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    headers = [(name.encode(), value.encode()) for name, value in response.headers]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.get_data()})
