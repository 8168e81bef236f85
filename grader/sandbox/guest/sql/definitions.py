"""`CREATE TABLE` and `ALTER TABLE`."""

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.changes import Changes
from grader.sandbox.guest.sql.columns import typed_column, with_default
from grader.sandbox.guest.sql.errors import TOO_MUCH, SqlError, unsupported
from grader.sandbox.guest.sql.reader import Reader
from grader.sandbox.guest.sql.tables import MAX_COLUMNS, Column, Reference, Table, stored
from grader.sandbox.guest.sql.values import Value

_CONSTRAINTS = ("CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK", "KEY", "INDEX")
_OPTIONS = ("ENGINE", "DEFAULT CHARSET", "CHARSET", "DEFAULT CHARACTER SET", "CHARACTER SET")


class Definition:
    """A table while a statement shapes it. `finish` puts it among the tables of `changes`."""

    def __init__(self, reader: Reader, changes: Changes, table: Table) -> None:
        self.reader, self.changes, self.table = reader, changes, table

    def create(self) -> None:
        self.reader.bracketed(self._element)
        while option := self.reader.take(*_OPTIONS, "COLLATE", "COMMENT", "AUTO_INCREMENT"):
            self.reader.take("=")
            if option == "AUTO_INCREMENT":
                self._set(next_number=self.reader.number())
            else:
                self.reader.token("word", "text")
            self.reader.take(",")

    def alter(self) -> None:
        reader = self.reader
        match reader.need("ADD", "DROP", "MODIFY", "CHANGE", "RENAME", "ALTER", "AUTO_INCREMENT"):
            case "ADD" if not reader.take("COLUMN") and reader.next.key in _CONSTRAINTS:
                self._constraint()
            case "ADD" if reader.next.key == "(":
                reader.bracketed(self._element)
            case "ADD":
                self._column()
            case "DROP":
                self._drop()
            case "MODIFY":
                reader.take("COLUMN")
                self._column(self._position(reader.next.unquoted) if reader.at_name else None)
            case "CHANGE":
                reader.take("COLUMN")
                self._column(self._position(reader.name()))
            case "RENAME" if reader.take("COLUMN"):
                at = self._position(reader.name())
                reader.need("TO")
                self._put_column(at, self.table.columns[at]._replace(name=reader.name()))
            case "RENAME":
                reader.take("TO", "AS")
                self.rename(reader.table_name())
            case "ALTER":
                reader.take("COLUMN")
                column = self.table.columns[at := self._position(reader.name())]
                if reader.need("SET DEFAULT", "DROP DEFAULT") == "SET DEFAULT":
                    self._put_column(at, with_default(column, reader))
                else:
                    self._put_column(at, column._replace(default=None))
            case _:
                reader.take("=")
                self._set(next_number=max(reader.number(), self.table.next_number))

    def rename(self, name: str) -> None:
        tables, old = self.changes.tables, self.table.name
        if name != old and name in tables:
            raise SqlError(1050, name)
        del tables[old]
        tables[name] = self.table._replace(name=name)
        for table in list(tables.values()):
            links = (
                it._replace(parent=name) if it.parent == old else it for it in table.references
            )
            tables[table.name] = table._replace(references=tuple(links))
        self.table = tables[name]

    def finish(self) -> None:
        self.reader.end()
        table = self.table
        if len(table.columns) > MAX_COLUMNS:
            raise SqlError(TOO_MUCH)
        for name in table.names:
            if table.names.count(name) > 1:
                raise SqlError(1060, name)
        for columns in [it for _, it in table.keys] + [it.columns for it in table.references]:
            for name in set(columns) - set(table.names):
                raise SqlError(1072, name)
        for at in map(table.position, table.primary):
            self._put_column(at, table.columns[at]._replace(nullable=False))
        for name in (it for _, key in table.keys for it in key):
            if table.columns[table.position(name)].declared.endswith("text"):
                raise SqlError(1170, name)
        counting = [it for it in table.columns if it.counts_up]
        if counting and counting[0].type != values.INT:
            raise SqlError(1063, counting[0].name)
        if counting[1:] or any(
            it.name.lower() not in [k[0] for _, k in table.keys] for it in counting
        ):
            raise SqlError(1075)
        self.changes.tables[table.name] = self.table
        for child in self.changes.tables.values():
            for reference in child.references:
                if table.name in (child.name, reference.parent):
                    self._require_parent(child, reference)
        self.changes.put(self.table, list(self.table.rows))

    def _require_parent(self, child: Table, reference: Reference) -> None:
        if (parent := self.changes.tables.get(reference.parent)) is None:
            raise SqlError(1824, reference.parent)
        is_key = reference.parent_columns in [it for _, it in parent.keys]
        if not is_key or len(reference.columns) != len(reference.parent_columns):
            raise SqlError(6125, parent.name)
        for ours, theirs in zip(reference.columns, reference.parent_columns, strict=True):
            a, b = child.columns[child.position(ours)], parent.columns[parent.position(theirs)]
            if a.declared.removeprefix("var") != b.declared.removeprefix("var"):
                raise SqlError(3780, a.name, b.name)

    def _set(self, **fields: Value) -> None:
        self.table = self.table._replace(**fields)

    def _position(self, name: str) -> int:
        return self.table.position(name, self.table.name)

    def _element(self) -> None:
        if self.reader.next.key in _CONSTRAINTS:
            self._constraint()
        else:
            self._column()

    def _column(self, at: int | None = None) -> None:
        """Add a column, or put it in place of the one at this position."""
        reader, column = self.reader, typed_column(self.reader)
        own = (column.name.lower(),)
        while True:
            if word := reader.take("NOT NULL", "NULL"):
                column = column._replace(nullable=word == "NULL")
            elif reader.take("DEFAULT"):
                column = with_default(column, reader)
            elif reader.take("AUTO_INCREMENT"):
                column = column._replace(counts_up=True, nullable=False)
            elif reader.take("COMMENT", "CHARACTER SET", "COLLATE"):
                if (name := reader.token("text", "word").key).endswith(("_BIN", "_CS")):
                    raise unsupported(name)
            elif reader.next.key in (*_CONSTRAINTS, "REFERENCES"):
                self._constraint(own)
            else:
                break
        if at is None:
            at = self._append(column)
        else:
            self._put_column(at, column)
        if place := reader.take("FIRST", "AFTER"):
            order = [n for n in range(len(self.table.columns)) if n != at]
            after = None if place == "FIRST" else self._position(reader.name())
            order.insert(order.index(after) + 1 if after in order else 0, at)
            self._arrange(order)

    def _append(self, column: Column) -> int:
        table, kind = self.table, column.type.kind
        is_required = not column.nullable or column.name.lower() in table.primary
        if column.default is not None or not is_required or not table.rows:
            filler = self.changes.default_of(column) if table.rows else None
        elif kind in ("date", "datetime"):
            raise SqlError(1292, kind, "0000-00-00", column.name, 1)
        else:
            filler = (column.choices or ("",))[0] if kind == "text" else stored(0, column)
        rows = [(*it, n if column.counts_up else filler) for n, it in enumerate(table.rows, 1)]
        self._set(columns=(*table.columns, column), rows=tuple(rows))
        if column.counts_up:
            self._set(next_number=len(rows) + 1)
        return len(table.columns)

    def _put_column(self, at: int, column: Column) -> None:
        table, old = self.table, self.table.columns[at]
        if not column.nullable and any(row[at] is None for row in table.rows):
            raise SqlError(1138)
        rows = [
            (*row[:at], stored(values.shown(row[at], old.type), column, n), *row[at + 1 :])
            for n, row in enumerate(table.rows, 1)
        ]
        self._set(columns=(*table.columns[:at], column, *table.columns[at + 1 :]), rows=tuple(rows))
        if column.counts_up:
            self._set(next_number=max([table.next_number, *(row[at] + 1 for row in rows)]))
        if old.name.lower() != column.name.lower():
            self._follow(old.name.lower(), (column.name.lower(),))

    def _arrange(self, order: list[int]) -> None:
        rows = tuple(tuple(row[n] for n in order) for row in self.table.rows)
        self._set(columns=tuple(self.table.columns[n] for n in order), rows=rows)

    def _follow(self, old: str, new: tuple[str, ...]) -> None:
        """Bring the constraints into line with a column's new name, or with its having none."""

        def followed(columns: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for it in columns for name in (new if it == old else (it,)))

        def relinked(child: Table) -> Table:
            links = []
            for link in child.references:
                ours = followed(link.columns) if child.name == table.name else link.columns
                theirs = link.parent_columns
                theirs = followed(theirs) if link.parent == table.name else theirs
                if not len(ours) == len(theirs) == len(link.columns):
                    raise SqlError(1828, old)
                links.append(link._replace(columns=ours, parent_columns=theirs))
            return child._replace(references=tuple(links))

        table, tables = self.table, self.changes.tables
        uniques = tuple((name, followed(it)) for name, it in table.uniques if followed(it))
        checks = tuple(it for it in table.checks if new or old not in _words(it[1]))
        self._set(primary=followed(table.primary), uniques=uniques, checks=checks)
        self.table = tables[table.name] = relinked(self.table)
        tables.update({name: relinked(it) for name, it in tables.items() if name != table.name})

    def _names(self) -> tuple[str, ...]:
        return tuple(it.lower() for it in self.reader.bracketed(self.reader.name))

    def _constraint(self, own: tuple[str, ...] = ()) -> None:
        """One of the table's, or with `own`, one that is written beside a column."""
        reader, table = self.reader, self.table
        name = reader.name() if reader.take("CONSTRAINT") and reader.at_name else ""
        kinds = ("REFERENCES",) if own else ("FOREIGN KEY", "INDEX")
        kind = reader.need("PRIMARY KEY", "UNIQUE KEY", "UNIQUE", "CHECK", "KEY", *kinds)
        if not own and kind != "CHECK" and reader.at_name:
            name = reader.name()
        if kind == "CHECK":
            check = name or f"{table.name}_chk_{len(table.checks) + 1}", reader.enclosed()
            self._set(checks=(*table.checks, check))
            return
        columns = own or self._names()
        if kind == "PRIMARY KEY" or (own and kind == "KEY"):
            if table.primary:
                raise SqlError(1068)
            self._set(primary=columns)
        elif kind.startswith("UNIQUE"):
            self._set(uniques=(*table.uniques, (name or columns[0], columns)))
        elif kind in ("FOREIGN KEY", "REFERENCES"):
            if not own:
                reader.need("REFERENCES")
            self._reference(name or f"{table.name}_ibfk_{len(table.references) + 1}", columns)

    def _reference(self, name: str, columns: tuple[str, ...]) -> None:
        reader, parent, actions = self.reader, self.reader.table_name(), {}
        if reader.next.key == "(":
            theirs = self._names()
        else:
            theirs = self.changes.tables.get(parent, self.table).primary
        while event := reader.take("ON DELETE", "ON UPDATE"):
            action = reader.need("CASCADE", "SET NULL", "RESTRICT", "NO ACTION")
            actions[event.lower().replace(" ", "_")] = action.replace("NO ACTION", "RESTRICT")
        link = Reference(name, columns, parent, theirs, **actions)
        self._set(references=(*self.table.references, link))

    def _drop(self) -> None:
        reader, table = self.reader, self.table
        if reader.take("PRIMARY KEY"):
            if not table.primary:
                raise SqlError(1091, "PRIMARY")
            self._set(primary=())
        elif reader.take("FOREIGN KEY", "CONSTRAINT", "CHECK", "INDEX", "KEY"):
            name = reader.name()
            for field in "uniques", "checks", "references":
                kept = (it for it in getattr(table, field) if it[0].lower() != name.lower())
                self._set(**{field: tuple(kept)})
            if self.table == table:
                raise SqlError(1091, name)
        else:
            reader.take("COLUMN")
            if (name := reader.name()).lower() not in table.names:
                raise SqlError(1091, name)
            if len(table.columns) == 1:
                raise SqlError(1090)
            if reader.take("CASCADE", "RESTRICT"):
                raise unsupported("DROP COLUMN ... CASCADE")
            self._arrange([n for n, it in enumerate(table.names) if it != name.lower()])
            self._follow(name.lower(), ())


def _words(condition: str) -> set[str]:
    return {it.unquoted.lower() for it in Reader(condition).tokens if it.kind != "text"}
