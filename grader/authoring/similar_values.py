"""Think of other values like a given one."""

from collections.abc import Iterator, Sequence
from typing import Any

WORDS = ("mango", "Delhi", "level", "Asha Rani", "India 2047", "a", "KITE")
_MAX_ITEMS = 12


def drawing(samples: Sequence[Any], *, keep_length: bool = False) -> str:
    """A `for_any` expression that draws values like these. Text is taken to be a fixed label."""
    first = samples[0]
    samples = [it for it in samples if type(it) is type(first)]
    if isinstance(first, list | tuple | dict):
        samples.sort(key=len, reverse=True)
        first = samples[0]
    if isinstance(first, bool):
        return "choice([True, False])"
    if isinstance(first, int | float) and abs(first) < 1e15:
        most = max(abs(it) for it in samples if abs(it) < 1e15)
        top = 10 ** len(str(int(max(most - 1, 1))))
        low = -top if min(samples) < 0 else int(min(samples) != 0)
        return (
            f"randint({low}, {top})" if type(first) is int else f"round(uniform({low}, {top}), 1)"
        )
    if isinstance(first, dict) and 0 < len(first) <= _MAX_ITEMS:
        pairs = (f"{key!r}: {_item([it])}" for key, it in first.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(first, list | tuple) and first:
        items = _items(samples, keep_length)
        if isinstance(first, list):
            return f"[{items}]"
        return f"tuple({items})" if " for _ in " in items else f"({items},)"
    if isinstance(first, str):
        return f"choice({list(dict.fromkeys([*samples[:3], *WORDS]))!r})"
    return repr(first)


def _item(samples: Sequence[Any]) -> str:
    """Inside other data, words and gaps are kept, since the program may well look for them."""
    numbers = [it for it in samples if isinstance(it, int | float)]
    if len(numbers) == len(samples) or all(isinstance(it, list | tuple | dict) for it in samples):
        return drawing(samples, keep_length=True)
    known = list(dict.fromkeys(map(repr, samples)))[:_MAX_ITEMS]
    if len(known) == len(samples) > 1 and all(isinstance(it, str) for it in samples):
        known += map(repr, WORDS[:4])  # Words that never repeat are names, not labels.
    return known[0] if len(known) == 1 else f"choice([{', '.join(known)}])"


def _items(samples: Sequence[Any], keep_length: bool) -> str:
    size = len(samples[0])
    everything = [item for sample in samples for item in sample]
    kinds = {type(it) for it in everything} - {type(None)}
    is_point = size == 2 and kinds <= {int, float} and all(len(it) == 2 for it in samples)
    is_record = is_point or (len(kinds) > 1 and not kinds <= {int, float})
    if is_record and size <= _MAX_ITEMS:
        rows = [it for it in samples if len(it) == size]
        return ", ".join(_item(column) for column in zip(*rows, strict=True))
    count = str(size) if keep_length else f"randint(1, {min(size + 2, _MAX_ITEMS)})"
    return f"{_item(everything)} for _ in range({count})"


def neighbours(value: Any, landmarks: Sequence[Any]) -> Iterator[Any]:
    """Values near this one that show up faults, the likeliest to belong to the task first.

    `landmarks` are values that the program or the check mentions.
    """
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        marks = [it for it in landmarks if type(it) in (int, type(value))]
        yield from (it + step for step in (0, -1, 1) for it in marks if it + step >= min(value, 0))
        yield from (value + 1, value * 2, value * 7 + 3, 1, 0, value + 0.5, -value)
    elif isinstance(value, str):
        yield from (it for it in landmarks if isinstance(it, str))
        yield from (value.upper(), value.lower(), f" {value} ", value[::-1], *WORDS, "")
    elif isinstance(value, list | tuple) and value:
        kind, middle = type(value), len(value) // 2
        yield from (
            value[::-1],
            kind([*value[middle:], *value[:middle]]),
            value[:-1],
            kind([*value, value[0]]),
        )
        yield from (value[:1], value[:1] * len(value), kind())
        for at in dict.fromkeys([0, len(value) - 1, middle]):
            for item in neighbours(value[at], [*landmarks, *value[:3]]):
                yield kind([*value[:at], item, *value[at + 1 :]])
        if all(type(it) in (int, float) for it in value):
            yield kind(-it for it in value)
    elif isinstance(value, dict) and value:
        yield from (dict(reversed(value.items())), {})
        for key in list(value)[:3]:
            nearby = [*landmarks, *list(value.values())[:3]]
            yield from (value | {key: it} for it in neighbours(value[key], nearby))
