"""Errors that a database's driver raises."""

from grader.feedback.errors.runtime.crash_site import CrashSite
from grader.rules import Found, rule
from grader.text import say


@rule("DatabaseError", r"Unread result found")
def unread_result(site: CrashSite) -> Found:
    return say(
        "Some rows of the last `SELECT` have not been fetched yet. Fetch them all before the next "
        "`execute`, `commit` or `close`."
    )


@rule("DatabaseError", r"Could not process parameters")
def parameters_not_a_tuple(site: CrashSite) -> Found:
    return say("`execute` takes its values as a tuple. A tuple of one value needs a comma: `(x,)`.")


@rule("DatabaseError", r"Not (?:enough|all) parameters|format string|string formatting|bindings")
def parameter_count(site: CrashSite) -> Found:
    return say(
        "The statement's placeholders do not match the values given to `execute`. Each value needs "
        "one: `%s` in MySQL, even for a number, and `?` in sqlite3."
    )


@rule("DatabaseError", r"(?:Unknown column \\?'|no such column: )([\w.]+)")
def unknown_database_column(site: CrashSite, name: str) -> Found:
    return say(
        "The database has no column `{name}`. If that is a value, it needs quotes inside the "
        "statement, or pass it to `execute` as a parameter.",
        name=name,
    )


@rule("DatabaseError", r"(?:Table '\w+\.|no such table: )(\w+)")
def unknown_database_table(site: CrashSite, name: str) -> Found:
    return say("There is no table named `{name}`.", name=name)


@rule("IntegrityError", r"Duplicate entry '([^']*)'")
def duplicate_database_key(site: CrashSite, value: str) -> Found:
    return say("Another row has `{value}` already, and a key cannot repeat.", value=value)


@rule("DatabaseError")
def statement_refused(site: CrashSite) -> Found:
    return say(
        "The database refuses what this line sends it, and its message says why. Print the "
        "statement, to see just what your program has built."
    )
