"""The charts and the drawing that a run has made, which tell its cases apart."""

import sys


def taken() -> list[object]:
    """Their data, which is then cleared away for the next run."""
    found: list[object] = []
    if screen := sys.modules.get("turtle.screen"):
        found += screen.drawn()["marks"]
        screen.forget()
    if recorder := sys.modules.get("grader.sandbox.guest.charts.recorder"):
        found += recorder.charts()
        recorder.forget()
    return found
