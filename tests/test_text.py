import json
import shutil
import subprocess
import sys

import msgspec

import grader
from grader.text import Text
from translations.catalogue import ROOT

EMPTY = "This file is empty. Write your program in it, and save it."
TAMIL = "இந்தக் கோப்பு காலியாக உள்ளது."
WITH_TAMIL = """
import sys
import msgspec
import grader
from grader.text import say

stored = msgspec.json.decode(sys.argv[1], type=grader.Report)
fresh = grader.grade(grader.load("nearest-neighbour"), "")
shown = [it.shown("ta") for it in (stored.hints[0].text, fresh.hints[0].text, say("Hint"))]
print(msgspec.json.encode([shown, fresh]).decode())
"""


def test_a_text_maps_each_language_to_its_wording():
    text = Text("one", "एक")
    assert dict(text) == {"en": "one", "hi": "एक"}
    assert text["ta"] == "one"


def test_a_third_language_needs_one_message_and_stored_reports_still_open(tmp_path):
    for folder in "grader", "exercises/nearest-neighbour", "translations":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "translations/ta").mkdir()
    (tmp_path / "translations/ta/core.po").write_text(f'msgid "{EMPTY}"\nmsgstr "{TAMIL}"', "utf-8")
    compiling = "from translations import catalogue; catalogue.compile_all()"
    subprocess.run([sys.executable, "-c", compiling], cwd=tmp_path, check=True)
    stored = grader.grade(grader.load("nearest-neighbour"), "")

    command = [sys.executable, "-X", "utf8", "-c", WITH_TAMIL, stored.to_json()]
    shown, fresh = json.loads(subprocess.check_output(command, cwd=tmp_path))

    assert shown == [[EMPTY], [TAMIL], ["Hint"]]
    assert msgspec.convert(fresh, grader.Report) == stored
