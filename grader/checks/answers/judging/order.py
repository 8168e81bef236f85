"""Judge a series that has the right values in another order."""

from collections.abc import Sequence

from grader.checks.answers.findings import Findings, doubt
from grader.checks.answers.judging.comparing import SENSIBLE_DECIMALS
from grader.checks.answers.judging.matching import Match, Output
from grader.checks.answers.judging.values import mismatch, unlike
from grader.checks.answers.model import Token
from grader.checks.answers.text.echoes import key_of


def judge_order(output: Output, matches: Sequence[Match]) -> Findings:
    findings = Findings()
    for role, match in enumerate(matches):
        if not match.comparison.ordered:
            findings |= _reordered(output, matches, role)
    return findings


def _reordered(output: Output, matches: Sequence[Match], role: int) -> Findings:
    """It is wrong, unless the solution's order only followed the data's."""
    roles, match = output.script.roles, matches[role]
    table = [n for n, it in enumerate(roles) if it.template == roles[role].template]
    orders, cases = {roles[n].order for n in table}, unlike(output, role, match)
    if broken := [n for n in cases if not _keeps_rows(output, matches, table, n)]:
        return Findings({n: mismatch("wrong", output, role, n, match) for n in broken})
    cases = frozenset(n for n in cases if not output.shown[n].any_order)
    # If another column is in order, only rows that tie there have changed places.
    are_ties = any(matches[n].comparison.ordered and _is_as_long(matches[n], match) for n in table)
    if "free" in orders or are_ties or not cases:
        return Findings()
    if len(match.views) == max(map(len, match.values.values())):
        return doubt(match.label, roles[role].template, cases)  # Each value has its own label.
    if orders == {"fixed"} or _is_reversed(output.wanted(role), match):
        return Findings({n: mismatch("order", output, role, n, match) for n in cases})
    if "keyed" in orders:
        return Findings()
    return doubt(f"{match.label} ({_manner(match)})", roles[role].template, cases)


def _is_as_long(one: Match, other: Match) -> bool:
    return all(len(one.values.get(n, ())) == len(it) for n, it in other.values.items())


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
