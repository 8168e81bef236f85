"""`^` runs without complaint, though it is not the power that the pupil meant."""

import ast

from grader.checks.core.evidence import Evidence
from grader.code_search import writes
from grader.rules import Finding, rule
from grader.text import say


@rule()
def caret_for_power(evidence: Evidence) -> Finding | None:
    if "^" not in evidence.outline.source or "^" in evidence.solution.source:
        return None
    name = evidence.subject.variable
    scope = [it for it in evidence.body if name is None or writes(it, name)]
    for node in (node for it in scope if type(it) is not ast.FunctionDef for node in ast.walk(it)):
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
