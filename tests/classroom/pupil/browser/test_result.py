import pytest
from playwright.sync_api import expect

from tests.classroom.pupil.browser.steps import hold_requests, press, shows, write


def test_a_pass_is_not_shown_beside_another_program(page, audit, program):
    passed = page.get_by_text("Passed. Well done!")
    ticks = page.locator("[data-todo][data-state=done]")
    write(page, program("right-plain"))
    press(page, "check")
    expect(passed).to_be_visible()

    press(page, "reset")
    for _ in "before a reload", "after it":
        shows(page, "#result", "An earlier program of yours was right")
        expect(passed).to_be_hidden()
        expect(page.locator("[data-todo][data-state]")).to_have_count(0)
        page.reload()

    write(page, program("right-plain"))
    expect(passed).to_be_visible()
    expect(ticks).to_have_count(page.locator("[data-todo]").count())
    page.keyboard.type("1 / 0")
    expect(passed).to_be_hidden()
    expect(ticks).to_have_count(0)
    audit(page)


def test_a_verdict_that_arrives_after_an_edit_says_so(page, program):
    write(page, program("no-root"))
    release = hold_requests(page, "**/check/")
    press(page, "check")
    write(page, program("right-plain"))
    release()
    shows(page, "#result", "You have changed the program since this result")


def test_a_hints_line_follows_the_edits_even_over_a_reload(page, program):
    source = program("no-root")
    hinted = source.splitlines()[15]
    button = page.locator("#result [data-line]")
    write(page, source)
    press(page, "check")
    expect(button).to_have_text("Line 16")

    write(page, f"# one\n# two\n{source}")
    page.reload()
    shows(page, "#result [data-line]", "Line 18 (was 16)")
    button.click()
    page.keyboard.type("  # here")
    expect(page.locator(".cm-line[data-number='18']")).to_have_text(f"{hinted}  # here")
    expect(page.locator(".hinted")).to_have_attribute("data-number", "18")

    write(page, source.replace(f"{hinted}\n", ""))
    expect(button).to_be_hidden()
    expect(page.locator(".hinted")).to_have_count(0)


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ("a|b|c", "x|a|b|y|c", [2, 3, 5]),
        ("a|b|c", "a|c", [1, None, 2]),
        ("x = 1|print(x)|end", "top|x = 1|new|    print(x + 1)|last|end", [2, 4, 6]),
        ("if a:|pass|if b:|pass", "top|if a:|pass|if b:|pass|end", [2, 3, 4, 5]),
        ("total = 0|print(total)", "import math", [None, None]),
    ],
)
def test_lines_are_tracked_through_an_edit(page, before, after, lines):
    script = """async ([before, after]) => {
      const folder = document.querySelector("script[src$='exercise.js']").src;
      const { trackLine } = await import(new URL("line-tracking.js", folder));
      return before.split("\\n").map((_, index) => trackLine(before, after, index + 1));
    }"""
    assert page.evaluate(script, [it.replace("|", "\n") for it in (before, after)]) == lines
