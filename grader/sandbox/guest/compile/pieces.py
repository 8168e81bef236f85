"""Parse a program and apply the policy, one top-level statement at a time.

A class's attempts share most of their starter code, so most statements have been met before.
"""

from __future__ import annotations

import ast
import re
from contextlib import suppress
from functools import lru_cache

from grader.sandbox.guest.compile.policy import Policy, RefusedError
from grader.sandbox.guest.protocol import names

# A guess, but a safe one: a cut inside a statement leaves a piece that does not parse.
_START = re.compile(r"^(?=[^\s#)\]}])(?!else\b|elif\b|except\b|finally\b)", re.MULTILINE)
#: Pieces are padded with the lines above them, and kept, so a long program is taken whole.
_MAX_LETTERS = 4000


def rewritten(source: str) -> tuple[ast.Module, Policy]:
    """The tree and what the policy noted. The tree's statements are shared: leave them as found."""
    if len(source) <= _MAX_LETTERS and "\r" not in source:
        # Python and the policy name a fault best when they see the whole program.
        with suppress(SyntaxError, RefusedError):
            tree, noted, above = ast.Module([], []), Policy(), 0
            for text in filter(None, _START.split(source)):
                statements, policy = _piece("\n" * above + text)
                tree.body += statements
                noted.absorb(policy)
                above += text.count("\n")
            return tree, noted
    return whole(ast.parse(source, names.PROGRAM_FILE))


def whole(tree: ast.Module) -> tuple[ast.Module, Policy]:
    policy = Policy()
    return policy.visit(tree), policy


@lru_cache(maxsize=128)
def _piece(text: str) -> tuple[list[ast.stmt], Policy]:
    tree, policy = whole(ast.parse(text, names.PROGRAM_FILE))
    return tree.body, policy
