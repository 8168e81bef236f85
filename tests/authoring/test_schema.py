import json
import re
import tomllib
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft7Validator

from grader.authoring.schema import SCHEMA_FILE, schema, schema_text
from grader.checks.code.usage import CONSTRUCTS
from grader.exercise.lookup import folders
from grader.exercise.model import Spec
from grader.exercise.normalisation import respelled

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = schema()
TABLES = {"Spec": SCHEMA, **SCHEMA["$defs"]}
KEYS = [(name, key) for name, it in TABLES.items() for key in it.get("properties", ())]
VALUES = ["a", "", 1, -1, 2.5, True, [], ["a"], [1, 2.5], [True], [["a"]], {}, {"en": "a"}]
VALUES += [{"hi": "अ", "en": "a"}, {"en": 1}, {"x": 1}, {"x": ["a"]}, [{"en": "a"}, "b"]]


def test_the_published_schema_is_current(command):
    assert (DOCS / SCHEMA_FILE).read_text("utf-8") == command("schema").stdout == schema_text()


def test_the_schema_accepts_every_shipped_exercise():
    Draft7Validator.check_schema(SCHEMA)
    for folder in folders().values():
        Draft7Validator(SCHEMA).validate(
            tomllib.loads((folder / "exercise.toml").read_text("utf-8"))
        )


@pytest.mark.parametrize(("table", "key"), KEYS)
def test_the_schema_accepts_just_the_spellings_that_load(table, key):
    for value in VALUES:
        mistake = {"name": "a", "replace": "a", "with": "a", "hint": "a"}
        spec = {"title": "t"} | {
            "Spec": {key: value},
            "Todo": {"todo": [{"title": "t", key: value}]},
            "Check": {"check": [{key: value}]},
            "Mistake": {"mistake": [mistake | {key: value}]},
            "RaisedLimits": {"limits": {key: value}},
        }[table]
        try:
            loads = bool(msgspec.convert(respelled(json.loads(json.dumps(spec))), Spec))
        except msgspec.ValidationError:
            loads = False
        assert Draft7Validator(SCHEMA).is_valid(spec) == loads, value


def test_every_key_is_described_in_both_languages_and_in_the_reference():
    reference = (DOCS / "exercise-format.md").read_text("utf-8")
    for table, key in KEYS:
        assert re.search("[\u0900-\u097f]", TABLES[table]["properties"][key]["description"])
        assert re.search(rf"`(\[\[|limits\.)?{key}\b", reference), key
    assert [it for it in CONSTRUCTS if f"`{it}`" not in reference] == []
