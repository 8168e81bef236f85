"""`INSERT`, `UPDATE` and `DELETE`: each gives the tables that it leaves, or changes nothing."""

from typing import NamedTuple

from sqlglot import exp

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import SqlError, unsupported
from grader.sandbox.guest.sql.parsing import Node, only, parse
from grader.sandbox.guest.sql.queries import Translator, limit_of, table_named
from grader.sandbox.guest.sql.scopes import Scope, Term
from grader.sandbox.guest.sql.tables import Column, Table, Tables, described, orphans, stored
from grader.sandbox.guest.sql.terms import Terms, collated, literal_value
from grader.sandbox.guest.sql.values import Row, Value

#: Stands for the word `DEFAULT`, and for a column that an `INSERT` leaves out.
_DEFAULT = object()


class Change(NamedTuple):
    tables: Tables
    rows: int
    #: The first number that `AUTO_INCREMENT` gave.
    first_number: int = 0


class Changes:
    def __init__(self, terms: Terms, tables: Tables) -> None:
        self.terms, self.tables = terms, dict(tables)

    def insert(self, node: Node) -> Change:
        only(node, "this", "expression")
        is_listed = isinstance(node.this, exp.Schema)
        table = table_named(node.this.this if is_listed else node.this, self.tables)
        if node.expression is None or (not is_listed and node.this.alias):
            raise SqlError(1064, node.this.sql("mysql"), 1)
        listed = node.this.expressions if is_listed else []
        for item in listed:
            if not isinstance(item, exp.Identifier):
                raise SqlError(1064, item.sql("mysql"), 1)
        at = [table.position(it.name) for it in listed] or list(range(len(table.columns)))
        for n in at:
            if at.count(n) > 1:
                raise SqlError(1110, table.columns[n].name)
        rows, numbers, next_number = [], [], table.next_number
        for number, given in enumerate(self._given_rows(node.expression, len(at)), 1):
            row, known = [], dict(zip(at, given, strict=True))
            for n, column in enumerate(table.columns):
                value = known.get(n, _DEFAULT)
                if column.counts_up and value in (_DEFAULT, None, 0):
                    numbers.append(value := next_number)
                row.append(self.kept(value, column, number))
                next_number = max(next_number, row[-1] + 1) if column.counts_up else next_number
            rows.append(tuple(row))
        self.put(table._replace(next_number=next_number), [*table.rows, *rows])
        return Change(self.tables, len(rows), numbers[0] if numbers else 0)

    def update(self, node: Node) -> Change:
        only(node, "this", "expressions", "where", "order", "limit")
        table = before = table_named(node.this, self.tables)
        if not node.expressions:
            raise SqlError(1064, "", 1)
        chosen = self._chosen(node)
        rows = list(table.rows)
        for assignment in node.expressions:  # Each sees what those before it have set.
            target, source = _sides(assignment)
            at = table.position(target.name)
            if _is_default(source):
                found = [(n, _DEFAULT) for n in chosen]
            else:
                found = self._values(node.this, source, chosen)
            for n, value in found:
                kept = self.kept(value, table.columns[at], n + 1)
                rows[n] = (*rows[n][:at], kept, *rows[n][at + 1 :])
            self.tables[table.name] = table = table._replace(rows=tuple(rows))
        changed = {n: rows[n] for n in chosen if rows[n] != before.rows[n]}
        self._replace_rows(before, dict(changed))
        return Change(self.tables, len(changed))

    def delete(self, node: Node) -> Change:
        only(node, "this", "tables", "where", "order", "limit")
        if not node.this:
            raise SqlError(1064, node.sql("mysql").removeprefix("DELETE "), 1)
        for named in node.args.get("tables") or ():
            if named.name.lower() != node.this.alias_or_name.lower() and not node.this.args.get(
                "joins"
            ):
                raise SqlError(1109, named.name)
        table, chosen = table_named(node.this, self.tables), self._chosen(node)
        self._replace_rows(table, dict.fromkeys(chosen))
        return Change(self.tables, len(chosen))

    def kept(self, value: Value, column: Column, row: int = 1) -> Value:
        if value is _DEFAULT:
            if column.default is None and not column.nullable:
                raise SqlError(1364, column.name)
            is_clock = column.default in ("CURRENT_TIMESTAMP", "curdate()")
            value = self.terms.executor.now if is_clock else column.default
        return stored(value, column, row)

    def default_of(self, column: Column) -> Value:
        return self.kept(_DEFAULT, column)

    def put(self, table: Table, rows: list[Row]) -> None:
        """Give a table these rows, if its own constraints allow them."""
        self.tables[table.name] = table = table.with_rows(rows)
        for name, condition in table.checks:
            if self.rows_of(parse(f"SELECT 1 FROM `{table.name}` WHERE NOT ({condition})")):
                raise SqlError(3819, name)
        for reference in table.references:
            if orphans(table, reference, self.tables):
                raise SqlError(1452, described(table, reference))

    def rows_of(self, node: Node) -> list[Row]:
        translator = Translator(self.terms, self.tables)
        query = translator.query(node)
        found = self._run(translator, query.sql)
        return [tuple(map(values.from_sqlite, row, query.types)) for row in found]

    def _run(self, translator: Translator, sql: str) -> list[Row]:
        return self.terms.executor.rows(sql, [self.tables[it] for it in translator.read])

    def _given_rows(self, source: Node, width: int) -> list[Row]:
        if isinstance(source, exp.Values):
            only(source, "expressions")
            rows = [tuple(map(self._value, it.expressions)) for it in source.expressions]
        else:
            rows = self.rows_of(source)
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise SqlError(1136, number)
        return rows

    def _value(self, node: Node) -> Value:
        if isinstance(node, exp.Literal | exp.Null):
            return literal_value(node.this, node.is_string) if node.args else None
        if isinstance(node, exp.Alias):
            raise SqlError(1064, node.alias, 1)
        return _DEFAULT if _is_default(node) else self.rows_of(exp.select(node.copy()))[0][0]

    def _over(self, target: Node) -> tuple[Translator, Scope, str]:
        translator, scope = Translator(self.terms, self.tables), Scope()
        source, scope.star = translator.source(target, scope)
        return translator, scope, source

    def _chosen(self, node: Node) -> list[int]:
        """The positions of the rows that the statement is about."""
        translator, scope, source = self._over(node.this)
        sql = f"SELECT n FROM {source}"
        if where := node.args.get("where"):
            sql += f" WHERE {translator.condition(where.this, scope, 'where clause')}"
        if order := node.args.get("order"):
            keys = ((translator.expressions(scope).of(it.this), it) for it in order.expressions)
            listed = (collated(key) + " DESC" * bool(it.args.get("desc")) for key, it in keys)
            sql += f" ORDER BY {', '.join(listed)}"
        for inner in node.find_all(exp.Table):
            is_own = inner.name.lower() == node.this.name.lower() and inner.parent_select
            derived = inner.find_ancestor(exp.Subquery)
            if is_own and not (derived and derived.alias):
                raise SqlError(1093, inner.name)
        return [n for (n,) in self._run(translator, sql + limit_of(node))]

    def _values(self, target: Node, node: Node, chosen: list[int]) -> list[tuple[int, Value]]:
        translator, scope, source = self._over(target)
        term: Term = translator.expressions(scope).of(node)
        if term.aggregates:
            raise SqlError(1111)
        sql = f"SELECT n, {term.sql} FROM {source} WHERE n IN ({', '.join(map(str, chosen))})"
        return [(n, values.from_sqlite(it, term.type)) for n, it in self._run(translator, sql)]

    def _replace_rows(self, table: Table, replaced: dict[int, Row | None]) -> None:
        """Change some rows, or with None delete them, and see to the rows that refer to them."""
        rows = [replaced.get(n, row) for n, row in enumerate(table.rows)]
        self.tables[table.name] = table._replace(rows=tuple(it for it in rows if it is not None))
        for name, reference in [(it.name, r) for it in self.tables.values() for r in it.references]:
            if reference.parent != table.name:
                continue
            child, old = self.tables[name], table.key_values(reference.parent_columns)
            successors = {old[n]: row for n, row in replaced.items()}
            keys, following = child.key_values(reference.columns), {}
            for n in orphans(child, reference, self.tables):
                if keys[n] not in successors:
                    continue
                parent = successors[keys[n]]
                action = reference.on_delete if parent is None else reference.on_update
                if action == "RESTRICT":
                    raise SqlError(1451, described(child, reference))
                row = list(child.rows[n])
                for ours, theirs in zip(reference.columns, reference.parent_columns, strict=True):
                    follows = parent is not None and action == "CASCADE"
                    row[child.position(ours)] = (
                        parent[table.position(theirs)] if parent and follows else None
                    )
                following[n] = None if parent is None and action == "CASCADE" else tuple(row)
            if following:
                self._replace_rows(child, following)
        self.put(self.tables[table.name], list(self.tables[table.name].rows))


def _sides(assignment: Node) -> tuple[Node, Node]:
    if not isinstance(assignment, exp.EQ) or not isinstance(assignment.this, exp.Column):
        if assignment.find(exp.EQ) and isinstance(assignment, exp.Predicate):
            raise unsupported(assignment.sql("mysql"))
        raise SqlError(1064, assignment.sql("mysql"), 1)
    return assignment.this, assignment.expression


def _is_default(node: Node) -> bool:
    return isinstance(node, exp.Var | exp.Column) and node.sql().upper() == "DEFAULT"
