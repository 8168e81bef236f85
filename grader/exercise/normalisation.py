"""Turn the several ways in which a teacher may write a value into the model's one way."""

from textwrap import dedent
from typing import Any

from grader.checks.core.registry import KINDS
from grader.checks.core.spellings import LINES, NAMED_EXPRESSIONS, Spelling, as_list
from grader.text import LANGUAGES

Table = dict[str, Any]


def _dedented(setup: object) -> object:
    return dedent(setup) if isinstance(setup, str) else setup


CHECK_SPELLINGS = {
    "input": LINES,
    "given": NAMED_EXPRESSIONS,
    "for_any": NAMED_EXPRESSIONS,
    "setup": Spelling(_dedented, {"type": "string"}),
    **{key: it for kind in KINDS for key, it in kind.spellings.items()},
}


def respelled(spec: Table, implied_key: str | None = None) -> Table:
    """Rewrite a parsed `exercise.toml` in place. What is simply wrong is left for the model."""
    for number, part in enumerate([spec, *_tables(spec, "todo")]):
        for key in part.keys() & {"title", "task"}:
            part[key] = _text(part[key])
        if "hints" in part:
            part["hints"] = [_text(hint) for hint in as_list(part["hints"])]
        for mistake in _tables(part, "mistake"):
            if "hint" in mistake:
                mistake["hint"] = _text(mistake["hint"])
        for check in _tables(part, "check"):
            if implied_key:
                check[implied_key] = number
            for key in check.keys() & CHECK_SPELLINGS.keys():
                check[key] = CHECK_SPELLINGS[key].normalised(check[key])
    for key in spec.keys() & {"accept", "refuse"}:
        spec[key] = as_list(spec[key])
    if "packages" in spec:
        names = as_list(spec["packages"])
        spec["packages"] = ["sklearn" if name == "scikit-learn" else name for name in names]
    return spec


def _tables(parent: Table, key: str) -> list[Table]:
    return [item for item in as_list(parent.get(key, [])) if isinstance(item, dict)]


def _text(value: object) -> object:
    if isinstance(value, str):
        return dict.fromkeys(LANGUAGES, value)
    if isinstance(value, dict) and value:
        return dict.fromkeys(LANGUAGES, next(iter(value.values()))) | value
    return value
