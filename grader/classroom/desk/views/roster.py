"""A class's pupils: importing them, their PINs, and their cards."""

import io
from collections import Counter
from contextlib import suppress
from itertools import islice
from urllib.parse import urlsplit

import msgspec
import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from grader.classroom.accounts import pins
from grader.classroom.desk import enrolment, rosters
from grader.classroom.desk.forms import chosen_id, done, form_page, typed
from grader.classroom.models import Pupil, SchoolClass, Teacher
from grader.classroom.server import network
from grader.errors import GraderError
from grader.exchange.importers import tables
from grader.text import say

_MOST_SHEETS = 100
#: Django takes a form of up to 2.5 MB.
_CARRIED_BYTES = 2 << 20


def pupils(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponse:
    return form_page(
        request,
        "pupils.html",
        lambda: _import(request, school_class),
        school_class=school_class,
        pupils=enrolment.pupils_of(school_class),
        pin_of=pins.pin_of,
    )


@require_POST
def new_pin(request: HttpRequest, teacher: Teacher, pupil: Pupil) -> HttpResponse:
    pins.reset(pupil)
    news = say(
        "The new PIN of {name} is `{pin}`. The old card no longer works.",
        name=pupil.name,
        pin=pins.pin_of(pupil),
    )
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


def _import(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """Show the preview, which carries the sheets with it, or save what the preview showed."""
    sheets, title = _sheets(request), typed(request, "sheet")
    if title not in sheets:
        title = rosters.likeliest(sheets)
    # Columns that were chosen for one sheet say nothing of another.
    columns = _columns(request) if title == typed(request, "shown") else None
    roster = plan = obstacle = None
    try:
        roster = rosters.roster_in(sheets[title], columns)
        lines = rosters.checked(roster)
        if "save" in request.POST:
            return _saved(request, school_class, enrolment.enrol(school_class, lines))
        plan = enrolment.plan_for(lines, enrolment.pupils_of(school_class))
    except GraderError as error:
        if len(sheets) == 1 and (roster is None or len(roster.headings) < 2):
            raise
        obstacle = error.text  # Another sheet or column may mend it, and the preview offers those.
    if len(msgspec.json.encode(sheets)) > _CARRIED_BYTES:
        sheets = {title: sheets[title]}
    return form_page(
        request,
        "preview.html",
        school_class=school_class,
        titles=list(sheets),
        shown=title,
        carried=msgspec.json.encode(sheets).decode(),
        roster=roster,
        plan=plan,
        obstacle=obstacle,
    )


def _saved(request: HttpRequest, school_class: SchoolClass, plan: enrolment.Plan) -> HttpResponse:
    kinds = Counter(it.kind for it in plan.changes)
    news = say("Added: {new}. Updated: {changed}.", new=kinds["new"], changed=kinds["changed"])
    return done(request, news, "desk-pupils", school_class.id)


def _sheets(request: HttpRequest) -> dict[str, rosters.Table]:
    if "sheets" in request.POST:
        with suppress(msgspec.DecodeError):
            sheets = msgspec.json.decode(typed(request, "sheets"), type=dict[str, rosters.Table])
            if sheets and all(len(set(map(len, rows))) == 1 for rows in sheets.values()):
                return sheets
        raise GraderError(say("This page is out of date. It needs to be opened again."))
    if upload := request.FILES.get("file"):
        found = tables.read_sheets(upload.read((tables.MAX_MB << 20) + 1), upload.name or "")
    else:
        found = tables.read_sheets(typed(request, "names"), "…")
    return {title: rows for title, rows in islice(found, _MOST_SHEETS) if rows} or {"": []}


def _columns(request: HttpRequest) -> rosters.Columns | None:
    """The form counts columns from 1, and 0 is none."""
    name, surname, roll = (chosen_id(request, it) for it in ("name", "surname", "roll"))
    if not name:
        return None
    return rosters.Columns(name - 1, surname - 1 if surname else None, roll - 1 if roll else None)
