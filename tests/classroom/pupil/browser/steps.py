"""What a pupil does on a page."""

from playwright.sync_api import expect

from grader.classroom.accounts import pins

expect.set_options(timeout=30_000)

PAGE = "/exercises/nearest-neighbour/"
LESSON = "/lessons/nearest-neighbour/"


def write(page, source, editor=0):
    page.locator(".cm-content").nth(editor).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)


def press(page, action):
    page.locator(f"[data-do={action}]").first.click()


def shows(page, selector, text):
    expect(page.locator(selector).first).to_contain_text(text, use_inner_text=True)


def sign_in(page, pupil):
    page.goto("/sign-in/")
    card = {"code": pupil.school_class.code, "roll": pupil.roll, "pin": pins.pin_of(pupil)}
    for name, value in card.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    shows(page, "h1", pupil.name)


def answer(page, line):
    expect(page.locator(".screen input")).to_be_focused()
    page.keyboard.insert_text(line)
    page.keyboard.press("Enter")


def hold_requests(page, pattern):
    """A slow link. The function that this gives lets the requests through, and all later ones."""
    held, released = [], []
    page.route(pattern, lambda route: route.continue_() if released else held.append(route))

    def release():
        released.append(True)
        for route in held:
            route.continue_()

    return release


def allow_faults(page, text):
    page.faults[:] = [it for it in page.faults if text not in str(it)]
