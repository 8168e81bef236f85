import json

import pytest

import grader
from grader.authoring.mutation import mutants
from grader.authoring.verify.verification import verify
from grader.sandbox.walls import selection

DOUBLE = "def double(n):\n    return n + n\n"
DRAWN = '[[check]]\nvalue = "double(n)"\nfor_any.n = "randint(0, 9)"\n'
TODO = '[[todo]]\ntitle = "t"\n' + DRAWN.replace("[[check]]", "[[todo.check]]")
GRADE = 'marks = int(input("Marks: "))\nprint("Pass" if marks >= 33 else "Fail")\n'


def mistake(name, old, new, hint="h", table="mistake"):
    return f'[[{table}]]\nname = "{name}"\nreplace = "{old}"\nwith = "{new}"\nhint = "{hint}"\n'


@pytest.fixture
def verified(write_exercise):
    def run(toml, solution=DOUBLE, **files):
        named = {name.replace("_", "."): text for name, text in files.items()}
        return verify(grader.load(write_exercise(toml, solution, named)))

    return run


def faults(verification):
    return [(it.kind, it.line) for it in verification.findings if it.severity == "fault"]


def of_kind(verification, kind):
    return [it for it in verification.findings if it.kind == kind]


def test_the_first_exercise_has_no_weakness():
    verification = verify(grader.load("nearest-neighbour"))
    assert verification.findings == ()
    assert verification.mutations.caught == verification.mutations.tried > 15


def test_a_solution_that_fails_is_a_fault(verified):
    verification = verified('[[check]]\nvalue = "double(2)"\nequals = "5"')
    assert faults(verification) == [("solution-fails", None)]
    assert "line 4" in verification.findings[0].text.en


def test_a_solution_must_repeat_itself(verified):
    if selection.chosen() == "wasm":
        pytest.skip("behind this wall even the process's number is always the same")
    assert faults(verified("[[check]]", "import os\nprint(os.getpid())")) == [("not-repeatable", 2)]


def test_expecting_the_solutions_own_dice_is_advised_against(verified):
    solution = "import random\ndef roll():\n    return random.randint(1, 600)"
    check = '[[check]]\nvalue = "roll()"\n'
    assert of_kind(verified(check, solution), "depends-on-seed")
    assert not of_kind(verified(check + 'satisfies = "result < 601"', solution), "depends-on-seed")


def test_the_starter_must_fail_each_todo(verified):
    toml = TODO + '[[todo]]\ntitle = "u"\n[[todo.check]]\nvalue = "x"'
    verification = verified(toml, DOUBLE + "x = 1", starter_py="x = 1  # double")
    assert faults(verification) == [("starter-passes", 7)]
    assert faults(verified(DRAWN, starter_py=DOUBLE)) == [("starter-passes", None)]


def test_a_starter_with_other_data_than_the_solution_is_pointed_out(verified):
    toml = '[[check]]\n[[check]]\ngiven.n = "9"'
    verification = verified(toml, "n = 3\nprint(n * n)", starter_py="\nn = 4")
    assert [it.line for it in of_kind(verification, "starter-data-differs")] == [2]


@pytest.mark.parametrize(
    ("mistakes", "kind", "words"),
    [
        (mistake("a", "n+n", "n"), "mistake-does-not-apply", "`n+n`"),
        (mistake("a", "n + n", "2 * n"), "mistake-passes", "`a`"),
        (
            mistake("a", "n + n", "n") + mistake("b", "+ n", "* 1"),
            "mistake-gets-another-hint",
            "`a`",
        ),
    ],
)
def test_each_mistake_applies_fails_and_gets_its_own_hint(verified, mistakes, kind, words):
    verification = verified(DRAWN + mistakes)
    assert [it for it, _ in faults(verification)] == [kind]
    assert words in verification.findings[0].text.en


def test_a_mistake_that_passes_comes_with_a_check_that_catches_it(verified):
    toml = "[[check]]\ninput = [90]\n[[check]]\ninput = [9]\n" + mistake("a", ">=", ">")
    assert verified(toml + verified(toml, GRADE).findings[0].check, GRADE).passed


