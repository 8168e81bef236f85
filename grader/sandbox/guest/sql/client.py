"""Run a file of SQL for a person, and print what MySQL's own client would."""

import json

from grader.sandbox.guest.sql.boxed_rows import boxed
from grader.sandbox.guest.sql.errors import SqlError
from grader.sandbox.guest.sql.outcomes import refusal, texts
from grader.sandbox.guest.sql.scripts import statements_of
from grader.sandbox.guest.sql.session import Session

_SHOWN_ROWS = 200


class StatementError(Exception):
    """The first refusal. Its message is the refusal in JSON."""


def run(session: Session, script: str) -> None:
    for statement in statements_of(script):
        print(f"mysql> {' '.join(statement.text.split())[:300]};")
        try:
            result = session.execute(statement.text)
        except SqlError as error:
            raise StatementError(
                json.dumps(refusal(error, statement), ensure_ascii=False)
            ) from None
        if result.columns is None:
            print(f"Query OK, {_rows(result.changed)} affected\n")
        elif result.rows:
            print(boxed(result.columns, texts(result.rows[:_SHOWN_ROWS])))
            print(
                "...\n" * (len(result.rows) > _SHOWN_ROWS) + f"{_rows(len(result.rows))} in set\n"
            )
        else:
            print("Empty set\n")


def _rows(count: int) -> str:
    return f"{count} row{'s' * (count != 1)}"
