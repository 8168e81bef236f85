"""The short form of `benchmarks/faults.py`, and proof that its audit can fail."""

import asyncio
import sys

import pytest
from django.conf import settings

from benchmarks import faults
from benchmarks.school import auditing
from benchmarks.school.pupils import Record, Sent
from grader.classroom import catalogue
from grader.classroom.grading import attempts
from grader.classroom.models import Attempt, Draft, Progress
from grader.classroom.pupil import drafts
from grader.sandbox.walls import selection

EX = "nearest-neighbour"


@pytest.fixture
def linux(need):
    need(sys.platform == "linux" and selection.chosen() == "linux", "there is no Linux wall")


def test_killing_any_process_loses_nothing_and_fails_no_pupil(linux, tmp_path):
    trial = asyncio.run(faults.storm(tmp_path, kills=8, pupils=6, seed=1))
    assert trial.broken == []
    assert trial.kills == {"server": 2, "child": 2, "compiler": 2, "fork server": 2}
    assert trial.left_ungraded > 0


@pytest.mark.parametrize("what", ["data", "temporary", "files"])
def test_a_full_disk_loses_nothing_and_fails_no_pupil(linux, need, tmp_path, what):
    need(faults.can_mount(), "only root can mount a small disk")
    trial = asyncio.run(faults.full_disk(tmp_path, what, pupils=3, seed=1))
    assert trial.broken == []
    assert "is full" in trial.server.log.read_text()


@pytest.mark.parametrize(
    ("harm", "finding"),
    [
        (lambda: Attempt.objects.all().delete(), "is stored 0 times"),
        (lambda: Attempt.objects.update(source=""), "is not what was sent"),
        (lambda: Attempt.objects.update(passed=False), "has not the verdict that was shown"),
        (lambda: Attempt.objects.update(hint_id="other"), "not [True, 1.0, '']"),
        (lambda: Draft.objects.update(source="older"), "is older than"),
        (lambda: Progress.objects.update(attempts=2), "progress and attempts disagree"),
    ],
)
def test_the_audit_notices(pupil, program, harm, finding):
    def findings():
        data = settings.DATA_FOLDER
        return "\n".join([*auditing.losses(data, record), *auditing.wrong_verdicts(data)])

    source = program("right-plain")
    drafts.save(pupil, EX, source, 0)
    attempts.graded(attempts.store(pupil, catalogue.current(EX), source, "a")).result()
    sent = Sent(EX, source, first_answer=0, passed=True)
    record = Record({(pupil.id, "a"): sent}, {(pupil.id, EX): [source]})
    assert findings() == ""
    harm()
    assert finding in findings()