def test_a_hint_does_not_give_away_a_whole_condition(verified):
    solution = "def double(n):\n    if n > 0 and n < 99:\n        n *= 2\n    return n"
    toml = f'hints = ["Try `n > 0 and n < 99`."]\n{DRAWN}'
    assert faults(verified(toml, solution)) == [("hint-gives-answer", 2)]


def test_a_mistake_under_the_wrong_todo_is_sent_to_the_right_one(verified):
    toml = TODO + '[[todo]]\ntitle = "u"\n[[todo.check]]\nvalue = "x"\n'
    toml += mistake("a", "n + n", "n", table="todo.mistake")
    assert "TODO 1" in verified(toml, DOUBLE + "x = 1").findings[0].text.en


def test_a_rule_that_can_never_apply_is_a_fault(verified):
    assert faults(verified(DRAWN + 'avoids = ["elif"]')) == [("idle-rule", 5)]


@pytest.mark.parametrize(
    ("toml", "solution", "expected"),
    [
        ('[[check]]\ninput = ["40"]', GRADE, ["fault"]),
        ('[[check]]\ninput = ["40"]\n[[check]]\ninput = ["4"]', GRADE, []),
        ("[[check]]\nanswers = true", "n = 3\nprint(n * n)", ["fault"]),
        ("[[check]]", "for n in range(3):\n    print(n)", ["advice"]),
        ('[[check]]\noutput = true\nuses = ["for"]', "for n in range(3):\n    print(n)", []),
        ("[[check]]", "print('Namaste')\nprint('*' , 2)", []),
        ("[[check]]", "print(6 * 7)", ["advice"]),
    ],
)
def test_printing_the_expected_lines_must_fail(verified, toml, solution, expected):
    assert [it.severity for it in of_kind(verified(toml, solution), "typed-in-passes")] == expected


@pytest.mark.parametrize(
    ("hint", "gives"),
    [
        ("Write `return n+n`.", True),
        ("It is n + n", True),
        ("What is `n + number`?", False),
        ("Finish `def double(n):` with `return`.", False),
    ],
)
def test_no_hint_gives_away_a_line(verified, hint, gives):
    toml = f'hints = [\n"a",\n{{ en = "b", hi = "{hint}" }},\n]\n{DRAWN}'
    assert faults(verified(toml)) == [("hint-gives-answer", 4)] * gives


@pytest.mark.parametrize("line", ["# return n + n", '"""Use\n    return n + n"""'])
def test_the_starter_gives_away_no_line(verified, line):
    starter = f"def double(n):\n    {line}\n    return 0"
    assert faults(verified(DRAWN, starter_py=starter)) == [("starter-gives-answer", 2)]


def test_a_hint_may_quote_the_starters_own_code(verified):
    toml = f'hints = ["Look at `print(double(4))`."]\n{DRAWN}'
    assert verified(toml, DOUBLE + "print(double(4))", starter_py="print(double(4))").passed


def test_missing_languages_are_listed_as_advice(verified):
    toml = f'task.en = "Write double"\nhints = ["सोचो", {{ en = "a", hi = "अ" }}]\n{DRAWN}'
    verification = verified(toml, lesson_en_md="# Doubling\n\nAdd it to itself.\n")
    assert verification.passed
    assert [(it.kind, it.file, it.line) for it in verification.findings] == [
        ("missing-hindi", "lesson.en.md", None),
        ("missing-hindi", "exercise.toml", 1),
        ("missing-hindi", "exercise.toml", 2),
        ("missing-english", "exercise.toml", 3),
    ]


def test_a_lessons_examples_are_run(verified):
    lesson = "# Doubling\n\n## Example\n\n```python\nprint(2 + 2)\n```\n\n```output\n5\n```\n"
    assert [kind for kind, _ in faults(verified(DRAWN, lesson_en_md=lesson))] == ["lesson-untrue"]


