"""Carry out a TODO's SQL statements on the given rows, and then on each variation of them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.sandbox.guest.runtime.runner import Runner


def capture(runner: Runner, argument: str) -> str:
    """A list of outcomes in JSON. It ends at the first refusal, and is empty for no statement."""
    import json

    from grader.sandbox.guest.protocol.names import private
    from grader.sandbox.guest.sql import drivers, loading, outcomes, scripts

    setting = json.loads(runner.current.draws[0][private(argument)])
    written = scripts.statements_of(runner.namespace["script"])
    statements = scripts.answer_to(setting["todo"], written, setting["todos"])
    session = drivers.server.session(rounds_late=True)
    given, found = loading.from_plain(setting["database"]), []
    for rows in setting["variations"] if statements else ():
        start = loading.varied(given, rows)
        found.append(outcomes.outcome(session, start, statements, setting["probes"]))
        if "refusal" in found[-1]:
            break
    return json.dumps(found)
