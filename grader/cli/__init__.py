"""The `grader` command."""

import gc
import sys


def main() -> None:
    if not sys.flags.safe_path:
        # Under `python -m` this is the current folder, where a pupil's `random.py` may lie.
        del sys.path[0]
    # Start-up is mostly imports, which make no garbage, and the sandbox can start beside them.
    gc.disable()
    if sys.argv[1:2] not in (["check"], ["batch"], ["run"], ["verify"]):
        _run()
        return
    import atexit

    from grader.cli.deferring import defer_unused
    from grader.sandbox.walls.linux.launch import start_early

    status: list[int] = []
    atexit.register(_leave, status)  # The first to be registered is the last to run.
    # A sandbox stands idle while its thread waits for Python's lock: 5 ms a time, by default.
    sys.setswitchinterval(0.0001)
    gc.set_threshold(100_000)
    start_early(2 if sys.argv[1] == "batch" else 1)
    if sys.argv[1] in ("check", "run"):
        defer_unused()
    try:
        _run()
    except SystemExit as ending:
        status += [ending.code] if isinstance(ending.code, int) else []
        raise


def _run() -> None:
    from grader.cli.group import grader

    try:
        grader(prog_name="grader")
    finally:
        gc.freeze()  # Spares Python a last search for garbage on its way out.


def _leave(status: list[int]) -> None:
    """Spare Python the taking apart of every module, which is a twentieth of a check."""
    import os

    if status:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status[0])
