"""A real MySQL of the tests' own, on a socket in a temporary folder, with no network port."""

import getpass
import os
import shutil
import subprocess
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

#: Schools' servers run on Windows, where the case of a table's name does not count.
_SETTINGS = ["--no-defaults", "--lower-case-table-names=1", "--innodb-flush-method=nosync"]
#: MySQL's own default, which conda-forge's build changes.
_SETTINGS += ["--character-set-server=utf8mb4", "--collation-server=utf8mb4_0900_ai_ci"]
_SERVING = ["--skip-networking", "--mysqlx=OFF", "--skip-log-bin", "--performance-schema=OFF"]


@pytest.fixture(scope="session")
def mysql_socket(need):
    mysqld = os.environ.get("MYSQLD") or shutil.which("mysqld")
    need(mysqld, "MySQL is not installed: put `mysqld` on the PATH, or name it in MYSQLD")
    need(find_spec("pymysql") and find_spec("mysql"), "the real MySQL drivers are not installed")
    with tempfile.TemporaryDirectory(prefix="mysql-") as folder:
        socket, log = Path(folder, "socket"), Path(folder, "log.err")
        command = [mysqld, *_SETTINGS, f"--user={getpass.getuser()}", f"--datadir={folder}/data"]
        subprocess.run([*command, "--initialize-insecure"], check=True, capture_output=True)
        places = [f"--socket={socket}", f"--log-error={log}", f"--pid-file={folder}/pid"]
        server = subprocess.Popen(
            [*command, *_SERVING, *places, "--innodb-flush-log-at-trx-commit=0"]
        )
        try:
            while not (log.exists() and "ready for connections" in log.read_text()):
                assert server.poll() is None, log.exists() and log.read_text()
                time.sleep(0.1)
            yield str(socket)
        finally:
            server.kill()
            server.wait()


@pytest.fixture
def mysql(mysql_socket):
    """A cursor in an empty database named `school`."""
    import pymysql

    with pymysql.connect(unix_socket=mysql_socket, user="root", autocommit=True) as connection:
        cursor = connection.cursor()
        for statement in "DROP DATABASE IF EXISTS school", "CREATE DATABASE school", "USE school":
            cursor.execute(statement)
        yield cursor
