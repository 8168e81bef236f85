import secrets
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from grader.classroom import catalogue, models
from grader.classroom.accounts import visitors
from grader.classroom.api import tokens
from grader.classroom.grading import attempts as storing

GRADE = "/api/exercises/nearest-neighbour/grade/"


def token_for(teacher):
    return tokens.issue(teacher.tokens.create(name="test"))


@pytest.fixture
def script(visit, teacher):
    return visit(headers={"Authorization": f"Bearer {token_for(teacher)}"})


@pytest.fixture
def signed_in(visit, teacher):
    client = visit()
    session = client.session
    session.update({"teacher": teacher.id, "stamp": visitors._stamp(teacher)})
    session.save()
    client.cookies["sessionid"] = session.session_key
    return client


def grade(client, **body):
    return client.post(GRADE, body, content_type="application/json")


def test_a_script_lists_exercises_without_their_solutions(script):
    listed = script.get("/api/exercises/")
    assert "nearest-neighbour" in [it["id"] for it in listed.json()]
    assert "None not in row" not in listed.text


def test_a_script_grades_a_source_and_gets_the_fix_only_if_it_asks(script, attempts):
    wrong = (attempts / "same-index-twice.py").read_text()
    report = grade(script, source=wrong, name="a.py", locate=True).json()
    assert (report["passed"], report["submission"], report["fix"]) == (False, "a.py", None)
    assert grade(script, source=grade(script, source=wrong, fix=True).json()["fix"]).json()[
        "passed"
    ]


def test_results_tell_no_work_from_a_zero(script, school_class, pupil, attempts):
    due = timezone.now() - timedelta(days=1)
    models.Assignment.objects.create(
        school_class=school_class, exercise="nearest-neighbour", due_at=due
    )
    models.Pupil.objects.create(school_class=school_class, name="Ravi", roll="10")
    version = catalogue.current("nearest-neighbour")
    storing.graded(
        storing.store(pupil, version, (attempts / "no-root.py").read_text(), "k")
    ).result()
    (listed,) = script.get("/api/classes/").json()
    asha, ravi = script.get(f"/api/classes/{listed['id']}/results/").json()["pupils"]
    assert (asha["roll"], asha["marks"][0]["mark"], asha["marks"][0]["late"]) == ("007", 7.1, True)
    assert ravi["marks"][0]["mark"] is None


def test_another_teachers_class_is_not_found(visit, school_class):
    other = models.Teacher.objects.create(username="other", name="Other", password="!")
    script = visit(headers={"Authorization": f"Bearer {token_for(other)}"})
    assert script.get("/api/classes/").json() == []
    assert script.get(f"/api/classes/{school_class.id}/results/").status_code == 404


def test_a_token_works_until_it_is_revoked_and_a_cookie_never_does(visit, signed_in, pupil):
    page = signed_in.post("/api/tokens/", {"name": "marks sheet"}, follow=True).text
    token = page.partition('id="token">')[2].partition("<")[0]
    script = visit(headers={"Authorization": f"Bearer {token}"})
    assert script.get("/api/classes/").status_code == 200
    assert token not in signed_in.get("/api/tokens/").text
    assert grade(signed_in, source="1").status_code == 401
    assert visit(pupil).post("/api/tokens/", {"name": "mine"}).status_code == 401
    signed_in.post("/api/tokens/", {"revoke": models.ApiToken.objects.get().id})
    assert script.get("/api/classes/").status_code == 401


def test_a_second_click_makes_one_token_and_shows_it(visit, signed_in):
    form = {"name": "marks sheet", "csrfmiddlewaretoken": secrets.token_hex()}
    signed_in.post("/api/tokens/", form)
    page = signed_in.post("/api/tokens/", form, follow=True).text
    token = page.partition('id="token">')[2].partition("<")[0]
    assert visit(headers={"Authorization": f"Bearer {token}"}).get("/api/classes/").json() == []
    assert models.ApiToken.objects.count() == 1


def test_bad_requests_are_told_why(script):
    assert "source" in grade(script, name="a").json()["error"]["hi"]
    assert grade(script, source="#" * 3_000_000).status_code == 413
    assert grade(script, source="#" * 300_000).json()["hints"][0]["id"] == "file-too-large"


def test_schemathesis_finds_no_fault(server, teacher, pupil, tmp_path):
    done = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/api/openapi.json",
            *("--header", f"Authorization: Bearer {token_for(teacher)}"),
            *("--checks", "all", "--max-examples", "25", "--seed", "1"),
            *("--suppress-health-check", "too_slow"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout
