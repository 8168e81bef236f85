import csv
import json
from textwrap import dedent

import pytest

import grader

COUNT = """\
def count(marks, limit):
    total = 0
    for mark in marks:
        if mark >= limit:
            total += 1
    return total
"""
COUNT_CHECKS = """
[[check]]
value = "count([3, 8, 5, 9], 5)"
[[check]]
value = "count([], 2)"
[[check]]
value = "count([9, 1, 4, 6], 2)"
"""
TWO_TODOS = """
[[todo]]
title = "Double"
[[todo.check]]
value = "double(n)"
for_any.n = "randint(3, 50)"
[[todo]]
title = "Halve"
[[todo.check]]
value = "halve(n)"
for_any.n = "randint(3, 50)"
"""
BOTH = "def double(n):\n    return n * 2\ndef halve(n):\n    return n // 2\n"


@pytest.fixture
def counting(grading):
    return grading(COUNT_CHECKS, COUNT)


def test_fix_keeps_comments_layout_and_hindi_names(counting):
    source = dedent("""\
        # गिनती
        def count( अंक,सीमा ):

        \tकुल=0   # शुरू
        \tfor हर in अंक:
        \t\tif (हर>सीमा):  # पास?
        \t\t\tकुल+=1
        \treturn कुल""")
    assert counting(source, fix=True).fix == source.replace("हर>", "हर>=")


def test_moved_line_takes_its_comment_along(counting):
    right = COUNT.replace("return total", "return total  # the answer")
    assert counting(right.replace("    return", "        return"), fix=True).fix == right


def test_three_slips_are_mended_together(counting):
    source = COUNT.replace(">=", ">").replace("= 0", "= 1").replace("return total", "print(total)")
    assert counting(source, fix=True).fix == COUNT


def test_two_slips_on_one_line_are_mended(grading):
    right = "def mean(marks):\n    return sum(marks) / len(marks)\n"
    grade = grading(
        '[[check]]\nvalue = "mean([1, 2, 4])"\n[[check]]\nvalue = "mean([9, 2])"', right
    )
    source = "def mean(a):\n    t = sum(a)\n    n = len(a)\n    print(t // n)\n"
    assert grade(source, fix=True).fix == source.replace("print(t // n)", "return t / n")


def test_pupil_is_told_the_line_but_not_the_edit(counting):
    report = counting(COUNT.replace(">=", "<"), locate=True)
    assert report.fix is None
    assert 4 in [hint.line for hint in report.hints[:2]]
    assert ">=" not in report.to_json()


def test_same_attempt_always_gets_the_same_report(counting):
    source = COUNT.replace(">=", "==").replace("+= 1", "+= mark")
    assert len({counting(source, fix=True).to_json() for _ in range(3)}) == 1


RANKED = """\
def ranked(rows):
    done = []
    while rows:
        best = rows[0]
        for row in rows:
            if row[1] > best[1]:
                best = row
        rows.remove(best)
        done.append(best)
    return done
"""
SORTED = "def ranked(rows):\n    rows.sort(key=lambda row: row[1], reverse=True)\n    return rows\n"
SWAPPED = """\
def ranked(rows):
    for i in range(len(rows)):
        for j in range(len(rows) - 1):
            if rows[j][1] < rows[j + 1][1]:
                rows[j], rows[j + 1] = rows[j + 1], rows[j]
    return rows
"""


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        (RANKED, ("[1] > best[1]", "[1] < best[1]")),
        (RANKED, ("row[1] > best[1]", "row < best")),
        (RANKED, ("(best)", "(row)")),
        (RANKED, ("best = row\n", "row = best\n")),
        (RANKED, ("remove", "removes")),
        (RANKED, ("        rows.remove(best)\n        done", "    rows.remove(best)\n    done")),
        (SORTED, ("key=", "")),
        (SORTED, ("key=lambda row: row[1], ", "")),
        (SWAPPED, ("len(rows) - 1", "len(rows - 1)")),
        (SWAPPED, (", rows[j + 1] = rows[j + 1], ", " = rows[j + 1]; rows[j + 1] = ")),
    ],
    ids=lambda it: it[1] if isinstance(it, tuple) else "",
)  # fmt: skip
def test_slip_in_another_approach_than_the_solutions_is_fixed(grading, right, slip):
    rows = [("Ravi", 61), ("Asha", 88), ("Zoya", 47), ("Lata", 73), ("Dev", 52)]
    checks = "".join(f'[[check]]\nvalue = "ranked({rows[:n]})"\n' for n in (5, 3, 1, 0))
    grade = grading(checks, "def ranked(rows):\n    return sorted(rows, key=lambda r: -r[1])\n")
    fix = grade(right.replace(*slip), fix=True).fix
    assert fix is not None
    assert "-r[1]" not in fix


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "return 7",
        "for mark in marks:\n        spare = mark\n    return 0",
        "for mark in marks:\n        spare = mark",
        "while False:\n        limit = 0\n    return len(marks)",
    ],
)
def test_solution_is_never_pasted_over_the_pupils_code(grading, body):
    solution = "def count(marks, limit):\n    return len([m for m in marks if m >= limit])\n"
    report = grading(COUNT_CHECKS, solution)(f"def count(marks, limit):\n    {body}\n", fix=True)
    assert report.fix is None


def test_fix_that_agrees_widely_beats_one_that_suits_the_checks(grading):
    # With this one check, `n + n` would pass as `n + n + 1`, and `n * 2` as `n * 3`.
    grade = grading('[[check]]\nvalue = "square(3)"', "def square(x):\n    return x ** 2\n")
    source = "def square(n):\n    result = n * 2\n    return result\n"
    namespace = {}
    exec(grade(source, fix=True).fix, namespace)
    assert namespace["square"](7) == 49


def test_earliest_todo_gets_its_line_though_a_later_one_cannot_be_fixed(grading):
    source = "def double(n):\n    twice = n + 2\n    return twice\ndef halve(n):\n    pass\n"
    report = grading(TWO_TODOS, BOTH)(source, fix=True)
    assert 2 in [hint.line for hint in report.hints[:2]]
    assert report.fix is None


def test_slips_in_two_todos_are_both_fixed(grading):
    assert grading(TWO_TODOS, BOTH)(BOTH.replace("*", "+").replace("//", "%"), fix=True).fix == BOTH


def test_first_fault_that_the_example_meets_is_told_first(grading):
    solution = COUNT.replace("total += 1", "return mark").replace("return total", "return -1")
    source = "def count(a, b):\n    for x in a:\n        if x < b:\n            return x\n"
    grade = grading('[[check]]\nvalue = "count([3, 4], 5)"' + COUNT_CHECKS, solution)
    told = [hint for hint in grade(source, locate=True).hints if "x < b" in hint.text.en]
    assert [hint.line for hint in told] == [3]


def test_explained_error_leads_back_to_where_the_trouble_began(counting):
    hint = counting(COUNT.replace("= 0", "= []"), locate=True).hints[0]
    assert hint.line == 2
    assert "stopped on line 5" in hint.text.en


@pytest.mark.parametrize(
    ("check", "solution", "slip"),
    [
        ('input = ["4"]', 'n = int(input("n? "))\nprint("Next:", n + 1)\n', ("+", "-")),
        ('input = ["4"]\nanswers = true', 'n = int(input())\nprint("Next", n + 1)\n', ("+", "-")),
        ('prints = ["Mean 0.33"]\ntolerance = 0.01', 'n = 3\nprint("Mean", 1 / n)\n', ("/", "//")),
        ('file = "a.txt"', 'with open("a.txt", "w") as f:\n    f.write("Hi")\n', ("Hi", "hi")),
        ('value = "f(4)"\nsatisfies = "result > 4"', "def f(n):\n    return n + 1\n", ("+", "-")),
        ('value = "f(0)"\nraises = "AssertionError"', "def f(n):\n    assert 0 < n\n", ("<", "<=")),
        ('value = "y"\ngiven.x = "7"\nhidden = true', "x = 2\ny = x * x\n", ("*", "+")),
        ('value = "f(3)"', "def f(n):\n    return {n / 7, 0.1 + 0.2}\n", ("/", "*")),
    ],
)  # fmt: skip
def test_every_kind_of_check_can_be_searched(grading, check, solution, slip):
    assert (
        grading(f"[[check]]\n{check}", solution)(solution.replace(*slip), fix=True).fix == solution
    )


