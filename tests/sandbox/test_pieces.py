"""Compiling statement by statement gives what compiling the whole program gives."""

import ast
import marshal

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.guest.compile import compiler, pieces
from grader.sandbox.guest.compile.policy import RefusedError

LINES = [
    "x = 1", "a, x = 2, 3", "if x:", "else:", "elsewhere = 2", "    x += 1", "    pass", "try:",
    "except E:", "def f():", "@f", "while x:", "for a in x:", "y = [", "]", "1,", '"""', "x = \\",
    "# note", "", "import math", "math.pi = 3", "f(math)", "x.__code__", "\f", "z = 2 ** x",
    "f(x=1)", "class A:", "match x:", "    case 1: pass", "नाम = 'क'",
]  # fmt: skip


def outcome(rewrite, source):
    try:
        tree, policy = rewrite(source)
    except SyntaxError as error:
        return error.msg, error.lineno, error.offset
    except RefusedError as error:
        return error.what, error.line
    dump = ast.dump(tree, include_attributes=True)
    return dump, policy.loops, policy.circuits, policy.keywords, policy.needs_own_process


@settings(max_examples=1500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(LINES), max_size=7).map("\n".join))
def test_any_program_is_rewritten_or_refused_as_if_whole(source):
    assert outcome(pieces.rewritten, source) == outcome(
        lambda it: pieces.whole(ast.parse(it)), source
    )


def test_one_exercises_given_leaves_no_mark_on_a_statement_that_another_shares():
    def code(given):
        request = {"source": "a, x = 2, 3\n", "given": given, "policy": True, "stuck_at": None}
        request["likeness"] = False
        return marshal.loads(compiler.answer(request).partition(b"\n")[2])[0]

    plain = code([])
    assert code(["a", "x"]) != plain
    assert code([]) == plain
