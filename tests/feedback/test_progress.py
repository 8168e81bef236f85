import pytest

from grader.feedback.progress import with_progress

CHECKS = '[[check]]\nvalue = "size(n)"\nfor_any.n = "choice([0, 4, -7])"'
SIZE = "def size(n):\n    return abs(n) + 1"


@pytest.fixture
def news(grading):
    grade = grading(CHECKS, SIZE)

    def said(*bodies):
        before, now = (grade(f"def size(n):\n    {it}", locate=True) for it in bodies)
        text = with_progress(before, now).hints[0].text.en
        assert text.endswith(now.hints[0].text.en)
        return text.removesuffix(now.hints[0].text.en)

    return said


@pytest.mark.parametrize(
    ("before", "now", "words"),
    [
        ("return n +", "return n + 5", "the error is gone"),
        ("return n", "return n + 1", "an example that was wrong is right now"),
        ("abs(n)\n    return 2", "n = abs(n)\n    return n + 2", "you have mended"),
    ],
)
def test_mending_one_of_several_mistakes_is_called_progress(news, before, now, words):
    assert words in news(before, now)


@pytest.mark.parametrize(
    ("before", "now"),
    [
        ("return n + 1", "return n"),
        ("return n", "return n"),
        ("return n", "return n + 5"),
        ("abs(n)\n    return 2", "return 1 / 0"),
        ("return n +", "return n -"),
    ],
)
def test_a_change_that_does_no_good_is_not(news, before, now):
    assert news(before, now) == ""


def test_a_first_report_and_a_pass_stay_as_they_are(grading):
    grade = grading(CHECKS, SIZE)
    failing, passing = grade("size = abs"), grade(SIZE)
    assert with_progress(None, failing) == failing
    assert with_progress(failing, passing) == passing