@pytest.mark.parametrize(
    "slip",
    [
        ("marks:", "marks"),
        ("if", "If"),
        (">=", "=>"),
        ("limit):", "limit:"),
        ("    total = 0", "   total = ०"),
        ("    return", "   return"),
    ],
)
def test_slip_of_typing_is_fixed(counting, slip):
    source = COUNT.replace(*slip, 1).replace("\n   total = ०", "\n    total = ०")
    assert counting(source, fix=True).fix == COUNT


@pytest.mark.parametrize(
    "line",
    [
        "while True: pass",
        # In one leap: to fill the memory bit by bit takes time, and either limit may come first.
        "while True: marks += [1] * 10**9",
        "while True: print('x' * 999)",
        "count(marks, limit)",
        "x = " + "1 + " * 190 + "1; return",
        "x = 0x" + "f" * 5000 + "; return",
        "_sw1tch_.clear()",
        "import sys; sys.exit()",
    ],
    ids=lambda line: line[:30],
)
def test_unruly_program_keeps_its_verdict(counting, line):
    source = COUNT.replace("    total = 0", f"    total = 0\n    {line}")
    plain, located = counting(source), counting(source, fix=True)
    assert (located.passed, located.checks) == (False, plain.checks)
    assert located.fix is None or counting(located.fix).passed


def test_idle_loop_does_not_stand_in_the_way_of_a_fix(grading):
    solution = COUNT.replace("total = 0", "total = 0\n    for _ in range(999): spare = 0")
    source = solution.replace(">=", "<").replace("+= 1", "+= 2")
    assert grading(COUNT_CHECKS, solution)(source, fix=True).fix is not None


def test_nothing_that_a_candidate_prints_reaches_the_pupil(grading):
    solution = 'def word(n):\n    return "sesame" * n\n'
    source = 'def word(n):\n    text = "x"\n    print(text)\n    raise ValueError(text)\n'
    report = grading('[[check]]\nvalue = "word(2)"\nhidden = true', solution)(source, locate=True)
    assert "sesame" not in report.to_json()


def test_hint_moves_on_when_one_of_several_mistakes_is_mended(grading):
    solution = (
        "def fee(age):\n    if age < 5:\n        return 0\n    if age < 60:\n"
        "        return age * 2\n    return age // 3 + age % 7 - age // 11\n"
    )
    checks = "".join(f'[[check]]\nvalue = "fee({it})"\n' for it in (2, 10, 30, 61, 75, 88))
    grade = grading(checks, solution)
    beyond_mending = solution.replace("age // 3 + age % 7 - age // 11", "len(str(age))")
    both = grade(beyond_mending.replace("* 2", "+ 2"), fix=True)
    assert both.fix is None
    assert [it.line for it in both.hints if "should have returned `20`" in it.text.en] == [5]
    assert 5 not in [it.line for it in grade(beyond_mending, locate=True).hints]


def test_pupils_variable_is_not_written_out_of_its_branch(grading):
    solution = "def cost(n):\n    if n < 9:\n        return (n - 2) * 5\n    return (n - 7) * 8\n"
    source = (
        "def cost(n):\n    if n < 9:\n        extra = n - 2\n        return extra * 5\n"
        "    else:\n        extra = n - 2\n        return extra * 8\n"
    )
    grade = grading('[[check]]\nvalue = "cost(n)"\nfor_any.n = "randint(1, 30)"', solution)
    assert grade(source, fix=True).fix == source.replace(
        "2\n        return extra * 8", "7\n        return extra * 8"
    )


def test_what_was_typed_is_not_changed_to_suit_a_loop(grading):
    solution = "n = int(input())\nfor i in range(1, n + 1):\n    print(i)\n"
    fix = grading('[[check]]\ninput = ["4"]', solution)(solution.replace(" + 1", ""), fix=True).fix
    assert fix == solution


