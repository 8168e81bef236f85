import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.cluster.browsing import Browser, enrol, in_classroom, signed_in
from tests.cluster.machines import query


def rows(backup):
    with closing(sqlite3.connect(backup)) as file:
        names = file.execute("SELECT name FROM sqlite_master WHERE type='table'").fetchall()
        tables = [name for (name,) in names if name.startswith(("classroom_", "backup"))]
        return {name: set(file.execute(f"SELECT * FROM {name}")) for name in tables}


def test_a_classroom_moves_to_postgresql_and_back_with_its_pins(command, start, database, tmp_path):
    [card] = enrol(1, tmp_path / "lab", {})
    lab = start("serve", {}, data=tmp_path / "lab")
    pupil = signed_in(lab.url, card)
    assert pupil.check(lab.url, "own", "print('नमस्ते')")[0] == 200

    assert command("backup", "lab.backup", "--data", "lab").returncode == 0
    assert command("restore", "lab.backup", "--data", "a", env=database).returncode == 0
    node = start("serve", database).ready()
    assert command("backup", "district.backup", "--data", "b", env=database).returncode == 0
    assert rows(tmp_path / "district.backup") == rows(tmp_path / "lab.backup")
    assert rows(tmp_path / "lab.backup")["classroom_attempt"]
    assert command("restore", "district.backup", "--data", "home").returncode == 0

    for site in node.url, start("serve", {}, data=tmp_path / "home").url:
        assert pupil.check(site, "own", "print(42)")[0] == 404
        assert signed_in(site, card).check(site, "own", "print(42)")[1]["passed"] is True

    refused = command("restore", "lab.backup", "--data", "a", "--replace", env=database)
    assert (refused.returncode, "running" in refused.stderr) == (2, True)
    count = "SELECT count(*) FROM classroom_attempt"
    assert query(database["GRADER_DATABASE_URL"], count) == [(2,)]
    node.close()
    replaced = command("restore", "lab.backup", "--data", "a", "--replace", env=database)
    assert (replaced.returncode, query(database["GRADER_DATABASE_URL"], count)) == (0, [(1,)])


def test_text_that_sqlite_takes_is_taken_and_restored(command, database, tmp_path):
    script = """
        Teacher.objects.create(username="a\\0b", name="क" * 500)
        assert Teacher.objects.filter(username__in=["a\\0b"]).exists()
    """
    in_classroom(script, tmp_path / "lab", {})
    in_classroom(script, tmp_path / "a", database)
    command("backup", "lab.backup", "--data", "lab")
    done = command("restore", "lab.backup", "--data", "a", "--replace", env=database)
    stored = query(database["GRADER_DATABASE_URL"], "SELECT username, name FROM classroom_teacher")
    assert (done.returncode, stored) == (0, [("a\ufffdb", "क" * 500)])


def test_a_connection_is_held_for_a_transaction_and_no_longer(database, tmp_path):
    script = """
        from contextlib import suppress
        from django.db import IntegrityError, connection
        from grader.classroom.server.database import writing
        held = []
        def look():
            held.append(connection.connection is not None)
        Teacher.objects.create(username="kept"), list(Teacher.objects.all()), look()
        with suppress(IntegrityError), writing():
            Teacher.objects.create(username="undone"), look()
            Teacher.objects.create(username="kept")
        look()
        with suppress(IntegrityError):
            Teacher.objects.create(username="kept")
        look()
        for _ in Teacher.objects.iterator(1):
            Pupil.objects.count(), look()
        look()
        print(json.dumps([held, [it.username for it in Teacher.objects.all()]]))
    """
    held, names = in_classroom(script, tmp_path, database)
    assert (held, names) == ([False, True, False, False, True, False], ["kept"])


def test_guesses_sent_together_cannot_pass_the_limit(start, database, tmp_path):
    site = start("serve", database).url
    wrong = enrol(1, tmp_path, database)[0] | {"pin": "1"}
    with ThreadPoolExecutor(60) as threads:
        statuses = list(threads.map(lambda _: Browser().sign_in(site, wrong), range(60)))
    assert sorted(statuses) == [400] * 25 + [429] * 35


def test_a_database_that_cannot_hold_hindi_is_refused(command, postgres):
    url = postgres.new_database("ENCODING LATIN1 TEMPLATE template0")
    done = command("serve", "--data", "a", "--port", 0, env={"GRADER_DATABASE_URL": url})
    assert (done.returncode, "UTF8" in done.stderr) == (2, True)


def test_backing_up_the_wrong_database_makes_no_empty_backup(command, database, tmp_path):
    done = command("backup", "school.backup", "--data", "a", env=database)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "no classroom in postgresql://127.0.0.1/school_" in done.stderr
