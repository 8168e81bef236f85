"""Let a form act once, however often it is sent: by a second click, a reload or a proxy.

Django gives each form on each page its own mask of the CSRF token. So two requests with the same
token and the same contents are one submission, and a form that was opened again is a new one.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone

from grader.classroom.models import SentForm
from grader.classroom.server.database import writing
from grader.classroom.server.error_pages import RefusedError
from grader.text import say

View = Callable[..., HttpResponseBase]

#: How long a repeat waits for the first request, which may be drafting an exercise.
WAIT_SECONDS = 120
_POLL_SECONDS = 0.1


def once(view: View) -> View:
    """A view that has acted must redirect, and a repeat is sent to the same place.

    Any other answer (a refusal, a preview, a download) is taken to have changed nothing.
    """

    @wraps(view)
    def view_once(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponseBase:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *arguments, **named)
        digest = _digest(request)
        if location := _claim(digest):
            return HttpResponseRedirect(location)
        try:
            response = view(request, *arguments, **named)
            location = response.get("Location")
            return response
        finally:
            _settle(request, digest, location)

    return view_once


def _digest(request: HttpRequest) -> str:
    digest = hashlib.sha256(repr((request.path, list(request.POST.lists()))).encode())
    for field in request.FILES:
        for file in request.FILES.getlist(field):
            digest.update(repr((field, file.name, file.size)).encode())
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _claim(digest: str) -> str | None:
    """Where the first request led, or None if this is the first."""
    until = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < until:
        with writing():
            sent, is_first = SentForm.objects.get_or_create(digest=digest)
        if is_first or sent.location:
            return sent.location or None
        time.sleep(_POLL_SECONDS)
    cause = say("This form was sent already. Open the page again to see what came of it.")
    raise RefusedError(409, cause)


def _settle(request: HttpRequest, digest: str, location: str | None) -> None:
    with writing():
        if not location:
            SentForm.objects.filter(digest=digest).delete()
            return
        # The repeat's browser may reach the next page first, and must find the news there.
        if request.session.modified:
            request.session.save()
        SentForm.objects.filter(digest=digest).update(location=location)
        # By then its session is long over, and signing in again changes the CSRF token.
        expired = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=7)
        SentForm.objects.filter(sent_at__lt=expired).delete()
