from tests.classroom.pupil.browser.steps import press, shows, sign_in, write

COUNT = """\
def count(marks):
    total = 0
    for mark in marks:
        if mark >= 33:
            total += 1
    return total
"""


def test_look_inside_opens_at_the_step_that_the_hint_is_about(open_page, pupil, own_exercise):
    own_exercise('[[check]]\nvalue = "count([70, 12, 33, 90])"', COUNT)
    page = open_page()
    page.goto("/sign-in/")
    sign_in(page, pupil)
    page.goto("/exercises/own/")
    write(page, COUNT.replace(">=", ">"))
    press(page, "check")
    shows(page, "#result .hint", "On turn 3 of the loop")
    press(page, "example")
    shows(page, ".at-line", "if mark > 33:")
    assert page.locator(".frame.call").inner_text().split()[-1] == "33"  # The value of `mark`.
