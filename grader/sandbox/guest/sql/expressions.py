"""Translate an expression. Whatever has no case here is outside the syllabus."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sqlglot import exp

from grader.sandbox.guest.sql import calls, functions, values
from grader.sandbox.guest.sql.errors import SqlError, unsupported
from grader.sandbox.guest.sql.executor import gathered
from grader.sandbox.guest.sql.functions import Function
from grader.sandbox.guest.sql.parsing import Node, only
from grader.sandbox.guest.sql.scopes import Scope, Term, combined
from grader.sandbox.guest.sql.terms import TESTS, Terms, constant, literal_value
from grader.sandbox.guest.sql.values import INT, Type, Value

SIGNS = {exp.EQ: "=", exp.NEQ: "<>", exp.LT: "<", exp.LTE: "<=", exp.GT: ">", exp.GTE: ">="}
_ARITHMETIC = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/", exp.Mod: "%"}
_LOGIC = {exp.And: "{} AND {}", exp.Or: "{} OR {}", exp.Xor: "(NOT {}) <> (NOT {})"}

#: Translates a subquery, and gives its text and its columns' types.
Subquery = Callable[[Node, Scope], tuple[str, list[Type]]]


class Expressions:
    def __init__(self, terms: Terms, scope: Scope, subquery: Subquery) -> None:
        self.terms, self.scope, self._subquery = terms, scope, subquery

    def of(self, node: Node) -> Term:
        term = self._translated(node)
        if any(term.sql == it.sql for it in self.scope.grouped) and not term.sql[-1].isalnum():
            return term._replace(loose=frozenset())
        return term

    def truth(self, node: Node) -> Term:
        return self.terms.as_number(self.of(node))

    def arithmetic(self, sign: str, left: Term, right: Term) -> Term:
        of = functions.arithmetic_type(sign, left.type, right.type)
        work = Function("nn", of, partial(functions.arithmetic, sign))
        term = self.terms.apply(sign, work, of, left, right)
        is_rounded = sign == "/" and not self.terms.executor.rounds_late
        return self.terms.settled(term) if is_rounded else term

    def _translated(self, node: Node) -> Term:
        kind = type(node)
        if kind in SIGNS:
            return self._comparison(SIGNS[kind], node.this, node.expression)
        if kind in (exp.Add, exp.Sub) and isinstance(node.expression, exp.Interval):
            return calls.shift(self, node.this, node.expression, 1 if kind is exp.Add else -1)
        if kind in _ARITHMETIC or kind is exp.IntDiv:
            sign = _ARITHMETIC.get(kind, "DIV")
            return self.arithmetic(sign, self.of(node.this), self.of(node.expression))
        if kind in _LOGIC:
            return _written(_LOGIC[kind], self.truth(node.this), self.truth(node.expression))
        match node:
            case exp.Paren():
                return self.of(node.this)
            case exp.Column(this=exp.Identifier()):
                only(node, "this", "table", "db")
                return self.scope.find(node.name, node.table)
            case exp.Literal():
                return constant(literal_value(node.this, node.is_string))
            case exp.Null() | exp.Boolean():
                return constant(None if kind is exp.Null else int(node.this))
            case exp.Neg():
                return self.arithmetic("*", self.of(node.this), constant(-1))
            case exp.Not():
                return _written("NOT {}", self.truth(node.this))
            case exp.Is(expression=exp.Null()):
                only(node, "this", "expression")
                return _written("{} IS NULL", self.of(node.this))
            case exp.Is(expression=exp.Boolean(this=wanted)):
                only(node, "this", "expression")
                return _written(f"(NOT {{}}) IS {int(not wanted)}", self.truth(node.this))
            case exp.NullSafeEQ():
                left, right = self.of(node.this), self.of(node.expression)
                equal = self.terms.compared("=", left, right)
                return _written("coalesce({}, {} IS NULL AND {} IS NULL)", equal, left, right)
            case exp.Between():
                only(node, "this", "low", "high")
                value, low, high = (self.of(node.args[it]) for it in ("this", "low", "high"))
                ends = self.terms.compared(">=", value, low), self.terms.compared("<=", value, high)
                return _written("{} AND {}", *ends)
            case exp.In():
                return self._membership(node)
            case exp.Like():
                only(node, "this", "expression", "negate")
                sides = self.of(node.this), self.of(node.expression)
                found = self.terms.apply("LIKE", Function("tt", INT, functions.like), INT, *sides)
                return _written("NOT {}", found) if node.args.get("negate") else found
            case exp.Case() | exp.If():
                return self._choice(node)
            case exp.Exists():
                return self._over_rows(node.this, exists=True)[0]
            case exp.Subquery():
                rows, of = self._over_rows(node)
                return self.terms.call("one", _only_value, of, rows)
        return calls.translated(self, node)

    def _comparison(self, sign: str, left: Node, right: Node) -> Term:
        if isinstance(right, exp.Any | exp.All):
            return self._quantified(sign, left, right.this, every=isinstance(right, exp.All))
        if isinstance(right, exp.Anonymous) and right.name.upper() == "SOME":
            raise unsupported("SOME")
        sides = self.of(left), self.of(right)
        for node, other in (left, sides[1]), (right, sides[0]):
            is_date = other.type.kind in ("date", "datetime")
            pieces = node.expressions if isinstance(node, exp.Concat) else [node]
            text = "".join(it.name for it in pieces)
            if is_date and all(it.is_string for it in pieces) and values.as_date(text) is None:
                raise SqlError(1525, text)
        return self.terms.compared(sign, *sides)

    def _membership(self, node: Node) -> Term:
        only(node, "this", "expressions", "query")
        if query := node.args.get("query"):
            return self._quantified("=", node.this, query, every=False)
        tests = [self._comparison("=", node.this, it) for it in node.expressions]
        return _written(" OR ".join(["{}"] * len(tests)), *tests)

    def _quantified(self, sign: str, left: Node, query: Node, *, every: bool) -> Term:
        value, (rows, of) = self.terms.settled(self.of(left)), self._over_rows(query)

        def test(one: Value, packed: Any) -> bool | None:
            orders = {values.compare(one, values.from_sqlite(it, of)) for (it,) in gathered(packed)}
            if any(it is not None and TESTS[sign](it, 0) != every for it in orders):
                return not every
            return None if None in orders else every

        return self.terms.call((sign, every, of), test, INT, value, rows)

    def _over_rows(self, query: Node, *, exists: bool = False) -> tuple[Term, Type]:
        """A subquery's rows, packed, and the type of its one column."""
        before, self.scope.borrowed = self.scope.borrowed, set()
        sql, types = self._subquery(query, self.scope)
        used, self.scope.borrowed = frozenset(self.scope.borrowed), before
        if exists:
            return Term(f"(EXISTS ({sql}))", INT, used), INT
        if len(types) != 1:
            raise SqlError(1241)
        return Term(f"(SELECT gather(c0) FROM ({sql}))", values.TEXT, used), types[0]

    def _choice(self, node: Node) -> Term:
        is_case = isinstance(node, exp.Case)
        branches = node.args["ifs"] if is_case else [node]
        otherwise = node.args.get("default" if is_case else "false")
        if not is_case and otherwise is None:
            raise SqlError(1582, "IF")
        tests = [
            self._comparison("=", node.this, it.this)
            if is_case and node.this
            else self.truth(it.this)
            for it in branches
        ]
        results = [self.of(it.args["true"]) for it in branches]
        *results, last = self.terms.alike([*results, self.of(otherwise or exp.Null())])
        whens = " ".join(f"WHEN {a.sql} THEN {b.sql}" for a, b in zip(tests, results, strict=True))
        return combined(f"(CASE {whens} ELSE {last.sql} END)", last.type, [*tests, *results, last])


def _written(pattern: str, *parts: Term) -> Term:
    return combined(f"({pattern.format(*(it.sql for it in parts))})", INT, parts)


def _only_value(packed: Any) -> Any:
    rows = gathered(packed)
    if len(rows) > 1:
        raise SqlError(1242)
    return rows[0][0] if rows else None
