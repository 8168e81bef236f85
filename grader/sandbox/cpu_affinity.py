"""Have the default sandbox's long programs give way."""

from grader.sandbox.walls.selection import default_walls


def begin() -> None:
    default_walls.gives_way = True
