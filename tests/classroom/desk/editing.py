"""Send what the exercise editor's page sends."""

import html
import io
import json
import re
import zipfile

import msgspec
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from grader.classroom.desk.check_boxes import boxes_of
from grader.text import Text

TOML = 'title = "Double"\n# Mine.\n[[check]]\nvalue = "double(2)"\n'


DOUBLE = {"exercise.toml": TOML, "solution.py": "def double(n):\n    return n * 2\n"}


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return SimpleUploadedFile("double.zip", packed.getvalue())


def check_boxes(check, **typed):
    sent = msgspec.to_builtins(boxes_of(check))
    for name, value in typed.items():
        sent["ticks" if isinstance(value, bool) else "boxes"][name] = value
    return sent


def as_sent(version):
    """What the editor's page sends if nothing on it is touched."""

    def part(it):
        checks = [check_boxes(check) for check in it.checks]
        return {"title": it.title, "hints": it.hints, "mistakes": it.mistakes, "checks": checks}

    exercise = version.exercise
    sent = part(exercise) | {
        "base": version.digest,
        "task": exercise.task or Text("", ""),
        "marks": str(exercise.marks),
        "packages": ", ".join(exercise.packages),
        "solution": exercise.solution,
        **{key: [{"text": it} for it in getattr(exercise, key)] for key in ("accept", "refuse")},
        "starter": exercise.starter,
        "todos": [part(it) for it in exercise.todos],
    }
    return msgspec.json.decode(msgspec.json.encode(sent))


def save(desk, sent, id="double", **more):
    return desk.post(reverse("desk-editor", args=[id]), {"boxes": json.dumps(sent), **more})


def problem_on(page):
    """The refusal in English, as a teacher reads it."""
    notice = re.search(r'id="problem".*?>(.*?)</p>', page.text, re.S)[1]
    return html.unescape(re.sub("<.*?>", "", notice.split('<span class="t" lang="hi">')[0]))
