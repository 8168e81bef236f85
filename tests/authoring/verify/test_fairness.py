import pytest
from msgspec.structs import replace

import grader
from grader.authoring.verify.verification import verify

TWICE = (
    'a = int(input("First: "))\nb = int(input("Second: "))\nprint("Twice the gap:", 2 * (a - b))\n'
)
CHECKS = "[[check]]\ninput = [9, 2]\n{0}\n[[check]]\ninput = [31, 4]\n{0}\n"


@pytest.mark.parametrize(
    ("toml", "solution", "unshown"),
    [
        ('task = "Print it"\n' + CHECKS.format("output = true"), TWICE, "`Twice the gap:`"),
        ('task = "Print `Twice the gap: 14`"\n' + CHECKS.format("output = true"), TWICE, None),
        ('task = "Print it"\n' + CHECKS.format("answers = true"), TWICE, None),
        (CHECKS.format("answers = true"), TWICE, "fixed order"),
        (
            'task = "Halve it"\n[[check]]\nvalue = "half(8)"',
            "def half(n):\n    return n / 2",
            "`half`",
        ),
        ('task = "Save it"\n[[check]]\nfile = "a.txt"', "open('a.txt', 'w').write('7')", "`a.txt`"),
    ],
)
def test_a_check_may_demand_only_what_pupils_are_shown(write_exercise, toml, solution, unshown):
    verification = verify(grader.load(write_exercise(toml, solution, {"starter.py": "# Write it"})))
    found = [it for it in verification.findings if it.kind == "demands-unshown"]
    assert [(it.severity, unshown in it.text["en"]) for it in found] == [("fault", True)] * bool(
        unshown
    )


def test_deleting_a_check_that_the_sample_does_not_show_leaves_it_true(drafted):
    exercise = drafted(TWICE)
    (todo,) = exercise.todos
    kept = [it for it in todo.checks if f"First: {it.input[0]}\n" in exercise.starter]
    fewer = replace(todo, checks=(*kept, *todo.checks[-4:]))
    assert verify(replace(exercise, todos=(fewer,))).passed


def test_a_stale_sample_run_is_a_fault_until_it_is_refreshed(command, tmp_path):
    (tmp_path / "program.py").write_text(TWICE)
    command("new", "gap", "--from", "program.py")
    (tmp_path / "gap/solution.py").write_text(TWICE.replace("2 *", "3 *"))
    done = command("verify", "gap")
    assert (done.returncode, "--refresh" in done.stdout) == (1, True)
    assert command("verify", "gap", "--refresh").returncode == 0
    assert command("verify", "gap").returncode == 0
