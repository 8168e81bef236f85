"""The desk's answers: a page, the next page with its news, or a download."""

import tempfile
from collections.abc import Callable
from typing import IO, Any

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect

from grader.classroom.desk.typed_text import in_each_language, one_line
from grader.classroom.pages import page
from grader.errors import GraderError
from grader.text import BOTH, Text


def form_page(
    request: HttpRequest,
    template: str,
    act: Callable[[], HttpResponse] | None = None,
    /,
    **values: Any,
) -> HttpResponse:
    """A page of the desk. A POST calls `act`; if that is refused, the page says why."""
    problem, status = None, 200
    if act and request.method == "POST":
        try:
            return act()
        except GraderError as error:
            problem, status = error.text, getattr(error, "status", 400)
    news = [(tone, in_each_language(it)) for tone, it in request.session.pop("news", [])]
    return page(request, f"desk/{template}", status, problem=problem, news=news, **values)


def tell(request: HttpRequest, news: Text, tone: str = "good") -> None:
    """Have the next page of the desk say this, once."""
    wordings = {it: news[it] for it in BOTH}
    request.session["news"] = [*request.session.get("news", []), (tone, wordings)]


def done(request: HttpRequest, news: Text, route: str, *arguments: object) -> HttpResponse:
    tell(request, news)
    return redirect(route, *arguments)


def download(name: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    # The response closes the file, which removes it.
    file = tempfile.TemporaryFile(dir=settings.DATA_FOLDER)  # noqa: SIM115
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=file_name(name))


def file_name(name: str) -> str:
    """One part of a path, which Windows can store too."""
    return "".join("-" if it in '\\/:*?"<>|' else it for it in one_line(name)).strip(". ")
