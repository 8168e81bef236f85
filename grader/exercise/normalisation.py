"""Turn the several ways in which a teacher may write a value into the model's one way."""

from typing import Any

from grader.text import LANGUAGES

Table = dict[str, Any]


def respelled(spec: Table) -> Table:
    """Rewrite a parsed `exercise.toml` in place. What is simply wrong is left for the model."""
    for part in [spec, *_tables(spec, "todo")]:
        for key in part.keys() & {"title", "task"}:
            part[key] = _text(part[key])
        if "hints" in part:
            part["hints"] = [_text(hint) for hint in _listed(part["hints"])]
        for mistake in _tables(part, "mistake"):
            if "hint" in mistake:
                mistake["hint"] = _text(mistake["hint"])
        for check in _tables(part, "check"):
            _respell_check(check)
    if "packages" in spec:
        names = _listed(spec["packages"])
        spec["packages"] = ["sklearn" if name == "scikit-learn" else name for name in names]
    return spec


def _respell_check(check: Table) -> None:
    for key in check.keys() & {"input", "prints"}:
        check[key] = [line for item in _listed(check[key]) for line in _lines(item)]
    for key in check.keys() & {"answers", "uses", "avoids"}:
        if not isinstance(check[key], bool):
            check[key] = [_written(item) for item in _listed(check[key])]
    if isinstance(check.get("output"), list):
        check["output"] = "\n".join(map(str, check["output"]))
    if isinstance(check.get("setup"), str):
        from textwrap import dedent  # Few checks have a setup, and `grader check` must start fast.

        check["setup"] = dedent(check["setup"])
    if "equals" in check:
        check["equals"] = _expression(check["equals"])
    for key in check.keys() & {"given", "for_any"}:
        if isinstance(check[key], dict):
            check[key] = {name: _expression(value) for name, value in check[key].items()}


def _tables(parent: Table, key: str) -> list[Table]:
    return [item for item in _listed(parent.get(key, [])) if isinstance(item, dict)]


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: object) -> object:
    if isinstance(value, str):
        return dict.fromkeys(LANGUAGES, value)
    if isinstance(value, dict) and value:
        return dict.fromkeys(LANGUAGES, next(iter(value.values()))) | value
    return value


def _written(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value


def _lines(value: object) -> list[Any]:
    value = _written(value)
    return value.removesuffix("\n").split("\n") if isinstance(value, str) else [value]


def _expression(value: object) -> object:
    return repr(value) if isinstance(value, int | float | list) else value
