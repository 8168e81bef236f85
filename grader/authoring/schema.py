"""The JSON Schema of `exercise.toml`, which gives completion in editors."""

import json
from typing import Any

import msgspec

from grader.checks.core.registry import KINDS
from grader.checks.core.spellings import one_or_many
from grader.exercise.model import Spec
from grader.exercise.normalisation import CHECK_SPELLINGS
from grader.text import LANGUAGES, Text, say

Schema = dict[str, Any]

#: `grader new` writes it beside `exercise.toml`, whose first line names it.
SCHEMA_FILE = "exercise.schema.json"


def schema_text() -> str:
    return json.dumps(schema(), ensure_ascii=False, indent=2) + "\n"


def schema() -> Schema:
    """The model's own schema, widened to every spelling that loads, with a word on each key."""
    tables: dict[str, Schema] = msgspec.json.schema(Spec)["$defs"]
    del tables["Text"]["required"]
    tables["Text"]["additionalProperties"] = False
    spellings, descriptions = _spellings(), _descriptions()
    for table in tables.values():
        del table["title"]
        table.pop("description", None)
        for key, strict in table["properties"].items():
            described = descriptions[key]
            loose = spellings.get(key) or _without_null(strict)
            table["properties"][key] = {"description": "\n".join(described.shown("both")), **loose}
    tables["Text"] = {"anyOf": [{"type": "string"}, tables["Text"] | {"minProperties": 1}]}
    root = tables.pop("Spec")
    dialect = "http://json-schema.org/draft-07/schema#"
    return {"$schema": dialect, "title": "exercise.toml", **root, "$defs": tables}


def _without_null(strict: Schema) -> Schema:
    """TOML has no null: a key is simply left out."""
    options = [it for it in strict.get("anyOf", [strict]) if it.get("type") != "null"]
    merged = options[0] if len(options) == 1 else {"anyOf": options}
    if "$ref" in merged:  # In draft 7, a reference hides whatever stands beside it.
        return {"allOf": [{"$ref": merged["$ref"]}]}
    return {key: value for key, value in merged.items() if value not in (None, [], {})}


def _spellings() -> dict[str, Schema]:
    """What `grader.exercise.normalisation` accepts beyond the model."""
    return {
        "hints": one_or_many({"$ref": "#/$defs/Text"}),
        "packages": one_or_many(
            {"type": "string", "examples": ["matplotlib", "numpy", "pandas", "sklearn"]}
        ),
        **dict.fromkeys(("accept", "refuse"), one_or_many({"type": "string"})),
        **{key: it.schema for key, it in CHECK_SPELLINGS.items()},
    }


def _descriptions() -> dict[str, Text]:
    return {
        **dict.fromkeys(LANGUAGES, say("The text in this language.")),
        "title": say("A short name, which pupils see."),
        "task": say("What the pupil is asked to do."),
        "format": say("The version of this file's format."),
        "marks": say("What a full score is worth in a gradebook."),
        "packages": say("What may be imported beyond the standard library."),
        "limits": say("Limits that this exercise needs above the usual ones."),
        "hints": say("Hints that a pupil can ask for one by one, the gentlest first."),
        "todo": say("One step of the task. `# TODO 1` marks the first one's place in the starter."),
        "check": say("One thing to try. If it names nothing to compare, it compares the output."),
        "mistake": say("A small edit of the solution. Attempts that behave like it get its hint."),
        "value": say("This Python expression is worked out after the program has run."),
        **{key: text for kind in KINDS for key, text in kind.descriptions().items()},
        "accept": say("Pupils' wordings that you have read, and that count as right."),
        "refuse": say("Pupils' wordings that you have read, and that count as wrong."),
        "files": say("Other contents for a data file, so that a typed-in answer fails."),
        "chance": say("The dice are loaded: 0 gives the lowest result, and 0.9999 the highest."),
        "input": say("The lines that `input()` gets."),
        "given": say("Other data for this variable, so that a typed-in answer fails."),
        "for_any": say("An expression that draws a value, such as `randint(1, 9)`."),
        "examples": say("How many different draws are tried."),
        "setup": say("Statements that run before `value`."),
        "tolerance": say("The difference allowed between two numbers."),
        "any_order": say("The order of items or lines does not count."),
        "hidden": say("The pupil sees that it failed, but not its input or output."),
        "points": say("This check's weight in the score."),
        "name": say("The mistake's name in reports."),
        "replace": say("A piece of solution.py, copied exactly."),
        "with": say("What a pupil writes in its place."),
        "hint": say("What to tell a pupil who makes this mistake."),
        "steps": say("How many steps a run may take."),
        "seconds": say("Seconds of processor time for a run."),
        "sleep_seconds": say("Seconds of `time.sleep` in a run."),
        "memory_mb": say("Memory, in MB."),
        "output_kb": say("Printed text, in KB."),
        "folder_mb": say("Room for the files that a program writes, in MB."),
    }
