import pytest
from playwright.sync_api import expect

from grader.classroom.models import Comment, Draft, Pupil
from tests.classroom.pupil.browser.steps import PAGE, press, shows, sign_in, write

WORDS = {
    "en": ("Right!", "This is the square of the distance.", "Passed. Well done!"),
    "hi": ("सही जवाब!", "यह तो दूरी का वर्ग", "पास! शाबाश!"),
}


@pytest.mark.parametrize("screen", ["desktop", "phone"])
@pytest.mark.parametrize("lang", ["en", "hi"])
def test_a_pupil_goes_from_the_lesson_through_a_wrong_attempt_to_a_pass(
    open_page, audit, pupil, program, screen, lang
):
    right, hint, passed = WORDS[lang]
    page = open_page(screen, lang)
    page.goto("/sign-in/")
    audit(page)
    sign_in(page, pupil)
    audit(page)

    page.click(".chapter h2 a[href='/lessons/nearest-neighbour/']")
    write(page, "print(6 * 7)")
    press(page, "run")
    shows(page, ".screen", "42")
    page.locator(".choice").nth(0).click()
    expect(page.locator("[data-when=wrong]")).to_be_visible()
    page.locator(".choice").nth(1).click()
    shows(page, ".quiz", right)
    audit(page)

    page.click(".part-task .button")
    page.wait_for_url(f"**{PAGE}")
    write(page, program("no-root"))
    press(page, "check")
    shows(page, "#result .hint", hint)
    shows(page, ".line-hint", hint)
    expect(page.locator(".hinted")).to_have_attribute("data-number", "16")
    expect(page.locator("[data-todo='1']")).to_have_attribute("data-state", "done")
    expect(page.locator("[data-todo='2']")).to_have_attribute("data-state", "open")
    press(page, "hint")
    expect(page.locator("#result .hint")).to_have_count(2)
    audit(page)

    press(page, "example")
    shows(page, ".frame.call", "distance()")
    page.keyboard.press("End")
    shows(page, ".returned", "25")
    audit(page)

    write(page, program("right-plain"))
    page.keyboard.press("Control+Shift+Enter")
    shows(page, ".verdict", passed)
    page.click(".solution summary")
    shows(page, ".solution", "dx = a[0] - b[0]")
    audit(page)
    page.goto("/practice/")
    audit(page)


def test_changing_the_language_loses_nothing_and_is_remembered(page):
    write(page, "print(nme)")
    press(page, "run")
    shows(page, ".status", "Stopped")
    page.click("[name=lang][value=hi]")
    shows(page, ".status", "रुक गया")
    shows(page, ".cm-content", "print(nme)")
    page.reload()
    shows(page, "h1", "ख़ुद बनाओ")
    shows(page, ".cm-content", "print(nme)")


def test_the_next_pupil_sees_nothing_of_the_last(open_page, pupil, school_class):
    page = open_page()
    sign_in(page, pupil)
    other_tab = page.context.new_page()
    other_tab.goto("/")
    page.goto(PAGE)
    write(page, "mine = 'private'")
    page.click("#sign-out button")
    page.wait_for_url("**/sign-in/")
    assert Draft.objects.get(pupil=pupil).source == "mine = 'private'"
    assert "private" not in page.evaluate("JSON.stringify(localStorage)")
    expect(other_tab.locator("body")).not_to_contain_text(pupil.name)
    page.go_back()
    shows(page, ".cm-content", "TODO 1")
    sign_in(page, Pupil.objects.create(school_class=school_class, name="Ravi", roll="8"))
    page.goto(PAGE)
    shows(page, ".cm-content", "TODO 1")


def test_a_teachers_comment_reaches_an_open_page(open_page, audit, pupil, teacher):
    page = open_page("phone")
    page.clock.install()
    sign_in(page, pupil)
    page.goto(PAGE)
    write(page, "mine = 1")
    Comment.objects.create(pupil=pupil, exercise="nearest-neighbour", teacher=teacher, text="<b>Hm")
    page.clock.fast_forward(21_000)
    shows(page, ".comment", "Meera Rao <b>Hm")
    expect(page.locator(".cm-content")).to_be_focused()
    audit(page)
    page.locator("#new-comment").tap()
    expect(page.locator(".comment")).to_be_in_viewport()
    assert Comment.objects.get().seen_at is not None


def test_the_page_says_how_to_leave_the_editor_and_that_way_works(page):
    write(page, "x = 1")
    expect(page.get_by_text("To leave the editor: Esc, then Tab")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("[data-do=run]")).to_be_focused()


def test_data_files_open_on_the_page(open_page, audit):
    page = open_page("phone")
    page.goto("/exercises/mid-day-meal/")
    page.locator("[data-file='meals.csv'] summary").tap()
    expect(page.locator(".preview td").first).to_be_visible()
    audit(page)
