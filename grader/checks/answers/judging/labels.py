"""Judge the labels of right values: none may be another value's."""

from collections.abc import Sequence
from itertools import chain, combinations

from grader.checks.answers.findings import Doubt, Findings, doubt
from grader.checks.answers.judging.matching import Match, Output, Taken, positions_of
from grader.checks.answers.judging.values import mismatch
from grader.checks.answers.text.language import Sense, literally, sense_of, with_initials
from grader.checks.answers.text.lines import BLANK
from grader.checks.answers.text.meaning import SURE, has_opposite, leans


def judge_labels(output: Output, matches: Sequence[Match]) -> Findings:
    right = [n for n, it in enumerate(matches) if it.values and not it.wrong]
    findings = Findings()
    for pair in combinations(right, 2):
        findings |= _pair(output, matches, pair)
    taken = positions_of(*matches)
    for role in right:
        findings |= _as_a_verdict(output, matches, role)
        findings |= _opposite(output, matches, role) | _rival(output, matches, role, taken)
    return findings


def _said(output: Output, match: Match) -> Sense:
    return with_initials(sense_of([match.label], output.known), output.known)


def _meant(output: Output, role: int) -> Sense:
    return sense_of([output.script.roles[role].label], output.known)


def _doubt(output: Output, matches: Sequence[Match], *roles: int) -> Findings:
    labels = (f"{output.script.roles[n].label} {BLANK}".strip() for n in roles)
    said = [matches[n].label for n in roles]
    if len(set(said)) < len(said):
        # Only their order tells them apart.
        first = _first(
            matches, roles, min(matches[roles[0]].values.keys() & matches[roles[1]].values)
        )
        said = [f"{it} ({1 if n == first else 2})" for it, n in zip(said, roles, strict=True)]
    cases = frozenset(chain(*[matches[n].values for n in roles]))
    return Findings({}, (Doubt(frozenset(zip(said, labels, strict=True)), cases),))


def _first(matches: Sequence[Match], roles: Sequence[int], case: int) -> int:
    return min(roles, key=lambda n: matches[n].values[case][0].position)


def _pair(output: Output, matches: Sequence[Match], roles: tuple[int, int]) -> Findings:
    """Two values of one case are told apart by their labels or, failing that, by their order."""
    script, (one, other) = output.script, roles
    together = [
        n
        for n in matches[one].values.keys() & matches[other].values.keys()
        if len({tuple(it.word for it in script.cases[n].values[role]) for role in roles}) > 1
    ]
    if not together:
        return Findings()
    said = _said(output, matches[one]), _said(output, matches[other])
    meant = _meant(output, one), _meant(output, other)
    if meant[0] == meant[1]:
        # They differ only in little words, as when "the" and "and" are counted.
        said = literally(matches[one].label), literally(matches[other].label)
        meant = literally(script.roles[one].label), literally(script.roles[other].label)
    weights = leans(said, meant)
    swapped = Findings({n: mismatch("swapped", output, one, n, matches[one]) for n in together})
    if max(weights) < 0:
        return swapped
    # A series is not mistaken for a single value, nor a word for a number.
    sorts = {(script.roles[n].is_number, _is_series(matches[n])) for n in roles}
    if len(sorts) > 1 or (sum(weights) > 0 and min(weights) > -SURE):
        return Findings()
    in_order = _in_order(output, matches, roles, together)
    if sum(weights) <= -SURE and not in_order:
        return swapped
    if min(weights) > -SURE and (in_order or all(output.shown[n].any_order for n in together)):
        return Findings()
    return _doubt(output, matches, one, other)


def _is_series(match: Match) -> bool:
    return any(len(it) > 1 for it in match.values.values())


def _in_order(
    output: Output, matches: Sequence[Match], roles: tuple[int, int], cases: Sequence[int]
) -> bool:
    """Whether the solution always prints the same one first, and the attempt does too."""
    firsts = {min(roles, key=output.script.cases[n].positions.__getitem__) for n in cases}
    return len(firsts) == 1 and firsts == {_first(matches, roles, n) for n in cases}


def _opposite(output: Output, matches: Sequence[Match], role: int) -> Findings:
    """The largest may not be called the smallest."""
    own = output.script.roles[role]
    contrary = has_opposite(_said(output, matches[role]), sense_of([own.label, own.template]).words)
    return _doubt(output, matches, role) if contrary else Findings()


def _as_a_verdict(output: Output, matches: Sequence[Match], role: int) -> Findings:
    """The value has a message's words, as in `Grade: 81.5`, and its own label is elsewhere."""
    cases = output.script.cases
    verdicts = sense_of({it.messages[name] for it in cases for name in it.verdicts}).words
    said, meant = sense_of([matches[role].label]).words, _meant(output, role).words
    is_alone = all(len(it.line.slots) == 1 for it in chain(*matches[role].values.values()))
    if not (is_alone and said and said <= verdicts - meant):
        return Findings()
    if (
        not meant
        & sense_of({it.wording for it in chain(*output.lines)}, output.known).words - verdicts
    ):
        return Findings()
    return Findings(
        {n: mismatch("swapped", output, role, n, matches[role]) for n in matches[role].values}
    )


def _rival(output: Output, matches: Sequence[Match], role: int, taken: Taken) -> Findings:
    """A later value with this role's very label may be what the pupil means as the answer."""
    match, meant = matches[role], _meant(output, role)
    for view in output.views:
        if not meant.terms or view.place.is_number != match.comparison.role.is_number:
            continue
        is_alike = any(len(it) > 1 for it in view.cases) == _is_series(match)
        if not is_alike or sense_of([view.label], output.known).terms != meant.terms:
            continue
        cases = [
            n
            for n, wanted in output.wanted(role).items()
            if view.cases[n] and view.cases[n][0].line_number > match.values[n][-1].line_number
            if view.cases[n][0].line in output.lines[n]  # A menu's entry is no rival.
            if not any((n, it.position) in taken for it in view.cases[n])
            if not match.comparison.within(wanted, view.cases[n])
        ]
        if cases and not output.is_incidental(view.cases):
            said = f"{match.label} / {view.label} {BLANK}"
            return doubt(said, match.comparison.role.template, cases)
    return Findings()