def test_branch_is_never_switched_off(grading):
    solution = "def bonus(runs):\n    return runs + 5\n"
    source = (
        "def bonus(runs):\n    if runs > 3:\n        return len(str(runs))\n    return runs + 5\n"
    )
    grade = grading('[[check]]\nvalue = "bonus(n)"\nfor_any.n = "randint(1, 50)"', solution)
    assert "if runs > 3:" in (grade(source, fix=True).fix or source)


def test_teachers_data_is_never_edited(grading):
    solution = "marks = [4, 9, 6]\nprint(max(marks) - 1)\n"
    source = "marks = [4, 9, 6]\nprint(sorted(marks, key=lambda it: it * it)[-1], end='\\n')\n"
    fix = grading("[[check]]\noutput = true", solution)(source, fix=True).fix
    assert (fix or source).startswith("marks = [4, 9, 6]\n")


def test_line_of_a_later_todo_is_not_blamed(grading):
    toml = '[[todo]]\ntitle = "A"\n[[todo.check]]\nvalue = "a"\n'
    toml += '[[todo]]\ntitle = "B"\n[[todo.check]]\nvalue = "b"\n'
    source = "# TODO 1\na = len('x' * 40)\n# TODO 2\nb = 7\nc = 0\n"
    report = grading(toml, "a = 7\nb = 7\n")(source, locate=True)
    assert {it.line for it in report.hints} <= {2, None}


def test_hidden_example_gives_the_line_and_none_of_its_values(grading):
    checks = '[[check]]\nvalue = "count([1], 5)"\n'
    checks += '[[check]]\nvalue = "count([4711, 3], 4711)"\nhidden = true'
    report = grading(checks, COUNT)(COUNT.replace(">=", ">"), locate=True)
    assert report.hints[0].line == 4
    assert "4711" not in report.to_json()


def test_sample_attempts_are_fixed_on_their_own_lines(attempts):
    exercise = grader.load("nearest-neighbour")
    with (attempts / "expected.csv").open(encoding="utf-8") as file:
        lines = {row["file"]: row["line"] for row in csv.DictReader(file)}
    for name in "caret", "drops-zeros", "label-typo", "no-root", "same-index-twice":
        source = (attempts / f"{name}.py").read_text("utf-8")
        report = grader.grade(exercise, source, fix=True)
        pairs = enumerate(zip(source.split("\n"), report.fix.split("\n"), strict=True), 1)
        changed = [n for n, (old, new) in pairs if old != new]
        assert changed == [report.hints[0].line] == [int(lines[f"{name}.py"])]


def test_check_shows_the_fix_only_when_asked(command, attempts):
    arguments = "check", "nearest-neighbour", attempts / "keeps-the-bad-rows.py"
    assert "+clean = [row for row in students if None not" in command(*arguments, "--fix").stdout
    assert json.loads(command(*arguments, "--json").stdout)["fix"] is None


def test_todos_that_are_marked_together_share_the_code_below(grading):
    toml = (
        '[[todo]]\ntitle = "Sum"\ncheck = [{value = "total"}]\n'
        '[[todo]]\ntitle = "Count"\ncheck = [{value = "count"}]'
    )
    loop = "for n in range(3, 9):\n    total += n\n    count += 1\n"
    start = "total = count = 0\n# TODO 1: Mend the sum.\n# TODO 2: Mend the count.\n"
    report = grading(toml, start + loop)(start + loop.replace("+= n", "-= n"), fix=True)
    assert (report.hints[0].line, report.fix) == (5, start + loop)


def test_line_that_comes_too_late_is_not_called_missing(grading):
    start, end = (
        "def run(days):\n    km = 3\n    done = 0\n    for _ in range(days):\n",
        "    return done",
    )
    adds, grows = "        done = done + km\n", "        km = km * 2 + 1\n"
    checks = '[[check]]\nvalue = "run(n)"\nfor_any.n = "randint(2, 9)"'
    report = grading(checks, start + adds + grows + end)(start + grows + adds + end, locate=True)
    assert "Line 5 ran too early: line 6 had not yet" in report.hints[0].text.en
