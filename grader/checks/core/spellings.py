"""The shorter ways in which a teacher may write a key's value."""

from collections.abc import Callable
from typing import Any, NamedTuple

Schema = dict[str, Any]


class Spelling(NamedTuple):
    #: From what TOML gave to the model's one way. What is simply wrong is left for the model.
    normalised: Callable[[Any], Any]
    #: The JSON Schema of all that it takes.
    schema: Schema


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def as_text(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value


def one_or_many(item: Schema, *others: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}, *others]}


def _lines(value: object) -> list[Any]:
    texts = map(as_text, as_list(value))
    split = (it.removesuffix("\n").split("\n") if isinstance(it, str) else [it] for it in texts)
    return [line for lines in split for line in lines]


def _words(value: object) -> object:
    return value if isinstance(value, bool) else [*map(as_text, as_list(value))]


def _expression(value: object) -> object:
    return repr(value) if isinstance(value, int | float | list) else value


def _named_expressions(value: object) -> object:
    return {k: _expression(it) for k, it in value.items()} if isinstance(value, dict) else value


WORD: Schema = {"type": ["string", "number", "boolean"]}
LINES = Spelling(_lines, one_or_many(WORD))
WORDS = Spelling(_words, one_or_many(WORD))
EXPRESSION = Spelling(_expression, {"type": ["string", "number", "boolean", "array"]})
NAMED_EXPRESSIONS = Spelling(
    _named_expressions, {"type": "object", "additionalProperties": EXPRESSION.schema}
)
