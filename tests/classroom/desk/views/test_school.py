import sqlite3
from contextlib import closing

from django.urls import reverse

from grader.classroom import models


def signs_in(client, username, password):
    return client.post("/desk/sign-in/", {"username": username, "password": password}).status_code


def test_the_first_teacher_adds_others_and_inherits_their_classes(visit, at_desk, school_class):
    admin = models.Teacher.objects.create(username="head", name="Head", is_admin=True)
    desk, form = at_desk(admin), {"name": "Anil", "username": "Anil ", "new": "chalk dust"}
    assert [desk.post("/desk/school/", form).status_code for _ in range(2)] == [302, 400]
    assert signs_in(visit(), "ANIL", "chalk dust") == 302
    assert desk.post("/desk/school/", {"remove": admin.id}).status_code == 404
    desk.post("/desk/school/", {"remove": school_class.teacher_id})
    assert list(admin.classes.all()) == [school_class]


def test_a_new_password_needs_the_old_one_and_ends_other_sessions(visit, desk):
    other = visit()
    signs_in(other, "meera", "chalk and duster")
    form = {"password": "wrong", "new": "another one", "again": "another one"}
    assert desk.post("/desk/account/", form).status_code == 400
    desk.post("/desk/account/", form | {"password": "chalk and duster"})
    assert (desk.get("/desk/").status_code, other.get("/desk/").status_code) == (200, 302)


def test_the_first_teacher_downloads_a_backup(desk, pupil, tmp_path):
    models.Teacher.objects.update(is_admin=True)
    (tmp_path / "backup").write_bytes(desk.post(reverse("desk-backup")).getvalue())
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        assert backup.execute("SELECT name FROM classroom_pupil").fetchall() == [(pupil.name,)]
