"""Read a column's type and default."""

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import SqlError, unsupported
from grader.sandbox.guest.sql.reader import Reader
from grader.sandbox.guest.sql.tables import INT_BITS, Column, stored

_SYNONYMS = {"INTEGER": "int", "NUMERIC": "decimal", "DEC": "decimal", "REAL": "double"}
_SYNONYMS |= {"DOUBLE PRECISION": "double", "CHARACTER": "char", "BOOL": "tinyint"}
_SYNONYMS |= {"BOOLEAN": "tinyint", "LONG": "mediumtext"}
_SIZED = ("char", "varchar", "decimal", "float", "double", "year", "text", *INT_BITS)
_PLAIN = ("date", "datetime", "timestamp", "time", "tinytext", "mediumtext", "longtext", "enum")
TYPE_NAMES = (*_SYNONYMS, *(it.upper() for it in (*_SIZED, *_PLAIN)))
_LONGEST = {"char": 255, "varchar": 16383, "decimal": 65}


def typed_column(reader: Reader) -> Column:
    name, written = reader.name(), reader.need(*TYPE_NAMES)
    declared = _SYNONYMS.get(written, written.lower())
    if declared == "enum":
        choices = reader.bracketed(lambda: reader.token("text").unquoted)
        return Column(name, declared, choices=tuple(choices))
    has_size = declared == "varchar" or (declared in _SIZED and reader.next.key == "(")
    if declared in ("datetime", "timestamp", "time") and reader.next.key == "(":
        raise unsupported(f"{written}(...)")
    size, scale = {"char": 1, "decimal": 10}.get(declared, int("BOOL" in written)), 0
    if has_size:
        reader.need("(")
        size = reader.number()
        if declared == "double" or (declared in ("decimal", "float") and reader.next.key == ","):
            reader.need(",")
            scale = reader.number()
        elif declared not in _LONGEST and (declared, size) != ("tinyint", 1):
            size = 0
        reader.need(")")
    if size > _LONGEST.get(declared, 255) or scale > 30:
        raise SqlError(1074, name)
    if scale > size:
        raise SqlError(1427, name)
    column = Column(name, declared, size, scale)
    is_unsigned = column.type.is_number and reader.take("UNSIGNED", "SIGNED") == "UNSIGNED"
    return column._replace(unsigned=is_unsigned)


def with_default(column: Column, reader: Reader) -> Column:
    if reader.take("NULL"):
        if not column.nullable:
            raise SqlError(1067, column.name)
        return column._replace(default=None)
    if reader.take("CURRENT_TIMESTAMP ( )", "CURRENT_TIMESTAMP", "NOW ( )"):
        if column.type != values.DATETIME:
            raise SqlError(1067, column.name)
        return column._replace(default="CURRENT_TIMESTAMP")
    if reader.take("( CURDATE ( ) )", "( CURRENT_DATE )", "( CURRENT_DATE ( ) )"):
        return column._replace(default="curdate()")
    if reader.next.key == "(":
        raise unsupported(f"DEFAULT ({reader.enclosed()})")
    if truth := reader.take("TRUE", "FALSE"):
        text = str(int(truth == "TRUE"))
    else:
        text = (reader.take("-", "+") or "") + reader.token("number", "text").unquoted
    try:
        kept = values.shown(stored(text, column), column.type)
    except SqlError:
        raise SqlError(1067, column.name) from None
    return column._replace(default=values.as_text(kept))
