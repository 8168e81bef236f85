import ast
from textwrap import dedent

import pytest

import grader
from grader.feedback.trace import trace_of
from grader.judge.attempt import Attempt
from grader.judge.solving import answer_key

TOTAL = """\
def total(marks):
    "Add up."
    found = 0
    for mark in marks:
        if mark > 2:
            found += mark
    return found
print(total([9]))
"""


@pytest.fixture
def tracing(write_exercise):
    def trace(check, source, solution=None):
        exercise = grader.load(write_exercise(f"[[check]]\n{check}", dedent(solution or source)))
        attempt = Attempt.of(answer_key(exercise), dedent(source))
        return trace_of(attempt, attempt.key.checks[0].examples[-1])

    return trace


def test_call_is_traced_apart_from_the_programs_own_lines(tracing):
    trace = tracing('value = "total([1, 5])"', TOTAL)
    assert [it.line for it in trace.steps] == [3, 4, 5, 4, 5, 6, 4, 7]
    assert [it.line for it in trace.earlier] == [8, 3, 4, 5, 6, 4, 7]
    assert (trace.earlier[0].printed, trace.earlier[0].last_inner) == ("9\n", 6)
    assert trace.earlier[1].caller is trace.earlier[0]


def test_step_knows_its_turn_its_values_and_what_it_changed(tracing):
    steps = tracing('value = "total([1, 5])"', TOTAL).steps
    assert [it.turn and it.turn[1] for it in steps] == [None, 1, 1, 2, 2, 2, 3, None]
    assert [it.entered for it in steps if it.line in (4, 5)] == [True, False, True, True, False]
    values = [(ast.unparse(node), it) for node, it in steps[4].values]
    assert values == [("mark", 5), ("mark > 2", True)]
    assert (steps[5].before["found"], steps[5].changed) == (0, {"found": 5})


def test_two_names_for_one_list_are_told_from_equal_lists(tracing):
    last = tracing('value = "a"', "a = [1]\nb = a\nc = [1]\nb.append(2)\n").steps[-1]
    assert last.changed == {"a": [1, 2], "b": [1, 2]}
    assert (last.before.aliases("a"), last.before.aliases("c")) == (["b"], [])


def test_step_that_raises_is_marked_whether_or_not_it_is_caught(tracing):
    source = "try:\n    int('x')\nexcept ValueError:\n    a = 1\n    b = 2\n1 / 0\n"
    raised = [it.raised for it in tracing("output = true", source, "print(1)").steps]
    assert raised == ["ValueError", None, None, "ZeroDivisionError"]


def test_endless_loop_is_cut(tracing):
    trace = tracing("output = true", "n = 0\nwhile True:\n    n += 1\n", "print(1)")
    assert trace.is_cut
    assert trace.steps[2].changed == {"n": 1}


def test_example_has_its_given_data_and_its_input(tracing):
    source = 'a, b = 1, 2\nprint("Press Enter")\ninput()\nn = int(input("n? "))\nprint(a + n)\n'
    steps = tracing('input = ["4"]\ngiven.a = "10"', source).steps
    assert steps[-1].printed == "14\n"


def test_tracing_changes_nothing_that_a_program_does(tracing):
    source = """\
        from __future__ import annotations
        class Pupil:
            school = "KV"
            def __init__(self, name: str = "Asha"):
                super().__init__()
                self.name = name
        def evens(limit):
            "Some."
            global seen
            for seen in range(limit):
                if seen % 2: continue
                elif seen < 9: yield seen
        def nothing():
            "Only this."
        grid = {(1, 2): [3, 4, 5]}
        width: int = 6
        first, *rest = grid[1, 2][::-1]
        match rest:
            case [4, last] if (n := last): print(n, nothing(), evens.__doc__)
        print(f"{Pupil().name:>{width}} {first!r}", *evens(5), sorted(rest, key=lambda it: -it))
        print(sum(it for it in rest if it), {k: v for k, v in grid.items()})
        """
    printed = "".join(it.printed for it in tracing("output = true", source).steps)
    assert printed == "3 None Some.\n  Asha 5 0 2 4 [4, 3]\n7 {(1, 2): [3, 4, 5]}\n"


def test_program_that_tampers_with_its_record_has_no_trace(tracing):
    assert tracing("output = true", "_rec0rd_.step(10**6)\n", "print(1)") is None
