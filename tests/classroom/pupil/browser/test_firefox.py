"""The pupil's page in a stock Firefox, which Marionette drives and Playwright cannot."""

import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from grader.classroom.accounts import pins
from grader.classroom.models import Draft


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        ignored = errors.NoSuchElementException, errors.StaleElementException
        self.wait = Wait(driver, timeout=60, ignored_exceptions=ignored)

    def open(self, path):
        self.driver.navigate(self.url + path)

    def find(self, selector):
        return self.wait.until(lambda it: it.find_element(By.CSS_SELECTOR, selector))

    def shows(self, selector, text):
        self.wait.until(lambda _: text in self.find(selector).text, message=f"{selector}: {text}")

    def type(self, text, holding=()):
        """Press keys, wherever the focus is."""
        keys = self.driver.actions.sequence("key", "keyboard")
        for key in holding:
            keys.key_down(key)
        keys.send_keys(text).perform()
        self.driver.actions.release()

    def write(self, text):
        self.find(".cm-content").click()
        self.type("a", holding=[Keys.CONTROL])
        self.type(text.replace("\n", Keys.ENTER))


@pytest.fixture
def firefox(need, server, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    need(program, "Firefox is not installed")
    log = str(tmp_path / "gecko.log")
    driver = Marionette(bin=program, port=0, headless=True, gecko_log=log, workspace=str(tmp_path))
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=768)
        yield Firefox(driver, server.url)
    finally:
        driver.cleanup()


def test_a_pupil_signs_in_runs_looks_inside_gets_a_hint_and_passes(firefox, pupil, own_exercise):
    toml = """
        [[check]]
        input = ["4", "5"]
        output = true
    """
    own_exercise(toml, "print(int(input()) + int(input()))")
    firefox.open("/sign-in/")
    card = pupil.school_class.code, pupil.roll, pins.pin_of(pupil)
    for name, value in zip(("code", "roll", "pin"), card, strict=True):
        firefox.find(f"[name={name}]").send_keys(value)
    firefox.type(Keys.ENTER)
    firefox.shows("h1", pupil.name)

    firefox.open("/exercises/own/")
    wrong = "a = input('पहली? ')\nb = input()\nprint(a + b)"
    firefox.write(wrong)
    firefox.type(Keys.ENTER, holding=[Keys.CONTROL])
    firefox.type(f"12{Keys.ENTER}34{Keys.ENTER}")
    firefox.shows(".screen", "पहली? 12\n34\n1234")
    firefox.find("[data-do=memory]").click()
    firefox.shows(".frames", "'34'")

    firefox.find("[data-do=check]").click()
    firefox.shows("#result .actual", "45")
    firefox.find("[name=lang][value=hi]").click()
    firefox.shows("#result .hint", "इशारा")
    firefox.wait.until(lambda _: Draft.objects.filter(source=wrong).exists())
    firefox.driver.refresh()
    firefox.shows(".cm-content", "print(a + b)")

    firefox.write("print(int(input()) + int(input()))")
    firefox.type(Keys.ENTER, holding=[Keys.CONTROL, Keys.SHIFT])
    firefox.shows(".verdict", "पास! शाबाश!")
