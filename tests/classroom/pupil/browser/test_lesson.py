from playwright.sync_api import expect

from grader.classroom.models import Pupil
from tests.classroom.pupil.browser.steps import LESSON, press, shows, sign_in, write


def test_an_edited_example_outlasts_a_reload_until_it_is_started_again(open_page):
    page = open_page()
    page.goto(LESSON)
    original = page.locator(".cm-content").first.inner_text()
    write(page, "mine = 1")
    page.reload()
    shows(page, ".cm-content", "mine = 1")
    expect(page.locator(".cm-content").nth(1)).not_to_contain_text("mine")
    press(page, "reset")
    page.reload()
    shows(page, ".cm-content", original)


def test_two_tabs_show_one_text_of_an_example(open_page):
    page = open_page()
    page.goto(LESSON)
    other = page.context.new_page()
    other.goto(LESSON)
    other.wait_for_selector(".cm-content")
    write(page, "mine = 1")
    shows(other, ".cm-content", "mine = 1")


def test_an_edit_follows_its_writer_through_the_sign_in_and_reaches_nobody_else(
    open_page, start_server, pupil, school_class
):
    server = start_server("--host", "0.0.0.0")
    page = open_page(url=server.url)
    page.goto(LESSON)
    write(page, "mine = 1")
    ravi = Pupil.objects.create(school_class=school_class, name="Ravi", roll="8")
    for reader, edits in (pupil, 1), (ravi, 0), (pupil, 1):
        sign_in(page, reader)
        page.goto(LESSON)
        page.wait_for_selector(".cm-content")
        expect(page.locator(".cm-content", has_text="mine = 1")).to_have_count(edits)
