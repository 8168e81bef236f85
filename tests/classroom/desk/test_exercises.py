import io
import zipfile

import msgspec
import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

import grader
from grader.classroom import catalogue, models
from grader.classroom.desk import editor_fields, publishing, regrading, teacher_exercises
from grader.classroom.grading.marks import marks_of
from grader.exercise.model import Check
from grader.text import Text

TOML = 'title = "Double"\n# Mine.\n[[check]]\nvalue = "double(2)"\n'
DOUBLE = {"exercise.toml": TOML, "solution.py": "def double(n):\n    return n * 2\n"}


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return SimpleUploadedFile("double.zip", packed.getvalue())


def check_boxes(check, **typed):
    return {"was": editor_fields.as_json(check), "boxes": editor_fields.boxes_of(check) | typed}


def as_sent(version):
    """What the editor's page sends if nothing on it is touched."""

    def part(it):
        checks = [check_boxes(check) for check in it.checks]
        return {"title": it.title, "hints": it.hints, "mistakes": it.mistakes, "checks": checks}

    exercise = version.exercise
    sent = part(exercise) | {
        "base": version.digest,
        "task": exercise.task or Text("", ""),
        "marks": str(exercise.marks),
        "packages": ", ".join(exercise.packages),
        "solution": exercise.solution,
        "starter": exercise.starter,
        "todos": [part(it) for it in exercise.todos],
    }
    return msgspec.json.decode(msgspec.json.encode(sent))


def save(desk, sent):
    return desk.post(reverse("desk-save", args=["double"]), sent, "application/json")


@pytest.fixture
def double(desk, teacher):
    assert desk.post("/desk/exercises/", {"zip": zip_of(DOUBLE)}).status_code == 302
    return teacher_exercises.find(teacher, "double")


def test_the_editor_gives_every_shipped_exercise_back_unchanged():
    for version in catalogue.shipped().values():
        sent = msgspec.convert(as_sent(version), editor_fields.ExerciseBoxes)
        assert editor_fields.edited(version.exercise, sent) == version.exercise


def test_each_box_of_a_check_reaches_its_key(double):
    typed = {"value": " f(n) ", "input": "3\n\n4\n", "for_any": "n = max(1,\n 2)\nm=n == 1"}
    typed |= {"uses": "for, .sort", "tolerance": "0.5", "all_output": True, "hidden": True}
    sent = as_sent(double) | {"checks": [check_boxes(Check(), **typed)]}
    (check,) = editor_fields.edited(
        double.exercise, msgspec.convert(sent, editor_fields.ExerciseBoxes)
    ).checks
    assert check == Check(
        value="f(n)",
        input=("3", "", "4"),
        for_any={"n": "max(1,\n 2)", "m": "n == 1"},
        uses=("for", ".sort"),
        tolerance=0.5,
        output=True,
        hidden=True,
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"solution": "def double(n):\n    return m"}, "NameError"),
        ({"checks": [check_boxes(Check(), value="double(2)", equals="5")]}, "5"),
        ({"checks": [check_boxes(Check(), points="many")]}, "check 1"),
        ({"checks": []}, "at least one"),
        ({"marks": "0"}, "above 0"),
        ({"base": "0" * 32, "marks": "5"}, "another page"),
    ],
)
def test_a_faulty_change_never_reaches_pupils(desk, teacher, double, change, cause):
    fault = save(desk, as_sent(double) | change).json()["fault"]
    assert cause in fault and str(settings.DATA_FOLDER) not in fault
    assert teacher_exercises.find(teacher, "double") == double


def test_a_finding_offers_its_check_and_speaks_of_no_file(desk, double):
    shown = desk.post(reverse("desk-findings", args=["double"])).json()["html"]
    assert "Add this check" in shown and "exercise.toml" not in shown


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


def test_a_program_that_needs_special_input_can_be_given_it(desk, teacher):
    solution = "import datetime\nday = datetime.date.fromisoformat(input())\nprint(day.year + 1)"
    form = {"title.hi": "अगला साल", "solution": solution, "lines": "3", "typed": "2020-01-05"}
    assert desk.post("/desk/exercises/new/", form).status_code == 302
    exercise = teacher_exercises.find(teacher, "exercise").exercise
    assert exercise.checks[0].input == ("2020-01-05",) and "+ 1" not in exercise.starter


