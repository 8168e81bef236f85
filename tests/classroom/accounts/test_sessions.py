"""A session ends on the server, so a copy of its cookie is worth nothing afterwards."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from grader.classroom.accounts import pins, teachers
from grader.classroom.models import Teacher

PASSWORD = "chalk and duster"


@pytest.fixture
def copy_of(visit):
    def copy_of(client):
        other = visit()
        other.cookies["sessionid"] = client.cookies["sessionid"].value
        return other

    return copy_of


@pytest.mark.parametrize("end", ["sign out", "next sign-in", "new password", "removal", "time"])
def test_a_teachers_old_cookie_is_refused(visit, copy_of, teacher, pupil, monkeypatch, end):
    teachers.set_password(teacher, PASSWORD)
    client, cards = visit(), f"/desk/classes/{pupil.school_class_id}/cards/"
    client.post("/desk/sign-in/", {"username": teacher.username, "password": PASSWORD})
    copy = copy_of(client)
    assert copy.get(cards).status_code == 200
    if end == "sign out":
        client.post("/sign-out/")
    elif end == "next sign-in":
        client.post(pins.card_path(pupil))
    elif end == "new password":
        teachers.set_password(teacher, PASSWORD)
    elif end == "removal":
        teachers.remove(teacher, Teacher.objects.create(username="heir"))
    else:
        later = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE + 1)
        monkeypatch.setattr(timezone, "now", lambda: later)
    assert copy.get(cards)["Location"].startswith("/desk/sign-in/")


@pytest.mark.parametrize("end", ["sign out", "new PIN", "deletion"])
def test_a_pupils_old_cookie_is_refused(lan, visit, copy_of, send, pupil, end):
    client, history = visit(pupil), "/exercises/nearest-neighbour/history/"
    copy = copy_of(client)
    assert send(copy, history).status_code == 200
    if end == "sign out":
        client.post("/sign-out/")
    elif end == "new PIN":
        pins.reset(pupil)
    else:
        pupil.delete()
    assert send(copy, history).status_code == 401


def test_signing_out_on_one_device_leaves_the_other_signed_in(visit, pupil):
    lab, phone = visit(pupil), visit(pupil)
    lab.post("/sign-out/")
    assert pupil.name in phone.get("/").text


def test_sessions_that_have_run_out_do_not_pile_up(visit, pupil):
    visit(pupil)
    Session.objects.update(expire_date=timezone.now())
    visit(pupil)
    assert Session.objects.count() == 1
