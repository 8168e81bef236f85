import socket
import sys

import pytest

from grader.classroom import cluster
from grader.errors import GraderError
from tests.cluster.browsing import in_classroom

DATABASE, BROKER = "GRADER_DATABASE_URL", "GRADER_BROKER_URL"


@pytest.fixture
def refusing():
    """A port of our own at which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def test_without_the_settings_no_library_of_the_extra_is_imported(tmp_path):
    script = """
        import io
        from django.test import Client
        from grader.classroom.server import backups, http_server
        assert Client(SERVER_NAME="localhost").get("/health/").status_code == 200
        backups.write(io.BytesIO())
        print(json.dumps([name.partition(".")[0] for name in sys.modules]))
    """
    imported = set(in_classroom(script, tmp_path, {DATABASE: "", BROKER: ""}))
    assert "waitress" in imported
    assert imported & {"celery", "kombu", "redis", "psycopg", "psycopg_pool"} == set()


@pytest.mark.parametrize(
    ("name", "url", "missing"),
    [(DATABASE, "postgresql:///school", "psycopg"), (BROKER, "redis://", "celery")],
)
def test_a_setting_without_the_extra_says_how_to_install_it(monkeypatch, name, url, missing):
    monkeypatch.setenv(name, url)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(GraderError, match=r'pip install "\.\[cluster\]"'):
        cluster.database_url(), cluster.broker_url()


@pytest.mark.parametrize(
    ("name", "url", "cause"),
    [
        (DATABASE, "mysql://me:hunter2@127.0.0.1:{}/school", "must begin with `postgresql://`"),
        (DATABASE, "postgresql://me:hunter2@127.0.0.1:{}", "the database's name"),
        (DATABASE, "postgresql://me:%hunter2@127.0.0.1:{}/school", "not a valid address"),
        (DATABASE, "postgresql://me:a@hunter2@127.0.0.1:{}/school", "not a valid address"),
        (DATABASE, "postgresql://me:hunter2@127.0.0.1:{}/school", "Connection refused"),
        (BROKER, "amqp://:hunter2@127.0.0.1:{}", "must begin with `redis://`"),
        (BROKER, "redis://:hunter2/a@127.0.0.1:{}/0", "not a valid address"),
        (BROKER, "redis://:hunter2@127.0.0.1:{}/0", "Connection refused"),
        (BROKER, "rediss://:hunter2@127.0.0.1:{}/0?ssl_cert_reqs=yes", "not a valid address"),
        (BROKER, "", "Set `GRADER_BROKER_URL`"),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(command, refusing, name, url, cause):
    arguments = ("worker",) if name == BROKER else ("serve", "--data", "a", "--port", 0)
    done = command(*arguments, env={name: url.format(refusing)})
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert "hunter2" not in done.stderr


def test_a_web_node_does_not_start_without_its_broker(command, refusing):
    env = {BROKER: f"redis://127.0.0.1:{refusing}/0"}
    done = command("serve", "--data", "a", "--port", 0, env=env)
    assert (done.returncode, "The broker at 127.0.0.1" in done.stderr) == (2, True)


def test_a_worker_never_runs_without_a_wall(command, broker):
    assert "`--trust` cannot" in command("worker", "--trust", env=broker).stderr
    assert command("worker", env=broker | {"GRADER_WALL": "none"}).returncode == 2
