import pickle

import pytest

from grader.classroom import catalogue
from grader.classroom.models import Assignment, OwnExercise

TOML = """title = "Own"
[[check]]
input = ["pune"]
[[check]]
input = ["secret"]
hidden = true
[[check]]
input = ["pune"]
setup = "x = 1\\nanswers = open('key.txt')"
value = "1"
hidden = true
"""


@pytest.fixture
def with_files(teacher, school_class, pupil, visit):
    """Assign an exercise with these data files, and give a pupil's browser."""

    def make(files):
        contents = {f"files/{name}": it for name, it in files.items()}
        contents |= {"exercise.toml": TOML.encode(), "solution.py": b"secret = print(input())"}
        version = catalogue.store("own", contents)
        OwnExercise.objects.create(exercise="own", teacher=teacher, version_id=version.digest)
        Assignment.objects.create(school_class=school_class, exercise="own")
        return visit(pupil)

    return make


@pytest.mark.parametrize(
    ("name", "contents", "shown"),
    [
        ("a.txt", "<b>आशा\r\n".encode(), "&lt;b&gt;आशा\n"),
        ("deep/a b.CSV", b'\xef\xbb\xbfname,"a,b"\r\n', "<tr><td>name</td><td>a,b</td></tr>"),
        ("a.tsv", b"1\t2", "<td>1</td><td>2</td>"),
        ("a.csv", b"", "nothing in it"),
        ("a.txt", b"line\n" * 101, "Only the start"),
        ("a.csv", b'"' + b"x" * 500_000, "Only the start"),
        ("a.dat", pickle.dumps([1, "Asha"]) + pickle.dumps({2: 3}), "Asha&#39;]\n{2: 3}"),
        ("a.dat", b"\x80not a pickle.", "80 6e 6f 74"),
        ("a.txt", "café".encode("cp1252"), "63 61 66 e9"),
        ("a.png", b"\x89PNG", '<img src="/exercises/own/files/a.png"'),
    ],
    ids=lambda value: value[:12],
)
def test_a_data_file_is_listed_previewed_and_downloaded(with_files, send, name, contents, shown):
    client = with_files({name: contents})
    assert f'data-file="{name}"' in client.get("/exercises/own/").text
    html = send(client, "/exercises/own/preview/", name=name).json()["html"]
    assert shown in html
    assert len(html) < 20_000
    download = client.get(f"/exercises/own/files/{name}")
    assert download.getvalue() == contents
    assert download["Content-Type"] == "application/octet-stream"


def test_a_pickle_runs_no_code_in_the_server(with_files, send, tmp_path):
    class Opens:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    client = with_files({"a.dat": pickle.dumps(Opens())})
    assert send(client, "/exercises/own/preview/", name="a.dat").status_code == 200
    assert not (tmp_path / "made").exists()


def test_what_is_hidden_is_neither_named_nor_given(with_files, send):
    hidden = "secret.csv", "key.txt", ".notes.txt"
    client = with_files(dict.fromkeys(("pune.csv", *hidden), b"1"))
    page = client.get("/exercises/own/").text
    assert "pune.csv" in page
    for name in *hidden, "../solution.py", "solution.py":
        assert name not in page
        assert send(client, "/exercises/own/preview/", name=name).status_code == 404
        assert client.get(f"/exercises/own/files/{name}").status_code == 404


def test_files_are_only_for_those_who_may_open_the_exercise(with_files, visit, lan):
    with_files({"a.txt": b"1"})
    assert visit().get("/exercises/own/files/a.txt").status_code == 404
    assert visit().get("/exercises/story-words/files/crow.txt").status_code == 404
