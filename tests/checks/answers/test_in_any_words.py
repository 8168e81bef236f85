import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.checks.answers.judging.judgement import judge
from grader.checks.answers.learning.origins import origins_of
from grader.checks.answers.learning.solution import learn
from grader.checks.answers.text.turns import Shown
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.judge.solving import answer_key
from grader.sandbox.observation import Part
from grader.source import parse

PRIME = """
n = int(input("Number: "))
if all(n % it for it in range(2, n)):
    print(n, "is a prime number")
else:
    print(n, "is not a prime number")
"""
NUMBERS = [2, 9, 7, 4, 13, 25]
SHARE = "a = int(input())\nb = int(input())\nprint('Quotient:', a // b)\nprint('Remainder:', a % b)"
PAIRS = [[47, 6], [90, 7], [23, 5], [100, 9]]


def checks(inputs, more=""):
    return "\n".join(
        f"[[check]]\nanswers = true\ninput = {json.dumps(it)}\n{more}" for it in inputs
    )


def verdict(report):
    return "passed" if report.passed else "undecided" if report.undecided else "failed"


def saying(prime, other):
    return f"n = int(input())\nprint(f{prime!r} if all(n % i for i in range(2, n)) else f{other!r})"


@pytest.mark.parametrize(
    ("prime", "other", "expected", "inverted"),
    [
        ("Prime", "Not Prime", "passed", "failed"),
        ("Prime", "composite", "passed", "failed"),
        ("{n} prime hai", "{n} prime nahi hai", "passed", "failed"),
        ("Prime", "भाज्य", "passed", "failed"),
        ("True", "False", "passed", "failed"),
        ("Prime? Yes", "Prime? No", "passed", "failed"),
        ("PRIME NO.", "NON-PRIME NO.", "passed", "failed"),
        ("No. is prime", "No, it isn't prime", "passed", "failed"),
        ("अभाज्य है", "अभाज्य नहीं है", "passed", "undecided"),
        ("अभाज्य", "भाज्य", "undecided", "undecided"),
        ("1", "0", "undecided", "undecided"),
    ],
)
def test_a_verdict_counts_only_the_right_way_round(grading, prime, other, expected, inverted):
    grade = grading(checks(NUMBERS), PRIME)
    assert verdict(grade(saying(prime, other))) == expected
    assert verdict(grade(saying(other, prime))) == inverted


@pytest.mark.parametrize("attempt", ["x = 1", "input()\nprint('Bye')", "while True: pass"])
def test_a_program_that_gives_no_answer_passes_no_check(grading, attempt):
    assert grading(checks(NUMBERS), PRIME)(attempt).score == 0


def test_a_wording_is_free_of_values_and_tied_to_its_way_round(grading):
    grade = grading(checks(NUMBERS), PRIME)
    [wording] = grade(saying("{n} abhajya", "{n} bhajya")).wordings
    assert wording.text == "… abhajya = … is a prime number; … bhajya = … is not a prime number"
    assert [(it.given, it.expected, it.actual) for it in wording.examples] == [
        (("2",), "2 is a prime number", "2 abhajya"),
        (("9",), "9 is not a prime number", "9 bhajya"),
    ]
    alike = grade(
        "print('My program')\n" + saying("{n}  ABHAJYA!", "{n}: Bhajya.") + "\nprint('Bye')"
    )
    assert alike.wordings[0].text == wording.text
    assert grade(saying("{n} bhajya", "{n} abhajya")).wordings[0].text != wording.text


@pytest.mark.parametrize(("key", "expected"), [("accept", "passed"), ("refuse", "failed")])
def test_the_teacher_settles_a_wording_in_one_line(grading, key, expected):
    attempt = saying("abhajya", "bhajya")
    text = grading(checks(NUMBERS), PRIME)(attempt).wordings[0].text
    grade = grading(f"{key} = [{json.dumps(text)}]\n{checks(NUMBERS)}", PRIME)
    assert verdict(grade(attempt)) == expected
    assert verdict(grade(saying("bhajya", "abhajya"))) == "undecided"


def test_an_accepted_wording_does_not_excuse_a_wrong_answer(grading):
    text = grading(checks(NUMBERS), PRIME)(saying("abhajya", "bhajya")).wordings[0].text
    grade = grading(f"accept = [{json.dumps(text)}]\n{checks(NUMBERS)}", PRIME)
    assert (
        verdict(grade("n = int(input())\nprint('abhajya' if n % 2 or n == 2 else 'bhajya')"))
        == "failed"
    )


