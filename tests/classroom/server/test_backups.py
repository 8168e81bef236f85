import re
import sqlite3
import stat
from contextlib import closing

import pytest
from django.conf import settings

from grader.classroom import catalogue, models
from grader.classroom.grading import attempts
from grader.classroom.server.database import writing


def rows(data):
    with closing(sqlite3.connect(data / "classroom.sqlite3")) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type='table'").fetchall()
        tables = [name for (name,) in names if name.startswith("classroom_")]
        return {name: set(database.execute(f"SELECT * FROM {name}")) for name in tables}


@pytest.fixture
def backup(command, pupil, tmp_path, server):
    """A backup that was made while the server ran."""
    version = catalogue.current("nearest-neighbour")
    attempts.graded(attempts.store(pupil, version, "print('नमस्ते')", "k")).result()
    models.Comment.objects.create(pupil=pupil, exercise="nearest-neighbour", text="शाबाश")
    assert command("backup", "school.backup", "--data", settings.DATA_FOLDER).returncode == 0
    return tmp_path / "school.backup"


def test_everything_comes_back_in_another_folder_with_the_same_pins(command, backup, tmp_path):
    assert command("restore", backup, "--data", "new").returncode == 0
    assert rows(tmp_path / "new") == rows(settings.DATA_FOLDER)
    assert rows(tmp_path / "new")["classroom_attempt"]
    assert (tmp_path / "new/secret-key").read_text() == settings.SECRET_KEY
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_classroom_is_replaced_only_on_request_and_is_saved_first(command, backup, tmp_path):
    command("restore", backup, "--data", "new")
    assert command("restore", backup, "--data", "new").returncode == 2
    assert command("restore", backup, "--data", "new", "--replace").returncode == 0
    assert command("restore", "new/classroom.replaced.backup", "--data", "old").returncode == 0
    assert rows(tmp_path / "old") == rows(tmp_path / "new")


def test_no_session_goes_into_a_backup_or_outlasts_a_restore(command, visit, pupil, tmp_path):
    key = visit(pupil).cookies["sessionid"].value
    command("backup", "school.backup", "--data", settings.DATA_FOLDER)
    assert key.encode() not in (tmp_path / "school.backup").read_bytes()
    command("restore", "school.backup", "--data", "new")
    with closing(sqlite3.connect(tmp_path / "new/classroom.sqlite3", isolation_level=None)) as new:
        new.execute("INSERT INTO django_session VALUES (?, '', '2999-01-01')", [key])
    assert command("restore", "school.backup", "--data", "new", "--replace").returncode == 0
    with closing(sqlite3.connect(tmp_path / "new/classroom.sqlite3")) as new:
        assert new.execute("SELECT * FROM django_session").fetchall() == []


def test_a_running_classroom_is_not_replaced(command, backup, start_server, tmp_path):
    start_server(data=tmp_path / "live")
    done = command("restore", backup, "--data", "live")
    assert (done.returncode, rows(tmp_path / "live")["classroom_pupil"]) == (2, set())
    assert "running" in done.stderr


@pytest.mark.parametrize("kept", [0, 10, 50_000])
def test_a_cut_off_backup_is_refused(command, backup, kept):
    backup.write_bytes(backup.read_bytes()[:kept])
    done = command("restore", backup, "--data", "new")
    assert done.returncode == 2
    assert "not a whole backup" in done.stderr


def test_backing_up_the_wrong_folder_makes_no_empty_backup(command, tmp_path):
    assert command("backup", "school.backup", "--data", "typo").returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_a_backup_waits_for_no_writer_and_holds_nothing_unfinished_or_deleted(
    command, pupil, tmp_path
):
    comment = {"pupil": pupil, "exercise": "nearest-neighbour"}
    models.Comment.objects.create(text="kept-comment", **comment)
    models.Comment.objects.create(text="deleted-comment", **comment).delete()
    with writing():
        models.Comment.objects.create(text="unfinished-comment", **comment)
        assert command("backup", "school.backup", "--data", settings.DATA_FOLDER).returncode == 0
    held = (tmp_path / "school.backup").read_bytes()
    assert set(re.findall(rb"(kept|deleted|unfinished)-comment", held)) == {b"kept"}
    with closing(sqlite3.connect(tmp_path / "school.backup")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("delete",)
