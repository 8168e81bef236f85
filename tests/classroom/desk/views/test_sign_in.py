import re
import subprocess
import sys
from pathlib import Path

from django.conf import settings

from grader.classroom.accounts import teachers

FIRST = {"name": "मीरा", "username": "मीरा", "new": "chalk dust", "again": "chalk dust"}


GRADER = Path(sys.executable).with_name("grader")


def signs_in(client, username, password):
    return client.post("/desk/sign-in/", {"username": username, "password": password}).status_code


def test_the_first_start_link_works_once(visit):
    link, browser = teachers.first_start_path(), visit()
    assert browser.post(link[:-2] + "x/", FIRST).status_code == 404
    assert browser.post(link, FIRST | {"again": "chalk"}).status_code == 400
    assert browser.post(link, FIRST | {"new": "short", "again": "short"}).status_code == 400
    assert browser.post(link, FIRST).status_code == 302
    assert browser.get("/desk/school/").status_code == 200
    assert visit().post(link, FIRST | {"username": "second"}).status_code == 404
    assert teachers.first_start_path() is None


def test_guessing_a_password_is_slowed_and_its_owner_still_gets_in(visit, desk):
    guesser = visit()
    guesser.get("/desk/sign-in/")
    assert [signs_in(guesser, "meera", "guess") for _ in range(6)] == [400] * 5 + [429]
    assert signs_in(visit(), "meera", "chalk and duster") == 302


def test_a_command_resets_a_forgotten_password(visit, teacher):
    command = [GRADER, "password", "--data", settings.DATA_FOLDER]
    asked = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert asked.returncode == 2 and "meera" in asked.stderr
    said = subprocess.check_output([*command, "Meera"], encoding="utf-8")
    assert signs_in(visit(), "meera", re.search(r"\S+-\S+", said)[0]) == 302
