"""The parts of a cluster, each a private process on loopback.

`python -m tests.cluster.machines COMMAND...` runs a command with a database, a broker and a worker.
"""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import redis


def program(name):
    """Debian keeps some servers off an ordinary user's PATH."""
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join([*folders, os.environ["PATH"]]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def eventually(condition, ignoring=(), seconds=90):
    deadline = time.monotonic() + seconds
    while True:
        try:
            if found := condition():
                return found
        except ignoring:
            pass
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def certify(folder):
    """Write `certificate.pem` and `key.pem` for 127.0.0.1, and give the first."""
    flags = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    command = [program("openssl"), *flags.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


class Process:
    stopping = signal.SIGTERM

    def close(self):
        self.process.send_signal(self.stopping)
        self.process.communicate()


class Postgres(Process):
    stopping = signal.SIGINT

    def __init__(self, folder):
        self.port, self.folder = free_port(), folder
        # PostgreSQL refuses to run as root.
        self.options = {"cwd": folder, "user": "postgres" if os.geteuid() == 0 else None}
        if self.options["user"]:
            shutil.chown(folder, self.options["user"])
        flags = ["-U", "grader", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        command = [program("initdb"), *flags, "data"]
        subprocess.run(command, check=True, capture_output=True, **self.options)
        self.start()

    def start(self):
        flags = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [program("postgres"), *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.options)
        eventually(lambda: query(self.url("postgres"), "SELECT 1"), psycopg.OperationalError)

    def url(self, name):
        return f"postgresql://grader@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"school_{secrets.token_hex(4)}"
        query(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)


def query(url, sql, *values):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(sql, values or None)
        return cursor.fetchall() if cursor.description else None


class Redis(Process):
    def __init__(self, *flags):
        self.port, self.password, self.flags = free_port(), secrets.token_hex(8), flags
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.flags]
        command = [program("redis-server"), *flags, "--requirepass", self.password]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(self.client.ping, redis.ConnectionError)


class Grader(Process):
    """`grader serve` or `grader worker`. It starts at once, and `ready` waits for it."""

    stopping = signal.SIGKILL

    def __init__(self, *arguments, env):
        inherited = {it: os.environ[it] for it in os.environ if not it.startswith("GRADER_")}
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("grader"), *map(str, arguments), "--lang", "en"],
            env=inherited | env,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.said = ""

    def ready(self):
        while "Ctrl+C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.said
            self.said += line
        return self

    @property
    def url(self):
        return re.search(r"http://127.0.0.1:\d+", self.ready().said)[0]

    def close(self):
        if not self.process.stdout.closed:
            super().close()


def services(stack):
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    database = stack.enter_context(closing(Postgres(folder))).new_database()
    broker = stack.enter_context(closing(Redis())).url
    return {"GRADER_DATABASE_URL": database}, {"GRADER_BROKER_URL": broker}


if __name__ == "__main__":
    with ExitStack() as stack:
        database, broker = services(stack)
        stack.enter_context(closing(Grader("worker", env=broker))).ready()
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | database | broker))
