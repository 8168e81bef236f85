import grader
from grader.feedback.attempt import Attempt
from grader.judge.solving import answer_key


def test_a_result_is_remembered_unless_it_shows_one_programs_variables(write_exercise):
    key = answer_key(grader.load(write_exercise('check = [{value = "x"}]', "x = 1")))

    def is_shared(source):
        first, second = (Attempt.of(key, f"{source}  # {n}") for n in range(2))
        assert not first.passed
        return (
            first.verdicts[0] is second.verdicts[0],
            first.shared("it", object) is second.shared("it", object),
        )

    assert is_shared("x = 2") == (True, True)
    assert is_shared("y = 0\nx = 1 / y") == (False, False)
