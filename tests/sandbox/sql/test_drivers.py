"""Textbook programs print the same in the sandbox as with a real server and driver."""

import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader import running
from grader.sandbox.guest.sql.scripts import statements_of
from grader.sandbox.observation import on_screen

HERE = Path(__file__).parent
SCRIPT = (HERE / "school.sql").read_text()
PROGRAMS = tomllib.loads((HERE / "programs.toml").read_text())
OPENING = """\
import {driver} as driver
opened = []
def connect():
    opened.append(driver.connect({place}, user="root", passwd="", database="school"))
    return opened[-1]
con = connect()
cur = con.cursor()
"""


def in_sandbox(source):
    plan = replace(running.plan_for(source, None), files={"database.sql": SCRIPT.encode()})
    ran = running.run(source, plan)
    assert ran.stop is None
    return on_screen(ran.result.transcript)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("driver", "name"),
    [
        (it, name)
        for it in ("mysql.connector", "pymysql")
        for name in PROGRAMS["both"] | PROGRAMS[it]
    ],
)
def test_a_program_prints_what_it_does_with_the_real_driver(
    driver, name, mysql, mysql_socket, capsys
):
    program, names = (PROGRAMS["both"] | PROGRAMS[driver])[name], {}
    for statement in statements_of(SCRIPT):
        mysql.execute(statement.text)
    try:
        exec(OPENING.format(driver=driver, place=f"unix_socket={mysql_socket!r}") + program, names)
    finally:
        names["opened"][-1].close()
    real = capsys.readouterr().out
    assert real
    assert in_sandbox(OPENING.format(driver=driver, place='host="localhost"') + program) == real


def test_sqlite3_finds_the_tables_and_speaks_its_own_dialect():
    program = """
import sqlite3
con = sqlite3.connect("school.db")
con.execute("insert into dept values (?, ?, ?)", (50, "Art", "Goa"))
con.commit()
con.execute("delete from dept")
con.close()
print(sqlite3.connect("school.db").execute("select count(*), 7 / 2 || '!' from dept").fetchall())
"""
    assert in_sandbox(program) == "[(5, 3)]\n"


@pytest.mark.parametrize("statement", ["attach 'other.db' as other", "select load_extension('x')"])
def test_sqlite3_cannot_attach_a_file_or_load_an_extension(statement):
    program = f"""
import os, sqlite3
try:
    sqlite3.connect("school.db").execute({statement!r})
except sqlite3.OperationalError:
    print("refused", os.listdir())
"""
    assert in_sandbox(program) == "refused ['database.sql']\n"
