"""Who may talk to the table: phones with the key, and no other website."""

import ipaddress
import re
import threading
import time
from collections.abc import Callable, Sequence
from typing import TypeVar
from urllib.parse import quote, unquote

from flask import Response, request

from web.remote import Denied

View = TypeVar("View")

COOKIE = "table_key"
COOKIE_AGE_S = 400 * 24 * 3600  # the most that browsers allow

# Nobody can register a name under these, so no website can point one at the table.
PRIVATE_ENDINGS = (
    *(".local", ".lan", ".home", ".home.arpa", ".internal"),
    *(".localdomain", ".localhost", ".test"),
)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def check_site(allowed_hosts: Sequence[str]) -> None:
    """Refuses DNS rebinding and cross-site posts."""
    host = request.headers.get("Host", "").lower()
    if not _is_ours(_host_name(), allowed_hosts):
        raise Denied(403, "refused.other_host")
    if request.method in ("GET", "HEAD"):
        return
    origin = request.headers.get("Origin")
    fetched_from = request.headers.get("Sec-Fetch-Site", "same-origin")
    is_foreign = origin is not None and origin.lower().partition("://")[2] != host
    if is_foreign or fetched_from not in ("same-origin", "none"):
        raise Denied(403, "refused.other_site")


def shown_key() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return unquote(request.cookies.get(COOKIE, ""))


def is_local() -> bool:
    """The computer's own browser. Asking for the name too keeps out a proxy that runs on it."""
    own = ("127.0.0.1", "::1", "localhost")
    return request.remote_addr in own and _host_name() in own


def ticket() -> str:
    """The secret by which a screen with no key is known at the door."""
    return request.args.get("ticket", "")[:64]


def give_key(response: Response, key: str) -> Response:
    # Not Strict: a link opened from the camera app would then arrive without the cookie.
    response.set_cookie(COOKIE, quote(key), max_age=COOKIE_AGE_S, httponly=True, samesite="Lax")
    return response


def takes(largest_body: int) -> Callable[[View], View]:
    """Decorates a route whose body may be larger than a command, up to so many bytes."""

    def declare(view: View) -> View:
        vars(view)["largest_body"] = largest_body
        return view

    return declare


class RateLimit:
    """A bucket of commands that refills steadily."""

    def __init__(self, *, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._filled_s = time.monotonic()
        self._lock = threading.Lock()

    def take(self, now_s: float) -> None:
        with self._lock:
            refill = max(0.0, now_s - self._filled_s) * self._per_second
            self._left = min(self._burst, self._left + refill)
            self._filled_s = max(self._filled_s, now_s)
            if self._left < 1:
                raise Denied(429, "refused.too_fast")
            self._left -= 1


def _host_name() -> str:
    host = request.headers.get("Host", "").lower()
    return re.sub(r":\d+$", "", host).strip("[]").rstrip(".")


def _is_ours(name: str, allowed_hosts: Sequence[str]) -> bool:
    if "." not in name or name.endswith(PRIVATE_ENDINGS):
        return True
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in (host.lower() for host in allowed_hosts)
    return True
