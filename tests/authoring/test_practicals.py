"""Unedited drafts of teachers' programs, on answers in pupils' own words."""

import pytest

from benchmarks import practicals
from grader.sandbox.walls import selection

pytestmark = pytest.mark.skipif(
    selection.chosen() == "wasm", reason="pandas does not run behind the WebAssembly wall"
)


def graded(folder, tmp_path):
    found = sorted(it.parent for it in folder.glob("*/program.py"))
    return [it for own in found for it in practicals.measure(own, tmp_path / own.name).answers]


def test_right_answers_pass_and_wrong_ones_fail(shared, tmp_path):
    answers = graded(shared / "practicals", tmp_path)
    shares, misses = practicals.shares(answers), [str(it.path) for it in answers if it.is_miss]
    assert len(answers) >= 220
    for label, verdict, least, most in practicals.TARGETS:
        count, total = shares[label, verdict]
        assert least <= 100 * count / total <= most, misses


def test_drafts_that_once_misjudged_now_judge_rightly(shared, tmp_path):
    answers = graded(shared / "faults/drafts", tmp_path)
    assert len(answers) >= 25
    assert [str(it.path) for it in answers if it.is_miss] == []
