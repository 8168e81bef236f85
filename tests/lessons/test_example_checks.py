import pytest

from grader.lessons.example_checks import faults
from grader.lessons.loading import lesson_in
from grader.sandbox.plan import Plan


@pytest.fixture
def found(write_lesson):
    def prove(text, files=None):
        lesson = lesson_in(write_lesson(f"# T\n{text}"))
        return [(it.line, it.cause.en) for it in faults(lesson, Plan((), files=files or {}))]

    return prove


def example(code, output, input=None):
    typed = f"```input\n{input}\n```\n" if input else ""
    return f"## Example\n```python\n{code}\n```\n{typed}```output\n{output}\n```\n"


@pytest.mark.parametrize(
    "text",
    [
        example("print(2, end='  ')", "2"),
        example("print(input('Name? ') * 2)", "Name? Om\nOmOm", "Om"),
        example("print(1)\n1 / 0", "1\nZeroDivisionError: in any words"),
        example("print(", "SyntaxError"),
        "```python\nonly_a_fragment(\n```",
    ],
)
def test_a_true_example_has_no_fault(found, text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (example("print(2)", "3"), "shows `2`, but its `output` says `3`"),
        (example("print(2)\nprint(3)", "2"), "also shows `3`"),
        (example("print(2)", "2\nValueError"), "ends without showing `ValueError`"),
        (example("print(2)\nx", "2"), "NameError: name 'x' is not defined"),
        (example("1 / 0", "ValueError: no"), "ZeroDivisionError"),
        (example("age = int(input())", ""), "InputLimit"),
    ],
)
def test_an_untrue_example_is_reported_at_its_line(found, text, cause):
    ((line, message),) = found(text)
    assert line == 3
    assert cause in message


def test_both_sides_of_a_mistake_are_run(found):
    sides = (f"```python {it}\nprint(1)\n```\n```output\n2\n```\n" for it in ("wrong", "right"))
    assert [line for line, _ in found("".join(sides))] == [2, 8]


def test_an_example_can_read_the_exercises_files(found):
    assert found(example("print(open('a.txt').read())", "hi"), {"a.txt": b"hi"}) == []


def test_line_by_line_must_quote_the_example(found):
    text = example("print(2)", "2") + "## Line by line\n- `print(2)`: a\n- `print(3)`: b"
    assert found(text) == [(11, "`print(3)` is not in the example.")]


def test_a_practice_problem_must_be_beside_the_lesson_or_have_an_id(found, write_lesson):
    write_lesson(name="beside")
    ((_, message),) = found("## Practice\n- beside\n- `count-votes`\n- `nowhere`")
    assert "`nowhere`" in message
