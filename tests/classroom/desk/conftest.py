import secrets

import pytest
from django.contrib.auth.hashers import get_hashers
from django.urls import reverse

from grader.classroom import models
from grader.classroom.accounts import teachers
from grader.classroom.desk import teacher_exercises
from grader.classroom.grading import attempts
from tests.classroom.desk.editing import DOUBLE, zip_of


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(type(get_hashers()[0]), "iterations", 1)


@pytest.fixture
def at_desk(visit):
    """`at_desk(teacher)` is a browser in which that teacher has signed in."""

    def at_desk(teacher, **options):
        teachers.set_password(teacher, "chalk and duster")
        client = visit(**options)
        form = {"username": teacher.username, "password": "chalk and duster"}
        assert client.post(reverse("desk-sign-in"), form).status_code == 302
        return client

    return at_desk


@pytest.fixture
def desk(at_desk, teacher):
    return at_desk(teacher)


@pytest.fixture
def assignment(school_class):
    return models.Assignment.objects.create(school_class=school_class, exercise="nearest-neighbour")


@pytest.fixture
def enrol(school_class):
    def enrol(name):
        roll = str(100 + school_class.pupils.count())
        return models.Pupil.objects.create(school_class=school_class, name=name, roll=roll)

    return enrol


@pytest.fixture
def hand_in():
    """`hand_in(pupil, source)` grades an attempt in the real sandbox."""

    def hand_in(pupil, source, exercise="nearest-neighbour"):
        version = teacher_exercises.find(pupil.school_class.teacher, exercise)
        return attempts.graded(attempts.store(pupil, version, source, secrets.token_hex())).result()

    return hand_in


@pytest.fixture
def double(desk, teacher):
    assert desk.post("/desk/exercises/", {"zip": zip_of(DOUBLE)}).status_code == 302
    return teacher_exercises.find(teacher, "double")


@pytest.fixture
def open_desk(open_page, teacher):
    def open_desk(*look):
        teachers.set_password(teacher, "chalk and duster")
        page = open_page(*look)
        page.goto("/desk/")
        page.fill("[name=username]", "Meera")
        page.fill("[name=password]", "chalk and duster")
        page.click("main button")
        page.wait_for_url("**/desk/")
        return page

    return open_desk
