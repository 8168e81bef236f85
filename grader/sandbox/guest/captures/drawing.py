"""What the turtle has drawn."""

from __future__ import annotations

import sys

from grader.sandbox.guest.protocol.encoding import json_line


def capture(runner: object, argument: str) -> str | None:
    """As JSON, which is far quicker to send than so many values. None if there is no turtle."""
    screen = sys.modules.get("turtle.screen")
    return json_line(screen.drawn()).decode() if screen else None
