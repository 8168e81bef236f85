import pytest

from grader.classroom.cluster import messages
from grader.classroom.desk.authoring_jobs import NamingMistake, Redrafting, Solving
from grader.classroom.desk.expectations import Expecting
from grader.text import Text

TRIPLE = "def double(n):\n    return n * 3\n"


@pytest.mark.parametrize(
    ("kind", "rest"),
    [
        (Solving, ()),
        (Expecting, ()),
        (Redrafting, (True, {"n?": (1.0, 9.0)})),
        (NamingMistake, (TRIPLE, TRIPLE, "three", Text("Two.", "दो।"))),
    ],
)
def test_each_job_and_its_result_can_travel_to_a_worker_and_back(double, kind, rest):
    job = kind(double.exercise, *rest)
    message, packed = messages.message_for("id", job)
    message = messages.decode(messages.encode(message), messages.JobMessage)
    assert messages.job_in(message, dict.fromkeys(packed, double.exercise)) == job
    result = job.do()
    assert messages.decode(messages.encode(result), messages.result_type(kind)) == result
