import pytest
from playwright.sync_api import expect

from tests.classroom.pupil.browser.steps import press, shows, write

STAR = "from turtle import *\nfor _ in range(3):\n    fd(60)\n    lt(90)\ngoto(-30, 20)\n"
LINE = """\
import matplotlib.pyplot as plt
subjects = ["Hindi", "English", "Maths", "Science"]
marks = [78, 64, 91, 70]
plt.plot(subjects, marks)
"""


@pytest.mark.parametrize(
    ("name", "source", "screen"),
    [("turtle-polygon", STAR, "desktop"), ("marks-chart", LINE, "phone")],
    ids=["turtle", "chart"],
)
def test_run_shows_the_picture_and_check_sets_it_beside_the_expected_one(
    open_page, audit, name, source, screen
):
    page = open_page(screen)
    page.goto(f"/exercises/{name}/")
    write(page, source)
    press(page, "run")
    expect(page.locator(".pictures img")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".silent")).to_have_count(0)
    press(page, "check")
    shows(page, "#result", "Not yet")
    for side in "expected", "actual":
        expect(page.locator(f".{side} img")).not_to_have_js_property("naturalWidth", 0)
    audit(page)
