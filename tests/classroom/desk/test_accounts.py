import re
import subprocess
import sys
from pathlib import Path

from django.conf import settings

from grader.classroom import models
from grader.classroom.accounts import teachers

GRADER = Path(sys.executable).with_name("grader")
FIRST = {"name": "मीरा", "username": "मीरा", "new": "chalk dust", "again": "chalk dust"}


def signs_in(client, username, password):
    return client.post("/desk/sign-in/", {"username": username, "password": password}).status_code


def test_the_first_start_link_works_once(visit):
    link, browser = teachers.first_start_path(), visit()
    assert browser.post(link[:-2] + "x/", FIRST).status_code == 404
    assert browser.post(link, FIRST | {"again": "chalk"}).status_code == 400
    assert browser.post(link, FIRST | {"new": "short", "again": "short"}).status_code == 400
    assert browser.post(link, FIRST).status_code == 302
    assert browser.get("/desk/school/").status_code == 200
    assert visit().post(link, FIRST | {"username": "second"}).status_code == 404
    assert teachers.first_start_path() is None


def test_the_first_teacher_adds_others_and_inherits_their_classes(visit, at_desk, school_class):
    admin = models.Teacher.objects.create(username="head", name="Head", is_admin=True)
    desk, form = at_desk(admin), {"name": "Anil", "username": "Anil ", "new": "chalk dust"}
    assert [desk.post("/desk/school/", form).status_code for _ in range(2)] == [302, 400]
    assert signs_in(visit(), "ANIL", "chalk dust") == 302
    assert desk.post("/desk/school/", {"remove": admin.id}).status_code == 404
    desk.post("/desk/school/", {"remove": school_class.teacher_id})
    assert list(admin.classes.all()) == [school_class]


def test_guessing_a_password_is_slowed_and_its_owner_still_gets_in(visit, desk):
    guesser = visit()
    guesser.get("/desk/sign-in/")
    assert [signs_in(guesser, "meera", "guess") for _ in range(6)] == [400] * 5 + [429]
    assert signs_in(visit(), "meera", "chalk and duster") == 302


def test_a_new_password_needs_the_old_one_and_ends_other_sessions(visit, desk):
    other = visit()
    signs_in(other, "meera", "chalk and duster")
    form = {"password": "wrong", "new": "another one", "again": "another one"}
    assert desk.post("/desk/account/", form).status_code == 400
    desk.post("/desk/account/", form | {"password": "chalk and duster"})
    assert (desk.get("/desk/").status_code, other.get("/desk/").status_code) == (200, 302)


def test_a_command_resets_a_forgotten_password(visit, teacher):
    command = [GRADER, "password", "--data", settings.DATA_FOLDER]
    asked = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert asked.returncode == 2 and "meera" in asked.stderr
    said = subprocess.check_output([*command, "Meera"], encoding="utf-8")
    assert signs_in(visit(), "meera", re.search(r"\S+-\S+", said)[0]) == 302
