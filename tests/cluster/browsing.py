"""A pupil's browser, and a class for them to be in."""

import json
import os
import secrets
import subprocess
import sys
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from textwrap import dedent
from urllib.parse import urlencode, urlsplit

_OPENING = """
import json, sys
from pathlib import Path
from grader.classroom.server.settings import open_classroom
open_classroom(Path(sys.argv[1]))
from grader.classroom import catalogue
from grader.classroom.accounts import pins
from grader.classroom.grading import attempts, jobs
from grader.classroom.models import *
"""

_A_CLASS = """
teacher = Teacher.objects.create(username="meera", name="Meera Rao", password="!")
room = SchoolClass.objects.create(teacher=teacher, name="9 B")
files = {{"exercise.toml": b'title = "Own"\\n[[check]]', "solution.py": b"print(6 * 7)"}}
version = catalogue.store("own", files)
OwnExercise.objects.create(exercise="own", teacher=teacher, version_id=version.digest)
Assignment.objects.create(school_class=room, exercise="own")
pupils = [Pupil.objects.create(school_class=room, name="आशा", roll=str(n)) for n in range({size})]
print(json.dumps([dict(code=room.code, roll=it.roll, pin=pins.pin_of(it)) for it in pupils]))
"""


def in_classroom(script, data, env):
    """Run a script with the models. Django can be set up only once in a process."""
    done = subprocess.run(
        [sys.executable, "-c", _OPENING + dedent(script), data],
        env=os.environ | env,
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(done.stdout or "null")


def enrol(size, data, env):
    """The sign-in cards of a new class, which is assigned the teacher's exercise `own`."""
    return in_classroom(_A_CLASS.format(size=size), data, env)


class Browser:
    """It sends its cookies to every address, as if one balancer stood before them all."""

    def __init__(self, tls=None):
        self.cookies, self.tls = SimpleCookie(), tls

    def request(self, url, body=None, **headers):
        parts = urlsplit(url)
        if self.tls:
            server = HTTPSConnection(parts.netloc, timeout=120, context=self.tls)
        else:
            server = HTTPConnection(parts.netloc, timeout=120)
        headers["Cookie"] = "; ".join(f"{it.key}={it.value}" for it in self.cookies.values())
        if body is not None:
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
            headers["Origin"] = f"{parts.scheme}://{parts.netloc}"
        try:
            server.request("GET" if body is None else "POST", parts.path, body, headers)
            response = server.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return response.status, response.read().decode()
        finally:
            server.close()

    def sign_in(self, site, card):
        self.request(f"{site}/sign-in/")
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request(f"{site}/sign-in/", urlencode(card), **form)[0]

    def post(self, url, **body):
        status, text = self.request(url, json.dumps(body), **{"Content-Type": "application/json"})
        return status, json.loads(text)

    def ask(self, url, **body):
        """Ask again while the answer is a place in the queue, as the page does."""
        while (answer := self.post(url, **body))[0] == 202:
            pass
        return answer

    def check(self, site, exercise, source, key=None):
        url = f"{site}/exercises/{exercise}/check/"
        return self.ask(url, source=source, key=key or secrets.token_hex(8))


def signed_in(site, card, tls=None):
    browser = Browser(tls)
    assert browser.sign_in(site, card) == 302
    return browser
