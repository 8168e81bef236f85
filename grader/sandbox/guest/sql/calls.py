"""Translate the call of a function or an aggregate."""

from __future__ import annotations

from functools import cmp_to_key, partial, reduce
from typing import TYPE_CHECKING, Any

from sqlglot import exp

from grader.sandbox.guest.sql import functions, values, words
from grader.sandbox.guest.sql.errors import SqlError, unsupported
from grader.sandbox.guest.sql.executor import gathered
from grader.sandbox.guest.sql.functions import CLOCKS, FUNCTIONS, Function
from grader.sandbox.guest.sql.parsing import Node, only
from grader.sandbox.guest.sql.scopes import Term, combined
from grader.sandbox.guest.sql.terms import collated, constant
from grader.sandbox.guest.sql.values import DOUBLE, INT, TEXT, Type, Value

if TYPE_CHECKING:
    from grader.sandbox.guest.sql.expressions import Expressions

AGGREGATES = ("COUNT", "SUM", "AVG", "MIN", "MAX")
_SHIFTS = {"DATE_ADD": 1, "ADDDATE": 1, "DATE_SUB": -1, "SUBDATE": -1}
#: The fewest and the most arguments of the functions that have a translation of their own.
_OWN = {"MOD": (2, 2), "IFNULL": (2, 2), "NULLIF": (2, 2), "ISNULL": (1, 1), "COALESCE": (1, 50)}
_OWN |= {"GREATEST": (2, 50), "LEAST": (2, 50), "CONCAT_WS": (2, 50), "TIMESTAMPDIFF": (3, 3)}
_OWN |= dict.fromkeys(_SHIFTS, (2, 2)) | dict.fromkeys(AGGREGATES, (1, 1))
NAMES = sorted({*FUNCTIONS, *CLOCKS, *_OWN, "TRIM", "IF"})


def translated(within: Expressions, node: Node) -> Term:
    match node:
        case exp.Anonymous():
            return _named(within, node.name.upper(), node.expressions, node.name)
        case exp.CurrentDate() | exp.CurrentTime() | exp.CurrentTimestamp():
            only(node)
            return _named(within, node.sql_name(), [])
        case exp.Substring():
            parts = (node.args.get(it) for it in ("this", "start", "length"))
            return _named(within, "SUBSTRING", [it for it in parts if it is not None])
        case exp.Extract() if node.name.upper() in ("YEAR", "QUARTER", "MONTH", "DAY"):
            return _named(within, node.name.upper(), [node.expression])
        case exp.StrPosition():
            only(node, "this", "substr")
            return _named(within, "INSTR", [node.this, node.args["substr"]])
        case exp.Concat():
            return _named(within, "CONCAT", node.expressions)
        case exp.Trim():
            only(node, "this", "expression", "position")
            side = str(node.args.get("position")).upper()
            texts = [within.of(it) for it in (node.this, node.expression) if it is not None]
            work = Function("tT", TEXT, partial(functions.trim, side))
            return within.terms.apply(("TRIM", side), work, TEXT, *texts)
        case exp.Cast():
            return _cast(within, node)
        case exp.GroupConcat():
            return _group_concat(within, node)
        case exp.Star() | exp.Distinct() | exp.Alias():
            raise SqlError(1064, node.sql("mysql"), 1)
        case exp.Tuple() if not isinstance(node.parent, exp.Predicate):
            raise SqlError(1241)
    raise unsupported(node.sql("mysql"))


def _named(within: Expressions, name: str, nodes: list[Node], written: str = "") -> Term:
    terms = within.terms
    if name in CLOCKS:
        if nodes:
            raise unsupported(f"{name}(...)")
        of, read = CLOCKS[name]
        return terms.call(name, lambda: read(terms.executor.now), of)
    if function := FUNCTIONS.get(name):
        fewest, most = sum(map(str.islower, function.takes)), len(function.takes)
    elif name in _OWN:
        fewest, most = _OWN[name]
    elif name in words.OTHER_FUNCTIONS or name.startswith(words.OTHER_FAMILIES):
        raise unsupported(f"{name}()")
    else:
        raise SqlError(1305, written)
    if not fewest <= len(nodes) <= most:
        raise SqlError(1582, written or name)
    if name in AGGREGATES:
        return _aggregate(within, name, nodes[0])
    if name in _SHIFTS:
        if name.startswith("DATE") and not isinstance(nodes[1], exp.Interval):
            raise SqlError(1064, nodes[1].sql("mysql"), 1)
        return shift(within, nodes[0], nodes[1], _SHIFTS[name])
    if name == "TIMESTAMPDIFF":
        work = Function("dd", INT, partial(functions.time_between, unit := _unit(nodes[0].name)))
        return terms.apply((name, unit), work, INT, *map(within.of, nodes[1:]))
    parts = list(map(within.of, nodes))
    if function is None:
        return _conditional(within, name, parts)
    of = function.gives or functions.number_type(parts[0].type)
    if name in ("ROUND", "TRUNCATE") and of.kind == "decimal":
        places = nodes[1].sql() if nodes[1:] else "0"
        if places.removeprefix("-").isdigit():
            of = Type("decimal", max(min(int(places), of.scale), 0))
    return terms.apply(name, function, of, *parts)


