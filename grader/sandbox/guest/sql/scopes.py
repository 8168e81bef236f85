"""What the names in a query mean."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from grader.sandbox.guest.sql.errors import SqlError
from grader.sandbox.guest.sql.values import Type


class Term(NamedTuple):
    """An expression, written for SQLite."""

    sql: str
    type: Type
    #: The columns that it uses outside any aggregate.
    loose: frozenset[Field] = frozenset()
    aggregates: bool = False


class Field(NamedTuple):
    """A column of something in a `FROM`."""

    source: str
    name: str
    sql: str
    type: Type

    @property
    def term(self) -> Term:
        return Term(self.sql, self.type, frozenset([self]))


def combined(sql: str, of: Type, parts: Iterable[Term]) -> Term:
    parts = list(parts)
    loose = frozenset[Field]().union(*(it.loose for it in parts))
    return Term(sql, of, loose, any(it.aggregates for it in parts))


class Scope:
    def __init__(self, outer: Scope | None = None) -> None:
        self.outer = outer
        self.fields: list[Field] = []
        #: What `*` gives. Of two columns that a natural join matches, it has one.
        self.star: list[Field] = []
        #: Pairs in which the first columns decide the second, by a key or an equality.
        self.decides: list[tuple[set[Field], set[Field]]] = []
        #: The selected expressions by name, for the clauses that may use them.
        self.aliases: dict[str, Term] = {}
        self.grouped: list[Term] = []
        #: As MySQL's messages name it.
        self.clause = "field list"
        self.inside_aggregate = False
        #: The fields of this scope that subqueries have used.
        self.borrowed: set[Field] = set()

    def find(self, name: str, source: str = "") -> Term:
        wanted, written = name.lower(), f"{source}.{name}".lstrip(".")
        among = [it for it in self.fields if it.source == source.lower()] if source else self.star
        found = [it for it in among if it.name.lower() == wanted]
        alias = None if source else self.aliases.get(wanted)
        if alias and self._prefers_alias(found):
            return alias
        if len(found) > 1:
            raise SqlError(1052, written, self.clause)
        if found:
            return found[0].term
        if self.outer is not None:
            try:
                term = self.outer.find(name, source)
            except SqlError as error:
                if error.code != 1054:
                    raise
            else:
                self.outer.borrowed |= term.loose
                return Term(term.sql, term.type)
        raise SqlError(1054, written, self.clause)

    def _prefers_alias(self, columns: list[Field]) -> bool:
        if len(columns) != 1:
            return True
        is_grouped = any(it.sql == columns[0].sql for it in self.grouped)
        return self.clause == "having clause" and not (self.inside_aggregate or is_grouped)

    def settled(self) -> set[Field]:
        """The columns that have one value in each group."""
        known = {it for it in self.fields if any(it.sql == term.sql for term in self.grouped)}
        while more := [b for a, b in self.decides if a <= known and not b <= known]:
            known = known.union(*more)
        return known
