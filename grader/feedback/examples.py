"""Put a failing example into words, for each kind of check."""

import ast
from collections.abc import Callable

from grader.feedback.check_subjects import solution_of
from grader.feedback.code_search import is_literal
from grader.feedback.differences import file_difference, is_another_go, pointer
from grader.feedback.evidence import Evidence
from grader.feedback.quoting import code, contrasted, listed, value
from grader.judge.lines import tokens_of
from grader.judge.output import Difference
from grader.judge.showing import error_line, with_values
from grader.report import Hint
from grader.sandbox.observation import Stop, decode
from grader.text import Text, joined, say

_LONGEST_DATA = 200


def plain(evidence: Evidence) -> Hint:
    """The simplest failing example, with the data that it needs and its first difference."""
    failure = evidence.failure
    if failure.channel == "given":
        return lost_data(evidence)
    if failure.channel in ("uses", "avoids"):
        return Hint(f"wrong-{failure.channel}", outcome(evidence), failure.line)
    text = joined(*setting(evidence), outcome(evidence), *pointer(evidence))
    if failure.stop is not None:
        return Hint("wrong-stop", text, failure.stop.line, error_line(failure.stop))
    return Hint(f"wrong-{failure.channel}", text)


def hidden() -> Hint:
    return Hint(
        "hidden-check",
        say("A hidden check failed. Think of an unusual case that your program does not handle."),
    )


def stopped(stop: Stop) -> Hint:
    text = say("`{error}` stopped the program.", error=code(stop.type))
    return Hint("wrong-stop", text, stop.line, error_line(stop))


def lost_data(evidence: Evidence) -> Hint:
    """Ask for the line whose value `given` replaces. It tells nothing of what the check gives."""
    name, line = evidence.failure.name, evidence.failure.line
    if line is not None and name not in evidence.run.replaced:
        text = say(
            "The checks try other data in `{name}`, but line {line}, which sets it, never ran. "
            "Put that line where the program always reaches it.",
            name=name,
            line=line,
        )
        return Hint("data-line-not-run", text, line)
    if line is None:
        text = say(
            "The checks try other data in `{name}`, but the line that sets it is gone. "
            "Put that line back, with the same name.",
            name=name,
        )
    else:
        text = say(
            "The checks try other data in `{name}`, but line {line} no longer holds the task's "
            "data. Put that line back as it was, and do your work below it.",
            name=name,
            line=line,
        )
    match solution_of(evidence.key).writers(name):
        case [ast.Assign(value=data) | ast.AnnAssign(value=ast.expr() as data), *_] if is_literal(
            data
        ):
            shown = value(decode(evidence.trial.expected.run.replaced[name]), _LONGEST_DATA)
            text = joined(text, say("It starts as `{data}`.", data=shown))
    return Hint("data-line-changed" if line else "data-line-gone", text, line)


def setting(evidence: Evidence) -> list[Text]:
    """What a pupil must know to try the example: its data, its input and its setup."""
    expected, said = evidence.trial.expected, []
    if expected.shown_given:
        data = [
            f"`{name} = {code(it, _LONGEST_DATA)}`" for name, it in expected.shown_given.items()
        ]
        said.append(say("The check used {data}.", data=", ".join(data)))
    if expected.example.input:
        said.append(say("The input was {lines}.", lines=listed(expected.example.input)))
    if expected.check.setup:
        steps = with_values(expected.check.setup, expected.example.draw).split("\n")
        said.append(say("First the check ran {steps}.", steps=listed([it.strip() for it in steps])))
    return said


def outcome(evidence: Evidence) -> Text:
    """What happened, and what should have."""
    return _OUTCOMES[evidence.failure.channel](evidence)


def _value(evidence: Evidence) -> Text:
    call, actual, expected = evidence.call, value(evidence.actual), value(evidence.expected)
    if evidence.subject.variable is not None:
        return say(
            "`{name}` is `{actual}`, but should be `{expected}`.",
            name=call,
            actual=actual,
            expected=expected,
        )
    return say(
        "`{call}` gave `{actual}`, but should give `{expected}`.",
        call=call,
        actual=actual,
        expected=expected,
    )


def _raises(evidence: Evidence) -> Text:
    return say(
        "`{call}` gave `{actual}`, but should raise `{error}`.",
        call=evidence.call,
        actual=value(evidence.actual),
        error=evidence.check.raises,
    )


def _satisfies(evidence: Evidence) -> Text:
    from grader.feedback.conditions import wanted  # Few checks have a `satisfies`.

    call, actual = evidence.call, value(evidence.actual)
    if evidence.subject.variable is not None:
        text = say("`{name}` is `{actual}`, which does not fit the task.", name=call, actual=actual)
    else:
        text = say(
            "`{call}` gave `{actual}`, which does not fit the task.", call=call, actual=actual
        )
    return joined(text, wanted(evidence))