def test_a_hidden_check_gives_no_example_of_a_wording(grading):
    grade = grading(checks(NUMBERS[:2]) + checks([13, 25], "hidden = true\n"), PRIME)
    [wording] = grade(saying("abhajya", "bhajya")).wordings
    assert {it.given for it in wording.examples} == {("2",), ("9",)}


@pytest.mark.parametrize(
    ("printing", "hint"),
    [
        ("print('Remainder', a // b, 'Quotient', a % b)", "the words do not fit the value"),
        ("print('Quotient', a // b)", "should also give `5`, as in `Remainder: 5`"),
        ("print('Quotient', a / b)\nprint('Left', a % b)", "something like `Quotient: 7`"),
        ("print(a // b, a % b, a * b)", "gives another answer too"),
        ("pass", "prints nothing"),
    ],
)
def test_a_wrong_value_is_explained_in_both_languages(grading, printing, hint):
    report = grading(checks(PAIRS), SHARE)(f"a = int(input())\nb = int(input())\n{printing}")
    assert any(hint in it.text["en"] and "।" in it.text["hi"] for it in report.hints)


def test_no_example_is_blamed_that_the_attempt_gets_right(grading):
    solution = "a = int(input())\nb = int(input())\nprint('Larger:', max(a, b))"
    grade = grading(checks([[9, 2], [1, 8], [7, 3], [4, 6]]), solution)
    report = grade("a = int(input())\nb = int(input())\nprint('It is', a)")
    assert [it.status for it in report.checks] == ["passed", "failed", "passed", "failed"]


def test_one_mistake_in_different_words_is_one_mistake(grading):
    grade = grading(checks(PAIRS), SHARE)
    start = "a = int(input())\nb = int(input())\n"
    one = grade(start + "print('Quotient', a / b, 'Remainder', a % b)")
    other = grade(start + "print(a, 'me', b)\nprint('Bhagfal', a / b)\nprint('Shesh', a % b)")
    unlike = grade(start + "print('Quotient', a // b + 1, 'Remainder', a % b)")
    assert one.mistake == other.mistake != unlike.mistake


@pytest.mark.parametrize(
    ("printing", "expected"),
    [
        ("print('Total:-' + str(n))", "passed"),
        ("print('Total:-', n)", "passed"),
        ("print('Total:' + str(n))", "passed"),
        ("print('Total: ' + str(n))", "passed"),
        ("print('Total:' + str(-n))", "failed"),
        ("print('Total:-' + str(abs(n)))", "failed"),
        ("print('Total: -' + str(n))", "failed"),
    ],
)
@pytest.mark.parametrize("listed", [False, True])
def test_a_dash_after_a_colon_is_a_sign_only_if_the_runs_show_it(
    grading, listed, printing, expected
):
    toml = checks([21, -1, 4])
    for answer in [105, -5, 20] if listed else ():
        toml = toml.replace("true", str(answer), 1)
    grade = grading(toml, "print('Change:', int(input()) * 5)")
    assert verdict(grade(f"n = int(input()) * 5\n{printing}")) == expected


@pytest.mark.parametrize(
    ("lines", "passes"),
    [
        (["The larger of 3 and 9 is 9"], True),
        (["9 is larger than 3"], True),
        (["The larger of 3 and 9 is 3"], False),
        (["9 or 8"], False),
        (["Larger: 8", "Larger: 9"], False),
        (list("789"), False),
    ],
)
def test_a_single_check_is_enough_for_a_value(grading, lines, passes):
    grade = grading(checks([[3, 9]]), "print('Larger:', max(int(input()), int(input())))")
    attempt = "input()\ninput()\n" + "\n".join(f"print({it!r})" for it in lines)
    assert grade(attempt).passed is passes


def test_a_single_check_of_a_verdict_reads_its_words(grading):
    grade = grading(checks([7]), PRIME)
    verdicts = [verdict(grade(saying(it, ""))) for it in ("Prime", "{n} is not prime", "abhajya")]
    assert verdicts == ["passed", "failed", "undecided"]


def test_a_number_typed_into_the_solution_is_its_answer_if_nothing_else_is(grading):
    grade = grading("check = [{answers = true}]", "print('Sum is 7')")
    assert (grade("print(3 + 4)").passed, grade("print(8)").passed) == (True, False)