def test_regrading_shows_the_changes_before_it_makes_them(
    desk, teacher, school_class, double, enrol, hand_in
):
    def marks():
        return [it.marks[0].mark for it in marks_of(school_class)]

    models.Assignment.objects.create(school_class=school_class, exercise="double")
    lucky = hand_in(enrol("Lucky"), "def double(n): return n * n", "double")
    hand_in(enrol("Right"), "def double(n): return n + n", "double")
    sent = as_sent(double)
    sent["checks"].append(check_boxes(Check(), value="double(3)"))
    assert save(desk, sent).status_code == 200
    newer, url = (
        teacher_exercises.find(teacher, "double"),
        reverse("desk-regrade", args=[school_class.id, "double"]),
    )
    assert url in desk.get(reverse("desk-marks", args=[school_class.id])).content.decode()
    assert desk.post(url, {"version": newer.digest}).status_code == 400
    while desk.post(url + "step/").json()["left"]:
        pass

    changes = regrading.changes(school_class, newer)
    assert [(it.pupil.name, it.before, it.after) for it in changes] == [("Lucky", 10, 5)]
    assert "Lucky" in desk.get(url).content.decode()
    assert desk.post(url, {"version": double.digest}).status_code == 400
    assert marks() == [10, 10]
    assert models.Attempt.objects.get(id=lucky.id).version_id == double.digest
    desk.post(url, {"version": newer.digest})
    assert marks() == [5, 10]
    assert {it.version_id for it in models.Attempt.objects.all()} == {newer.digest}
    assert desk.post(reverse("desk-editor", args=["double"]), {"delete": ""}).status_code == 400


@pytest.mark.parametrize("own", [False, True])
def test_a_mistake_from_the_board_gets_its_hint_in_one_step(
    desk, visit, send, teacher, school_class, enrol, hand_in, program, own
):
    id = "nearest-neighbour"
    if own:
        id = publishing.create(
            teacher, id, publishing.folder_of(teacher_exercises.find(teacher, id))
        ).exercise.id
    models.Assignment.objects.create(school_class=school_class, exercise=id)
    attempt = hand_in(enrol("Tara"), program("manhattan") + "\n# Tara\n", id)
    form = {"name": "Walks the streets", "hint.en": "Fly straight.", "hint.hi": "सीधे उड़ो।"}
    assert desk.post(reverse("desk-name-mistake", args=[attempt.id]), form).status_code == 302

    exercise = teacher_exercises.find(teacher, id).exercise
    assert exercise.todos[1].mistakes[0].name == "walks-the-streets"
    assert "Tara" not in exercise.toml
    assert regrading.outdated(school_class, teacher_exercises.assigned(school_class)) == []
    respelled = exercise.solution.replace("math.sqrt(dx ** 2 + dy ** 2)", "abs(dy) + abs(dx)")
    body = {"source": respelled, "key": "k"}
    answer = send(visit(enrol("Bina")), f"/exercises/{id}/check/", **body)
    assert "सीधे उड़ो।" in answer.json()["html"]
    guest = send(visit(), "/exercises/nearest-neighbour/check/", **body)
    assert "सीधे उड़ो।" not in guest.json()["html"]
    assert ("Fly straight" in desk.get("/desk/exercises/").content.decode()) != own


def test_a_mistake_may_be_named_like_the_hint_that_it_replaces(
    desk, assignment, enrol, hand_in, program
):
    # The smallest edit, that of the harmless first line, is not the one that fails like this.
    source = program("caret").replace("import math", "import math, re")
    attempt = hand_in(enrol("Tara"), source)
    form = {"name": attempt.report.hints[0].id.replace("-", " "), "hint.en": "Two stars."}
    assert desk.post(reverse("desk-name-mistake", args=[attempt.id]), form).status_code == 302
    assert hand_in(enrol("Bina"), source).report.hints[0].text.en == "Two stars."
