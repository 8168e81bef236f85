"""Values worth putting in a column: those at and beside the edges that a solution draws."""

from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

from sqlglot import exp

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import SqlError
from grader.sandbox.guest.sql.parsing import Node
from grader.sandbox.guest.sql.scripts import tokens_of
from grader.sandbox.guest.sql.tables import Column, stored
from grader.sandbox.guest.sql.values import Value


def literals_by_column(trees: list[Node]) -> dict[str, list[tuple[str, bool]]]:
    """What each column is compared with, and whether that is a pattern."""
    found: dict[str, list[tuple[str, bool]]] = {}
    for test in (it for tree in trees for it in tree.find_all(exp.Predicate)):
        if not isinstance(test.parent, exp.Update) and not test.find(exp.Select):
            texts = [
                ("-" * isinstance(it.parent, exp.Neg) + it.name, isinstance(test, exp.Like))
                for it in test.find_all(exp.Literal)
            ]
            for column in test.find_all(exp.Column):
                found.setdefault(column.name.lower(), []).extend(texts)
    return found


def edges(column: Column, literals: list[tuple[str, bool]], given: list[Value]) -> list[Value]:
    found: list[Value] = []
    for text, is_pattern in literals:
        if column.type.kind in ("date", "datetime"):
            found += _days(text.strip("%-_"), given)
        elif column.type.is_number and values.NUMBER.fullmatch(text):
            number, unit = Decimal(text), Decimal(1).scaleb(-column.scale)
            found += [number, number, number - unit, number + unit]
        else:
            found += _matches(text) if is_pattern else [text]
    return fitting(found, column)


def fitting(found: list[Value], column: Column) -> list[Value]:
    kept = []
    for value in found:
        with suppress(SqlError):
            kept.append(stored(value, column))
    return kept


def probes(statements: list[str]) -> list[str]:
    """Values with which to try a new table's `CHECK` constraints."""
    found = []
    for statement in statements:
        tokens = list(tokens_of(statement))
        for token in tokens if any(it.key == "CHECK" for it in tokens) else ():
            if token.kind == "number":
                steps = (Decimal(it) for it in ("-1", "-0.01", "0", "0.01", "1"))
                found += [str(sign * Decimal(token.text) + it) for it in steps for sign in (1, -1)]
            elif token.kind == "text":
                found += [*_matches(token.unquoted), "?", *map(str, _days(token.unquoted, []))]
    return sorted(set(found))


def _matches(pattern: str) -> list[str]:
    """Text that fits the pattern, and text that would fit it with a `%` more or less."""
    plain = pattern.replace("_", "o")
    core = plain.strip("%").replace("%", "el")
    return [
        plain.replace("%", "ul"),
        core,
        f"{core}ul",
        f"Ul{core}",
        f"Ul{core}ul",
        f"Ul {core}ul",
        core[1:] or "u",
    ]


def _days(text: str, given: list[Value]) -> list[date]:
    year = given[0].year if given else 2020
    if day := values.as_date(text):
        around = [day]
    elif text.isdigit() and 1000 < int(text) < 9999:
        around = [date(int(text), 1, 1), date(int(text), 12, 31)]
    elif text.isdigit() and 1 <= (number := int(text)) <= 28:
        around = [date(year, it, number) for it in (3, 10)]
        around += [date(year - it, number, 1) for it in (0, 1) if number <= 12]
    else:
        return []
    return [it + timedelta(step) for it in around if 1 < it.year < 9999 for step in (0, 0, -1, 1)]
