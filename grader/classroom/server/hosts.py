"""Decide which names the site answers to, and explain a refusal.

Another website can point a public name of its own at this server (DNS rebinding). It cannot do
that with an IP address or a name of the local network, so those are always answered.
"""

import ipaddress
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from grader.classroom.server import error_pages, network
from grader.sandbox.walls import selection
from grader.text import Text, say

_LOCAL_ENDINGS = ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".localhost"


def known_hosts_only(
    answer: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_known(network.host_name(request.get_host())):
            return answer(request)
        return error_pages.fault(request, 400, _wrong_address(request.get_host()[:100]))

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A form from an address that `--url` does not name fails however often it is opened again."""
    origin = request.headers.get("Origin", "null")
    direct = None if settings.CSRF_COOKIE_SECURE else f"http://{request.get_host()}"
    if origin not in ("null", settings.PUBLIC_URL, direct):
        return error_pages.fault(request, 403, _wrong_address(origin[:100]))
    text = say("This page is out of date. It needs to be opened again.")
    return error_pages.fault(request, 403, text)


def _is_known(name: str) -> bool:
    if selection.trusted():  # With no sandbox, not even a forwarded port may let others in.
        return network.is_loopback(name)
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    public = urlsplit(settings.PUBLIC_URL or "").hostname
    return name in (public, *settings.OWN_NAMES) or "." not in name or name.endswith(_LOCAL_ENDINGS)


@lru_cache(maxsize=100)
def _wrong_address(address: str) -> Text:
    """Cached so that the terminal is told of each address once."""
    text = say(
        "The classroom does not answer at `{address}`. If pupils should use that address, the "
        "teacher must give it to `grader serve` with `--url`.",
        address=address.encode("unicode_escape").decode(),
    )
    logging.getLogger(__name__).error("\n".join(text.shown("both")))
    return text
