"""A class's pupils: importing them, their PINs, and their cards."""

import io
from collections import Counter
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from grader.classroom.accounts import pins
from grader.classroom.desk import enrolment, roster_preview
from grader.classroom.desk.forms import RosterForm
from grader.classroom.desk.responses import done, form_page
from grader.classroom.models import Pupil, SchoolClass, Teacher
from grader.classroom.server import network
from grader.text import say


def pupils(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponse:
    form, everyone = RosterForm.of(request), enrolment.pupils_of(school_class)
    values = {"school_class": school_class, "form": form, "pupils": everyone, "pin_of": pins.pin_of}

    def act() -> HttpResponse:
        preview = roster_preview.preview_of(form, everyone)
        # The list may have been edited since its preview was made.
        is_seen = form.cleaned_data["shown"] in ("", preview.digest)
        if "save" not in request.POST or preview.obstacle or not is_seen:
            return form_page(request, "pupils.html", preview=preview, **values)
        kinds = Counter(it.kind for it in enrolment.enrol(school_class, preview.lines).changes)
        news = say("Added: {new}. Updated: {changed}.", new=kinds["new"], changed=kinds["changed"])
        return done(request, news, "desk-pupils", school_class.id)

    return form_page(request, "pupils.html", act, preview=None, **values)


@require_POST
def new_pin(request: HttpRequest, teacher: Teacher, pupil: Pupil) -> HttpResponse:
    pins.reset(pupil)
    news = say(
        "The new PIN of {name} is `{pin}`. The old card no longer works.",
        name=pupil.name,
        pin=pins.pin_of(pupil),
    )
    if "from_pupil" in request.POST:
        return done(request, news, "desk-pupil", pupil.id)
    return done(request, news, "desk-pupils", pupil.school_class_id)


def cards(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponse:
    everyone = enrolment.pupils_of(school_class)
    return form_page(
        request,
        "cards.html",
        school_class=school_class,
        pupils=[it for it in everyone if str(it.id) == request.GET.get("pupil")] or everyone,
        pin_of=pins.pin_of,
        address=_address(request),
        local_only=settings.LOCAL_ONLY,
    )


def qr_code(request: HttpRequest, teacher: Teacher, pupil: Pupil) -> HttpResponse:
    picture = io.BytesIO()
    code = segno.make_qr(_address(request) + pins.card_path(pupil), error="m")
    code.save(picture, kind="svg", omitsize=True, light="white")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def _address(request: HttpRequest) -> str:
    """Where pupils reach the server. The teacher's `localhost` would lead each to their own PC."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL).rstrip("/")
    here = urlsplit(request.build_absolute_uri("/"))
    if settings.LOCAL_ONLY or not network.is_loopback(here.hostname or ""):
        return f"{here.scheme}://{here.netloc}"
    return f"http://{network.reachable_at('0.0.0.0')[0]}:{here.port or 80}"
