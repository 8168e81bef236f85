"""A program's figures as PNG images. Only a run that a person will look at asks for these."""

from __future__ import annotations

import sys


def capture(runner: object, argument: str) -> list[bytes]:
    return list(sys.modules["grader.sandbox.guest.charts.recorder"].images())
