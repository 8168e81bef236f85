import pytest
from playwright.sync_api import expect

from tests.classroom.pupil.browser.steps import press, shows, write


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_the_page_shows_the_tables_runs_a_query_and_marks_the_difference(open_page, audit, screen):
    page = open_page(screen)
    page.goto("/exercises/book-fair/")
    shows(page, ".database-table", "Nadi Ke Paar")
    expect(page.locator("[data-do=memory]")).to_be_hidden()
    write(
        page,
        "-- It's mine\nselect '<b>', price from book where price < 100;\nselect titel from book;",
    )
    press(page, "run")
    shows(page, ".screen", "| <b> | 95.50 |")
    shows(page, ".stopped", "Did you mean Title?")
    write(page, "-- TODO 1\nselect title, price from book where price < 130;")
    press(page, "check")
    shows(page, ".expected .differs", "Kadal Kathai")
    expect(page.locator(".differs")).to_have_count(1)
    audit(page)


def test_a_lessons_query_runs(open_page):
    page = open_page()
    page.goto("/lessons/book-fair/")
    write(page, "select count(*) * 6 from book;")
    press(page, "run")
    shows(page, ".screen", "42")
