"""An SQL exercise goes through every command that a Python one does."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

PRACTICAL = """\
CREATE DATABASE shop;
USE shop;
CREATE TABLE item (No INT PRIMARY KEY, Name VARCHAR(9), Price INT);
INSERT INTO item VALUES (1, 'Pen', 10), (2, 'Bag', 400), (3, 'Ink', 35);

-- Q1. Show the names of the items that cost more than 30.
SELECT Name FROM item WHERE Price > 30;

/* 2) Double the price of item 1. */
UPDATE item SET Price = Price * 2 WHERE No = 1;
"""
RIGHT = "select name from item where price >= 31;\nupdate item set price = 2*price where no = 1;"
PROGRAM = """\
import mysql.connector
con = mysql.connector.connect(host="localhost", user="root", passwd="x", database="shop")
cur = con.cursor()
no = int(input("Item number: "))
cur.execute("DELETE FROM item WHERE No = %s", (no,))
con.commit()
print(cur.rowcount, "deleted")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sql")


@pytest.fixture(scope="module")
def command(folder):
    def command(*words, program="grader", typed=None):
        line = [Path(sys.executable).with_name(program), *words]
        line += ["--lang", "en"] if program == "grader" else []
        return subprocess.run(line, cwd=folder, input=typed, capture_output=True, text=True)

    (folder / "practical.sql").write_bytes(("\ufeff" + PRACTICAL).replace("\n", "\r\n").encode())
    (folder / "class").mkdir()
    (folder / "class/asha.sql").write_text(RIGHT)
    (folder / "class/ravi.sql.txt").write_text(RIGHT.replace(">= 31", "> 34"))
    made = command("new", "shop", "--from", "practical.sql")
    assert made.returncode == 0, made.stderr
    return command


def test_a_practical_file_becomes_tables_and_questions(command, folder):
    assert (folder / "shop/starter.sql").read_text().split("\n\n\n") == [
        "-- TODO 1: Show the names of the items that cost more than 30.",
        "-- TODO 2: Double the price of item 1.\n\n",
    ]
    assert "INSERT" in (folder / "shop/database.sql").read_text()
    assert command("verify", "shop").returncode == 0


def test_start_gives_the_tables_and_run_uses_them(command, folder):
    assert command("start", "shop").returncode == 0
    assert "TODO 1" in (folder / "shop.sql").read_text()
    (folder / "shop.sql").write_text("select name from item where no = 2;\nselect nme from item;")
    ran = command("run", "shop.sql")
    assert "| Bag  |" in ran.stdout
    assert (ran.returncode, "Did you mean `Name`" in ran.stderr) == (1, True)


def test_check_shows_both_results(command):
    assert command("check", "shop", "class/asha.sql").returncode == 0
    checked = command("check", "shop", "class/ravi.sql.txt")
    assert (checked.returncode, checked.stdout.lower().count("| name")) == (1, 2)


def test_a_batch_marks_sql_files(command, folder):
    command("batch", "shop", "class", "--out", "marks.jsonl")
    reports = map(json.loads, (folder / "marks.jsonl").read_text().splitlines())
    assert [it["score"] for it in reports] == [1, 0.5]


def test_pytest_verifies_the_exercise_and_grades_attempts(command):
    assert "1 passed" in command("shop", program="pytest").stdout
    assert "1 failed, 3 passed" in command("--exercise", "shop", "class", program="pytest").stdout


def test_a_draft_of_a_connector_program_notices_a_forgotten_commit(command, folder):
    (folder / "database.sql").write_bytes((folder / "shop/database.sql").read_bytes())
    (folder / "remove.py").write_text(PROGRAM)
    assert command("run", "remove.py", typed="2\n").stdout.endswith("1 deleted\n")
    made = command("new", "remove-item", "--from", "remove.py")
    assert made.returncode == 0, made.stderr
    (folder / "mine.py").write_text(PROGRAM.replace("con.commit()", ""))
    report = json.loads(command("check", "remove-item", "mine.py", "--json").stdout)
    assert report["hints"][0]["id"] == "forgot-commit"


def test_a_draft_of_a_search_types_what_is_in_the_rows(command, folder):
    (folder / "database.sql").write_bytes((folder / "shop/database.sql").read_bytes())
    search = PROGRAM.partition("no = ")[0] + (
        'cur.execute("SELECT No, Price FROM item WHERE Name = %s", (input("Name: "),))\n'
        "for row in cur.fetchall():\n    print(*row)\n"
    )
    (folder / "search.py").write_text(search)
    (folder / "unequal.py").write_text(search.replace("Name = ", "Name >= "))
    made = command("new", "search-item", "--from", "search.py")
    assert made.returncode == 0, made.stderr
    assert command("check", "search-item", "search.py").returncode == 0
    assert command("check", "search-item", "unequal.py").returncode == 1
