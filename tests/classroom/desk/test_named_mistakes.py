import pytest
from django.urls import reverse

from grader.classroom import models
from grader.classroom.desk import publishing, regrading, teacher_exercises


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
    assert regrading.outdated(school_class, [teacher_exercises.find(teacher, id)]) == []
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


@pytest.mark.parametrize("heir_has_hints", [False, True])
def test_a_removed_teachers_hints_pass_on_with_their_classes(
    desk, at_desk, teacher, pupil, hand_in, program, heir_has_hints
):
    def write_hint(client, writer, sample, words):
        url = reverse("desk-name-mistake", args=[hand_in(writer, program(sample)).id])
        assert client.post(url, {"name": "mine", "hint.en": words}).status_code == 302

    head = models.Teacher.objects.create(username="head", name="Head", is_admin=True)
    room = models.SchoolClass.objects.create(teacher=head, name="9 A")
    theirs, heads_desk = models.Pupil.objects.create(school_class=room, roll="1"), at_desk(head)
    write_hint(desk, pupil, "manhattan", "Fly straight.")
    if heir_has_hints:
        write_hint(heads_desk, theirs, "caret", "Two stars.")
    assert heads_desk.post("/desk/school/", {"remove": teacher.id}).status_code == 302

    pupil = models.Pupil.objects.get(id=pupil.id)
    assert hand_in(pupil, program("manhattan")).report.hints[0].text.en == "Fly straight."
    first = hand_in(theirs, program("caret")).report.hints[0]
    assert (first.text.en == "Two stars.") == heir_has_hints


def test_a_hint_for_one_name_error_is_given_for_no_other(desk, pupil, own_exercise, hand_in):
    solution = "total = 0\nfor n in range(int(input())):\n    total += n\nprint('Sum', total)\n"
    own_exercise('[[check]]\ninput = ["4"]\nanswers = true', solution)
    attempt = hand_in(pupil, solution.removeprefix("total = 0\n"), "own")
    form = {"name": "no start", "hint.en": "Where does the sum begin?"}
    assert desk.post(reverse("desk-name-mistake", args=[attempt.id]), form).status_code == 302
    sources = {
        "last = int(input())\nfor i in range(last):\n    s = s + i\nprint('जोड़', s)": True,
        solution.replace("print", "prnt"): False,
        solution.replace("'Sum'", "Sum"): False,
        solution.replace("', total", "', totl"): False,
    }
    hinted = {it: hand_in(pupil, it, "own").report.hints[0].id == "no-start" for it in sources}
    assert hinted == sources
