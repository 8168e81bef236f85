"""Carry out statements, one at a time, as a MySQL server does for one client."""

from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sqlglot import exp

from grader.sandbox.guest.sql import functions, values
from grader.sandbox.guest.sql.changes import Changes
from grader.sandbox.guest.sql.definitions import Definition
from grader.sandbox.guest.sql.errors import TOO_MUCH, SqlError, unsupported
from grader.sandbox.guest.sql.executor import Executor
from grader.sandbox.guest.sql.parsing import parse
from grader.sandbox.guest.sql.queries import Query, Translator
from grader.sandbox.guest.sql.reader import Reader
from grader.sandbox.guest.sql.scripts import tokens_of
from grader.sandbox.guest.sql.tables import MAX_TABLES, Column, Table, Tables
from grader.sandbox.guest.sql.terms import Terms
from grader.sandbox.guest.sql.values import Row

DESCRIPTION = ("Field", "Type", "Null", "Key", "Default", "Extra")
_SYSTEM_DATABASES = ("information_schema", "mysql", "performance_schema", "sys")
_WIDEST = {"int": ("bigint", 0), "decimal": ("decimal", 65), "text": ("text", 0)}


class Database(NamedTuple):
    """All that is stored. There is one set of tables, and every database's name leads to it."""

    tables: Tables
    names: tuple[str, ...] = ()
    current: str | None = None


class Result(NamedTuple):
    #: None for a statement that gives no rows.
    columns: list[str] | None = None
    rows: tuple[Row, ...] = ()
    #: The rows that were changed.
    changed: int = 0
    first_number: int = 0
    #: Under `ORDER BY`, the lengths of the runs of rows that tie.
    ties: list[int] | None = None


