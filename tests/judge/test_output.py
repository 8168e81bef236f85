import pytest


def printing(*lines):
    return "\n".join(f"print({line!r})" for line in lines) or "pass"


@pytest.mark.parametrize(
    ("printed", "passes"),
    [
        ("a b\n\nक़ 28.26", True),
        ("a b  \r\n\r\n\u0958 28.259999999999998\n\n\n", True),
        ("a b\nक़ 28.26", False),
        (" a b\n\nक़ 28.26", False),
        ("A b\n\nक़ 28.26", False),
        ("a b\n\nक़ -28.26", False),
        ("a b\n\nक़ 28.260", False),
        ("a b\n\nक़ 28.26\nmore", False),
    ],
)
def test_whole_output_ignores_only_what_cannot_be_seen(grading, printed, passes):
    assert grading("[[check]]", printing("a b", "", "क़ 28.26"))(printing(printed)).passed is passes


@pytest.mark.parametrize(
    ("lines", "passes"),
    [
        (["9 is not prime", "Total: 4"], True),
        (["9", "trying 2", "9 is not prime", "[1, 2]", "i = 4", "Total: 4", "bye"], True),
        (["total so far 2", "9 is not prime", "Total: 4"], True),
        (["9 is not prime", "9 is composite", "Total: 4"], False),
        (["Total: 4", "9 is not prime"], False),
        (["9 is not prime", "Total: 44"], False),
        (["So 9 is not prime", "Total: 4"], False),
        (["9 is prime", "9 is not prime", "Total: 4"], False),
        (["9 is not prime", "Total: 3", "Total: 4"], False),
        (["9 is not prime", "Total: 4", "Total: 4"], False),
        (["9 is not prime", "Total: 4", "total: four or so"], False),
    ],
)
def test_prints_allows_debugging_lines_but_no_rival(grading, lines, passes):
    grade = grading(
        'check = [{prints = ["9 is not prime", "Total: 4"]}]',
        printing("9 is not prime", "Total: 4"),
    )
    assert grade(printing(*lines)).passed is passes


def test_a_line_that_another_check_expects_is_a_rival(grading):
    grade = grading(
        'check = [{input = "2", prints = "Even"}, {input = "3", prints = "Odd"}]',
        "print('Odd' if int(input()) % 2 else 'Even')",
    )
    assert not grade("print('Even'); print('Odd')").passed


def test_what_the_solution_also_prints_is_no_rival(grading):
    grade = grading('check = [{prints = "Row 2"}]', printing("Row 1", "Row 2", "Row 3"))
    assert grade(printing("Row 1", "Row 2", "Row 3", "done")).passed
    assert grade(printing("Row 2")).passed


def test_printed_numbers_take_the_tolerance_and_lines_any_order(grading):
    grade = grading("check = [{tolerance = 0.01, any_order = true}]", printing("a 3.14", "b 2"))
    assert grade(printing("b 2.0", "a 3.1416")).passed
    assert not grade(printing("b 2", "a 3.16")).passed


@pytest.mark.parametrize(
    "asking",
    [
        "n = input()",
        "n = input('Your number, please: ')",
        "print('Type a number')\nn = input()",
        "print('n = ', end='')\nn = input()",
        "input('Press Enter to start')\nn = input()",
        "import sys\nn = sys.stdin.read()",
    ],
)
@pytest.mark.parametrize("asked", ["n = input('n? ')", "print('Give n')\nn = input()"])
def test_prompts_are_not_output(grading, asked, asking):
    grade = grading('check = [{input = "4"}]', f"{asked}\nprint(int(n) * 2)")
    assert grade(f"{asking}\nprint(int(n) * 2)\ninput('Press Enter')").passed
    assert not grade(f"{asking}\nprint(int(n) * 3)").passed


def test_prompts_and_answers_are_shown_in_the_transcript(grading):
    grade = grading('check = [{input = "4"}]', "print(input())")
    assert grade("print(input('n? '))").stdout == "n? 4\n4\n"


