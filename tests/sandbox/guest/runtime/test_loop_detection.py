"""A loop that comes back to the same state is stopped early, and no other loop is."""

from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import on_screen
from grader.sandbox.plan import Limits, Plan, Run

STEPS = 400_000


def measured(source):
    plan = Plan((Run(limits=Limits(steps=STEPS)),), measure=True)
    return default_sandbox().run(dedent(source), plan).runs[0]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("xs, i = [1, 2], 0\nwhile i < len(xs):\n    if xs[i] < 0:\n        i += 1", 2),
        ("low, high = 0, 9\nwhile low < high:\n    low = (low + high) // 2", 2),
        ("n = 0\nwhile n != 5:\n    n = (n + 2) % 6", 2),
        ("i = 0\nwhile i < 2:\n    j = 0\n    while j < 3:\n        j += 1", 2),
        ("def f(a):\n    while a:\n        b = [x for x in a if x]\nfor k in 'ab':\n    f([1])", 2),
        ("d = {'a': [1]}\nwhile d:\n    d['a'].append(1)\n    d['a'].pop()", 2),
        ("a, xs = [], [1]\nwhile xs:\n    for x in xs:\n        a.append(x)", 2),
        ("i, count, text = 1, 0, ''\nwhile i < 5:\n    count += i; text = text + 'a'", 2),
        ("n = 0\nwhile n < 5:\n    n -= 1", 2),
        ("n, total = 9, 0\nwhile 0 <= n:\n    total += n; n = n + 1", 2),
        ("xs, i, seen = [1], 0, []\nwhile i < len(xs):\n    seen.append(i); i += -1", 2),
        ("n = 7\nwhile n != 0:\n    n -= 2", 2),
        ("n, by, end = 0, 10, 8\nwhile n != end:\n    n += by; by += 5", 2),
        ("n, by = 8, 1\nwhile n != 0:\n    n = n - by; by = by + 1", 2),
        ("n = 5000\nwhile n != 0.5:\n    n = max(n - 1, 0)", 2),
    ],
)
def test_a_loop_that_repeats_is_stopped_long_before_its_steps_run_out(source, line):
    result = measured(source)
    assert (result.stop.type, result.stop.line) == ("StepLimit", line)
    assert result.cost.steps < STEPS / 10


@pytest.mark.parametrize(
    "source",
    [
        "it = iter(range(50_000))\nwhile next(it, None) is not None: pass",
        "import random\nwhile random.random() > 1 / 50_000: pass",
        "def more(seen=[]):\n    seen.append(1)\n    return len(seen) < 30_000\nwhile more(): pass",
        "for _ in range(20_000):\n    i = 0\n    while i < 2: i += 1",
        "def f(i):\n    while i < 2: i += 1\nlist(map(f, [0] * 20_000))",
        "def same():\n    while True: yield 1\nsum(n for n, _ in zip(same(), range(30_000)))",
        "len = iter(range(-50_000, 1)).__next__\nwhile len(): pass",
        "xs = [[0]]\nwhile xs[0][0] < 50_000: xs[0][0] += 1",
        "n = 100_000\nwhile n != 0: n -= 2",
        "n, by = 50_000, -1\nwhile n != 0: n += by",
        "n, by = 20_001, 20_000\nwhile n != 0: n += by; by -= 1",
        "n, end = 50_000, 0\nwhile n != end: n += 1; end += 2",
        "n = 50_000\nwhile n != 0: n += 1; n -= 2",
        "n = 0\nwhile n < 5:\n    n -= 1\n    if n < -50_000: break",
        "n = t = 0\nwhile n < 5:\n    n -= 1; t += n\n    if t < -10**9: break",
        "n, end = 0, 5\nwhile n < end:\n    n -= 1; end -= 1.0001",
        "n, end = 0, 50_000\nwhile n < end:\n    n -= 1; end -= 2",
        "n, by = 0, -1\nwhile n < 20_000:\n    n += by; by = 3 if by < 0 else -2",
        "n, by = -9999, -1\nwhile n != 1:\n    n += by; by = 3 if by < 0 else -2",
        "a = b = []\nwhile len(a) < 50_000: b.append(1)",
        "b = []\na = {0: [b]}\nwhile len(a[0][0]) < 50_000: b += [1]",
        "n = 0\ndef f(): return n\nwhile f() < 50_000: n += 1",
        "import collections\nq = collections.deque()\nq.append(1)\nwhile len(q) < 9999: q += [1]",
        """
        class Full(list):
            def append(self, it):
                if len(self) > 50_000: exit()
                self += [it]
        full = Full()
        while True: full.append(1)
        """,
        "xs = [0] * 50_000\nwhile xs: xs.pop()",
        "while [1 for _ in range(50_000)] == []: pass",
        """
        class A:
            def f(self):
                __n = 0
                while __n < 50_000: __n += 1
        A().f()
        """,
        """
        def f():
            file = open('a', 'w'); file.write('x'); n = 0
            while n < 50_000: n += 1
            file = None
            assert open('a').read() == 'x'
        f()
        """,
    ],
)
def test_a_loop_whose_progress_is_out_of_sight_runs_to_its_end(source):
    assert measured(source).stop is None


@given(
    st.sampled_from(["n < {}", "n <= {}", "{} > n", "{} <= n", "n > {}", "n != {}"]),
    st.integers(-9000, 9000),
    st.lists(st.integers(-3, 3), min_size=1, max_size=4),
)
def test_a_counting_loop_is_stopped_only_if_it_never_ends(condition, end, moves):
    condition = condition.format(end)
    body = f"n += {moves}[k]; k = (k + 1) % {len(moves)}"
    state = {"n": 0, "k": 0}
    exec(f"for _ in range(40_000):\n    if not {condition}: break\n    {body}", state)
    stop = measured(f"n = k = 0\nwhile {condition}: {body}").stop
    assert (stop is not None) == eval(condition, state)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(1, 9), st.integers(2, 7), st.integers(0, 70), st.integers(4_000, 9_000))
def test_a_loop_that_ends_prints_what_it_does_in_python(step, modulus, padding, turns):
    body = "    k = k\n" * padding
    source = (
        f"n = k = 0\nwhile n < {turns}:\n    k = (k + {step}) % {modulus}\n{body}"
        "    n += k == 0\nprint(n, k)"
    )
    plan = Plan((Run(),))
    assert on_screen(default_sandbox().run(source, plan).runs[0].transcript) == f"{turns} 0\n"
