import io
import json
import re
import zipfile

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

import grader
from grader.classroom import models
from grader.classroom.desk import (
    teacher_exercises,
)
from tests.classroom.desk.editing import DOUBLE, TOML, as_sent, save, zip_of


def test_a_copy_downloads_as_an_ordinary_exercise_folder(desk, tmp_path, program):
    desk.post(reverse("desk-copy", args=["nearest-neighbour"]))
    packed = desk.get(reverse("desk-zip", args=["nearest-neighbour-2"])).getvalue()
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    assert grader.grade(
        grader.load(tmp_path / "nearest-neighbour-2"), program("right-plain")
    ).passed
    again = desk.post("/desk/exercises/", {"zip": SimpleUploadedFile("a.zip", packed)})
    assert again["Location"] == "/desk/exercises/nearest-neighbour-2-2/edit/"


def test_a_zip_writes_nothing_outside_its_folder(desk, teacher, tmp_path):
    names = ["../" * n + "strayed" for n in range(1, 4)] + [
        str(tmp_path / "strayed"),
        "..\\strayed",
    ]
    desk.post("/desk/exercises/", {"zip": zip_of(DOUBLE | dict.fromkeys(names, "x"))})
    home = teacher_exercises.find(teacher, "double").exercise.path
    found = [*settings.DATA_FOLDER.rglob("strayed"), *tmp_path.rglob("strayed")]
    assert found and all(it.is_relative_to(home) for it in found)


@pytest.mark.parametrize(
    "more",
    [
        {"files/big": bytes(17 << 20)},
        {f"files/{n}": "" for n in range(1001)},
        {"files/a": "", "files/a/b": ""},
        {"a/" * 3000 + "b": ""},
        {"C:/b": ""},
        {"other/exercise.toml": TOML},
    ],
    ids=["bytes", "files", "file as folder", "depth", "drive", "two exercises"],
)
def test_a_zip_past_the_limits_is_refused_unstored(desk, more):
    before = models.ExerciseVersion.objects.count()
    assert desk.post("/desk/exercises/", {"zip": zip_of(DOUBLE | more)}).status_code == 400
    assert models.ExerciseVersion.objects.count() == before


def test_trying_an_exercise_shows_its_newest_starter_and_no_older_verdict(desk, send, double):
    def start():
        page = desk.get("/exercises/double/").text
        return json.loads(re.search('id="start">(.*?)</script>', page)[1])

    send(desk, "/exercises/double/draft/", source="mine = 1")
    send(desk, "/exercises/double/check/", source="mine = 1", key="k")
    sent = as_sent(double) | {"marks": "5"}
    save(desk, sent)
    assert (start()["source"], start()["result"]) == ("mine = 1", None)
    base = models.OwnExercise.objects.get().version_id
    save(desk, sent | {"base": base, "starter": "# Newer\n"})
    assert start()["source"] == "# Newer\n"
    assert models.KeptDraft.objects.get().source == "mine = 1"