def _stop(evidence: Evidence) -> Text:
    stop = evidence.failure.stop
    if stop is None or not evidence.call:
        return stopped(stop or evidence.run.exit or Stop("Crashed")).text
    return say(
        "`{call}` gave no answer: it stopped with `{error}`.",
        call=evidence.call,
        error=code(stop.type),
    )


def _printed(evidence: Evidence) -> Text:
    difference = evidence.failure.difference
    assert difference is not None
    if evidence.failure.channel == "answers":
        text = _answers(evidence, difference)
    else:
        text = _lines(difference, in_place=evidence.failure.channel == "output")
    return joined(tried(evidence), text) if evidence.call else text


def tried(evidence: Evidence) -> Text:
    return say("The check tried `{call}`.", call=evidence.call)


def _lines(difference: Difference, *, in_place: bool) -> Text:
    """`in_place` says that the pupil's line stands just where the expected one should."""
    wanted, got = difference.expected, difference.actual
    expected, actual = contrasted(wanted or "", got or "")
    # A line with more than one new word does not read as a second answer to the same question.
    if difference.rival and len({*tokens_of(got or "")} - {*tokens_of(wanted or "")}) <= 1:
        return say(
            "You printed two answers: `{expected}` and also `{actual}`. "
            "Print only the one that fits.",
            expected=expected,
            actual=actual,
        )
    if got == "" and wanted:
        return say("You printed an empty line where `{expected}` should be.", expected=expected)
    if wanted == "" and got:
        return say("An empty line should come before `{actual}`.", actual=actual)
    if not wanted and not got:
        return say("Your output has a different number of empty lines from the task's.")
    if wanted is None or difference.rival:
        return say("You printed `{actual}`, which the task does not ask for.", actual=actual)
    if got is None or not (in_place or is_another_go(wanted, got)):
        return say("The line `{expected}` is missing from your output.", expected=expected)
    return say(
        "You printed `{actual}`, but it should be `{expected}`.", actual=actual, expected=expected
    )


def _answers(evidence: Evidence, difference: Difference) -> Text:
    answers = evidence.trial.expected.answers
    if difference.rival:
        return say(
            "Your output has {answers}, but `{actual}` gives another answer too. "
            "Print only the one that fits.",
            answers=listed(answers),
            actual=code(difference.actual or ""),
        )
    if len(answers) == 1:
        text = say("Your output should give the answer {answers}.", answers=listed(answers))
    elif evidence.check.any_order:
        text = say("Your output should give all of {answers}.", answers=listed(answers))
    else:
        text = say("Your output should give {answers}, in this order.", answers=listed(answers))
    if not (lines := [it for it in evidence.trial.lines if it]):
        return text
    if len(lines) > len(answers):
        return joined(text, say("Its last line is `{actual}`.", actual=code(lines[-1])))
    return joined(text, say("You printed {lines}.", lines=listed(lines)))


def _file(evidence: Evidence) -> Text:
    name = code(evidence.check.file or "")
    expected, actual = evidence.trial.expected.file, decode(evidence.run.file)
    if actual is None:
        return say("Your program should leave a file named `{file}`, but there is none.", file=name)
    if expected is None:
        return say("The file `{file}` should not be there when your program ends.", file=name)
    difference = file_difference(evidence)
    if difference is None:
        # A pickle file is read as the list of the values in it, and mostly there is just one.
        if all(isinstance(it, list) and len(it) == 1 for it in (expected, actual)):
            expected, actual = expected[0], actual[0]
        return say(
            "`{file}` holds `{actual}`, but should hold `{expected}`.",
            file=name,
            actual=value(actual),
            expected=value(expected),
        )
    wanted, got = (
        it or "⏎" for it in contrasted(difference.expected or "", difference.actual or "")
    )
    if difference.actual is None:
        return say("The line `{expected}` is missing from `{file}`.", file=name, expected=wanted)
    if difference.expected is None:
        return say("`{file}` has a line too many: `{actual}`.", file=name, actual=got)
    return say(
        "`{file}` has the line `{actual}` where `{expected}` should be.",
        file=name,
        actual=got,
        expected=wanted,
    )


def _uses(evidence: Evidence) -> Text:
    if evidence.failure.name == "recursion":
        return say("This task asks for recursion, but none of your functions calls itself.")
    return say(
        "This task asks you to use `{name}`, but your code does not use it yet.",
        name=evidence.failure.name,
    )


def _avoids(evidence: Evidence) -> Text:
    return say(
        "This task is to be done without `{name}`, but line {line} uses it. Find another way.",
        name=evidence.failure.name,
        line=evidence.failure.line,
    )


_OUTCOMES: dict[str, Callable[[Evidence], Text]] = {
    "stop": _stop,
    "value": _value,
    "raises": _raises,
    "satisfies": _satisfies,
    "output": _printed,
    "prints": _printed,
    "answers": _printed,
    "file": _file,
    "uses": _uses,
    "avoids": _avoids,
}
#: The ids of hints that give the failing example and no more.
PLAIN = frozenset(f"wrong-{channel}" for channel in _OUTCOMES)