def test_a_solution_with_nothing_to_check_is_refused(grading):
    with pytest.raises(grader.ExerciseError, match="nothing would be checked"):
        grading(checks([1, 2]), "input()\nprint('Done')")("pass")


def test_a_result_may_have_the_words_of_a_menus_entry(grading):
    menu = "while True:\n    print('1. Square')\n    print('2. Stop')\n"
    menu += "    if input('Choice: ') == '2': break\n    print('Square:', int(input('Side: ')) {})"
    grade = grading(checks([[1, 4, 2], [1, 3, 1, 7, 2], [1, 9, 2]]), menu.format("** 2"))
    assert grade(menu.format("** 2.0")).passed
    assert not grade(menu.format("* 4")).passed


def test_each_function_is_judged_by_what_it_prints(grading):
    calls = [f"{name}({n})" for name in ("parity", "half") for n in (4, 7, 10, 13)]
    toml = "\n".join(f'[[check]]\nanswers = true\nvalue = "{it}"' for it in calls)
    program = "def parity(n): print({})\ndef half(n): print({})"
    grade = grading(toml, program.format("'Odd' if n % 2 else 'Even'", "'Half is', n / 2"))
    assert grade(
        program.format("n, 'is not even' if n % 2 else 'is even'", "n, '/ 2 =', n / 2")
    ).passed
    report = grade(program.format("'Even' if n % 2 else 'Odd'", "n / 2"))
    assert [it.status for it in report.checks] == ["failed"] * 4 + ["passed"] * 4


def test_an_answer_after_a_long_working_is_found(grading):
    grade = grading(checks([5, 40, 20000]), "print('Sum:', sum(range(int(input()) + 1)))")
    assert grade(
        "r = range(int(input()) + 1)\nprint(*r, sep='+', end='')\nprint(' =', sum(r))"
    ).passed


def test_a_saved_key_judges_without_the_solution(write_exercise):
    key = answer_key(grader.load(write_exercise(checks(NUMBERS), PRIME)))
    saved = Key.from_json(key.to_json())
    for words, status in (("Prime", "Composite"), "passed"), (("Composite", "Prime"), "failed"):
        assert {it.status for it in Attempt.of(saved, saying(*words)).verdicts} == {status}


def shown(printed):
    asked = (tuple(Part("ask", "", str(it)) for it in pair) for pair in PAIRS)
    return [Shown((*asks, Part("out", text))) for asks, text in zip(asked, printed, strict=True)]


LEARNED = learn(
    origins_of(SHARE, parse(SHARE)),
    shown(f"Quotient: {a // b}\nRemainder: {a % b}\n" for a, b in PAIRS),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text("ab नहीं:-=,.\n\t[]{}()0189e+>|"), min_size=4, max_size=4))
def test_no_output_without_the_answers_passes(printed):
    assert judge(LEARNED, shown(printed)).mismatches


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.text("klmxyz", min_size=1, max_size=6), min_size=3, max_size=3, unique=True),
    st.sampled_from([" ", ": ", " = ", ":-", ":- ", " is ", "\n"]),
    st.sampled_from(["\n", ", ", " and "]),
)
def test_right_values_pass_under_any_labels(words, mark, joint):
    heading, one, other = words
    printed = (f"{heading}\n{one}{mark}{a // b}{joint}{other}{mark}{a % b}" for a, b in PAIRS)
    findings = judge(LEARNED, shown(printed))
    assert (findings.mismatches, findings.doubts) == ({}, ())


def test_drawn_inputs_are_learned_from_too(grading):
    grade = grading(
        'check = [{input = ["{a}", "{b}"], answers = true, for_any = {a = "randint(-9, 9)", '
        'b = "randint(0, 9)"}}]',
        "print('Sum:', int(input('Number 1? ')) + int(input('Number 2? ')))",
    )
    assert grade("a = int(input()); b = int(input()); print(a, '+', b, '=', a + b)").passed
    assert not grade("a = int(input()); b = int(input()); print(a, '+', b, '=', a - b)").passed


def test_a_message_in_finally_is_not_passed_over(grading):
    program = "try:\n    print(6 // int(input()))\nexcept ZeroDivisionError:\n    print('Error')\n"
    grade = grading(checks([2, 0, 3, 0]), program + "finally:\n    print('Program over')")
    endings = "finally: print('Bye')", "else: print('Bye')"
    assert [verdict(grade(program + it)) for it in endings] == ["passed", "undecided"]


