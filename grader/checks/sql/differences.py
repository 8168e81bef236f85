"""Say how two results, or two tables, differ: by one row or one column."""

from grader.checks.core.quoting import code
from grader.checks.sql.grids import Cells, Grid, comparable, lacking, quoted
from grader.checks.sql.outcomes import Shape
from grader.text import Text, joined, say, say_n


def about_rows(expected: Grid, actual: Grid, sources: list[Grid]) -> Text:
    """`sources` are the tables that the pupil has not seen."""
    if len(actual.columns) != len(expected.columns):
        return say_n(
            "Your result has {n} column, but the task asks for {wanted}.",
            "Your result has {n} columns, but the task asks for {wanted}.",
            len(actual.columns),
            wanted=len(expected.columns),
        )
    missing, extra = lacking(expected, actual), lacking(actual, expected)
    if not missing and not extra:
        return say("You have the right rows, but not in the right order.")
    if _columns(expected) == _columns(actual) and len(expected.columns) > 1:
        return say("You have the right columns, but not in the order that the task gives.")
    if missing and len(missing) == len(extra):
        nearest = max(extra, key=lambda row: sum(map(_same, row, missing[0])))
        text = say(
            "Your result has the row `{actual}`, where it should have `{expected}`.",
            actual=quoted(nearest),
            expected=quoted(missing[0]),
        )
    elif missing:
        text = say("The row `{row}` is missing from your result.", row=quoted(missing[0]))
    elif comparable(extra[0]) in map(comparable, expected.rows):
        return say("Your result has the row `{row}` too many times.", row=quoted(extra[0]))
    else:
        text = say("Your result has the row `{row}`, which it should not.", row=quoted(extra[0]))
    return joined(text, *_origin((missing or extra)[0], sources))


def _same(one: str | None, other: str | None) -> bool:
    return comparable((one,)) == comparable((other,))


def _columns(grid: Grid) -> list[list[str]]:
    columns = zip(*map(comparable, grid.rows), strict=False)
    return sorted(sorted(map(repr, it)) for it in columns)


def _origin(row: Cells, sources: list[Grid]) -> list[Text]:
    found = [it for grid in sources for it in grid.rows if set(row) < set(it)]
    if len(found) != 1:
        return []
    return [say("In the table, that row was `{row}`.", row=quoted(found[0]))]


def about_table(name: str, expected: Grid, actual: Grid, before: Grid | None) -> Text:
    missing, extra = lacking(expected, actual), lacking(actual, expected)
    if before and not lacking(before, actual) and not lacking(actual, before):
        return say("The table `{table}` should change, but it is just as it was.", table=name)
    if missing and extra:
        nearest = max(extra, key=lambda row: sum(map(_same, row, missing[0])))
        return say(
            "Afterwards `{table}` has the row `{actual}`, where it should have `{expected}`.",
            table=name,
            actual=quoted(nearest),
            expected=quoted(missing[0]),
        )
    if missing:
        row = quoted(missing[0])
        return say(
            "Afterwards `{table}` should have the row `{row}`, but has not.", table=name, row=row
        )
    if extra:
        row = quoted(extra[0])
        return say(
            "Afterwards `{table}` has the row `{row}`, which it should not.", table=name, row=row
        )
    return say("The table `{table}` does not have the right columns.", table=name)


def about_shape(name: str, expected: Shape | None, actual: Shape | None) -> Text:
    if expected is None:
        return say("Afterwards there is a table `{table}`, which there should not be.", table=name)
    if actual is None:
        return say("Afterwards there should be a table `{table}`, but there is none.", table=name)
    ours, theirs = ({code(it[0] or "").lower(): it for it in s.columns} for s in (expected, actual))
    for column, row in ours.items():
        if column not in theirs:
            return say(
                "`{table}` should have a column `{column}`.", table=name, column=code(row[0] or "")
            )
    for column, row in theirs.items():
        written = code(row[0] or "")
        if column not in ours:
            return say("`{table}` should not have a column `{column}`.", table=name, column=written)
        if text := _about_column(written, ours[column], row):
            return text
    if list(ours) != list(theirs):
        return say("You have the right columns, but not in the order that the task gives.")
    for rule in sorted(set(expected.rules) ^ set(actual.rules)):
        return _constraint(rule.partition("(")[2].partition(")")[0], rule.partition(" (")[0])
    for column, value in sorted(set(expected.refuses) ^ set(actual.refuses)):
        return say(
            "The `CHECK` on `{column}` does not treat the value `{value}` as the task asks.",
            column=code(column),
            value=code(value),
        )
    return say("The table `{table}` should change, but it is just as it was.", table=name)


def _about_column(name: str, expected: Cells, actual: Cells) -> Text | None:
    if expected[1:2] != actual[1:2]:
        return say(
            "`{column}` has the type `{actual}`, which is not the one in the task.",
            column=name,
            actual=quoted(actual[1:2]),
        )
    keys = {*expected[3:4], *actual[3:4]}
    key = "PRIMARY KEY" if "PRI" in keys else "UNIQUE" if "UNI" in keys else "FOREIGN KEY"
    parts = {3: key, 2: "NOT NULL", 4: "DEFAULT", 5: "AUTO_INCREMENT"}
    differing = (it for n, it in parts.items() if expected[n : n + 1] != actual[n : n + 1])
    return next((_constraint(name, it) for it in differing), None)


def _constraint(column: str, constraint: str) -> Text:
    return say(
        "Read again what the task says about `{column}`, and look at `{constraint}`.",
        column=code(column),
        constraint=code(constraint),
    )
