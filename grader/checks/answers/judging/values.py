"""Judge the values that an attempt prints in the places of the answers."""

from collections.abc import Sequence
from itertools import chain

from grader.checks.answers.findings import Findings, Mismatch, Problem, doubt
from grader.checks.answers.judging.comparing import SENSIBLE_DECIMALS, Comparison
from grader.checks.answers.judging.matching import Match, Output, positions_of, untaken
from grader.checks.answers.text.echoes import key_of


def judge_results(output: Output, matches: Sequence[Match]) -> Findings:
    findings = Findings()
    for role, match in enumerate(matches):
        findings |= _wrong_values(output, matches, role) | _rounding(output, role, match)
        findings |= _leading_zeros(output, role, match)
    return findings


def mismatch(problem: Problem, output: Output, role: int, n: int, match: Match) -> Mismatch:
    case, values = output.script.cases[n], match.values[n]
    keys = {key_of(it) for it in case.values[role]}
    shows = next((it for it in values if key_of(it.token) not in keys), None)
    shows = shows or (values[-1] if values else None)
    return Mismatch(
        problem,
        tuple(it.text for it in case.values[role]),
        tuple(it.token.text for it in values),
        shows.line.text if shows else None,
        case.samples[role] if sum(map(bool, case.values)) > 1 or problem == "swapped" else "",
    )


def _wrong_values(output: Output, matches: Sequence[Match], role: int) -> Findings:
    match, wanted, found = matches[role], output.wanted(role), {}
    unordered = Comparison(output.script.roles[role], ordered=False)
    taken = positions_of(*matches) if match.wrong else set()
    results = [
        untaken(it.cases, taken)
        for it in output.views
        if match.wrong and it not in output.incidental
    ]
    for n in match.wrong:
        values = match.values[n]
        problem: Problem = "wrong"
        if len(values) < len(wanted[n]) and unordered.within(wanted[n], values):
            problem = "missing"
        elif len(values) > 1 and unordered.equal(wanted[n], values):
            problem = "order"
        elif any(match.comparison.equal(wanted[n], it[n]) for it in results):
            problem = "extra"
        found[n] = mismatch(problem, output, role, n, match)
    return Findings(found)


def _rounding(output: Output, role: int, match: Match) -> Findings:
    if match.comparison.decimals >= SENSIBLE_DECIMALS:
        return Findings()
    meant = output.script.roles[role].template
    return doubt(f"{match.label} (to one decimal)", meant, unlike(output, role, match))


def _leading_zeros(output: Output, role: int, match: Match) -> Findings:
    """The 07 of a clock is 7, but whether the reverse of 120 may be 021 is for the teacher."""
    printed = {n: [it.token.text for it in own] for n, own in match.values.items()}
    padded = {
        n: text
        for n, wanted in output.wanted(role).items()
        for text in printed[n]
        if text.isdigit() and text != "0" and text[0] == "0"
        if all(it.text != text for it in wanted)
    }
    narrowest = min(map(len, chain(*printed.values())), default=0)
    if match.wrong or all(len(it) == narrowest for it in padded.values()):
        return Findings()
    return doubt(f"{match.label} (with leading zeros)", output.script.roles[role].template, padded)


def unlike(output: Output, role: int, match: Match) -> frozenset[int]:
    """The cases that are right only by the match's looser comparison."""
    strict = Comparison(output.script.roles[role])
    return frozenset(
        n for n, it in output.wanted(role).items() if not strict.equal(it, match.values[n])
    )
