"""Read what pupils will read: nothing may give the answer away, and Hindi should be there."""

import ast
import re
from collections.abc import Iterator

from grader.authoring import program_parts
from grader.authoring.mutation.source_edits import Spans
from grader.authoring.verify.findings import Finding, found_at, parts_of
from grader.exercise.model import Exercise
from grader.exercise.toml_positions import Place
from grader.source import parse
from grader.text import Text, say

_TOKEN = re.compile(r"[\w\u0900-\u0963]+(?:\.\d+)?|[-+*/%<>=!]+|\S")
_QUOTED_OR_COMMENT = re.compile(
    r'''("""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|\#.*)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
)
_DEVANAGARI = re.compile("[\u0900-\u097f]")
#: Shorter pieces, such as `return total` or `int(input())`, are the words of any explanation.
_MIN_LINE_TOKENS = 3
_MIN_EXPRESSION_TOKENS = 7


def _hints(exercise: Exercise) -> Iterator[tuple[Place, Text]]:
    for place, part in parts_of(exercise):
        yield from (((*place, "hints", n), it) for n, it in enumerate(part.hints))
        yield from (((*place, "mistake", n, "hint"), it.hint) for n, it in enumerate(part.mistakes))


def missing_languages(exercise: Exercise) -> Iterator[Finding]:
    texts: list[tuple[Place, Text | None]] = [
        (("title",), exercise.title),
        (("task",), exercise.task),
    ]
    texts += [(("todo", n, "title"), todo.title) for n, todo in enumerate(exercise.todos)]
    for place, text in [*texts, *_hints(exercise)]:
        if text is None or (text.en != text.hi and text.en.strip() and text.hi.strip()):
            continue
        words = text.en.strip() or text.hi.strip()
        start = " ".join(words.split()[:8]) + " …" * (len(words.split()) > 8)
        if text.hi.strip() and (not text.en.strip() or _DEVANAGARI.search(words)):
            advice = say("Write this in English too: {text}", text=start)
            yield found_at(exercise, place, "advice", "missing-english", advice)
        else:
            advice = say("Write this in Hindi too: {text}", text=start)
            yield found_at(exercise, place, "advice", "missing-hindi", advice)


def giveaways(exercise: Exercise) -> Iterator[Finding]:
    code = _spaced(_without_prose(exercise.starter))
    secrets = {_spaced(it): it for it in _pieces(exercise.solution) if _spaced(it) not in code}

    def told_in(text: str) -> str | None:
        spaced = _spaced(text)
        return next((piece for secret, piece in secrets.items() if secret in spaced), None)

    for place, hint in _hints(exercise):
        if piece := told_in(hint.en) or told_in(hint.hi):
            text = say(
                "This hint gives away `{code}` from the solution. "
                "Ask a question, or show the idea on other data.",
                code=piece,
            )
            yield found_at(exercise, place, "fault", "hint-gives-answer", text)
    for found in _QUOTED_OR_COMMENT.finditer(exercise.starter):
        if piece := told_in(found[1] or ""):
            text = say(
                "The starter gives away `{code}` from the solution. Say it in words instead.",
                code=piece,
            )
            line = exercise.starter.count("\n", 0, found.start()) + 1
            yield Finding("fault", "starter-gives-answer", text, "starter.py", line)


def _spaced(text: str) -> str:
    """The text with one space around each token, and one kind of quote."""
    return " ".join(["", *_TOKEN.findall(text.replace("'", '"')), ""])


def _without_prose(source: str) -> str:
    return _QUOTED_OR_COMMENT.sub(lambda found: "" if found[1] else found[0], source)


def _pieces(solution: str) -> Iterator[str]:
    """The solution's lines, then the whole expressions that it assigns, returns or tests."""
    tree, spans = parse(solution), Spans(solution)
    # The task has to name its functions and its data.
    data = {it.lineno for it in program_parts.sample_data(tree).values()}
    statements = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt)
        and not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
        and node.lineno not in data
    ]
    for node in statements:
        text = _without_prose(spans.text(spans.of(node)))
        line = text.partition("\n")[0].strip().removesuffix(":") if hasattr(node, "body") else text
        if len(_TOKEN.findall(line)) >= _MIN_LINE_TOKENS:
            yield line
    for node in statements:
        match node:
            case (
                ast.Assign(value=part)
                | ast.Return(ast.expr() as part)
                | ast.If(part)
                | ast.While(part)
            ):
                text = spans.text(spans.of(part))
                is_formula = isinstance(node, ast.Return) and isinstance(part, ast.BinOp)
                if is_formula or len(_TOKEN.findall(text)) >= _MIN_EXPRESSION_TOKENS:
                    yield text
