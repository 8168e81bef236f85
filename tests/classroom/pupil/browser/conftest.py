import pytest

from tests.classroom.pupil.browser.steps import PAGE


@pytest.fixture
def page(open_page):
    page = open_page()
    page.goto(PAGE)
    return page
