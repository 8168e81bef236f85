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
    page.wait_for_timeout(600); page.screenshot(path=f"/tmp/pic/{name}-run.png")  # SHOT
    press(page, "check")
    shows(page, "#result", "Not yet")
    for side in "expected", "actual":
        expect(page.locator(f".{side} img")).not_to_have_js_property("naturalWidth", 0)
    page.wait_for_timeout(2500); page.screenshot(path=f"/tmp/pic/{name}-check.png", full_page=True)  # SHOT
    audit(page)
