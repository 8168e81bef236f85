import pytest

import grader
from grader.errors import ExerciseError

DATABASE = {"database.sql": "CREATE TABLE book (Id INT PRIMARY KEY); INSERT INTO book VALUES (1);"}
CHECKS = """
[[check]]
input = "2"
table = "book"
[[check]]
input = "3"
table = "Book"
"""
SOLUTION = """\
import mysql.connector
con = mysql.connector.connect(host="localhost", user="root", passwd="x", database="library")
con.cursor().execute("insert into book values (%s)", (int(input()),))
con.commit()
con.close()
"""
WITH_PYMYSQL = SOLUTION.replace("mysql.connector", "pymysql")
WITH_SQLITE = """\
import sqlite3
con = sqlite3.connect("library.db")
con.cursor().execute("insert into book values (?)", (int(input()),))
con.commit()
con.close()
"""


@pytest.fixture
def exercise(write_exercise):
    return grader.load(write_exercise(CHECKS, SOLUTION, DATABASE))


@pytest.mark.parametrize("program", [SOLUTION, WITH_PYMYSQL, WITH_SQLITE])
def test_any_driver_may_change_the_table_but_must_commit(program, exercise):
    assert grader.grade(exercise, program).passed
    for ending in "con.close()\n", "":
        unsaved = program.partition("con.commit")[0] + ending
        assert grader.grade(exercise, unsaved, locate=True).hints[0].id == "forgot-commit"


def test_a_wrong_row_is_shown_beside_the_right_one(exercise):
    report = grader.grade(exercise, SOLUTION.replace("int(input())", "int(input()) + 5"))
    assert "has the row `7`, where it should have `2`" in report.hints[0].text.en
    assert report.checks[0].actual_artifact.marked == (1,)


def test_a_statement_beyond_the_syllabus_is_undecided_even_if_errors_are_caught(exercise):
    program = SOLUTION.replace("insert into", "replace into").replace(
        "con.cursor()", "try: con.cursor()"
    )
    assert grader.grade(
        exercise, program.replace("con.commit", "except Exception: con.commit")
    ).undecided


def test_a_solution_that_does_not_commit_is_refused(write_exercise):
    folder = write_exercise(CHECKS, SOLUTION.replace("con.commit()", ""), DATABASE)
    with pytest.raises(ExerciseError, match="does not commit"):
        grader.grade(grader.load(folder), SOLUTION)
