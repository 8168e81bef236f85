"""What every answer of the site carries."""

from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from grader.classroom.accounts.visitors import BROWSER_COOKIE, visitor_of
from grader.classroom.server import error_pages
from grader.errors import GraderError

Handler = Callable[[HttpRequest], HttpResponse]

YEAR = 365 * 24 * 3600
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


def security_headers(answer: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = answer(request)
        response["Content-Security-Policy"] = _POLICY.format(nonce=visitor_of(request).nonce)
        # On a shared PC, Back must not bring up the last pupil's page.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class VisitorMiddleware:
    """Remembers the browser, and shows a `GraderError` as its own words."""

    def __init__(self, answer: Handler) -> None:
        self.answer = answer

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.answer(request)
        browser = visitor_of(request).browser
        # Each page renews it, so that a guest's work does not run out.
        if request.method == "GET" or request.COOKIES.get(BROWSER_COOKIE) != browser:
            response.set_cookie(BROWSER_COOKIE, browser, YEAR, httponly=True, samesite="Lax")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError):
            return error_pages.of_database(request, error)
        return error_pages.of_error(request, error) if isinstance(error, GraderError) else None
