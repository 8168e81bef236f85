"""Say what went wrong: as a page, or as JSON to the page's own script."""

import logging

from django.core.exceptions import RequestDataTooBig
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse

from grader.classroom.accounts.visitors import visitor_of
from grader.classroom.pages import in_html, page
from grader.errors import ExerciseError, GraderError, MissingPackageError, SandboxError
from grader.text import Text, say


class RefusedError(GraderError):
    """A request that will not be carried out, and the HTTP status that says so."""

    def __init__(self, status: int, text: Text) -> None:
        super().__init__(text)
        self.status = status


def fault(request: HttpRequest, status: int, text: Text) -> HttpResponse:
    if request.content_type == "application/json":
        return JsonResponse({"fault": in_html(text)}, status=status)
    return page(request, "fault.html", status=status, text=text)


def of_error(request: HttpRequest, error: GraderError) -> HttpResponse:
    if not isinstance(error, SandboxError | ExerciseError):
        return fault(request, getattr(error, "status", 400), error.text)
    if visitor_of(request).teacher or isinstance(error, MissingPackageError):
        return fault(request, 503, error.text)
    # The cause may quote the solution, or a hidden check.
    logging.getLogger(__name__).error("%s: %s", request.path, error)
    return fault(
        request,
        503,
        say("The grader could not do this, and your program is not to blame. Tell your teacher."),
    )


def of_database(request: HttpRequest, error: OperationalError) -> HttpResponse | None:
    """None unless the disk is the cause, in SQLite's words or in PostgreSQL's."""
    if "disk" not in str(error) and "No space" not in str(error):
        return None
    logging.getLogger(__name__).error("%s: %s", request.path, error)
    text = say("The server's disk is full or failing, so this is not saved. Tell your teacher.")
    return fault(request, 507, text)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return fault(request, 413, say("This is too large to send."))
    return fault(request, 400, say("The server cannot answer a request like this one."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return fault(request, 403, say("This page belongs to someone else."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return fault(request, 404, say("There is no page at this address."))


def broken(request: HttpRequest) -> HttpResponse:
    return fault(request, 500, say("The grader has a fault of its own, so the job was not done."))
