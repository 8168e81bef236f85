"""Recognise a right program that asks for its inputs in another order than the checks type them."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from msgspec.structs import replace

from grader.checks.core.evidence import Evidence
from grader.checks.core.quoting import listed
from grader.code_search import is_call
from grader.judge.attempt import Attempt
from grader.rules import Finding, rule
from grader.sandbox.observation import Part
from grader.text import say

_MAX_QUESTIONS = 5
_MAX_TRIED = 2
#: For each of the solution's questions, the one that the attempt asks in its place.
Order = dict[str, str]


@rule(after="nothing")
def inputs_in_another_order(evidence: Evidence) -> Finding | None:
    """The prompts suggest the order, and grading the program in that order confirms it.

    Passing alone would not do: `b - a` for `a - b` passes too, once the inputs are swapped.
    """
    wanted = _questions(evidence.trial.expected.run.transcript)
    asked = _questions(evidence.run.transcript)
    if evidence.check.value is not None or not 1 < len(set(wanted)) <= _MAX_QUESTIONS:
        return None
    cannot_convert = evidence.stop is not None and evidence.stop.is_a("ValueError")
    for order in islice(_likely_orders(wanted, asked, cannot_convert), _MAX_TRIED):
        if _passes_in(order, evidence.attempt):
            text = say(
                "Your program works, but it asks for its inputs in another order. "
                "Ask in this order: {questions}.",
                questions=listed([it.rstrip(" :-=") for it in dict.fromkeys(wanted)]),
            )
            nodes = ast.walk(evidence.attempt.program.tree)
            asks = [it.lineno for it in nodes if is_call(it, "input")]
            return Finding(text, min(asks, default=None))
    return None


def _questions(transcript: Sequence[Part]) -> list[str]:
    return [" ".join(re.sub(r"\d", "", it.text).split()) for it in transcript if it.kind == "ask"]


def _likely_orders(wanted: list[str], asked: list[str], cannot_convert: bool) -> Iterator[Order]:
    def likeness(order: Order) -> int:
        pairs = zip(wanted, asked, strict=False)
        return sum(len(_words(order[one]) & _words(other)) for one, other in pairs)

    questions = list(dict.fromkeys(wanted))
    usual, *others = (dict(zip(questions, it, strict=True)) for it in permutations(questions))
    possible = [
        it for it in others if all(wanted.count(k) == wanted.count(v) for k, v in it.items())
    ]
    least = likeness(usual) + (not cannot_convert)
    return iter(
        sorted((it for it in possible if likeness(it) >= least), key=likeness, reverse=True)
    )


def _words(prompt: str) -> set[str]:
    """Cut short, so that "principal" meets "principle"."""
    return {it[:4] for it in re.findall(r"\w+", prompt.casefold())}


def _passes_in(order: Order, attempt: Attempt) -> bool:
    key, runs = attempt.key, []
    for run, solved in zip(key.plan.runs, key.solution.runs, strict=True):
        questions = _questions(solved.transcript)
        answers: dict[str, list[str]] = {}
        for question, line in zip(questions, run.input, strict=False):
            answers.setdefault(question, []).append(line)
        places = [order.get(it, it) for it in questions[: len(run.input)]]
        if any(places.count(question) != len(lines) for question, lines in answers.items()):
            return False
        runs.append(replace(run, input=tuple(answers[it].pop(0) for it in places)))
    source = attempt.program.source
    observation = attempt.sandbox.run(source, replace(key.plan, runs=tuple(runs)))
    reordered = Attempt(key, source, observation, attempt.sandbox)
    return reordered.passed or reordered.undecided
