import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.sandbox.guest.compile.endings import is_unchanging

SIDES = st.sampled_from(["a", "b", "3", "-a", "a + b", "2 * b", "0 - b"])
STEPS = st.builds(
    str.format,
    st.sampled_from(["{0} {2}= {3}", "{0} = {1} {2} {3}", "{0} = {3} {2} {1}"]),
    st.sampled_from("ab"),
    st.sampled_from("ab"),
    st.sampled_from("+-*"),
    st.sampled_from(["1", "0.5", "0", "-1", "b"]),
)


def never_ends(source):
    return is_unchanging(ast.parse(source).body[0])


@pytest.mark.parametrize(
    "source",
    [
        "while n < 5: n -= 1",
        "while n >= 1: print(n); n = n + 1",
        "while 0 < n: n += 2",
        "while i <= n - 1: i -= 1",
        "while low < high: low -= 1; high += 1",
    ],
)
def test_a_counter_that_moves_the_wrong_way_is_seen(source):
    assert never_ends(source)


@pytest.mark.parametrize(
    "source",
    [
        "while n < 5: n += 1",
        "while n < 5: n -= -1",
        "while n < 5: n -= step",
        "while n < 5: n -= 1; n += 2",
        "while n < 5: n = m - 1; m += 1",
        "while n < 2 * n: n -= 1",
        "while n != 5: n -= 1",
        "while -9 < n < 5: n -= 1",
        "while n < 5 and n > -9: n -= 1",
        "while n < 5:\n n -= 1\n if n < -9: break",
    ],
)
def test_a_loop_that_may_end_is_left_open(source):
    assert not never_ends(source)


@given(
    SIDES, st.sampled_from(["<", "<=", ">", ">="]), SIDES, st.lists(STEPS, min_size=1, max_size=2)
)
def test_a_loop_that_is_taken_for_endless_keeps_its_condition(left, relation, right, steps):
    test, body = f"{left} {relation} {right}", "; ".join(steps)
    if never_ends(f"while {test}: {body}"):
        for a in range(-4, 5):
            for b in range(-4, 5):
                exec(body, after := {"a": a, "b": b})
                assert eval(test, after) or not eval(test, {"a": a, "b": b})
