"""Fix slips of typing in a program that does not compile. Only the sandbox ever parses it."""

import keyword
import re
from collections.abc import Iterator

from grader.judge.attempt import Attempt

_MAX_SLIPS = 3
_MAX_CHARACTERS = 20_000
#: What phones, word processors and Hindi keyboards type, and what was meant.
_LOOKALIKES = str.maketrans("“”‘’–—−×÷ः\u00a0०१२३४५६७८९", "\"\"''---*/: 0123456789", "\u200b")
#: A line's indentation, its code, and its comment. A `#` inside quotes starts no comment.
_PARTS = re.compile(r"""([ \t]*)((?:"[^"]*"|'[^']*'|[^#])*)(.*)""")
_KEYWORDS = {word.lower(): word for word in keyword.kwlist}
_SLIPS = (
    (r"[;,.]?$", ":"),
    (r"(?<![=!<>])=(?!=)", "=="),
    (r"=([<>!])", r"\1="),
    (r"<>", "!="),
    (r"&&", "and"),
    (r"\|\|", "or"),
    (r"^(else ?if|elsif)\b", "elif"),
    (r"^else(?= \S)", "elif"),
    (r"\+\+$", " += 1"),
    (r"^print +(.+)", r"print(\1)"),
    (r"(?=:?$)", ")"),
    (r"(?=:?$)", "]"),
    (r"[)\]](?=:?$)", ""),
    (r"(?=\)?$)", '"'),
    (r"(?=\)?$)", "'"),
    (r"""(?<=["']) +(?=\w+\)$)""", ", "),
)


def retyped(attempt: Attempt) -> Attempt | None:
    """The attempt once it compiles, if a few small changes on the refused lines get it there."""
    for _ in range(_MAX_SLIPS):
        refusal, source = attempt.observation.refusal, attempt.program.source
        if refusal is None:
            break
        if not refusal.is_a("SyntaxError") or not refusal.line or len(source) > _MAX_CHARACTERS:
            return None
        tried = [attempt.edited(it) for it in _respellings(source, refusal.line)]
        best = max(tried, key=_progress, default=attempt)
        if _progress(best) <= _progress(attempt):
            return None
        attempt = best
    return attempt if attempt.observation.refusal is None else None


def _progress(attempt: Attempt) -> tuple[bool, int]:
    if refusal := attempt.observation.refusal:
        return False, refusal.line or 0
    return True, sum(it.status == "passed" for it in attempt.verdicts) + attempt.passed


def _respellings(source: str, number: int) -> Iterator[str]:
    lines = source.split("\n")
    before, after = lines[: number - 1], lines[number:]
    for line in lines[number - 1 : number]:
        for other in dict.fromkeys(_lines_like(line, before)):
            if other != line:
                yield "\n".join([*before, other, *after])


def _lines_like(line: str, before: list[str]) -> Iterator[str]:
    indent, spaced, comment = _PARTS.findall(line)[0]
    code = spaced.rstrip()
    comment = spaced[len(code) :] + comment
    yield (indent + code).translate(_LOOKALIKES) + comment
    yield indent + re.sub(r"^\w+", lambda it: _KEYWORDS.get(it[0].lower(), it[0]), code) + comment
    for pattern, replacement in _SLIPS:
        yield indent + re.sub(pattern, replacement, code, count=1) + comment
    depths = [_PARTS.findall(it)[0][0] for it in before[:-10:-1] if it.strip()]
    for depth in (*depths, *(it + ("\t" if "\t" in it else "    ") for it in depths[:1])):
        yield depth + code + comment
