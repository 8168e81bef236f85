"""Judge the values that an attempt prints: each one there, in order, and none too many."""

from collections.abc import Iterator, Sequence
from itertools import chain

from grader.checks.answers.comparing import SENSIBLE_DECIMALS, Comparison
from grader.checks.answers.echoes import key_of
from grader.checks.answers.findings import Doubt, Findings, Mismatch, Problem
from grader.checks.answers.language import sense_of, vocabulary
from grader.checks.answers.lines import BLANK, Value
from grader.checks.answers.matching import Match, Output, positions_of
from grader.checks.answers.tokens import Token, tokens_in

#: What programs print for "there is none", where the solution says so in words.
_NOTHING = (0, -1)


def judge_results(output: Output, matches: Sequence[Match]) -> Findings:
    findings = Findings()
    for role, match in enumerate(matches):
        findings |= _wrong_values(output, matches, role) | _rounding(output, role, match)
    findings |= _order(output, matches)
    return findings | _extras(output, matches)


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
    taken = set().union(*map(positions_of, matches)) if match.wrong else set()
    results = [
        _without(it.cases, taken)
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
    pair = f"{match.label} (to one decimal)", output.script.roles[role].template
    return Findings({}, (Doubt(frozenset([pair]), _unlike(output, role, match)),))


def _unlike(output: Output, role: int, match: Match) -> frozenset[int]:
    """The cases that are right only by the match's looser comparison."""
    strict = Comparison(output.script.roles[role])
    return frozenset(
        n for n, it in output.wanted(role).items() if not strict.equal(it, match.values[n])
    )


def _order(output: Output, matches: Sequence[Match]) -> Findings:
    """A series in another order is wrong, unless its order only followed the data's."""
    roles, findings = output.script.roles, Findings()
    for role, match in enumerate(matches):
        if match.comparison.ordered:
            continue
        cases = frozenset(n for n in _unlike(output, role, match) if not output.shown[n].any_order)
        table = [n for n, it in enumerate(roles) if it.template == roles[role].template]
        orders = {roles[n].order for n in table}
        broken = {
            n for n in _unlike(output, role, match) if not _keeps_rows(output, matches, table, n)
        }
        if "free" in orders or not cases:
            cases = frozenset()
        elif orders == {"fixed"} or _is_reversed(output.wanted(role), match):
            pass
        elif "keyed" in orders:
            cases = frozenset()
        elif not broken:
            pair = f"{match.label} ({_manner(match)})", roles[role].template
            findings |= Findings({}, (Doubt(frozenset([pair]), cases),))
            cases = frozenset()
        findings |= Findings(
            {n: mismatch("order", output, role, n, match) for n in cases}
            | {n: mismatch("wrong", output, role, n, match) for n in broken - cases}
        )
    return findings


def _manner(match: Match) -> str:
    series = [[key_of(it.token) for it in own] for own in match.values.values()]
    return "sorted" if all(it == sorted(it) for it in series) else "in another order"


def _keeps_rows(output: Output, matches: Sequence[Match], table: Sequence[int], case: int) -> bool:
    """Whether the columns of a table were all put in the same new order."""
    wanted = [output.script.cases[case].values[n] for n in table]
    got = [[it.token for it in matches[n].values.get(case, ())] for n in table]
    if len({len(it) for it in (*wanted, *got)}) > 1:
        return True
    rows = (sorted(zip(*[map(_rough, it) for it in side], strict=True)) for side in (wanted, got))
    return next(rows) == next(rows)


def _rough(token: Token) -> float | str:
    return token.word if token.number is None else round(token.number, SENSIBLE_DECIMALS)


def _is_reversed(wanted: dict[int, tuple[Token, ...]], match: Match) -> bool:
    series = {n: it for n, it in wanted.items() if len(it) > 1}
    return all(
        [key_of(it) for it in reversed(tokens)] == [key_of(it.token) for it in match.values[n]]
        for n, tokens in series.items()
    )


def _extras(output: Output, matches: Sequence[Match]) -> Findings:
    """Values that stand where answers do, and are none."""
    taken = set().union(*map(positions_of, matches))
    findings = Findings()
    for role, match in enumerate(matches):
        for view in match.views:
            own = _without(view.cases, taken)
            if not match.wrong:
                findings |= _unwanted(output, own)
            rest = _without(view.cut_off or [], taken)
            if any(rest) and not (output.is_incidental(rest) or _is_in_label(rest, match)):
                findings |= Findings(dict(_surplus(output, role, rest)))
    return findings


def _is_in_label(rest: list[list[Value]], match: Match) -> bool:
    """As a number is that stands, ever the same, beside a single answer."""
    printed = [tuple(it.token.text for it in own) for own in rest if own]
    is_single = all(len(it) == 1 for it in match.values.values())
    same_line = all(
        it.line is own[0].line for n, own in match.values.items() if own for it in rest[n]
    )
    return is_single and same_line and len(printed) > 2 and len(set(printed)) == 1


def strays_of(output: Output, matches: Sequence[Match]) -> list[tuple[str, ...]]:
    """In each case, the values that are neither answers, echoes nor the same throughout."""
    taken = set().union(*map(positions_of, matches))
    strays: list[list[str]] = [[] for _ in output.lines]
    for view in output.views:
        cases = _without(view.cases, taken)
        texts = [tuple(f"{key_of(it.token)}" for it in values) for values in cases]
        if (len(set(texts)) > 1 or len(texts) == 1) and not output.is_incidental(cases):
            for found, own in zip(strays, texts, strict=True):
                found += own
    return [tuple(sorted(it)) for it in strays]


def _without(cases: list[list[Value]], taken: set[tuple[int, int]]) -> list[list[Value]]:
    return [[it for it in own if (n, it.position) not in taken] for n, own in enumerate(cases)]


def _surplus(output: Output, role: int, rest: list[list[Value]]) -> Iterator[tuple[int, Mismatch]]:
    for n, values in enumerate(rest):
        if values:
            wanted = tuple(it.text for it in output.script.cases[n].values[role])
            yield n, _extra(wanted, values)


def _extra(wanted: tuple[str, ...], values: Sequence[Value]) -> Mismatch:
    return Mismatch("extra", wanted, tuple(it.token.text for it in values), values[0].line.text)


def _unwanted(output: Output, cases: list[list[Value]]) -> Findings:
    """An answer's place is filled in a case that has no such answer."""
    findings = Findings()
    for n, values in enumerate(cases):
        case, keys = output.script.cases[n], {key_of(it.token) for it in values}
        singles = {key_of(it[0]) for it in case.values if len(it) == 1}
        if keys <= case.mentioned | singles:
            continue
        typed = {key_of(it) for it in chain(*output.inputs[n])}
        if output.script.has_menu and keys <= typed and not case.verdicts:
            continue  # The stack is shown after each pop, say.
        if len(values) == 1 and values[0].token.number in _NOTHING and case.verdicts:
            findings |= _nothing(output, n, values[0])
        else:
            findings |= Findings({n: _extra((), values)})
    return findings


def _nothing(output: Output, n: int, value: Value) -> Findings:
    """`Vowels: 0` says "No vowels", but whether `Result: 0` says "Cannot divide" is in doubt."""
    case = output.script.cases[n]
    meant = [case.messages[it] for it in sorted(case.verdicts)]
    known = vocabulary(meant)
    denied = {word for word, is_denied in sense_of(meant, known).terms if is_denied}
    is_none = any(it.word == "no" for it in tokens_in(" ".join(meant)))
    if value.token.number == 0 and is_none and denied & sense_of([value.line.wording], known).words:
        return Findings(settled=frozenset([n]))
    pair = value.line.template.replace(BLANK, value.token.text), " / ".join(meant)
    return Findings({}, (Doubt(frozenset([pair]), frozenset([n])),), frozenset([n]))
