"""Make small wrong versions of a solution, each with one slip that a pupil might make."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from grader.authoring import program_parts
from grader.authoring.mutation.beginner_faults import beginner_faults
from grader.authoring.mutation.exempt_mutants import exempt_nodes, tie_is_harmless
from grader.authoring.mutation.source_edits import Edit, Spans
from grader.code_search import is_call
from grader.exercise.model import Exercise
from grader.source import parse
from grader.text import Text

MAX_MUTANTS = 300

#: Each operator as it is written, then what it is turned into.
_OPERATORS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Add: ("+", "-"),
    ast.Sub: ("-", "+"),
    ast.Mult: ("*", "+"),
    ast.Div: ("/", "//", "*"),
    ast.FloorDiv: ("//", "/"),
    ast.Mod: ("%", "//"),
    ast.Pow: ("**", "*"),
    ast.BitAnd: ("&", "|"),
    ast.BitOr: ("|", "&"),
    ast.And: ("and", "or"),
    ast.Or: ("or", "and"),
    ast.Lt: ("<", ">", "<="),
    ast.LtE: ("<=", ">=", "<"),
    ast.Gt: (">", "<", ">="),
    ast.GtE: (">=", "<=", ">"),
    ast.Eq: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not in", "in"),
    ast.Is: ("is", "is not"),
    ast.IsNot: ("is not", "is"),
}
_OPPOSITES = {"min": "max", "any": "all", "argmin": "argmax", "startswith": "endswith"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
#: Calls that a pupil may forget, and still get a value of the right kind.
_FORGOTTEN_FUNCTIONS = ("abs", "reversed", "round", "sorted")
_FORGOTTEN_METHODS = ("capitalize", "copy", "lower", "strip", "title", "upper")


class Mutant(Struct, frozen=True):
    source: str
    line: int
    #: For one of beginners' usual faults, what it does wrong.
    fault: Text | None = None


def mutants_of(exercise: Exercise) -> tuple[list[Mutant], int]:
    """The mutants in the order of the text, and how many more there are beyond the limit."""
    edits, spans = _edits(exercise), Spans(exercise.solution)
    count = min(len(edits), MAX_MUTANTS)
    spread = (edits[n * len(edits) // count] for n in range(count))
    mutants = [Mutant(spans.replaced(*edit), *about) for edit, about in spread]
    return mutants, len(edits) - count


def _edits(exercise: Exercise) -> list[tuple[Edit, tuple[int, Text | None]]]:
    tree, spans = parse(exercise.solution), Spans(exercise.solution)
    exempt, bound = exempt_nodes(exercise, tree), program_parts.times_bound(tree)
    found: dict[Edit, tuple[int, Text | None]] = {
        edit: (getattr(node, "lineno", 1), None)
        for parent in ast.walk(tree)
        for node in ast.iter_child_nodes(parent)
        if node not in exempt and hasattr(node, "lineno")
        for edit in (
            *_operator_edits(node, parent, spans),
            *_value_edits(node, parent, spans),
            *_statement_edits(node, bound, spans),
        )
    }
    for node in ast.walk(tree):
        if node not in exempt:
            faults = beginner_faults(node, spans, exempt)
            found |= {edit: (line, fault) for line, edit, fault in faults}
    return [(edit, found[edit]) for edit in sorted(found)]


def _operator_edits(node: ast.AST, parent: ast.AST, spans: Spans) -> Iterator[Edit]:
    operations: list[tuple[ast.expr, ast.AST, ast.expr]] = []
    match node:
        case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
            operations = [(left, op, right)]
        case ast.BoolOp(joiner, values):
            operations = list(zip(values, [joiner] * len(values), values[1:], strict=False))
        case ast.Compare(left, ops, others):
            operations = list(zip([left, *others], ops, others, strict=False))
    for left, operator, right in operations:
        if type(operator) not in _OPERATORS or _is_neutral(operator, right):
            continue
        written, *instead = _OPERATORS[type(operator)]
        if isinstance(node, ast.Compare) and tie_is_harmless(parent, node):
            instead = instead[:1]
        gap = spans.between(left, right)
        pattern = r"\s+".join(map(re.escape, written.split()))
        # The operator, and not the same sign in a comment before it.
        if found := re.match(rf"((?:[\s()\\]|#.*\n)*){pattern}", spans.text(gap)):
            yield from ((gap, found[1] + it + found.string[found.end() :]) for it in instead)


def _is_neutral(operator: ast.AST, right: ast.expr) -> bool:
    match operator, right:
        case ast.Add() | ast.Sub(), ast.Constant(0):
            return True
    return False


def _value_edits(node: ast.AST, parent: ast.AST, spans: Spans) -> Iterator[Edit]:
    span = spans.of(node)
    match node:
        case ast.Constant() if isinstance(parent, ast.JoinedStr):
            pass  # Before Python 3.12, the words of an f-string have no place of their own.
        case ast.Constant(bool(truth)):
            yield span, str(not truth)
        case ast.Constant(float(number)) if number < 1e15:
            yield span, repr(round(number + 1, 12))
        case ast.Constant(int(number)) if number < 1e15:
            steps = (it for it in _steps(node, parent) if it > 0 or number > 2)
            yield from ((span, str(number + it)) for it in steps)
        case ast.Constant(str(text)):
            quote = spans.text(span)[-1:]
            yield span, quote + ("" if text else "x") + quote
        case ast.UnaryOp(ast.Not() | ast.USub()):
            yield span, re.sub(r"^(not\s*|-)", "", spans.text(span))
        case ast.Call(ast.Name("float") as name, [given]) if is_call(given, "input"):
            yield spans.of(name), "int"
        case ast.Call(ast.Name(word) | ast.Attribute(attr=word) as name) if word in _OPPOSITES:
            yield spans.of(name), spans.text(spans.of(name)).removesuffix(word) + _OPPOSITES[word]
        case ast.Call(ast.Name(word), [inner, *_]) if word in _FORGOTTEN_FUNCTIONS:
            text = spans.text(spans.of(inner))
            bare = isinstance(inner, ast.Name | ast.Call) or not isinstance(parent, ast.expr)
            yield span, text if bare else f"({text})"
        case ast.Call(ast.Attribute(inner, word), []) if word in _FORGOTTEN_METHODS:
            yield span, spans.text(spans.of(inner))


def _steps(number: ast.AST, parent: ast.AST) -> tuple[int, ...]:
    """Which way to move a number. `n <= 99` is left out, since `n < 100` is tried already."""
    match parent:
        case ast.Compare(_, [ast.Lt() | ast.GtE()], [right]):
            return (-1,) if number is right else (1,)
        case ast.Compare(_, [ast.LtE() | ast.Gt()], [right]):
            return (1,) if number is right else (-1,)
        case ast.Compare(_, [_, _]):
            return (1, -1)
    return (1,)


def _statement_edits(node: ast.AST, bound: Counter[str], spans: Spans) -> Iterator[Edit]:
    match node:
        case ast.Return(None | ast.Constant(None)):
            pass
        case ast.Assign([ast.Name(name)]) if bound[name] < 2:
            pass  # Any run would catch the NameError, which says nothing about the checks.
        case ast.Return():
            yield spans.of(node), "return"
        case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.Delete() | ast.Raise():
            yield spans.of(node), "pass"
        case ast.Break() | ast.Continue():
            yield spans.of(node), "pass"
