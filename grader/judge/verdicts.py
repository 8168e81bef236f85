"""Judge each check of an attempt against the answer key."""

import ast
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, Literal

from msgspec import Struct

from grader.judge import satisfying
from grader.judge.answers import Answers
from grader.judge.code import first_use, may_use
from grader.judge.key import Expected, Key, KeyedCheck, call_of, transcript_of
from grader.judge.lines import lines_of
from grader.judge.output import (
    Difference,
    prints_difference,
    resembles,
    rival_among,
    whole_difference,
)
from grader.judge.prompts import before_inputs, opening_of, output_of
from grader.judge.values import same, same_in_any_order
from grader.report import CheckResult, Status
from grader.sandbox.observation import Call, Observation, Part, RunResult, Stop, decode
from grader.source import parse

#: What was wrong. `stop` is an exception or a limit; `given`, that the data could not be swapped.
Channel = Literal[
    "stop", "given", "value", "raises", "satisfies", "output", "prints", "answers", "file",
    "uses", "avoids",
]  # fmt: skip
_FLOOD = 1000
_OLD_NAMES_OF_OS_ERROR = ("IOError", "EnvironmentError")


_REMEMBERED_RUNS = 256


class Program:
    """An attempt's text. Its tree is built only if something asks for it."""

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.source)

    def first_use(self, wanted: str) -> int | None:
        return first_use(self.tree, wanted) if may_use(self.source, wanted) else None


class Trial(Struct, frozen=True, dict=True, eq=False):
    """What the attempt did on one example."""

    expected: Expected
    run: RunResult
    call: Call | None

    @cached_property
    def value(self) -> Any:
        return decode(self.call.value) if self.call else None

    @property
    def transcript(self) -> tuple[Part, ...]:
        return transcript_of(self.expected.check, self.run, self.call)

    @cached_property
    def lines(self) -> list[str]:
        """Its output, less its prompts."""
        return self.lines_in(self.transcript)

    def lines_in(self, transcript: tuple[Part, ...]) -> list[str]:
        if all(part.kind == "out" for part in transcript):
            return lines_of("".join(part.text for part in transcript))
        expected = self.expected
        # A last `input()` only keeps the window open, so a wrong result before it is still shown.
        ending = expected.solution_lines[-1:]
        wrong = [it for it in self.before_pauses[-1:] if ending and resembles(ending[0], it)]

        @cache
        def is_prompt(line: str, finished: bool) -> bool:
            if line in wrong or line in expected.results:
                return False
            return not expected.holds_answer(line) or expected.is_prompt(line, finished)

        lines = lines_of(output_of(transcript, is_prompt))
        if expected.prompts:
            lines = lines_of("\n".join(it for it in lines if it not in expected.prompts))
        return lines

    @cached_property
    def before_pauses(self) -> list[str]:
        """Lines that pass for prompts only because an input of nothing follows them."""
        expected = self.expected
        lines = dict.fromkeys(before_inputs(self.transcript, only_empty=True))
        own = {*expected.solution_lines, *expected.prompts} if lines else ()
        return [
            line
            for line in lines
            if not (line in own or line in expected.results or expected.is_prompt(line, True))
        ]


class Failure(Struct, frozen=True, eq=False):
    """One example that went wrong, and how."""

    trial: Trial
    channel: Channel
    stop: Stop | None = None
    difference: Difference | None = None
    #: The name or construct for `given`, `uses` and `avoids`, and the line that it is on.
    name: str = ""
    line: int | None = None


class Verdict(Struct, frozen=True, eq=False):
    keyed: KeyedCheck
    status: Status
    #: The simplest failing example. None for a pass, and for a program that could not start.
    failure: Failure | None = None
    #: Its entry in a report, once that has been worked out.
    shown: list[CheckResult] = []


def judge(key: Key, program: Program, observation: Observation) -> tuple[Verdict, ...]:
    if observation.refusal is not None:
        return tuple(Verdict(keyed, "not-run") for keyed in key.checks)
    return tuple([_remembered(key, keyed, program, observation) for keyed in key.checks])


def _remembered(key: Key, keyed: KeyedCheck, program: Program, observation: Observation) -> Verdict:
    """Attempts that did the very same on a check share its verdict."""
    check = keyed.check
    if not observation.sent or check.uses or check.avoids or observation is key.solution:
        return _verdict(key, keyed, program, observation)
    lines = [observation.given_lines.get(name) for name in check.given]
    behaviour = keyed.place, *lines, *[observation.sent[n] for n in keyed.runs]
    known: dict[object, Verdict] = key.memo.setdefault(Verdict, {})
    if (verdict := known.get(behaviour)) is None:
        verdict = _verdict(key, keyed, program, observation)
        if observation.may_recur(keyed.runs):
            if len(known) * len(keyed.runs) > _REMEMBERED_RUNS:
                known.clear()
            known[behaviour] = verdict
    return verdict


def _verdict(key: Key, keyed: KeyedCheck, program: Program, observation: Observation) -> Verdict:
    failure = next(failures(key, keyed, program, observation), None)
    if failure is None:
        return Verdict(keyed, "passed")
    return Verdict(keyed, "not-run" if failure.channel == "given" else "failed", failure)


