"""How each part of a report is drawn. The reports are edited, so that one exercise shows all."""

import base64

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from grader.classroom.grading import progress
from grader.classroom.models import Attempt
from grader.report import Image, Table
from tests.classroom.pupil.browser.steps import PAGE, press, shows, write

ONE_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


@pytest.fixture
def page(open_page, program):
    page = open_page("phone")
    page.route("**/line/", lambda route: route.fulfill(json={}))  # It would renew the report.
    page.goto(PAGE)
    write(page, program("no-root"))
    press(page, "check")
    shows(page, "#result", "Not yet")
    return page


def show_instead(page, report):
    Attempt.objects.update(report_json=report.to_json(), undecided=report.undecided, located=True)
    attempt = Attempt.objects.get()
    progress.recount(attempt.pupil_id, attempt.exercise)
    page.reload()


def test_an_undecided_attempt_is_nowhere_a_pass_or_a_failure(page, audit, program):
    words = "For the teacher to read"
    report = Attempt.objects.get().report
    checks = [
        it if it.status == "passed" else replace(it, status="undecided") for it in report.checks
    ]
    todos = [replace(it, undecided=not it.passed) for it in report.todos]
    show_instead(page, replace(report, undecided=True, checks=checks, todos=todos, hints=()))

    shows(page, ".verdict", words)
    shows(page, "[data-todo='2']", words)
    shows(page, "[data-todo='1']", "Done")
    expect(page.locator("main")).not_to_contain_text("Not yet", use_inner_text=True)
    expect(page.locator(".solution, .pips .failed")).to_have_count(0)
    audit(page)
    press(page, "history")
    shows(page, ".versions summary", words)
    expect(page.locator(".versions summary")).not_to_contain_text("%")
    page.goto("/")
    shows(page, f".entry[href='{PAGE}'] .terms", words)
    audit(page)

    page.goto(PAGE)
    write(page, program("right-plain"))
    press(page, "check")
    shows(page, ".verdict", "Passed")
    expect(page.locator("main")).not_to_contain_text(words, use_inner_text=True)


def test_a_failing_example_shows_its_files_tables_and_pictures(page, audit):
    report = Attempt.objects.get().report
    parts = {
        "files": {"marks.csv": "<b>Asha,91"},
        "expected_artifact": Table(("name", "x" * 80), (("<b>Ravi", None),)),
        "actual_artifact": Image(ONE_PIXEL),
    }
    show_instead(page, replace(report, checks=[replace(it, **parts) for it in report.checks]))

    shows(page, ".given-file", "marks.csv <b>Asha,91")
    expect(page.locator(".expected td")).to_have_text(["<b>Ravi", "NULL"])
    expect(page.locator(".actual img")).to_have_js_property("naturalWidth", 1)
    audit(page)
