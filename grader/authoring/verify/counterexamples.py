"""Search for a check that the solution passes and a wrong program fails."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, zip_longest
from typing import Any, TypeVar

from msgspec.structs import replace

from grader.authoring.draft.check_proposals import proposed, swappable
from grader.authoring.draft.input_discovery import compared_values, watch
from grader.authoring.similar_values import neighbours
from grader.authoring.source_edits import Spans
from grader.authoring.trial_checks import key_for, spelled_out, tried
from grader.authoring.verify.quick_failure import Screen, tightened
from grader.checks.answers.listed import tokens_in
from grader.checks.code.usage import first_use
from grader.checks.core.failure import Failure
from grader.checks.core.lines import is_number
from grader.code_search import is_literal
from grader.errors import ExerciseError
from grader.exercise.model import Check, PlacedCheck
from grader.judge.key import Key
from grader.source import parse

T = TypeVar("T")

#: Candidates are run a batch at a time, so that an easy case costs little.
_BATCHES = (slice(0, 30), slice(30, 200))
_MAX_PRINTS = 8
_MAX_MODELS = 4
_WAYS_OF_WORKING = ("recursion", "open", "read_csv", "loop")


class Catcher:
    """Its candidates are the exercise's own checks with other values, and newly proposed ones."""

    def __init__(self, key: Key) -> None:
        self._key = key
        self._limits = max((tightened(it).limits for it in key.plan.runs), key=lambda it: it.steps)
        self._candidates = cache(self._gather)
        self._batch = cache(self._prepare)
        self._found: list[tuple[Screen, PlacedCheck]] = []

    def catching(self, source: str) -> PlacedCheck | None:
        """A check that was found before is preferred, so that a teacher has fewer to add."""
        earlier = (placed for screen, placed in self._found if screen.failing(source))
        return next(earlier, None) or self._search(source)

    def _search(self, source: str) -> PlacedCheck | None:
        # A run that imports a package costs as much as dozens that do not.
        for number in range(1 if self._key.plan.packages else len(_BATCHES)):
            screen, models = self._batch(number)
            attempt = screen and screen.failing(source)
            for verdict, model in zip(attempt.verdicts if attempt else (), models, strict=False):
                for check in _in_the_manner_of(model.check, verdict.failure):
                    with suppress(ExerciseError):
                        alone = Screen(key_for(self._key.exercise, [check]))
                        if alone.failing(source):
                            self._found.append((alone, replace(model, check=check)))
                            return self._found[-1][1]
        return None

    def exposing(self, typed_in: str) -> PlacedCheck | None:
        """Other data if the solution has any, or else a rule about how the work is done."""
        if found := self.catching(typed_in):
            return found
        solution = parse(self._key.exercise.solution)
        rules = (it for it in _WAYS_OF_WORKING if first_use(solution, it))
        return next((PlacedCheck(Check(uses=(it,)), None, ()) for it in rules), None)

    def _prepare(self, number: int) -> tuple[Screen | None, list[PlacedCheck]]:
        """The candidates that the solution can do, and the check that each was modelled on."""
        exercise, batch = self._key.exercise, self._candidates()[_BATCHES[number]]
        checks = tried(exercise, [check for check, _ in batch], self._limits)
        models = [model for check, (_, model) in zip(checks, batch, strict=True) if check]
        with suppress(ExerciseError):
            return Screen(key_for(exercise, list(filter(None, checks)))), models
        return None, []

    def _gather(self) -> list[tuple[Check, PlacedCheck]]:
        key = self._key
        tree = parse(key.exercise.solution)
        landmarks = compared_values(tree)
        # Where many answers are right, a check that expects the solution's would be unfair.
        exact = [it for it in key.checks if it.check.satisfies is None]
        examples = [
            (_bare(spelled_out(example)), PlacedCheck(it.check, it.todo, it.place))
            for it in exact
            if it.check.value or it.check.reads_output or it.check.file
            for example in dict.fromkeys([it.examples[len(it.examples) // 2], it.examples[-1]])
        ]
        fresh = list(self._fresh(examples)) if len(exact) == len(key.checks) else []
        data = {name: ast.unparse(node) for name, node in swappable(key.exercise, tree).items()}
        # A check of the program's own data can be tried on other data.
        swapped = [
            (replace(check, given={name: code}), model)
            for check, model in examples
            if not check.given and "(" not in (check.value or "")
            for name, code in data.items()
        ]
        rows = [
            [(it, model) for it in islice(_varied(check, landmarks), _BATCHES[-1].stop)]
            for check, model in [*examples, *swapped[:_MAX_MODELS], *fresh[:_MAX_MODELS]]
        ]
        ordered = _in_turn([*rows, fresh])
        return list({repr(check): (check, model) for check, model in ordered}.values())

    def _fresh(self, known: list[tuple[Check, PlacedCheck]]) -> Iterator[tuple[Check, PlacedCheck]]:
        """What the exercise's checks leave out: other functions, data and conversations."""
        exercise = self._key.exercise
        watched = watch(exercise, self._limits)
        reading = [it for _, it in known if it.check.value is None and it.check.reads_output]
        plain = PlacedCheck(Check(), None, ())
        with suppress(ExerciseError):
            key = key_for(exercise, proposed(exercise, watched, [], self._limits))
            for keyed in key.checks:
                name = (keyed.check.value or "").partition("(")[0]
                # A pupil need not write the functions that only the solution has.
                if not name or f"def {name}(" in exercise.starter or f"{name}(" in repr(known):
                    alike = [it for check, it in known if name and f"{name}(" in repr(check)]
                    models = [*alike, *(reading if keyed.check.reads_output else ()), plain]
                    yield spelled_out(keyed.examples[-1]), models[0]
        for model in reading[:1]:
            for conversation in filter(None, watched.typed):
                yield Check(input=tuple(line.text for line in conversation)), model


def _in_turn(rows: Iterable[Iterable[T]]) -> Iterator[T]:
    return (it for turn in zip_longest(*rows) for it in turn if it is not None)


def _bare(check: Check) -> Check:
    """The check without what it expects, which the solution will now supply."""
    output = check.reads_output and bool(check.value or check.file)
    unexpecting = replace(check, equals=None, raises=None, prints=None, answers=False)
    return replace(unexpecting, output=output, uses=(), avoids=(), hidden=False, points=1)


def _in_the_manner_of(model: Check, failure: Failure | None) -> Iterator[Check]:
    """The failed check, as lenient about wording as the teacher's own."""
    if failure is None:
        return
    check, lines = failure.trial.expected.check, failure.trial.expected.solution_lines
    if model.answers is True:
        yield replace(check, output=False, answers=True)
    if model.answers:
        words, wrong = tokens_in(lines), tokens_in(failure.trial.lines)
        if answers := [it for it in words if it not in wrong] or list(filter(is_number, words)):
            yield replace(check, output=False, answers=tuple(answers))
    elif model.prints and 0 < len(list(filter(None, lines))) <= _MAX_PRINTS:
        yield replace(check, output=False, prints=tuple(filter(None, lines)))
    if not model.answers:
        yield check


def _varied(check: Check, landmarks: Sequence[Any]) -> Iterator[Check]:
    def field(name: str) -> Iterator[Check]:
        return (replace(check, **{name: it}) for it in _other_code(getattr(check, name), landmarks))

    def given(name: str) -> Iterator[Check]:
        codes = _other_code(check.given[name], landmarks)
        return (replace(check, given=check.given | {name: it}) for it in codes)

    lines = check.input or ()
    nearby = [*landmarks, *map(_typed_value, lines[:4])]

    def line(at: int) -> Iterator[Check]:
        for value in neighbours(_typed_value(lines[at]), nearby):
            text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
            yield replace(check, input=(*lines[:at], text, *lines[at + 1 :]))

    ways = [field("value"), field("setup"), *map(given, check.given), *map(line, range(len(lines)))]
    return (it for it in _in_turn(ways) if not _lists_pair_up(check) or _lists_pair_up(it))


def _lists_pair_up(check: Check) -> bool:
    """Whether its lists are all of one length, as names and marks are. They must stay so."""
    codes = [check.value, check.setup, *check.given.values()]
    sizes = [len(it) for code in codes for _, it in _literals_in(code) if isinstance(it, list)]
    return len(sizes) > 1 and len(set(sizes)) == 1


def _typed_value(line: str) -> Any:
    words = line.split()
    if not words or not all(map(is_number, words)) or len(line) > 200:
        return line
    numbers = [int(it) if it.lstrip("-").isdigit() else float(it) for it in words]
    return numbers if len(numbers) > 1 else numbers[0]


def _other_code(code: str | None, landmarks: Sequence[Any]) -> Iterator[str]:
    """The code with one of its literals changed."""
    code = (code or "").strip()
    literals = _literals_in(code)
    spans, nearby = Spans(code), [*landmarks, *(value for _, value in literals[:4])]

    def changed(node: ast.expr, value: Any) -> Iterator[str]:
        return (spans.replaced(spans.of(node), repr(it)) for it in neighbours(value, nearby))

    return _in_turn([changed(*it) for it in literals])


def _literals_in(code: str | None) -> list[tuple[ast.expr, Any]]:
    try:
        return [(it, ast.literal_eval(it)) for it in _literals(parse((code or "").strip()))]
    except SyntaxError:  # A long value is shown cut short.
        return []


def _literals(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.expr) and is_literal(node):
        yield node
    elif isinstance(node, ast.Subscript):
        yield from _literals(node.value)
    elif not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from _literals(child)