WEAK = {
    "input": ('[[check]]\ninput = ["90"]\n[[check]]\ninput = ["9"]\n', GRADE),
    "prints": ('[[check]]\ninput = ["90"]\nprints = ["Pass"]\n', GRADE),
    "answers": ('[[check]]\ninput = ["90"]\nanswers = ["Pass"]\n', GRADE),
    "arguments": (
        '[[todo]]\ntitle = "t"\n[[todo.check]]\nvalue = "gap(9, 2)"\nequals = "7"\n',
        "def gap(a, b):\n    return abs(a - b)",
    ),
    "data": (
        '[[check]]\nvalue = "high"\n',
        "marks = [10, 90]\nhigh = [m for m in marks if m > 50]",
    ),
    "raise": (
        '[[check]]\nvalue = "half(4)"\n',
        "def half(n):\n    if n < 0:\n        raise ValueError('no')\n    return n / 2",
    ),
}


@pytest.mark.parametrize("name", WEAK)
def test_adding_the_suggested_checks_catches_every_survivor(verified, name):
    toml, solution = WEAK[name]
    starter = "marks = [10, 90]  # Pass, Fail, high, gap, half"
    before = verified(toml, solution, starter_py=starter)
    survivors = of_kind(before, "mutation-survives") + of_kind(before, "wrong-answer-passes")
    assert len(survivors) == before.mutations.tried - before.mutations.caught > 0
    assert all(any(line.startswith("+") for line in it.diff) for it in survivors)
    checks = "".join({it.check: None for it in before.findings if it.check})
    after = verified(toml + checks, solution, starter_py=starter)
    assert after.passed
    assert of_kind(after, "mutation-survives") == []
    assert "answers" in checks or name != "answers"


def test_a_survivor_is_shown_even_when_no_check_catches_it(verified):
    solution = "def double(n):\n    return n + n if n > -1000000 or True else 0"
    assert any(it.check is None for it in of_kind(verified(DRAWN, solution), "mutation-survives"))


def test_a_suggested_check_keeps_lists_that_pair_up_in_step(verified):
    solution = "def total(a, b):\n    return sum(a[n] * b[n] for n in range(min(len(a), len(b))))"
    survivors = of_kind(
        verified('[[check]]\nvalue = "total([1, 2], [3, 4])"', solution), "mutation-survives"
    )
    assert [it.check for it in survivors if "max(" in str(it.diff)] == [None]


def test_draws_too_long_to_write_out_do_not_stop_the_search(verified):
    toml = '[[check]]\nvalue = "top(a)"\nfor_any.a = "[randint(1, 9) for _ in range(400)]"'
    solution = "def top(a):\n    return max(a) if a else 0"
    assert of_kind(verified(toml, solution), "mutation-survives")


def test_mutants_that_loop_are_caught(verified):
    solution = (
        "def double(n):\n    i = n\n    while i != 0:\n        i -= 1\n        n += 1\n    return n"
    )
    mutations = verified(DRAWN, solution).mutations
    assert mutations.caught == mutations.tried > 5


def test_mutations_beyond_the_limit_are_counted(verified, monkeypatch):
    monkeypatch.setattr(mutants, "MAX_MUTANTS", 1)
    mutations = verified(DRAWN).mutations
    assert (mutations.tried, mutations.untried) == (1, 2)


def test_the_exit_status_is_that_of_the_worst_exercise(command, write_exercise):
    advised = write_exercise('[[check]]\nvalue = "double(0)"', DOUBLE)
    faulty = write_exercise(DRAWN, DOUBLE, {"starter.py": DOUBLE})
    broken = write_exercise("[[check]", DOUBLE)
    done = command("verify", advised)
    assert done.returncode == 0
    assert "+    return n - n" in done.stdout
    assert "[[check]]" in done.stdout
    assert command("verify", faulty, advised).returncode == 1
    done = command("verify", broken, faulty, advised, "--json")
    assert done.returncode == 2
    assert [it["passed"] for it in json.loads(done.stdout)] == [False, False, True]
    assert command("verify").returncode == 2
