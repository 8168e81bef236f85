import grader

OVERS = "balls = int(input())\n"
TOTAL = "marks = [4, 7, 9]\n{start}for {each} in marks:\n    {total} += {each}\nprint({shown})"
NOT_STARTED = """
[[check]]
answers = ["20"]
[[mistake]]
name = "no-start"
replace = "total = 0\\n"
with = ""
hint = "Where does the total start?"
"""


def total(start="total = 0\n", each="mark", total="total", shown="total"):
    return TOTAL.format(start=start, each=each, total=total, shown=shown)


def test_one_mistake_in_different_words_is_the_same_mistake():
    exercise = grader.load("overs-and-balls")

    def mistake(printing):
        return grader.grade(exercise, OVERS + printing).mistake

    divided = {
        mistake("print(balls / 6, balls % 6)"),
        mistake("print('Overs:', balls / 6)\nprint('Balls:', balls % 6)"),
        mistake("print(f'{balls / 6} over aur {balls % 6} ball')"),
        mistake("print(balls, 'balls make', balls / 6, 'overs and', balls % 6)"),
    }
    assert len(divided) == 1
    assert None not in divided
    assert mistake("print(balls // 5, balls % 5)") not in divided
    assert mistake("print(balls // 6, balls % 6)") is None


def test_a_teachers_hint_for_one_error_goes_by_its_cause_and_not_its_type(grading):
    grade = grading(NOT_STARTED, total())
    same = [total(start=""), total(start="print('Sum')\n", each="m", total="s", shown="'is', s")]
    others = [total(shown="totl"), total(shown="Total"), total(start="total = zero\n")]
    assert [grade(it).hints[0].id for it in same] == ["no-start", "no-start"]
    for source in others:
        report = grade(source)
        assert report.error.type == "NameError"
        assert report.hints[0].id != "no-start"
        assert report.mistake != grade(same[0]).mistake


def test_a_todo_that_is_not_started_is_no_mistake():
    exercise = grader.load("canteen-bill")
    source = exercise.starter
    for placeholder, work in [
        ("teas = 0", "teas = int(input())"),
        ("total = 0", "total = 15 * samosas + 10 * teas"),
    ]:
        source = source.replace(placeholder, work)
        report = grader.grade(exercise, source)
        assert (report.hints[0].id, report.mistake) == ("todo-not-started", None)