def trials(keyed: KeyedCheck, observation: Observation) -> Iterator[Trial]:
    for expected in keyed.examples:
        example = expected.example
        yield Trial(expected, observation.runs[example.run], call_of(example, observation))


def failures(
    key: Key, keyed: KeyedCheck, program: Program, observation: Observation
) -> Iterator[Failure]:
    """Each failing example of one check, the simplest first."""
    check = keyed.check
    # Most checks of most attempts give exactly what the solution gave, which is known to pass.
    solved = key.solution.runs
    if (
        observation is key.solution
        or any(observation.runs[n] != solved[n] for n in keyed.runs)
        # 1, 1.0 and True are equal, but `satisfies` can tell them apart.
        or (
            check.satisfies
            and any(repr(observation.runs[n]) != repr(solved[n]) for n in keyed.runs)
        )
    ):
        unsatisfied = satisfying.unsatisfied(keyed, observation)
        for position, trial in enumerate(trials(keyed, observation)):
            if failure := _failure(key, trial, satisfied=position not in unsatisfied):
                yield _lost_data(trial, observation) or failure
            elif check.given.keys() - trial.run.replaced.keys():
                yield _lost_data(trial, observation) or Failure(trial, "stop", trial.run.stop)
    for name in check.uses:
        if program.first_use(name) is None:
            yield Failure(next(trials(keyed, observation)), "uses", name=name)
    for name in check.avoids:
        if line := program.first_use(name):
            yield Failure(next(trials(keyed, observation)), "avoids", name=name, line=line)


def _lost_data(trial: Trial, observation: Observation) -> Failure | None:
    """The `given` that could not do its work, because the line that held the data has changed."""
    run = trial.run
    for name, original in trial.expected.run.replaced.items():
        line = observation.given_lines.get(name)
        if name in run.replaced:
            lost = run.replaced[name] != original
        else:
            lost = line is None or (run.stop or run.exit) is None
        if lost:
            return Failure(trial, "given", name=name, line=line)
    return None


def _failure(key: Key, trial: Trial, *, satisfied: bool) -> Failure | None:
    check, run = trial.expected.check, trial.run
    if run.stop is not None and run.stop.type == "InputLimit":
        return Failure(trial, "stop", run.stop)
    if check.value is not None and (failure := _value_failure(trial, satisfied=satisfied)):
        return failure
    if check.reads_output and (failure := _output_failure(key, trial)):
        return failure
    if check.file is not None:
        from grader.judge.files import same_file  # Spares most checks the import of `csv`.

        if not same_file(check, trial.expected.file, decode(run.file)):
            return Failure(trial, "file")
    return None


def _value_failure(trial: Trial, *, satisfied: bool) -> Failure | None:
    check, call = trial.expected.check, trial.call
    if call is None:
        last = trial.run.calls[-1].stop if trial.run.calls else None
        return Failure(trial, "stop", last or trial.run.stop or Stop("Crashed"))
    if call.stop is not None:
        return None if _raised_as_asked(trial, call) else Failure(trial, "stop", call.stop)
    if check.raises is not None:
        return Failure(trial, "raises")
    if not satisfied:
        return Failure(trial, "satisfies")
    if check.satisfies is not None and check.equals is None:
        return None
    compare = same_in_any_order if check.any_order else same
    if compare(trial.expected.value, trial.value, check.tolerance):
        return None
    return Failure(trial, "value")


def _raised_as_asked(trial: Trial, call: Call) -> bool:
    wanted, stop = trial.expected.check.raises, call.stop
    if wanted is None or stop is None or call.in_setup:
        return False
    if not stop.is_a("OSError" if wanted in _OLD_NAMES_OF_OS_ERROR else wanted):
        return False
    # A missing function or a wrong number of parameters raises too, but in the check's own code.
    solution = trial.expected.call and trial.expected.call.stop
    if stop.line is None and stop.type in ("NameError", "TypeError", "AttributeError"):
        return stop.type != "NameError" and isinstance(solution, Stop) and solution.line is None
    return True


def _output_failure(key: Key, trial: Trial) -> Failure | None:
    expected, check = trial.expected, trial.expected.check
    lines, solution = trial.lines, expected.solution_lines
    how = check.tolerance, check.any_order
    if check.compares_whole_output and (
        found := whole_difference(expected.whole_output, lines, *how)
    ):
        return Failure(trial, "output", difference=found)
    if check.prints and (
        found := prints_difference(expected.prints, lines, solution, key.expected_lines, *how)
        or rival_among(trial.before_pauses, expected.prints, key.expected_lines)
    ):
        return Failure(trial, "prints", difference=found)
    if check.answers:
        if expected.answers_follow_input and (opening := opening_of(trial.transcript)):
            lines = trial.lines_in(trial.transcript[opening:])
        stop = (trial.call and trial.call.stop) or trial.run.stop
        if stop and stop.is_limit:
            # Only what came before an endless flood can be a finished TODO's answer.
            lines = [it[:_FLOOD] for it in lines[: 4 * len(solution) + _FLOOD]]
        inputs = [*expected.example.input, *expected.shown_given.values()]
        answers = Answers(expected.answers, solution, inputs, key.expected_words, *how)
        kept = set(trial.lines)
        passed_over = [it for it in trial.before_pauses if it not in kept]
        if found := answers.difference([*passed_over, *lines]):
            return Failure(trial, "answers", difference=found)
    return None