def test_no_vowels_and_a_count_of_0_say_the_same(grading):
    start = "n = sum(it in 'aeiou' for it in input())\n"
    in_words, in_figures = "print(f'Vowels: {n}' if n else 'No vowels')", "print('Vowels =', n)"
    for solution, attempt in (in_words, in_figures), (in_figures, in_words):
        assert grading(checks(["sky", "moon", "banana", "dry"]), start + solution)(
            start + attempt
        ).passed


LISTS = ["[5, 2, 5, 9]", "[8, 1, 3, 1, 1]", "[7, 4]", "[6, 9, 2, 2]"]
COUNTS = "for x in dict.fromkeys(L): print(x, 'occurs', L.count(x), 'times')"


@pytest.mark.parametrize(
    ("solution", "attempt", "expected"),
    [
        ("print(sum(L) / 7)", "print(f'{sum(L) / 7:.2f}')", "passed"),
        ("print(sum(L) / 7)", "print(f'{sum(L) / 7:.1f}')", "undecided"),
        ("print(sum(L) / 7)", "print(round(sum(L) / 7))", "failed"),
        ("print(round(sum(L) / 7, 1))", "print(sum(L) / 7)", "passed"),
        ("print(L[0])", "print(f'{L[0]:02}')", "passed"),
        ("print(L[0])", "print('0' * L[1] + str(L[0]))", "undecided"),
        ("print(sorted(L))", "print(*sorted(L)[::-1])", "failed"),
        ("print([x for x in L if x > 1])", "print(sorted(x for x in L if x > 1))", "undecided"),
        ("print({*L})", "print(*sorted({*L}, reverse=True))", "passed"),
        (COUNTS, "for x in sorted({*L}): print(x, L.count(x))", "passed"),
        (COUNTS, "print(dict(zip(sorted({*L}), map(L.count, dict.fromkeys(L)))))", "failed"),
        ("print('Total:-' + str(sum(L)))", "print(sum(L))", "passed"),
        ("print(f'Rs {sum(L) * 1000:,}')", "print(sum(L) * 1000)", "passed"),
        ("print(sum(L) * 1000)", "print(f'Rs.{sum(L) * 1000:,}/-')", "passed"),
        (
            "print('Top', max(L))\nprint('Rest', L[1:])",
            "print('Rest', max(L), 'Top', L[1:])",
            "failed",
        ),
        ("print(max(L))\nprint('Size', len(L))", "print('Size', len(L))\nprint(max(L))", "passed"),
        ("print('Top', max(L), 'Size', len(L))", "print(len(L), max(L))", "undecided"),
        ("for x in L: print('* ' * x)", "for x in L: print('*' * x)", "undecided"),
    ],
)
def test_rounding_order_and_spacing_count_only_where_they_are_the_answer(
    grading, solution, attempt, expected
):
    start = "L = eval(input())\n"
    assert verdict(grading(checks(LISTS), start + solution)(start + attempt)) == expected


STACK = """
stack = []
while (choice := input()) != "3":
    match choice:
        case "1": stack.append(input())
        case "2": print(stack.pop() if stack else "Empty")
"""
TURNS = [[2, 1, 40, 1, 50, 2, 3], [1, 60, 1, 70, 1, 80, 2, 2, 3], [1, 90, 2, 2, 3]]
STARS = "n = int(input())\nfor i in range(1, n + 1): print('*' * i)"


@pytest.mark.parametrize(
    ("inputs", "solution", "mistake", "hint"),
    [
        (NUMBERS, PRIME, ("is a", "is not a"), "something like `2 is a prime number`"),
        (NUMBERS, PRIME, ("else:\n    print", "print"), "`2 is not a prime number` too"),
        (NUMBERS, PRIME, ("else:", "else:\n  for _ in 'ab':"), "more than once"),
        (TURNS, STACK, ("pop()", "pop(0)"), "after input 6, `2`. You printed `40`"),
        ([2, 3, 5], STARS, ("n + 1", "n"), "The row `**` is missing"),
        ([2, 3, 5], STARS, ("n + 1", "n + 2"), "The row `***` is not part"),
        (
            [12, 15, 13],
            "print(*range(0, int(input()), 1))",
            ("()), 1", "()) - 1, 1"),
            "…, `9`, `10`, `11`",
        ),
    ],
)
def test_a_hint_says_what_is_wrong_and_where(grading, inputs, solution, mistake, hint):
    report = grading(checks(inputs), solution)(solution.replace(*mistake))
    assert any(hint in it.text["en"] and "।" in it.text["hi"] for it in report.hints)


