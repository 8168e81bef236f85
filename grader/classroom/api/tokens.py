"""Tokens: checking one, and the page on which a teacher makes and revokes them."""

import hashlib
import secrets

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from grader.classroom.desk.fields import chosen_row
from grader.classroom.desk.responses import form_page
from grader.classroom.desk.typed_text import one_line
from grader.classroom.models import ApiToken, Teacher
from grader.classroom.server.database import writing
from grader.errors import GraderError
from grader.text import say


class _NewToken(forms.Form):
    name = forms.CharField(max_length=200)


def issue(token: ApiToken) -> str | None:
    """Make the token's secret. None if another request has done so."""
    secret = f"grader_{secrets.token_urlsafe(32)}"
    with writing():
        is_first = ApiToken.objects.filter(id=token.id, digest=None).update(digest=_digest(secret))
    return secret if is_first else None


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

    def act() -> HttpResponse:
        form = _NewToken(request.POST)
        with writing():
            if "revoke" in request.POST:
                chosen_row(request, "revoke", own).delete()
            elif form.is_valid():
                own.create(teacher=teacher, name=one_line(form.cleaned_data["name"]))
            else:
                raise GraderError(say("Say what the token is for, in up to 200 characters."))
        return redirect("api-tokens")

    # The secret is made by the page that shows it, so that it is stored nowhere on the way.
    unshown = own.filter(digest=None).first() if request.method == "GET" else None
    return form_page(request, "tokens.html", act, issued=unshown and issue(unshown), tokens=own)
