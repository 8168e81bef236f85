"""Tokens: checking one, and the page on which a teacher makes and revokes them."""

import hashlib
import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from grader.classroom.desk.forms import chosen_id, form_page, one_line, typed
from grader.classroom.models import ApiToken, Teacher
from grader.classroom.server.database import writing


def issue(teacher: Teacher, name: str) -> str:
    token = f"grader_{secrets.token_urlsafe(32)}"
    with writing():
        ApiToken.objects.create(teacher=teacher, name=name[:200], digest=_digest(token))
    return token


def owner_of(request: HttpRequest) -> Teacher | None:
    """Only the header counts. A cookie must not, since these routes have no CSRF check."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    return Teacher.objects.filter(tokens__digest=_digest(token.strip())).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@require_http_methods(["GET", "POST"])
def tokens(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    own = ApiToken.objects.filter(teacher=teacher).order_by("id")
    if "revoke" in request.POST:
        with writing():
            own.filter(id=chosen_id(request, "revoke")).delete()
        return redirect("api-tokens")
    name = one_line(typed(request, "name"))
    issued = issue(teacher, name) if name else None
    return form_page(request, "tokens.html", issued=issued, tokens=own)
