"""Code that Python runs without complaint, though it cannot do what the pupil meant."""

import ast

from grader.checks.core.evidence import Evidence
from grader.checks.core.quoting import code
from grader.checks.core.values import same
from grader.code_search import LOOPS, is_literal, statements, writes
from grader.rules import Finding, rule
from grader.text import say

_NEW_TEXT = ("upper", "lower", "title", "capitalize", "strip", "replace", "split", "swapcase")
_NEW_VALUE = ("sorted", "reversed", "round", "abs")


@rule()
def caret_for_power(evidence: Evidence) -> Finding | None:
    if "^" not in evidence.outline.source or "^" in evidence.solution.source:
        return None
    scope = [evidence.function] if evidence.function else evidence.body
    for node in (node for it in scope for node in ast.walk(it)):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            exponent = node.right
            while isinstance(exponent, ast.BinOp):  # `x ^ 2 + y` is `x ^ (2 + y)`.
                exponent = exponent.left
            by_number = isinstance(exponent, ast.Constant) and exponent.value != 1
            if by_number or "**" in evidence.solution.source:
                text = say(
                    "In Python `^` does not mean power: `3 ^ 2` is `1`. Power is written `**`."
                )
                return Finding(text, node.lineno)
    return None


@rule()
def or_without_comparison(evidence: Evidence) -> Finding | None:
    """`x == 1 or 2`."""
    for statement in evidence.body if " or " in evidence.outline.source else ():
        match getattr(statement, "test", None) or getattr(statement, "value", None):
            case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()]), other, *_]) as test:
                if not is_literal(other) or isinstance(statement, ast.Assign):
                    continue
                alone = ast.literal_eval(other)
                # A false one does harm only when it is the very value that was passed in.
                if alone or any(same(alone, it) for it in evidence.trial.expected.inputs or ()):
                    text = say(
                        "On line {line}, `or {other}` does not compare anything with `{left}`. "
                        "Each side of `or` must be a whole comparison.",
                        line=test.lineno,
                        other=code(ast.unparse(other)),
                        left=code(ast.unparse(left)),
                    )
                    return Finding(text, test.lineno)
    return None


@rule()
def compares_instead_of_assigning(evidence: Evidence) -> Finding | None:
    for statement in evidence.body:
        if isinstance(statement, ast.Expr):
            match statement.value:
                case ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()]):
                    text = say(
                        "Line {line} does not change `{name}`: `==` only compares, and `=` stores.",
                        line=statement.lineno,
                        name=code(ast.unparse(left)),
                    )
                    return Finding(text, statement.lineno)
    return None


@rule()
def method_not_called(evidence: Evidence) -> Finding | None:
    for statement in evidence.body:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Attribute):
            text = say(
                "`{code}` on line {line} does nothing. A method runs only with `()` after it.",
                code=code(ast.unparse(statement)),
                line=statement.lineno,
            )
            return Finding(text, statement.lineno)
    return None


@rule()
def result_not_kept(evidence: Evidence) -> Finding | None:
    for statement in evidence.body:
        if isinstance(statement, ast.Expr) and _only_gives_a_value(evidence, statement.value):
            text = say(
                "`{code}` on line {line} makes a new value and changes nothing. "
                "That value is not kept anywhere.",
                code=code(ast.unparse(statement)),
                line=statement.lineno,
            )
            return Finding(text, statement.lineno)
    return None


def _only_gives_a_value(evidence: Evidence, node: ast.expr) -> bool:
    match node:
        case ast.BinOp(ast.Name()):
            return True
        case ast.Call(ast.Attribute(ast.Name(owner), name), _, []) if owner != "os":
            return name in _NEW_TEXT and f"def {name}" not in evidence.outline.source
        case ast.Call(ast.Name(name)):
            return name in _NEW_VALUE and f"def {name}" not in evidence.outline.source
    return False


@rule()
def reset_in_loop(evidence: Evidence) -> Finding | None:
    """A total that is returned or printed after the loop, but starts afresh in each round."""
    for loop in evidence.body:
        for start, growth in _started_then_grown(loop.body) if isinstance(loop, LOOPS) else ():
            name = ast.unparse(start.targets[0])
            uses = [
                it
                for it in ast.walk(evidence.function or evidence.attempt.program.tree)
                if isinstance(it, ast.Name) and it.id == name and isinstance(it.ctx, ast.Load)
            ]
            last = loop.end_lineno or 0
            if any(loop.lineno <= it.lineno <= last and it.lineno != growth.lineno for it in uses):
                continue
            if name == evidence.subject.variable or any(it.lineno > last for it in uses):
                text = say(
                    "Line {line} starts `{name}` afresh in every round of the loop, "
                    "so what the earlier rounds put in it is lost.",
                    line=start.lineno,
                    name=name,
                )
                return Finding(text, start.lineno)
    return None


def _started_then_grown(block: list[ast.stmt]) -> list[tuple[ast.Assign, ast.stmt]]:
    for position, start in enumerate(block):
        match start:
            case ast.Assign([ast.Name(name)], fixed) if is_literal(fixed):
                later = [it for it in statements(block[position + 1 :]) if writes(it, name)]
                is_flag = any(isinstance(it, ast.Assign) and is_literal(it.value) for it in later)
                if len(later) == 1 and not is_flag:
                    return [(start, later[0])]
    return []