class Session:
    def __init__(self, database: Database, now: datetime, *, rounds_late: bool = False) -> None:
        self.terms = Terms(Executor(now, rounds_late=rounds_late))
        self._translated: dict[object, tuple[Query, list[str]]] = {}
        self.reset(database)

    def reset(self, database: Database) -> None:
        self.database = self.committed = database
        self.autocommit, self.in_transaction = True, False

    def commit(self) -> None:
        self.committed, self.in_transaction = self.database, False

    def rollback(self) -> None:
        self.database = self.database._replace(tables=self.committed.tables)
        self.in_transaction = False

    def execute(self, text: str) -> Result:
        """Raises `SqlError`, and then has changed nothing."""
        first = next(tokens_of(text), None)
        if first is None or first.key == ";":
            raise SqlError(1065)
        self.terms.executor.strict = first.key not in ("SELECT", "(")
        try:
            if first.key in ("SELECT", "("):
                return self._query(text)
            if first.key in ("INSERT", "UPDATE", "DELETE"):
                return self._change(text)
            return self._command(Reader(text))
        except RecursionError:
            raise SqlError(TOO_MUCH) from None

    def _query(self, text: str) -> Result:
        tables = self.database.tables
        shape = text, *((it.name, it.columns, it.primary, it.uniques) for it in tables.values())
        if shape not in self._translated:
            translator = Translator(self.terms, tables)
            self._translated[shape] = translator.query(parse(text)), translator.read
        query, read = self._translated[shape]
        found = self.terms.executor.rows(query.sql, [tables[it] for it in read])
        types = query.types
        rows = [tuple(map(values.shown, map(values.from_sqlite, it, types), types)) for it in found]
        ties = _ties([it[len(types) :] for it in found]) if query.is_sorted else None
        return Result(_headings(text, query.names), tuple(rows), ties=ties)

    def _change(self, text: str) -> Result:
        node, changes = parse(text), Changes(self.terms, self.database.tables)
        if isinstance(node, exp.Insert):
            change = changes.insert(node)
        else:
            change = changes.update(node) if isinstance(node, exp.Update) else changes.delete(node)
        self.database = self.database._replace(tables=change.tables)
        if self.autocommit and not self.in_transaction:
            self.commit()
        return Result(changed=change.rows, first_number=change.first_number)

    def _command(self, reader: Reader) -> Result:
        if reader.take("DESC", "DESCRIBE", "SHOW COLUMNS FROM", "SHOW FIELDS FROM"):
            if reader.next.key == "SELECT":
                raise unsupported("DESC SELECT")
            rows = description(self._table(reader.table_name()))
            pattern = reader.name() if reader.at_name else "%"
            reader.end()
            return Result(
                list(DESCRIPTION), tuple(it for it in rows if functions.like(it[0], pattern))
            )
        if reader.take("SHOW"):
            return self._show(reader)
        if reader.take("USE"):
            name = reader.name().lower()
            reader.end()
            if self.database.names and name not in self.database.names:
                raise SqlError(1049, name)
            self.database = self.database._replace(current=name)
        elif word := reader.take("COMMIT", "ROLLBACK", "BEGIN", "START TRANSACTION"):
            reader.take("WORK")
            if reader.next.key == "TO":
                raise unsupported("SAVEPOINT")
            reader.end()
            self.rollback() if word == "ROLLBACK" else self.commit()
            self.in_transaction = word in ("BEGIN", "START TRANSACTION")
        elif setting := reader.take("SET AUTOCOMMIT =", "SET SQL_SAFE_UPDATES ="):
            is_on = reader.token("number", "word").text.upper() in ("1", "ON", "TRUE")
            self.autocommit = is_on if "AUTOCOMMIT" in setting else self.autocommit
        elif word := reader.take("SET", "REPLACE", "TABLE", "VALUES", "CHECK", "HELP"):
            raise unsupported(word)
        else:
            self.database = self._define(reader)
            self.commit()
        return Result()

    def _table(self, name: str) -> Table:
        if name not in self.database.tables:
            raise SqlError(1146, name)
        return self.database.tables[name]

    def _show(self, reader: Reader) -> Result:
        database = self.database
        if reader.take("TABLES"):
            heading, names = f"Tables_in_{database.current or 'school'}", set(database.tables)
            if reader.take("FROM", "IN"):
                reader.name()
        elif reader.take("DATABASES", "SCHEMAS"):
            heading, names = "Database", {*_SYSTEM_DATABASES, *(database.names or ("school",))}
        elif reader.next.key in ("TABLE", "DATABASE", ";") or reader.next.text in database.tables:
            raise reader.fault()
        else:
            raise unsupported(f"SHOW {reader.next.text}")
        pattern = reader.token("text").unquoted if reader.take("LIKE") else "%"
        reader.end()
        return Result(
            [heading], tuple((it,) for it in sorted(names) if functions.like(it, pattern))
        )

    def _define(self, reader: Reader) -> Database:
        if reader.take("CREATE DATABASE", "CREATE SCHEMA"):
            return self._create_database(reader)
        if reader.take("DROP DATABASE", "DROP SCHEMA"):
            return self._drop_database(reader)
        changes = Changes(self.terms, self.database.tables)
        if reader.take("CREATE TABLE"):
            self._create_table(reader, changes)
        elif reader.take("DROP TABLE", "DROP TABLES"):
            _drop_tables(reader, changes.tables)
        elif word := reader.take("ALTER TABLE", "RENAME TABLE", "TRUNCATE TABLE", "TRUNCATE"):
            table = self._table(reader.table_name())
            if word.startswith("TRUNCATE"):
                _require_unreferenced({table.name}, changes.tables)
                table = table._replace(rows=(), next_number=1)
            definition = Definition(reader, changes, table)
            if word == "ALTER TABLE" and reader.next.key != ";":
                reader.listed(definition.alter)
            elif word == "RENAME TABLE":
                reader.need("TO")
                definition.rename(reader.table_name())
            definition.finish()
        else:
            reader.take("CREATE", "DROP", "ALTER")
            raise reader.fault()
        return self.database._replace(tables=changes.tables)

    def _create_table(self, reader: Reader, changes: Changes) -> None:
        may_exist, name = reader.take("IF NOT EXISTS"), reader.table_name()
        if len(changes.tables) >= MAX_TABLES:
            raise SqlError(TOO_MUCH)
        existing = changes.tables.get(name)
        if reader.take("LIKE"):
            model = self._table(reader.table_name())
            table = model._replace(name=name, rows=(), references=(), next_number=1)
            definition = Definition(reader, changes, table)
        elif reader.take("AS") or reader.next.key == "SELECT":
            definition = Definition(reader, changes, self._copy(name, reader.rest()))
        else:
            definition = Definition(reader, changes, Table(name))
            definition.create()
        reader.end()
        if existing is None:
            definition.finish()
        elif not may_exist:
            raise SqlError(1050, name)

    def _copy(self, name: str, select: str) -> Table:
        """A table of a query's rows. A column that is copied as it is keeps its type."""
        translator = Translator(self.terms, self.database.tables)
        query, result = translator.query(parse(select)), self._query(select)
        known = {it.name.lower(): it for t in translator.read for it in self._table(t).columns}
        columns = []
        for heading, of in zip(result.columns or (), query.types, strict=True):
            column = known.get(heading.lower())
            if column is None or column.type != of:
                column = Column(heading, *_WIDEST.get(of.kind, (of.kind, 0)), of.scale)
            columns.append(column._replace(name=heading, counts_up=False))
        return Table(name, tuple(columns), rows=result.rows)

    def _create_database(self, reader: Reader) -> Database:
        may_exist, name = reader.take("IF NOT EXISTS"), reader.name().lower()
        if reader.next.key not in ("DEFAULT", "CHARACTER", "CHARSET", "COLLATE"):
            reader.end()
        if name in self.database.names and not may_exist:
            raise SqlError(1007, name)
        return self.database._replace(names=tuple(sorted({*self.database.names, name})))

    def _drop_database(self, reader: Reader) -> Database:
        may_lack, name = reader.take("IF EXISTS"), reader.name().lower()
        reader.end()
        database = self.database
        if name not in (*database.names, database.current) and not may_lack:
            raise SqlError(1008, name)
        names = tuple(it for it in database.names if it != name)
        return Database({}, names) if name == database.current else database._replace(names=names)


