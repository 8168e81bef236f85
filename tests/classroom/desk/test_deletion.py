import pytest
from django.conf import settings
from django.db import connection
from django.urls import reverse

from grader.classroom import models
from grader.classroom.desk import deletion
from grader.classroom.pupil import drafts

NEAREST = "nearest-neighbour"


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
