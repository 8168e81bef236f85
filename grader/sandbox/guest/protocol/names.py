"""Names that compiled programs and the runner agree on. No program can spell one."""

PROGRAM_FILE = "<attempt>"
CHECK_FILE = "<check>"

#: What a step draws from, and what it calls when that is empty.
STEPS, SPENT = "<steps>", "<spent>"
GIVEN = "<given>"
UNUSED = "<unused>"
MAY_END = "<may end>"
POWER = "<power>"
OPERANDS = "<operands>"
OWN = "<own>"
STUCK = "<stuck>"


def private(name: str) -> str:
    """What a check's own name is called, so that it never meets the program's."""
    return f"<{name}:>"
