from pathlib import Path

import pytest

from grader.authoring.mutation.mutants import mutants_of
from grader.exercise.loading import assemble
from grader.rendering import diff


def changes(solution, starter="", check=""):
    exercise = assemble(Path("x"), f'title = "t"\n[[check]]\n{check}', solution, starter)
    edits = (diff(solution, it.source) for it in mutants_of(exercise)[0])
    return {line[1:].strip() for edit in edits for line in edit if line.startswith("+")}


@pytest.mark.parametrize(
    ("solution", "mutant"),
    [
        ("x = 'नाम', (a) + (b)", "x = 'नाम', (a) - (b)"),
        ("x = (a  # one - two\n     - b)", "+ b)"),
        ("x = a not  in b", "x = a in b"),
        ("x = 1 < a < b", "x = 1 < a <= b"),
        ("x = not a", "x = a"),
        ("x = 2 * abs(a - b)", "x = 2 * (a - b)"),
        ("x = f'{a * b:.2f}'", "x = f'{a + b:.2f}'"),
        ("x = float(input())", "x = int(input())"),
        ("x = a.strip().lower()", "x = a.lower()"),
        ("for a in b:\n    if a > 5:\n        best = a", "if a >= 5:"),
        ("total = 0\nfor a in b:\n    total += a", "total = 1"),
    ],
)
def test_a_mutant_changes_one_thing_and_keeps_the_rest(solution, mutant):
    assert mutant in changes(solution, starter=solution)


@pytest.mark.parametrize(
    ("solution", "starter", "check"),
    [
        ('name = input("Name: ")', "", ""),
        ('print("Your name?")\nname = input()\ninput("Press Enter")', "", ""),
        ("marks = [3, 4]", "marks = [3, 4]", ""),
        ("marks = [3, 4]", "", 'given.marks = "[]"'),
        ("print(area(3, 4))", "print(area(3, 4))", 'value = "area(1, 2)"'),
        ('"""About."""\nif __name__ == "__main__":\n    file.close()', "", ""),
    ],
)
def test_prompts_and_sample_data_are_left_alone(solution, starter, check):
    assert changes(solution, starter, check) == set()


def test_a_tie_that_cannot_matter_is_not_tried():
    assert "if a >= best:" not in changes("if a > best:\n    best = a")
    assert "if a >= best:" in changes("if a > best:\n    best = a\n    at = n")


def test_asking_for_more_than_is_read_is_not_tried():
    assert changes("x = votes.most_common(1)[0]") == {"x = votes.most_common(1)[1]"}


def test_one_boundary_is_not_counted_twice():
    assert changes("x = n <= 100") == {"x = n < 100", "x = n >= 100", "x = n <= 101"}


def test_wording_is_mutated_only_where_a_check_reads_it():
    assert 'print("", n)' in changes('print("Sum", n)')
    assert 'print("", n)' not in changes('print("Sum", n)', check="answers = true")
