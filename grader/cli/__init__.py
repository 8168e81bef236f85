"""The `grader` command."""

import atexit
import gc
import sys

#: How many sandboxes a command is sure to need.
_SANDBOXES = {"check": 1, "run": 1, "verify": 1, "batch": 2}
_SERVERS = "serve", "worker"


def main() -> None:
    command = "".join(sys.argv[1:2])
    if command not in _SERVERS:
        # A short command is mostly imports, which make no garbage. Searching for some, then and
        # once more on the way out, would add a tenth to a check.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if command in _SANDBOXES:
        from grader.sandbox.walls.linux.launch import launch_early

        launches = launch_early(_SANDBOXES[command])

        from grader.sandbox.execution import default_sandbox

        default_sandbox().walls.launches += launches

    from grader.cli.group import grader
    from grader.cli.shell import with_patterns_attached

    sys.argv = with_patterns_attached(sys.argv)
    grader(prog_name="grader")
