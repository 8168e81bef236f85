"""Tell a program's output from the prompts that stand in it."""

import ast
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec import Struct

from grader.checks.core.lines import lines_of
from grader.code_search import is_call
from grader.sandbox.observation import Part


def output_of(transcript: tuple[Part, ...], is_prompt: Callable[[str, bool], bool]) -> str:
    """What was printed, less the prompts.

    `is_prompt` is asked about the line printed just before each bare `input()`, and is told
    whether that line was finished.
    """
    pieces = []
    for printed, ask in _turns(transcript):
        line = _last_line(printed) if ask and not ask.text else ""
        if line and is_prompt(lines_of(line)[-1], printed.endswith("\n")):
            pieces.append(printed.rstrip().removesuffix(line))
        else:
            pieces.append(printed)
    return "".join(pieces)


def before_inputs(transcript: tuple[Part, ...], *, only_empty: bool = False) -> Iterator[str]:
    """The line printed just before each `input()`, or each that is given an empty line."""
    for printed, ask in _turns(transcript):
        if ask and not (only_empty and ask.answer):
            yield from lines_of(_last_line(printed))[-1:]


def opening_of(transcript: tuple[Part, ...]) -> int:
    """How many parts come before the first line of input is read. 0 if none is."""
    return next((n for n, it in enumerate(transcript) if it.kind == "ask" and it.answer), 0)


def _turns(transcript: tuple[Part, ...]) -> Iterator[tuple[str, Part | None]]:
    """Each stretch of printing, with the `input()` that ends it."""
    printed = []
    for part in transcript:
        if part.kind == "out":
            printed.append(part.text)
        elif part.kind == "ask":
            yield "".join(printed), part
            printed = []
    yield "".join(printed), None


def _last_line(printed: str) -> str:
    return printed.rstrip().rpartition("\n")[2]


class Prompts(Struct, frozen=True):
    """Which of the solution's lines are prompts.

    Taking a result for a prompt would leave it unchecked, so a line must look like one.
    """

    #: The fixed lines that it prints just before an `input()`, and whether it leaves one open.
    announced: frozenset[str]
    asks_in_line: bool

    @classmethod
    def of(cls, solution: ast.Module) -> "Prompts":
        prints = [
            statement.value
            for node in ast.walk(solution)
            for block in (getattr(node, "body", None), getattr(node, "orelse", None))
            if isinstance(block, list)
            for statement, following in pairwise(block)
            if isinstance(statement, ast.Expr)
            and is_call(statement.value, "print")
            and isinstance(following, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr)
            and any(is_call(inner, "input") for inner in ast.walk(following))
        ]
        announced = {
            _last_line(text.value).strip()
            for call in prints
            for text in call.args[:1]
            if isinstance(text, ast.Constant) and isinstance(text.value, str)
        }
        asks_in_line = any(keyword.arg == "end" for call in prints for keyword in call.keywords)
        return cls(frozenset(announced), asks_in_line)

    def __call__(self, line: str, finished: bool) -> bool:
        asks = line.endswith((":", ":-", "?", ">")) or line.lower().startswith(("enter ", "press "))
        left_open = self.asks_in_line and not (finished or line[-1].isdigit())
        return asks or left_open or line.strip() in self.announced
