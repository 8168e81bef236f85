"""Each answer replays the program, and the pupil must not be able to tell."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.classroom.pupil.browser.steps import PAGE, answer, press, shows, write

SECRETS = """import os, random, secrets, uuid
random.seed()
secret = random.random(), random.Random().random(), secrets.token_hex(4), os.urandom(2).hex()
secret = str(hash((secret, uuid.uuid4().int)))
print(secret)
input('first? ')
input('second? ')
print('again', secret)"""


def test_a_run_has_one_secret_in_its_replays_and_its_memory_boxes(page):
    write(page, SECRETS)
    press(page, "run")
    shows(page, ".screen", "first?")
    secret = page.locator(".output").inner_text().split()[0]
    answer(page, "1")
    shows(page, ".screen", f"{secret} first? 1 second?")
    answer(page, "2")
    shows(page, ".screen", f"again {secret}")
    press(page, "memory")
    shows(page, ".frames", secret)
    press(page, "run")
    shows(page, ".status", "Type your answer")
    expect(page.locator(".screen")).not_to_contain_text(secret)


def test_the_clock_starts_at_the_pupils_own_time_and_runs_while_they_answer(browser, server):
    page = browser.new_page(base_url=server.url, timezone_id="Asia/Kolkata")
    page.clock.install(time=datetime(2031, 5, 6, 20, 0, tzinfo=UTC))
    page.goto(PAGE)
    source = """import datetime, time
print(f'{datetime.datetime.now():%d %b %Y, %H}h')
start = time.time()
input('first? ')
minutes = int((time.time() - start) / 60)
input(f'{minutes} minutes, second? ')
print('in all', int((time.time() - start) / 600))"""
    write(page, source)
    press(page, "run")
    shows(page, ".screen", "07 May 2031, 01h first?")
    page.clock.fast_forward("10:00")
    answer(page, "")
    shows(page, ".screen", re.compile(r"1\d minutes, second\?"))
    minutes = re.search(r"(\d+) minutes", page.locator(".output").inner_text())[1]
    page.clock.fast_forward("20:00")
    answer(page, "")
    shows(page, ".screen", "in all 3")
    press(page, "memory")
    expect(page.locator(".variable", has_text="minutes")).to_contain_text(minutes)
    page.close()


@pytest.mark.parametrize("ending", ["key", "button"])
def test_standard_input_asks_until_the_pupil_ends_it(page, ending):
    write(page, "import sys\nprint([sys.stdin.readline()], 'then')\nprint([sys.stdin.read()])")
    press(page, "run")
    shows(page, ".status", "Type your answer")
    answer(page, "a")
    shows(page, ".screen", r"['a\n'] then")
    page.keyboard.type("b\nc")
    if ending == "key":
        page.keyboard.press("Control+d")
    else:
        page.get_by_role("button", name="No more input").click()
    shows(page, ".screen", r"['b\nc\n']")
    shows(page, ".status", "Finished")
