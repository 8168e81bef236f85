"""Names that compiled programs and the runner agree on. No program can spell one."""

PROGRAM_FILE = "<attempt>"
CHECK_FILE = "<check>"

#: Iterators that a loop or call draws from, by how many steps a draw counts.
STEPS = {1: "<1 step>", 4: "<4 steps>", 16: "<16 steps>"}
GIVEN = "<given>"
UNUSED = "<unused>"
POWER = "<power>"
OPERANDS = "<operands>"
OWN = "<own>"
STUCK = "<stuck>"

#: What a loop's text says about its end: it walks fixed items; it may end; or nothing in it can
#: make its condition false, so that only an exception can end it.
FINITE, OPEN, UNCHANGING = range(3)


def private(name: str) -> str:
    """What a check's own name is called, so that it never meets the program's."""
    return f"<{name}:>"
