"""Keep what grading found for a moment, so that the search for the line need not grade again."""

import time
from collections.abc import Callable

from grader.classroom.server.bounded_cache import Recent
from grader.exercise.model import Exercise
from grader.grading import grade_in_stages
from grader.report import Report

#: A search holds all that the program gave. That cannot be weighed, but it cannot be much without
#: taking long to read, so the limit is on the seconds of processor time that went into them.
_searches: Recent[Callable[[bool], Report]] = Recent(0.2)


def report_of(exercise: Exercise, source: str, *, locate: bool) -> Report:
    name = exercise.id, exercise.version, source
    if locate and (search := _searches.get(name)):
        return search(True)
    began = time.thread_time()
    report, search = grade_in_stages(exercise, source)
    if locate:
        return search(True)
    if not report.passed:
        # Windows's clock is too coarse to see a quick grading.
        _searches.put(name, search, max(time.thread_time() - began, 0.002))
    return report
