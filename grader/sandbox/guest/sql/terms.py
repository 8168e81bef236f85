"""Build the terms of a translated query: constants, comparisons, and calls back into Python."""

import operator
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import TOO_MUCH, SqlError, unsupported
from grader.sandbox.guest.sql.executor import Executor
from grader.sandbox.guest.sql.functions import MAX_TEXT, READERS, Function
from grader.sandbox.guest.sql.scopes import Term, combined
from grader.sandbox.guest.sql.values import DOUBLE, INT, NULL, TEXT, Type, Value

TESTS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
#: A decimal travels through SQLite as a double, which holds this many digits exactly.
_EXACT_DIGITS = 15


def literal_value(text: str, is_string: bool) -> Value:
    if is_string:
        return text
    if len(text) > 40 or not values.NUMBER.fullmatch(text):
        raise unsupported(text)
    return int(text) if text.isdigit() else float(text) if "e" in text.lower() else Decimal(text)


def constant(value: Value) -> Term:
    if value is None:
        return Term("NULL", NULL)
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise SqlError(TOO_MUCH)
        return Term(f"(x'{value.encode(errors='replace').hex()}' || '')", TEXT)
    if isinstance(value, Decimal):
        if len(value.normalize().as_tuple().digits) > _EXACT_DIGITS:
            raise unsupported(value)
        return Term(repr(float(value)), Type("decimal", -int(value.as_tuple().exponent)))
    if isinstance(value, int) and value.bit_length() > 63:
        raise unsupported(value)
    return Term(repr(value), DOUBLE if isinstance(value, float) else INT)


def collated(term: Term) -> str:
    return f"{term.sql} COLLATE mysql" if term.type == TEXT else term.sql


class Terms:
    def __init__(self, executor: Executor) -> None:
        self.executor = executor

    def call(self, name: Hashable, work: Callable[..., Value], of: Type, *parts: Term) -> Term:
        """`work` on the parts' values. Equal names must mean equal work."""
        types = [it.type for it in parts]

        def on_stored(*stored: Any) -> Value:
            return work(*map(values.from_sqlite, stored, types))

        number = self.executor.function((name, *types), on_stored)
        return combined(f"call({', '.join([str(number), *(it.sql for it in parts)])})", of, parts)

    def apply(self, name: Hashable, function: Function, of: Type, *parts: Term) -> Term:
        """`call`, for a function that reads its arguments in its own way, and passes NULL on."""
        letters, types = function.takes.lower(), [it.type for it in parts]

        def read(letter: str, value: Value, its: Type) -> Any:
            found = READERS[letter](values.shown(value, its) if letter == "t" else value)
            if self.executor.strict and (found is None or (letter == "n" and _is_words(value))):
                raise SqlError(1292, "date" if found is None else "DOUBLE", value, "", 1)
            return found

        def work(*arguments: Value) -> Value:
            if None in arguments:
                return None
            readings = list(map(read, letters, arguments, types))
            return None if None in readings else function.work(*readings)

        return self.call(name, work, of, *parts)

    def as_type(self, term: Term, to: Type) -> Term:
        if term.type.kind in (to.kind, "null") or (term.type == INT and to.kind == "decimal"):
            return term._replace(type=to)
        return self.call(to, lambda it: values.converted(values.shown(it, term.type), to), to, term)

    def as_number(self, term: Term) -> Term:
        if term.type.is_number or term.type == NULL:
            return term
        of = DOUBLE if term.type == TEXT else INT
        return self.apply("number", Function("n", of, lambda it: it), of, term)

    def settled(self, term: Term) -> Term:
        """Without the hidden digits of a quotient."""
        if term.type.kind != "decimal" or not term.sql.endswith(")"):
            return term
        return self.call("shown", lambda it: values.shown(it, term.type), term.type, term)

    def alike(self, terms: Sequence[Term]) -> list[Term]:
        common = values.common_type([it.type for it in terms])
        return [self.as_type(it, common) for it in terms]

    def compared(self, sign: str, left: Term, right: Term) -> Term:
        if left.type.is_exact and right.type.is_exact:
            left, right = self.settled(left), self.settled(right)
        if left.type == right.type or (left.type.is_number and right.type.is_number):
            return combined(f"({collated(left)} {sign} {right.sql})", INT, (left, right))

        def test(first: Value, second: Value) -> bool | None:
            order = values.compare(first, second)
            if order is not None and self.executor.strict:
                for one, other in (first, second), (second, first):
                    if _is_words(one) and isinstance(other, int | float | Decimal):
                        raise SqlError(1292, "DOUBLE", one, "", 1)
                    if isinstance(other, date) and isinstance(one, str) and not values.as_date(one):
                        raise SqlError(1292, "date", one, "", 1)
            return None if order is None else TESTS[sign](order, 0)

        return self.call(sign, test, INT, left, right)


def _is_words(value: Value) -> bool:
    return isinstance(value, str) and bool(value) and not values.NUMBER.fullmatch(value.rstrip())
