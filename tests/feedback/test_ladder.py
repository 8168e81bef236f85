import pytest

TOML = """
hints = ["Think first.", "Go through it with `for`.", "Use `append`.", "End with `return`."]
check = [{value = "twice([1, 2])"}]
"""
SOLUTION = (
    "def twice(xs):\n    out = []\n    for x in xs:\n        out.append(2 * x)\n    return out"
)


@pytest.mark.parametrize(
    ("body", "steps"),
    [
        ("pass  # for, append", [1, 2, 3, 4]),
        ("for x in xs:\n        pass", [1, 3, 4]),
        ("for x in xs[:]:\n        xs.append(x)\n    return xs", [1, 4]),
    ],
)
def test_a_step_whose_python_the_pupil_has_written_is_skipped_but_for_the_last(
    grading, body, steps
):
    hints = grading(TOML, SOLUTION)(f"def twice(xs):\n    {body}").hints
    assert [it.id for it in hints[1:]] == [f"ladder-{n}" for n in steps]


def test_what_the_starter_already_had_is_not_the_pupils_doing(grading):
    starter = "def twice(xs):\n    for x in xs:\n        pass\n"
    hints = grading(TOML, SOLUTION, {"starter.py": starter})(starter + "    print(xs)").hints
    assert "ladder-2" in [it.id for it in hints]
