import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.db import connection
from django.urls import reverse
from openpyxl import load_workbook

from grader.classroom import models
from grader.classroom.desk import deletion
from grader.classroom.grading.marks import marks_of
from grader.classroom.pupil import drafts

NEAREST = "nearest-neighbour"


def mark_of(pupil):
    return next(it for it in marks_of(pupil.school_class) if it.id == pupil.id).marks[0]


def test_a_due_time_is_in_the_schools_zone_and_late_work_is_kept(desk, pupil, hand_in, program):
    url = reverse("desk-assign", args=[pupil.school_class_id])
    desk.post(url, {"exercise": [NEAREST, "digit-sum"], "due": "2020-01-01T09:00"})
    assert {it.due_at for it in models.Assignment.objects.all()} == {
        datetime(2020, 1, 1, 3, 30, tzinfo=UTC)
    }
    hand_in(pupil, program("right-plain"))
    assert (mark_of(pupil).mark, mark_of(pupil).late) == (10, True)
    desk.post(url, {"exercise": NEAREST, "withdraw": ""})
    desk.post(url, {"exercise": NEAREST})
    assert [(it.mark, it.late) for it in marks_of(pupil.school_class)[0].marks][1] == (10, False)
    assert desk.post(url, {"exercise": NEAREST, "due": "0001-01-01T00:00"}).status_code == 400


def test_a_test_holds_back_hints(desk, visit, send, pupil, program):
    def shown(**terms):
        desk.post(reverse("desk-assign", args=[pupil.school_class_id]), terms)
        body = {"source": program("no-root"), "key": "k"}
        return send(visit(pupil), f"/exercises/{NEAREST}/check/", **body).json()

    assert "One step is left" not in shown(exercise=NEAREST, test="on")["html"]
    assert "One step is left" in shown(exercise=NEAREST)["html"]


def test_an_override_outlasts_later_attempts_until_cleared(
    desk, pupil, assignment, hand_in, program
):
    url = reverse("desk-work", args=[pupil.id, NEAREST])
    desk.post(url, {"mark": "७,५"})
    hand_in(pupil, program("right-plain"))
    for wrong in "11", "-1", "nan", "seven":
        assert desk.post(url, {"mark": wrong}).status_code == 400
    assert mark_of(pupil).mark == 7.5
    desk.post(url, {"mark": ""})
    assert mark_of(pupil).mark == 10


def test_every_attempt_can_be_reached_with_what_changed(desk, pupil, hand_in):
    for n in range(22):
        hand_in(pupil, f"x = {n}")
    url = reverse("desk-work", args=[pupil.id, NEAREST])
    shown = "".join(desk.get(url, {"page": page}).content.decode() for page in (1, 2))
    assert all(f"<del>-x = {n}</del><ins>+x = {n + 1}</ins>" in shown for n in range(21))


def test_the_fix_is_found_on_request(desk, send, pupil, hand_in, program):
    url = reverse("desk-fix", args=[hand_in(pupil, program("keeps-the-bad-rows")).id])
    assert "None not in" in send(desk, url).json()["html"]


def test_exported_marks_keep_names_as_text(desk, pupil, assignment, enrol, hand_in, program):
    hand_in(enrol("=SUM(A1)"), program("right-plain"))
    as_csv, as_xlsx = (
        desk.get(reverse("desk-marks-file", args=[pupil.school_class_id, kind])).getvalue()
        for kind in ("csv", "xlsx")
    )
    sheet = load_workbook(io.BytesIO(as_xlsx)).active
    assert list(sheet.values)[1:] == [
        ("007", "आशा वर्मा", None, None, None),
        ("101", "=SUM(A1)", 10, 10, None),
    ]
    assert sheet["B3"].data_type == "s"
    assert as_csv.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(as_csv.decode())))[2][1] == "'=SUM(A1)"


def test_a_pupils_export_holds_their_work_and_nobody_elses(desk, pupil, assignment, enrol, hand_in):
    other = enrol("../Bina")
    hand_in(pupil, "mine = 1")
    hand_in(other, "theirs = 1")

    def exported(route, id):
        archive = zipfile.ZipFile(io.BytesIO(desk.get(reverse(route, args=[id])).getvalue()))
        return {it: archive.read(it).decode() for it in archive.namelist()}

    files = exported("desk-pupil-export", pupil.id)
    (attempt,) = json.loads(files["007 आशा वर्मा/everything.json"])["attempts"]
    assert (attempt["source"], attempt["report"]["passed"]) == ("mine = 1", False)
    assert "Bina" not in str(files)
    files = exported("desk-class-export", pupil.school_class_id)
    assert files[f"101 ..-Bina/{NEAREST}.py"] == "theirs = 1"


def test_the_first_teacher_downloads_a_backup(desk, pupil, tmp_path):
    models.Teacher.objects.update(is_admin=True)
    (tmp_path / "backup").write_bytes(desk.post(reverse("desk-backup")).getvalue())
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        assert backup.execute("SELECT name FROM classroom_pupil").fetchall() == [(pupil.name,)]


@pytest.mark.parametrize("whole_class", [False, True])
def test_deleting_leaves_nothing_in_the_data_folder(
    desk, school_class, enrol, hand_in, whole_class
):
    def traces():
        files = (it for it in settings.DATA_FOLDER.rglob("*") if it.is_file())
        return [it.name for it in files if b"Zubeida" in it.read_bytes()]

    if connection.vendor == "sqlite":
        # Some builds of SQLite have it on from the start, and would pass without our help.
        connection.cursor().execute("PRAGMA secure_delete=OFF")
    pupil = enrol("Zubeida")
    drafts.save(pupil, NEAREST, "# Zubeida\n" * 9000, 0, late=False)
    drafts.save(pupil, NEAREST, "", 1, late=False)
    hand_in(pupil, "print(Zubeida)")
    desk.post(reverse("desk-work", args=[pupil.id, NEAREST]), {"comment": "Well tried, Zubeida"})
    assert traces() or connection.vendor != "sqlite"
    if whole_class:
        url = reverse("desk-settings", args=[school_class.id])
        assert desk.post(url, {"delete": "9 A"}).status_code == 400
        desk.post(url, {"delete": "9 b"})
    else:
        desk.post(reverse("desk-pupil", args=[pupil.id]), {"delete": ""})
    assert traces() == []
    assert not models.Attempt.objects.exists()


@pytest.mark.parametrize("whole_class", [False, True])
def test_deleting_during_a_backup_says_that_traces_stay(desk, pupil, monkeypatch, whole_class):
    monkeypatch.setattr(deletion, "_on_sqlite", lambda statement: "checkpoint" in statement)
    if whole_class:
        url = reverse("desk-settings", args=[pupil.school_class_id])
    else:
        url = reverse("desk-pupil", args=[pupil.id])
    assert "traces stay" in desk.post(url, {"delete": "9 B"}, follow=True).text
    assert not models.Pupil.objects.filter(id=pupil.id).exists()


def test_the_teacher_and_the_pupil_see_one_percentage(desk, visit, pupil, assignment, hand_in):
    hand_in(pupil, "print(1)")
    models.Attempt.objects.update(score=0.57)  # 100 times this is a little under 57.
    assert "57%" in desk.get(reverse("desk-work", args=[pupil.id, NEAREST])).text
    history = visit(pupil).post(reverse("history", args=[NEAREST]), {}, "application/json")
    assert "57%" in history.json()["html"]
