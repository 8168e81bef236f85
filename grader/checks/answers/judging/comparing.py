"""Whether printed values are the wanted ones."""

import math
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from grader.checks.answers.model import Role, Token
from grader.checks.answers.text.echoes import key_of
from grader.checks.answers.text.lines import Value, marks_in
from grader.checks.core.values import same_number

#: An answer may be rounded to this many decimals, or more.
SENSIBLE_DECIMALS = 2
#: pandas and NumPy show a number with no more decimals than about this.
_CUT_BY_LIBRARY = 5


class Comparison(Struct, frozen=True):
    role: Role
    tolerance: float | None = None
    ordered: bool = True
    decimals: int = SENSIBLE_DECIMALS

    def same(self, wanted: Token, got: Token) -> bool:
        if wanted.text == got.text:
            return True
        if wanted.number is None or got.number is None:
            return wanted.word == got.word and not self.role.exact_case
        if self.tolerance is not None:
            return same_number(wanted.number, got.number, self.tolerance)
        if wanted.text.isdigit() and got.text.isdigit():
            return wanted.number == got.number and wanted.text[-9:].zfill(9) == got.text[-9:].zfill(
                9
            )
        role = self.role
        decimals = max(got.decimals, self.decimals)
        if wanted.decimals >= _CUT_BY_LIBRARY:
            decimals = min(decimals, wanted.decimals)
        if role.decimals is not None:
            decimals = min(decimals, role.decimals)
        room = 0.500001 * 10**-decimals + role.slack * abs(wanted.number)
        return math.isclose(wanted.number, got.number, rel_tol=1e-9, abs_tol=room)

    def within(self, wanted: Sequence[Token], values: Sequence[Value]) -> bool:
        """Whether the values are all among the wanted ones."""
        if len(values) > len(wanted):
            return False
        got = [it.token for it in values]
        if not self.ordered:
            wanted, got = sorted(wanted, key=key_of), sorted(got, key=key_of)
        rest = iter(wanted)
        return all(any(self.same(it, token) for it in rest) for token in got)

    def equal(self, wanted: Sequence[Token], values: Sequence[Value]) -> bool:
        if len(values) != len(wanted) or not self.within(wanted, values):
            return False
        return not self.role.exact_marks or all(
            marks_in(token.gap) == marks_in(value.token.gap)
            for token, (_, value) in zip(wanted[1:], pairwise(values), strict=True)
            if token.gap
        )