@pytest.mark.parametrize(
    ("inputs", "solution", "attempt"),
    [
        (
            PAIRS,
            SHARE,
            "a = int(input())\nb = int(input())\nq = a / b\nprint('Bhag', q, 'Shesh', a % b)",
        ),
        (NUMBERS, PRIME, saying("Prime", "Not prime").replace("range(2", "range(1")),
    ],
)
def test_a_fix_is_found_for_an_attempt_in_other_words(grading, inputs, solution, attempt):
    assert grading(checks(inputs), solution)(attempt, fix=True).fix is not None


def test_a_tables_index_and_layout_are_no_answers(grading):
    pytest.importorskip("pandas")
    start = "import pandas as pd\ns = pd.Series(eval(input()))\n"
    grade = grading(
        f'packages = ["pandas"]\n{checks(LISTS)}', start + "print(s[s > 4])\nprint(s.sum())"
    )
    assert grade(start + "print(s)\nprint('Big:', list(s[s > 4]), 'Total:', s.sum())").passed
    assert not grade(start + "print(s[s > 5])\nprint(s.sum())").passed


def test_a_menus_last_option_may_be_left_to_else(grading):
    start = "c = int(input('1 or 2? '))\nn = int(input('n? '))\n"
    solution = start + "if c == 1: print('Double', n * 2)\nelse: print('Half', n / 2)"
    grade = grading(checks([[1, 7], [2, 9], [1, 20], [2, 30]]), solution)
    assert grade(start + "print('It is', n * 2 if c == 1 else n / 2)").passed
    assert not grade(start + "print('It is', n * 2)").passed


MONTHS = """
month = int(input("Month: "))
leap = input("Leap? ") == "y"
if month == 1: print("January has 31 days")
elif month == 2: print("February has 29 days" if leap else "February has 28 days")
elif month == 3: print("March has 31 days")
elif month == 4: print("April has 30 days")
"""


@pytest.mark.parametrize("mistake", [("April has 30", "April has 31"), ("March", "January")])
def test_a_reply_that_follows_from_a_choice_is_checked(grading, mistake):
    grade = grading(checks([[month, leap] for month in (1, 2, 3, 4) for leap in "yn"]), MONTHS)
    assert grade(MONTHS.replace(" has", ":")).passed
    assert not grade(MONTHS.replace(*mistake)).passed


BANK = """
balance = 100
while True:
    choice = int(input("1 withdraw, 2 balance, 3 exit: "))
    if choice == 3: break
    if choice == 2: print("Balance is", balance); continue
    amount = int(input("Amount: "))
    if amount > balance: print("Insufficient balance")
    else: balance -= amount; print("Amount withdrawn")
"""


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (('print("Amount withdrawn")', "pass"), "passed"),
        (('"Amount withdrawn"', '"Balance is", balance'), "passed"),
        (("    choice =", "    print('2. Balance')\n    choice ="), "passed"),
        (('print("Insufficient balance")', "pass"), "failed"),
        (('"Insufficient balance"', '"Amount withdrawn"'), "failed"),
    ],
)
def test_a_menu_must_say_a_refusal_but_need_not_say_done(grading, change, expected):
    grade = grading(checks([[1, 30, 2, 3], [1, 500, 2, 3], [1, 60, 1, 70, 2, 3], [2, 3]]), BANK)
    assert verdict(grade(BANK.replace(*change))) == expected


@pytest.mark.parametrize(
    ("printing", "expected"),
    [
        ("print('R =', a % b, 'Q =', a // b)", "passed"),
        ("print('R =', a // b, 'Q =', a % b)", "failed"),
        ("print(a % b, 'is the remainder beside quotient', a // b)", "passed"),
    ],
)
def test_a_label_may_be_an_initial_or_part_of_a_sentence(grading, printing, expected):
    grade = grading(checks(PAIRS), SHARE)
    assert verdict(grade(f"a = int(input())\nb = int(input())\n{printing}")) == expected
