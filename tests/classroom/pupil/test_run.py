import pytest

RUN = "/exercises/nearest-neighbour/run/"
CLOCK = "import time\nstart = time.time()\ninput()\ninput()\nprint(round(time.time() - start))"


@pytest.mark.parametrize(("waits", "seconds"), [([0, 0], 0), ([3, 4, 5], 7), ([1e9, 0], 86400)])
def test_time_passes_over_each_answer_up_to_a_day(visit, send, waits, seconds):
    screen = send(visit(), RUN, source=CLOCK, answers=["a", "b"], waits=waits).json()
    assert screen["transcript"][-1] == ["out", f"{seconds}\n", None]


@pytest.mark.parametrize("times", [{"waits": [-1]}, {"started": 1e300}, {"utcOffset": 86400}])
def test_an_impossible_time_is_refused(visit, send, times):
    assert send(visit(), RUN, source=CLOCK, answers=["a"], **times).status_code == 400
