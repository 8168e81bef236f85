import json

import pytest

import grader


def printing(*lines):
    return "\n".join(f"print({line!r})" for line in lines)


@pytest.mark.parametrize(
    ("answers", "lines", "passes"),
    [
        ([7], ["Sum is 7"], True),
        ([7], ["जोड़=7.0।"], True),
        ([7], ["The sum of 3 and 4 is 7."], True),
        ([7], ["3+4=7"], True),
        ([7], ["Sum of the 2 numbers: 7"], True),
        ([7], ["Sum is 17"], False),
        ([7], ["Sum is 7.5"], False),
        ([7], ["Sum is -7"], False),
        ([7], ["Sum is 7 or 8"], False),
        ([7], ["Sum is 6", "Sum is 7"], False),
        ([7], ["5 6 7 8 9"], False),
        ([7], list("56789"), False),
        ([4], ["The larger of 3 and 4 is 3"], False),
        ([4], ["The larger of 3 and 4 is 4"], True),
        ([4], ["4 is larger than 3"], True),
        ([7, 12], ["7 and 12"], True),
        ([7, 12], ["12 and 7"], False),
        (["prime"], ["It is prime!"], True),
        (["prime"], ["It is not prime"], False),
        (["prime"], ["primes"], False),
        (["not prime"], ["7 is not prime"], True),
        (["सम"], ["यह विषम है"], False),
        (["पास"], ["पासा"], False),
        ([7], ["Sum is not 7"], False),
        ([7], ["Sum is7"], True),
        ([7], ["Sum-7"], True),
        ([7], ["संख्या-7"], True),
        ([7], ["योग है7"], True),
        ([-7], ["योग है-7"], True),
        ([7], ["योग है -7"], False),
        ([7], ["रु.7"], True),
        ([7], ["---7---"], True),
        ([7], ["num7"], False),
        ([150000], ["Rs1,50,000"], True),
        ([150000], ["1,50,001"], False),
        ([200, 100], ["200,100"], True),
        ([120], ["6 x 5 x 2 x 2 x 1 = 120"], True),
        ([5, 10, 15], ["5 x 1 = 5", "5 x 2 = 10", "5 x 3 = 15"], True),
        ([5, 10, 15], ["5 x 1 = 5", "5 x 2 = 10", "5 x 3 = 15", "5 x 4 = 20"], False),
        ([0, 1, 1, 2], ["4 terms: 0, 1, 1, 2"], True),
        ([0, 1, 1, 2], ["0, 1, 1, 2, 3"], False),
        ([0, 1, 1, 2], list("01123"), False),
        ([0, 1, 1, 2], [*"0112", "4 terms"], True),
        ([4, 3], ["Before: 3 4", "After: 4 3"], True),
        ([4, 3], ["Before: 3 4", "After: 3 4"], False),
        ([3, 4], ["1st: 3, 2nd: 4"], True),
        (["A"], ["Grade A+"], False),
        (["A+"], ["Grade A"], False),
        (["A+"], ["Grade: A+."], True),
        (["prime"], ["It is prime, as 2 and 3 do not divide it"], True),
        ([">"], ["3 < 4"], False),
        (["<"], ["3 < 4"], True),
    ],
)
def test_answers_may_have_any_wording_but_no_rival(grading, answers, lines, passes):
    toml = f"check = [{{input = [3, 4], answers = {json.dumps(answers)}}}]"
    assert grading(toml, printing(*map(str, answers)))(printing(*lines)).passed is passes


def test_a_heading_is_no_answer_and_no_rival(grading):
    right = "print('odd' if int(input('n? ')) % 2 else 'even')"
    grade = grading('check = [{input = 1, answers = "odd"}, {input = 2, answers = "even"}]', right)
    assert grade("print('The odd or even game')\n" + right).passed
    assert grade("print('The odd game')\nn = input('n? ')").score == 0


@pytest.mark.parametrize(
    ("line", "passes"),
    [
        ("Not Prime", True),
        ("9 is COMPOSITE", True),
        ("9 भाज्य है", True),
        ("Composite, so not prime", True),
        ("9 is prime", False),
        ("9 is not composite", False),
        ("9 अभाज्य है", False),
    ],
)
def test_any_one_of_the_alternatives_will_do(grading, line, passes):
    toml = """check = [
        {input = 9, answers = [["not prime", "composite", "भाज्य"]]},
        {input = 7, answers = "prime"},
    ]"""
    grade = grading(toml, "print('prime' if input() == '7' else 'not prime')")
    assert grade(f"print('PRIME' if input() == '7' else {line!r})").passed is passes


def test_the_article_a_is_no_grade(grading):
    toml = 'check = [{input = "A", answers = "A"}, {input = "B", answers = "B"}]'
    grade = grading(toml, "print(input())")
    assert grade("print('You got a', input().lower())").passed
    assert grade("input()\nprint('You got a B')").checks[0].status == "failed"


def test_an_empty_list_of_alternatives_is_refused(write_exercise):
    with pytest.raises(grader.ExerciseError, match="alternatives cannot be empty"):
        grader.load(write_exercise("check = [{answers = [[]]}]", "print(1)"))
