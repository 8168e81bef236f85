"""Tell that a TODO's code is still the starter's, whether or not its comment has been kept."""

import re

from msgspec import Struct

from grader.checks.core.evidence import Evidence
from grader.report import Hint
from grader.text import Text, joined, say

_MARK = re.compile(r"#\s*TODO\b\s*(\d{1,4})?")
_CODE = re.compile(r"""(?:[^#'"]+|'[^']*'|"[^"]*"|['"])*+""")
#: Stands before the first line of code and after the last.
_EDGE = ""


class _Place(Struct, frozen=True):
    """The starter's code from the line before a TODO's mark up to the next mark."""

    lines: list[str]
    #: The position of the first line after the mark, if that is one for the pupil to replace.
    placeholder: int | None
    #: The starter's next line of code.
    following: str = _EDGE


def not_started(evidence: Evidence) -> Hint | None:
    starter, todo, source = evidence.exercise.starter, evidence.keyed.todo, evidence.outline.source
    places = _places(starter, evidence.solution.source, todo)
    if not places or not all(line in source for place in places for line in place.lines):
        return None
    known = {text for _, text in code_lines(starter)}
    lines = code_lines(source)
    if names := evidence.subject.names:
        # Printing a variable or a call to see what it gives is not yet work on it.
        lines = [it for it in lines if it[1] in known or not it[1].startswith("print(")]
        new = " ".join(text for _, text in lines if text not in known)
        if any(name in new and re.search(rf"\b{name}\b", new) for name in names):
            return None
    texts = [text for _, text in lines]
    starts = [_find(place.lines, texts) for place in places]
    if None in starts or starts[0] is None:
        return None
    # The pupil's work may stand below the starter's lines, and leave them as they were.
    number, text = lines[min(starts[0] + len(places[0].lines), len(lines) - 1)]
    is_added = text not in known and places[0].following in texts
    if todo and is_added and all(number < it for it in marks(source, todo + 1)):
        return None
    marked = next(iter(marks(source, todo)), None)
    placeholder = places[0].placeholder
    line = marked if placeholder is None else lines[starts[0] + placeholder][0]
    return Hint("todo-not-started", _news(todo), line)


def _news(todo: int | None) -> Text:
    if todo is None:
        return say("You have not changed the starter's code yet.")
    news = say("TODO {todo} is not started yet.", todo=todo)
    return joined(say("TODO {todo} is done.", todo=todo - 1), news) if todo > 1 else news


def _places(starter: str, solution: str, todo: int | None) -> list[_Place]:
    if not starter.strip():
        return []
    lines, solved = code_lines(starter), {text for _, text in code_lines(solution)}
    own = marks(starter, todo) if todo else []
    if not own:
        return [_Place([text for _, text in lines], placeholder=None)]
    places = []
    for mark in own:
        first = max(n for n, (number, _) in enumerate(lines) if number < mark)
        end = min((it for it in marks(starter, None) if it > mark), default=lines[-1][0] + 1)
        inside = [text for number, text in lines[first + 1 :] if number < end]
        inside = inside or [lines[first + 1][1]]
        # The line before the mark may be an earlier TODO's placeholder, which the pupil replaces.
        before = [lines[first][1]] if lines[first][1] in solved else []
        placeholder = len(before) if inside[0] not in solved else None
        following = next((text for number, text in lines if number > end), _EDGE)
        places.append(_Place([*before, *inside], placeholder, following))
    return places


def marks(source: str, todo: int | None) -> list[int]:
    """The lines that mark this TODO, or any TODO."""
    found = ((n, _MARK.search(line)) for n, line in enumerate(source.split("\n"), 1))
    return [n for n, mark in found if mark and (todo is None or int(mark[1] or 1) == todo)]


def code_lines(source: str) -> list[tuple[int, str]]:
    """Each line's number and its code, without comments and blank lines."""
    lines = source.split("\n")
    bare = (it[: _CODE.match(it).end()] if "#" in it else it for it in lines)  # type: ignore[union-attr]
    found = [(n, text) for n, line in enumerate(bare, 1) if (text := line.rstrip())]
    return [(0, _EDGE), *found, (len(lines) + 1, _EDGE)]


def _find(part: list[str], whole: list[str]) -> int | None:
    starts = (n for n, text in enumerate(whole) if text == part[0])
    return next((n for n in starts if whole[n : n + len(part)] == part), None)
