"""The ways in which a statement can fail."""

#: Codes that are ours, and not MySQL's: what the syllabus leaves out, and too much work.
UNSUPPORTED, TOO_MUCH = 1235, 3024

_MESSAGES = {
    1007: "HY000 Can't create database '{}'; database exists",
    1008: "HY000 Can't drop database '{}'; database doesn't exist",
    1048: "23000 Column '{}' cannot be null",
    1049: "42000 Unknown database '{}'",
    1050: "42S01 Table '{}' already exists",
    1051: "42S02 Unknown table '{}'",
    1052: "23000 Column '{}' in {} is ambiguous",
    1054: "42S22 Unknown column '{}' in '{}'",
    1055: "42000 '{}' is not in GROUP BY clause and is not functionally dependent on its columns",
    1056: "42000 Can't group on '{}'",
    1060: "42S21 Duplicate column name '{}'",
    1062: "23000 Duplicate entry '{}' for key '{}'",
    1063: "42000 Incorrect column specifier for column '{}'",
    1064: "42000 You have an error in your SQL syntax; check the manual that corresponds to your "
    "MySQL server version for the right syntax to use near '{}' at line {}",
    1065: "42000 Query was empty",
    1066: "42000 Not unique table/alias: '{}'",
    1067: "42000 Invalid default value for '{}'",
    1068: "42000 Multiple primary key defined",
    1072: "42000 Key column '{}' doesn't exist in table",
    1074: "42000 Column length too big for column '{}'",
    1075: "42000 Incorrect table definition; there can be only one auto column and it must be "
    "defined as a key",
    1090: "42000 You can't delete all columns with ALTER TABLE; use DROP TABLE instead",
    1091: "42000 Can't DROP '{}'; check that column/key exists",
    1093: "HY000 You can't specify target table '{}' for update in FROM clause",
    1096: "HY000 No tables used",
    1109: "42S02 Unknown table '{}' in MULTI DELETE",
    1110: "42000 Column '{}' specified twice",
    1111: "HY000 Invalid use of group function",
    1136: "21S01 Column count doesn't match value count at row {}",
    1138: "22004 Invalid use of NULL value",
    1140: "42000 In aggregated query without GROUP BY, SELECT list contains nonaggregated column "
    "'{}'; this is incompatible with sql_mode=only_full_group_by",
    1146: "42S02 Table '{}' doesn't exist",
    1170: "42000 BLOB/TEXT column '{}' used in key specification without a key length",
    1222: "21000 The used SELECT statements have a different number of columns",
    1241: "21000 Operand should contain 1 column(s)",
    1242: "21000 Subquery returns more than 1 row",
    1248: "42000 Every derived table must have its own alias",
    1264: "22003 Out of range value for column '{}' at row {}",
    1265: "01000 Data truncated for column '{}' at row {}",
    1292: "22007 Incorrect {} value: '{}' for column '{}' at row {}",
    1305: "42000 FUNCTION {} does not exist",
    1364: "HY000 Field '{}' doesn't have a default value",
    1365: "22012 Division by 0",
    1366: "HY000 Incorrect {} value: '{}' for column '{}' at row {}",
    1406: "22001 Data too long for column '{}' at row {}",
    1427: "42000 For float(M,D), double(M,D) or decimal(M,D), M must be >= D (column '{}').",
    1451: "23000 Cannot delete or update a parent row: a foreign key constraint fails ({})",
    1452: "23000 Cannot add or update a child row: a foreign key constraint fails ({})",
    1525: "HY000 Incorrect DATE value: '{}'",
    1582: "42000 Incorrect parameter count in the call to native function '{}'",
    1630: "42000 FUNCTION {} does not exist. Check the 'Function Name Parsing and Resolution' "
    "section in the Reference Manual",
    1690: "22003 Value is out of range",
    1824: "HY000 Failed to open the referenced table '{}'",
    1828: "HY000 Cannot drop column '{}': needed in a foreign key constraint",
    3065: "HY000 ORDER BY clause references column '{}' which is not in SELECT list; this is "
    "incompatible with DISTINCT",
    3730: "HY000 Cannot drop table '{}' referenced by a foreign key constraint on table '{}'.",
    3780: "HY000 Referencing column '{}' and referenced column '{}' are incompatible.",
    3819: "HY000 Check constraint '{}' is violated.",
    6125: "HY000 Failed to add the foreign key constraint. Missing unique key in the referenced "
    "table '{}'",
    UNSUPPORTED: "42000 The grader's MySQL does not have this: {}",
    TOO_MUCH: "HY000 The statement was stopped, because it is too large or takes too much work",
}


class SqlError(Exception):
    """MySQL's refusal, under MySQL's number. `facts` fill its message."""

    def __init__(self, code: int, *facts: object) -> None:
        self.code, self.facts = code, [str(it)[:80] for it in facts]
        self.state, _, template = _MESSAGES[code].partition(" ")
        self.message = template.format(*self.facts)
        super().__init__(self.message)

    @property
    def line(self) -> str:
        """As MySQL's own client prints it."""
        return f"ERROR {self.code} ({self.state}): {self.message}"


def syntax_error(text: str, position: int) -> SqlError:
    return SqlError(1064, text[position:], text.count("\n", 0, position) + 1)


def unsupported(what: object) -> SqlError:
    return SqlError(UNSUPPORTED, what)
