import pytest

from grader.feedback import mistakes

OVERS = """
    [[check]]
    input = ["15"]
    answers = true
    [[mistake]]
    name = "exact-division"
    replace = "balls // 6"
    with = "balls / 6"
    hint = "Overs are whole."
"""
VOTES = """
    [[check]]
    value = "counts"
    [[mistake]]
    name = "no-first-vote"
    replace = "counts.get(name, 0)"
    with = "counts[name]"
    hint = "The first vote has no count yet."
"""
COUNTING = "counts = {}\nfor name in 'aab':\n    counts[name] = counts.get(name, 0) + 1"


@pytest.mark.parametrize(
    ("printing", "recognised"),
    [
        ("print('Overs:', b / 6)\nprint('Balls:', b % 6)", True),
        ("print(b, 'balls are', b / 6, 'overs and', b % 6)", True),
        ("print('Overs:', b / 5)\nprint('Balls:', b % 6)", False),
    ],
)
def test_a_mistake_in_an_answer_is_recognised_in_any_wording(grading, printing, recognised):
    grade = grading(OVERS, "balls = int(input())\nprint(balls // 6, 'overs', balls % 6, 'balls')")
    hint = grade(f"b = int(input())\n{printing}").hints[0]
    assert (hint.id == "exact-division") == recognised


def test_a_mistake_that_crashes_is_not_seen_in_unfinished_work(grading):
    grade = grading(VOTES, COUNTING)
    assert grade("counts = {}").hints[0].id != "no-first-vote"
    hint = grade("counts = {}\nfor it in 'aab':\n    counts[it] += 1").hints[0]
    assert (hint.id, hint.line) == ("no-first-vote", 3)


LOOPING = """
    [[check]]
    input = ["7"]
    answers = true
    [[mistake]]
    name = "long-way-round"
    replace = "n * 2"
    with = "len([1 for _ in range(n * 10_000)])"
    hint = "Far too many."
"""


def test_a_slow_mistake_is_run_in_full_only_for_a_slow_attempt(grading):
    grade = grading(LOOPING, "n = int(input())\nprint(n * 2)")
    full_runs = mistakes._made.cache_info().misses
    assert grade("print(int(input()) * 3)").hints[0].id != "long-way-round"
    assert mistakes._made.cache_info().misses == full_runs
    slow = "print(sum(1 for _ in range(int(input()) * 10_000)))"
    assert grade(slow).hints[0].id == "long-way-round"