def test_a_result_before_a_bare_input_is_not_taken_for_a_prompt(grading):
    program = "for _ in range(3):\n    n = int(input())\n    print({})"
    grade = grading("check = [{input = [1, 2, 3]}]", program.format("n * 2"))
    assert grade(program.format("n + n")).passed
    assert not grade(program.format("6")).passed


def test_asking_for_too_much_input_cannot_be_caught(grading):
    grade = grading('check = [{input = "4", prints = "4"}]', "print(input())")
    report = grade("print(input())\ntry:\n    more = input()\nexcept BaseException:\n    pass")
    assert (report.checks[0].status, report.error.type) == ("failed", "InputLimit")
    assert report.error.line == 3


def test_beside_value_output_is_what_the_expression_prints(grading):
    grade = grading(
        'check = [{value = "greet(\'Asha\')", output = "Hello Asha"}]',
        "def greet(name): print('Hello', name)",
    )
    assert grade("print('testing')\ndef greet(n): print(f'Hello {n}')\ngreet('x')").passed
    assert not grade("print('Hello Asha')\ndef greet(n): pass").passed


def test_one_more_row_of_a_pattern_is_a_rival(grading):
    grade = grading('check = [{prints = ["*", "**"]}]', printing("*", "**"))
    assert grade(printing("----", "*", "**")).passed
    assert not grade(printing("*", "**", "***")).passed


@pytest.mark.parametrize("key", ["prints", "answers"])
@pytest.mark.parametrize("between", ["pass", "input()"])
def test_printing_every_answer_fails_every_check(grading, key, between):
    toml = f'check = [{{input = 4, {key} = "leap year"}}, {{input = 5, {key} = "common one"}}]'
    right = "print('common one' if int(input()) % 4 else 'leap year')\n"
    grade = grading(toml, right)
    assert grade(f"{right}print('Bye')\n{between}").passed
    both = f"n = input()\nprint('leap year')\n{between}\nprint('common one')\n{between}"
    assert grade(both).score == 0


@pytest.mark.parametrize("asking", ["input()", "input('Choice: ')", "print('Choice') or input()"])
def test_the_last_line_of_a_menu_counts_alike_however_the_choice_is_asked(grading, asking):
    menu = "while True:\n    print('1. Hello')\n    print('2. Exit')\n    c = {}\n"
    menu += "    if c == '2': break\n    print({!r})"
    grade = grading("check = [{input = [1, 2]}]", menu.format("input()", "Hello"))
    assert grade(menu.format(asking, "Hello") + "\nprint()").passed
    assert not grade(menu.format(asking, "Bye")).passed


@pytest.mark.parametrize("asking", ["", "'Word: '"])
def test_results_on_one_line_are_not_taken_for_prompts(grading, asking):
    program = "for n in range(3):\n    w = input({})\n    print({}, end=' ')"
    grade = grading('check = [{input = ["a", "b", "c"]}]', program.format("", "w.upper()"))
    assert grade(program.format(asking, "w.upper()") + "\nprint()").passed
    assert not grade(program.format(asking, "'C' if n == 2 else w")).passed


def test_a_pause_may_keep_its_result_if_nothing_reads_it(grading):
    grade = grading("[[check]]", "print(1)")
    assert grade("print(1)\nkey = input('Press Enter to exit')").passed
    assert not grade("key = input('Press Enter to exit')\nprint(key or 1)").passed


@pytest.mark.parametrize("key", ["output = true", "answers = true", "prints = [2.5, 3.1416]"])
def test_a_rounded_result_before_a_pause_is_no_prompt(grading, key):
    grade = grading(f"check = [{{{key}, tolerance = 0.01}}]", printing("2.5", "3.1416"))
    assert grade("print(2.5)\ninput()\nprint(3.14)\ninput()").passed


def test_a_wrong_result_before_a_last_pause_is_shown(grading):
    grade = grading("[[check]]", printing("Sum is 7"))
    assert grade("print('Sum is 12')\ninput()").checks[0].actual == "Sum is 12"
    assert not grade("print('Sum is 7')\nprint('Sum is 12')\ninput()").passed