def _conditional(within: Expressions, name: str, parts: list[Term]) -> Term:
    """The functions that treat NULL or their arguments' types in a way of their own."""
    terms = within.terms
    if name == "MOD":
        return within.arithmetic("%", *parts)
    if name == "ISNULL":
        return combined(f"({parts[0].sql} IS NULL)", INT, parts)
    if name == "NULLIF":
        sql = f"(CASE WHEN {terms.compared('=', *parts).sql} THEN NULL ELSE {parts[0].sql} END)"
        return combined(sql, parts[0].type, parts)
    if name == "CONCAT_WS":
        return terms.call(name, _joined, TEXT, *(terms.as_type(it, TEXT) for it in parts))
    parts = terms.alike(parts)
    listed = ", ".join(map(collated, parts))
    sql = {"GREATEST": "max({})", "LEAST": "min({})"}.get(name, "coalesce({}, NULL)")
    return combined(sql.format(listed), parts[0].type, parts)


def _joined(between: str | None, *texts: str | None) -> str | None:
    return None if between is None else between.join(it for it in texts if it is not None)


def _unit(name: str) -> str:
    if name.upper() not in functions.UNITS:
        raise unsupported(name)
    return name.upper()


def shift(within: Expressions, day: Node, by: Node, direction: int) -> Term:
    is_interval = isinstance(by, exp.Interval)
    unit = _unit(by.text("unit")) if is_interval else "DAY"
    start, count = within.of(day), within.of(by.this if is_interval else by)
    of = start.type if start.type.kind in ("date", "datetime") else TEXT
    if of == values.DATE and unit in ("HOUR", "MINUTE", "SECOND"):
        of = values.DATETIME
    work = Function("di", of, lambda it, n: functions.shifted(it, n * direction, unit))
    return within.terms.apply((unit, direction), work, of, start, count)


def _cast(within: Expressions, node: Node) -> Term:
    only(node, "this", "to")
    to, sizes = node.to.sql("mysql").partition("(")[0], [int(it.name) for it in node.to.expressions]
    term = within.of(node.this)
    if to == "DATE":
        return within.terms.apply(to, FUNCTIONS[to], values.DATE, term)
    if to in ("CHAR", "TEXT") and not sizes:
        return within.terms.as_type(term, TEXT)
    if to in ("BIGINT", "SIGNED"):
        return within.terms.apply(to, Function("i", INT, int), INT, term)
    if to == "DECIMAL":
        of = Type("decimal", min(sizes[1], 30) if sizes[1:] else 0)
        work = Function("n", of, lambda it: values.rounded(values.as_decimal(it), of.scale))
        return within.terms.apply((to, of), work, of, term)
    raise unsupported(node.sql("mysql"))


def _inside_aggregate(within: Expressions, nodes: list[Node]) -> list[Term]:
    scope = within.scope
    if scope.inside_aggregate or scope.clause in ("where clause", "on clause"):
        raise SqlError(1111)
    scope.inside_aggregate = True
    parts = list(map(within.of, nodes))
    scope.inside_aggregate = False
    if any(it.aggregates for it in parts):
        raise SqlError(1111)
    return parts


def _aggregate(within: Expressions, name: str, node: Node) -> Term:
    if name == "COUNT" and isinstance(node, exp.Star):
        _inside_aggregate(within, [])
        return Term("count(*)", INT, aggregates=True)
    distinct = isinstance(node, exp.Distinct)
    if distinct and len(node.expressions) != 1:
        raise unsupported(node.sql("mysql"))
    (part,) = _inside_aggregate(within, node.expressions if distinct else [node])
    if name in ("COUNT", "MIN", "MAX"):
        sql = f"{name}({'DISTINCT ' * distinct}{collated(within.terms.settled(part))})"
        return Term(sql, INT if name == "COUNT" else part.type, aggregates=True)
    number = functions.number_type(part.type)
    of = Type("decimal", number.scale + 4 * (name == "AVG")) if number.is_exact else DOUBLE

    def total(packed: Any) -> Value:
        found = [values.from_sqlite(it, part.type) for (it,) in gathered(packed) if it is not None]
        numbers = list(map(values.as_number, dict.fromkeys(found) if distinct else found))
        added = reduce(partial(functions.arithmetic, "+"), numbers, 0)
        if not numbers:
            return None
        return functions.arithmetic("/", added, len(numbers)) if name == "AVG" else added

    rows = Term(f"gather({part.sql})", TEXT, aggregates=True)
    return within.terms.call((name, distinct, part.type), total, of, rows)


def _group_concat(within: Expressions, node: Node) -> Term:
    only(node, "this", "separator")
    inner, order = node.this, []
    if isinstance(inner, exp.Order):
        inner, order = inner.this, inner.expressions
    distinct = isinstance(inner, exp.Distinct)
    if distinct and len(inner.expressions) != 1:
        raise unsupported(node.sql("mysql"))
    shown = inner.expressions[0] if distinct else inner
    value, *keys = _inside_aggregate(within, [shown, *(it.this for it in order)])
    keys = keys or [value] * distinct
    signs = tuple(-1 if it.args.get("desc") else 1 for it in order) or (1,) * distinct

    def in_order(a: Any, b: Any) -> int:
        orders = (
            sign * (values.compare(x, y) or (y is None) - (x is None))
            for sign, x, y in zip(signs, a[1:], b[1:], strict=True)
        )
        return next(filter(None, orders), 0)

    def joined(packed: Any, between: str) -> str | None:
        texts = [it[0] for it in sorted(gathered(packed), key=cmp_to_key(in_order))]
        if distinct:
            texts = list({values.sort_key(it): it for it in texts}.values())
        return _joined(between, *texts) if set(texts) - {None} else None

    listed = ", ".join(it.sql for it in (within.terms.as_type(value, TEXT), *keys))
    between = constant(node.text("separator") if node.args.get("separator") else ",")
    rows = Term(f"gather({listed})", TEXT, aggregates=True)
    return within.terms.call(("GROUP_CONCAT", distinct, signs), joined, TEXT, rows, between)
