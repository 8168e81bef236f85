"""Draft a whole exercise from a teacher's working program."""

import ast
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader import source
from grader.authoring import program_parts
from grader.authoring.draft import starter as cutting
from grader.authoring.draft.check_proposals import proposed
from grader.authoring.draft.input_discovery import watch
from grader.authoring.draft.random_functions import fair_to_chance
from grader.authoring.draft.starter import Region
from grader.authoring.toml_writer import commented
from grader.authoring.trial_checks import key_for, with_checks
from grader.authoring.verify.counterexamples import Catcher
from grader.authoring.verify.hard_coded import passing_typed_in
from grader.authoring.verify.mutants import mutants_of
from grader.authoring.verify.quick_failure import Screen
from grader.checks.core.showing import error_line
from grader.checks.output import Output
from grader.errors import ExerciseError
from grader.exercise.model import Check, Exercise, Todo
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.rendering import inert
from grader.running import plan_for, run
from grader.sandbox.execution import observe
from grader.sandbox.observation import Stop, on_screen
from grader.sandbox.plan import Limits, Plan
from grader.text import Text, say

#: Checks added to catch mutations. More would bury the ones that a teacher should read.
_MAX_ADDED = 8
_MAX_SEARCHES = 20
_MAX_SAMPLE_LINES = 20
_LIMITS = Limits(steps=1_000_000, finite_rounds=1, seconds=10)


def draft(
    program: str | bytes,
    title: Text,
    regions: Sequence[Region] = (),
    files: Mapping[str, bytes] | None = None,
) -> Exercise:
    """An exercise with a starter and checks. Raises `GraderError` if the program gives none.

    Without `regions`, those marked in the program are cut, or else the usual ones.
    """
    solution = written = source.decode(program)
    if stop := observe(solution, Plan(())).refusal:
        raise _stopped(error_line(stop), stop.line)
    if not regions:
        solution, regions = cutting.unmarked(solution)
    chosen = bool(regions)
    regions = cutting.settled(solution, regions or cutting.usual_regions(solution))
    exercise = Exercise(
        title=title,
        id="draft",
        path=Path(),
        solution=solution,
        starter=cutting.starter_of(solution, regions),
        files=dict(files or {}),
        packages=plan_for(solution, None).packages,
    )
    watched = watch(exercise, _LIMITS)
    if not watched.typed:
        # With its marks, so that the line is the one in the teacher's file.
        raise _never_finished(
            replace(exercise, solution=written), error_line(watched.stop or Stop("InputLimit"))
        )
    checks = proposed(exercise, watched, _variables(solution, regions), _LIMITS)
    if not checks or not regions:
        raise ExerciseError(
            say("This program has nothing to check. Make it print, or define a function.")
        )
    checks = _strengthened(with_checks(exercise, fair_to_chance(exercise, checks, _LIMITS)))
    # A check with no keys compares the output too, but a reader would not guess it.
    checks = [replace(it, output=True) if it.kind(Output) else it for it in checks]
    starter = exercise.starter + _sample_run(exercise, checks)
    key = key_for(exercise, checks)
    failed = [_failed_without(key, region) for region in regions]
    needed = [region for region, own in zip(regions, failed, strict=True) if own]
    if len(needed) == len(regions):
        return replace(_shared_out(exercise, regions, checks, failed), starter=starter)
    if needed and not chosen:
        return draft(solution, title, needed, files)
    cause = say(
        "No check was found that needs `{code}`. Use its result in the program, "
        "or leave it out of the lines that pupils write.",
        code=solution.split("\n")[regions[failed.index([])].first - 1].strip(),
    )
    raise ExerciseError(cause)


def _failed_without(key: Key, region: Region) -> list[int]:
    undone = Attempt.of(key, cutting.starter_of(key.exercise.solution, [region]))
    return [n for n, verdict in enumerate(undone.verdicts) if verdict.status != "passed"]


def _sample_run(exercise: Exercise, checks: list[Check]) -> str:
    """A comment that shows the wording, where pupils must write the `print` lines themselves."""
    whole = [it for it in checks if it.output and it.value is None]
    if not whole or exercise.starter.count("print(") == exercise.solution.count("print("):
        return ""
    screen = on_screen(
        key_for(exercise, checks).checks[checks.index(whole[0])].examples[0].run.transcript
    )
    lines = [f"#   {inert(line)}".rstrip() for line in screen.splitlines()[:_MAX_SAMPLE_LINES]]
    return "\n".join(["", *commented(say("A run should look like this:")), *lines, ""])


def _stopped(error: str, line: int | None) -> ExerciseError:
    if line is None:
        return ExerciseError(say("The program stops with {error}", error=error))
    return ExerciseError(
        say("On line {line}, the program stops with {error}", line=line, error=error)
    )


def _never_finished(exercise: Exercise, error: str) -> ExerciseError:
    stop = run(exercise.solution, plan_for(exercise.solution, exercise)).stop
    if stop and stop.type != "InputLimit":
        return _stopped(error_line(stop), stop.line)
    cause = say(
        "No input was found on which this program finishes ({error}). Start with `grader new` "
        "without `--from`, and write the `input` of each check yourself.",
        error=error,
    )
    return ExerciseError(cause)


def _variables(solution: str, regions: Sequence[Region]) -> list[str]:
    """Those that the starter names, so that a pupil's answer must have them too."""
    tree = source.parse(solution)
    at_top = program_parts.times_bound(ast.Module(list(program_parts.top_level(tree)), []))
    named = (name for region in regions for name in cutting.kept_names(tree, region))
    return [name for name in dict.fromkeys(named) if name in at_top]


def _strengthened(exercise: Exercise) -> list[Check]:
    """Its checks, and more that catch the wrong programs which those let through."""
    key = key_for(exercise, exercise.checks)
    screen, catcher = Screen(key), Catcher(key)
    wrong = [it.source for it in mutants_of(exercise)[0] if screen.failing(it.source) is None]
    added: list[Check] = []
    if (typed_in := passing_typed_in(key, screen)) and (found := catcher.exposing(typed_in[1])):
        added.append(found.check)
    for program in wrong[:_MAX_SEARCHES]:
        if len(added) < _MAX_ADDED and (found := catcher.catching(program)):
            added += [found.check] * (found.check not in added)
    return [*exercise.checks, *added]


def _shared_out(
    exercise: Exercise, regions: Sequence[Region], checks: list[Check], failed: list[list[int]]
) -> Exercise:
    """Give each check to the TODO that it says most about. `failed` has each region's failures."""
    owned: list[list[int]] = [[] for _ in regions]
    whole = []
    for n, check in enumerate(checks):
        needed = [todo for todo in range(len(regions)) if n in failed[todo]]
        if needed and check.value is None and len(regions) > 1:
            whole.append(n)
        elif needed:
            owned[min(needed, key=lambda todo: (len(failed[todo]), -todo))].append(n)
    for todo in reversed(range(len(regions))):
        if not owned[todo]:
            owned[todo] = [n for n in whole if n in failed[todo]] or failed[todo][:1]
            whole = [n for n in whole if n not in owned[todo]]
    todos = tuple(
        Todo(title=region.title or exercise.title, checks=tuple(checks[n] for n in own))
        for region, own in zip(regions, owned, strict=True)
    )
    return replace(exercise, todos=todos, checks=tuple(checks[n] for n in whole))