def description(table: Table) -> tuple[Row, ...]:
    """What `DESC` gives."""
    marks = {it.columns[0]: "MUL" for it in table.references}
    marks |= {it[0]: "MUL" for _, it in table.uniques if it[1:]}
    marks |= {it[0]: "UNI" for _, it in table.uniques if not it[1:]}
    # With no primary key, MySQL shows the first that could be one as such.
    whole = (
        k for _, k in table.keys if not any(table.columns[table.position(it)].nullable for it in k)
    )
    marks |= dict.fromkeys(next(whole, ()), "PRI")
    return tuple(
        (
            it.name,
            it.full_type,
            "YES" if it.nullable else "NO",
            marks.get(it.name.lower(), ""),
            it.default,
            "auto_increment" * it.counts_up,
        )
        for it in table.columns
    )


def _drop_tables(reader: Reader, tables: Tables) -> None:
    may_lack, names = reader.take("IF EXISTS"), set(reader.listed(reader.table_name))
    reader.take("CASCADE", "RESTRICT")
    reader.end()
    if not may_lack and (missing := names - tables.keys()):
        raise SqlError(1051, min(missing))
    _require_unreferenced(names, tables)
    for name in names:
        tables.pop(name, None)


def _require_unreferenced(names: set[str], tables: Tables) -> None:
    for child in tables.values():
        for reference in () if child.name in names else child.references:
            if reference.parent in names:
                raise SqlError(3730, reference.parent, child.name)


def _ties(keys: list[Row]) -> list[int]:
    return [len(list(run)) for _, run in groupby(tuple(map(values.sort_key, it)) for it in keys)]


@lru_cache(maxsize=256)
def _written_items(text: str) -> list[str]:
    """The items of a query's first `SELECT`, as they are written."""
    tokens, depth, items, start = Reader(text).tokens, 0, [], 1
    for n, token in enumerate(tokens):
        depth += (token.key == "(") - (token.key == ")")
        if n == 1 and token.key in ("DISTINCT", "ALL"):
            start = 2
        elif not depth and token.key in (",", "FROM", "UNION", "WHERE", "ORDER", "LIMIT", ";"):
            items.append(text[tokens[start].start : tokens[n - 1].end])
            start = n + 1
            if token.key != ",":
                break
    return items


def _headings(text: str, names: list[str]) -> list[str]:
    """MySQL heads a worked-out column with its expression, just as it was typed."""
    node, written = parse(text), _written_items(text)
    if not len(node.selects) == len(written) == len(names):
        return names
    is_named = (
        isinstance(it.unnest(), exp.Alias | exp.Column | exp.Literal) or it.is_star
        for it in node.selects
    )
    return [name if named else it for name, it, named in zip(names, written, is_named, strict=True)]
