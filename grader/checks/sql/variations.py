"""Other rows for the teacher's tables, which keep to the tables' constraints and habits."""

import re
from datetime import timedelta
from decimal import Decimal
from random import Random

from sqlglot import exp

from grader.checks.sql.candidates import edges, fitting, literals_by_column
from grader.sandbox.guest.sql.changes import Changes
from grader.sandbox.guest.sql.errors import SqlError
from grader.sandbox.guest.sql.parsing import Node
from grader.sandbox.guest.sql.tables import Column, Table, Tables
from grader.sandbox.guest.sql.terms import Terms
from grader.sandbox.guest.sql.values import Row, Value, sort_key

_EDGE_SHARE, _NULL_SHARE, _TRIES = 0.4, 0.12, 8
_SIZES = (5, 9, 12, 7, 14, 3, 10)
#: A solution that counts up to more than this gets no larger groups for it.
_LARGEST_COUNT = 12


class Variations:
    def __init__(self, tables: Tables, trees: list[Node], terms: Terms) -> None:
        self.tables, self.terms, self.random = tables, terms, Random(0)
        self.literals = literals_by_column(trees)
        nodes = [node for tree in trees for node in tree.walk()]
        #: The tables that the solution names.
        self.named = {it.name.lower() for it in nodes if isinstance(it, exp.Table)} & tables.keys()
        self.asks_distinct = any(isinstance(it, exp.Distinct) for it in nodes)
        self.tested_for_null = {
            column.name.lower()
            for it in nodes
            if isinstance(it, exp.Is) or it.name.upper() in ("IFNULL", "COALESCE", "ISNULL")
            for column in it.find_all(exp.Column)
        }
        self.joined = {
            frozenset((it.left.name.lower(), it.right.name.lower()))
            for it in nodes
            if isinstance(it, exp.EQ) and {type(it.left), type(it.right)} == {exp.Column}
        }
        counts = [
            int(number.name)
            for it in nodes
            if isinstance(it, exp.Having | exp.Limit | exp.Offset)
            for number in it.find_all(exp.Literal)
            if number.is_int and int(number.name) <= _LARGEST_COUNT
        ]
        self.extra_rows = 2 * max(counts, default=0)
        self.made = 0

    def next(self) -> Tables:
        """The varied tables: those that are named, and those that refer to a varied one."""
        made: Tables = {}
        for table in self._parents_first():
            if table.name in self.named or any(it.parent in made for it in table.references):
                size = _SIZES[self.made % len(_SIZES)] + self.extra_rows * (self.made % 2)
                is_parent = any(
                    table.name == it for t in self.tables.values() for it in self._parents(t)
                )
                made[table.name] = self._filled(table, size // 2 + 2 if is_parent else size, made)
        self.made += 1
        return made

    def _parents_first(self) -> list[Table]:
        pending, ordered = dict(self.tables), []
        while pending:
            free = (it for it in pending.values() if not self._parents(it) & pending.keys())
            ordered.append(pending.pop(next(free, next(iter(pending.values()))).name))
        return ordered

    def _parents(self, table: Table) -> set[str]:
        return {link[0] for it in table.names if (link := self._link(table, it))} - {table.name}

    def _link(self, table: Table, name: str) -> tuple[str, str] | None:
        """The table and column that this one refers to, even if the teacher declared no key."""
        for it in table.references:
            if name in it.columns:
                return it.parent, it.parent_columns[it.columns.index(name)]
        own = set(table.key_values([name])) - {(None,)}
        for other in self.tables.values():
            for theirs in other.names if other is not table else ():
                is_paired = theirs == name or frozenset((name, theirs)) in self.joined
                is_paired &= not _identifies(table, name) or other.name < table.name
                if (
                    is_paired
                    and _identifies(other, theirs)
                    and own & set(other.key_values([theirs]))
                ):
                    return other.name, theirs
        return None

    def _filled(self, table: Table, size: int, made: Tables) -> Table:
        columns = [self._values(table, it, size, self.tables | made) for it in table.columns]
        rows: list[Row] = list(zip(*columns, strict=False))
        changes = Changes(self.terms, self.tables | made)
        try:
            changes.put(table, rows)
        except SqlError:
            changes.put(table, [])
            for row in rows:  # Keep those that the constraints allow.
                kept = changes.tables[table.name]
                try:
                    changes.put(table, [*kept.rows, row])
                except SqlError:
                    changes.tables[table.name] = kept
        return changes.tables[table.name]

    def _values(self, table: Table, column: Column, size: int, tables: Tables) -> list[Value]:
        name, random = column.name.lower(), self.random
        given = [it for row in table.rows if (it := row[table.position(name)]) is not None]
        is_key = _identifies(table, name)
        # Names that all differ stay so: a pupil may rightly group by the name or by the key.
        is_name = column.type.kind == "text" and _all_differ(given) and not self.asks_distinct
        special = edges(column, self._literals(table, column), given)
        if name in self.literals and column.type.is_number:
            special += fitting([0], column)
        if link := self._link(table, name):
            parent = tables[link[0]]
            pool = fitting([row[parent.position(link[1])] for row in parent.rows], column)
            usual = random.sample(pool, max(len(pool) - 1, min(len(pool), 1)))
            special = [it for it in special if it in pool]
        elif is_key or is_name:
            usual = given[:50] + self._invented(column, given, size)
        elif column.type.kind == "text" and given:
            usual = random.sample(given, min(len(given), 6))
        else:
            usual = random.sample(given, min(len(given), 2)) + self._invented(column, given, size)
            usual += fitting([0], column) if column.type.is_number and self.made % 2 else []
        found: list[Value] = []
        may_be_null = not is_key and self._may_be_null(table, column, given)
        must_differ = is_key or is_name or (name,) in [it for _, it in table.keys]
        for _ in range(size * _TRIES):
            pool = special if special and random.random() < _EDGE_SHARE else usual
            is_null = may_be_null and random.random() < _NULL_SHARE
            value = None if is_null or not pool else random.choice(pool)
            if value is None or not must_differ or sort_key(value) not in map(sort_key, found):
                found.append(value)
            if len(found) == size:
                break
        return [it for it in found if it is not None or column.nullable]

    def _may_be_null(self, table: Table, column: Column, given: list[Value]) -> bool:
        """Many teachers never write `NOT NULL`. Then only their rows and questions can tell."""
        says_so = any(
            not it.nullable and it.name.lower() not in table.primary for it in table.columns
        )
        is_seen = len(given) < len(table.rows) or column.name.lower() in self.tested_for_null
        return column.nullable and (says_so or is_seen)

    def _literals(self, table: Table, column: Column) -> list[tuple[str, bool]]:
        """Its own. Failing those, the text that a column of the very same type is compared with."""
        if column.name.lower() in self.literals or column.type.kind != "text":
            return self.literals.get(column.name.lower(), [])
        twins = [it for it in table.columns if it.full_type == column.full_type]
        return [it for twin in twins for it in self.literals.get(twin.name.lower(), [])][:2]

    def _invented(self, column: Column, given: list[Value], count: int) -> list[Value]:
        """Values like the given ones."""
        random, kind = self.random, column.type.kind
        if kind == "text":
            return fitting([self._text(given or ["Asha", "Ravi"]) for _ in range(count)], column)
        if kind in ("date", "datetime"):
            days = [it for it in given if 2 < it.year < 9998] or fitting(["2020-06-15"], column)
            return [
                random.choice(days) + timedelta(random.randint(-400, 400)) for _ in range(count)
            ]
        scale = 2 if kind in ("float", "double") else column.scale
        low, high = (int(it(given or [1, 99]) * 10**scale) for it in (min, max))
        numbers = (random.randint(low, high + (high - low) // 8 + count) for _ in range(count))
        return fitting([Decimal(it).scaleb(-scale) for it in numbers], column)

    def _text(self, given: list[str]) -> str:
        first, second = self.random.choice(given), self.random.choice(given)
        if re.search("[0-9]", first):
            return re.sub("[0-9](?=[0-9]?$)", lambda _: str(self.random.randrange(10)), first)
        if " " in first and " " in second:
            return f"{first.partition(' ')[0]} {second.rpartition(' ')[2]}"
        return first[: len(first) // 2 + 1] + second[len(second) // 2 + 1 :]


def _all_differ(given: list[Value]) -> bool:
    return len(given) > 2 and len(set(map(sort_key, given))) == len(given)


def _identifies(table: Table, name: str) -> bool:
    """Whether it is the primary key, or else a first column that serves as one."""
    if table.primary:
        return table.primary == (name,)
    firsts = [row[0] for row in table.rows]
    return name == table.names[0] and None not in firsts and _all_differ(firsts)
