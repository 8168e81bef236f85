"""Have one child carry out a task from `guest/tasks` on some programs, instead of a plain job."""

from pathlib import Path
from typing import Any

from grader.sandbox.execution import compile_programs, compiled, job_for, on_a_lane
from grader.sandbox.plan import Plan
from grader.sandbox.walls.interface import Lane

_TASKS = Path(__file__).parent / "guest/tasks"
_compiled_tasks: dict[tuple[str, str], bytes] = {}


def perform(task: str, sources: list[str], plan: Plan, payload: Any, lines: int) -> list[bytes]:
    """The lines that the task sends: up to `lines`, fewer if its child dies. Trust none of them.

    The task finds the plan's runs in `runner.job.runs`, and gets None for a source that does not
    compile. Each line must come within the time of one run.
    """

    def work(lane: Lane) -> list[bytes]:
        if (lane.kind, task) not in _compiled_tasks:
            module = (_TASKS / f"{task}.py").read_text(encoding="utf-8")
            _compiled_tasks[lane.kind, task] = compiled(lane, [{"task": module}])[0][1]
        programs = compile_programs(lane, sources, plan)
        runnable = [None if facts.stop else program for facts, program in programs]
        job = job_for(lane, plan, range(len(plan.runs)), strained=False)
        job |= {"task": (_compiled_tasks[lane.kind, task], runnable, payload), "lines": lines}
        return lane.run(job, None).lines[:lines]

    return on_a_lane(plan, work)
