"""The data in the charts that a program has made."""

from __future__ import annotations

import sys

from grader.sandbox.guest.protocol.encoding import json_line


def capture(runner: object, argument: str) -> str:
    return json_line(sys.modules["grader.sandbox.guest.charts.recorder"].charts()).decode()
