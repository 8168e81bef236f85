import pytest

DATA = "marks.dat", "helper.py", "kit/__init__.py", "deep/er/a.txt", "a.json", "README", "अंक.csv"
UNSAFE = (
    *("random.py", "json/__init__.py", "numpy.py", "pytest.py", "conftest.py", "sitecustomize.py"),
    *(".profile", ".vscode/tasks.json", "grader.BAT", "a.exe", "a.pth", "desktop.ini", "nul.txt"),
    *("..\\up.txt", "a.bat."),
)


@pytest.fixture
def exercise(write_exercise):
    files = {f"files/{name}": b"\x80\r\n\0" for name in DATA + UNSAFE}
    return write_exercise("[[check]]", "print(1)", files)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def test_start_writes_every_data_file_and_names_what_it_leaves_out(command, exercise, home):
    shown = command("start", exercise, home / "a.py", "--lang", "en").stdout
    written = {it.relative_to(home).as_posix() for it in home.rglob("*") if it.is_file()}
    assert written == {"a.py", *DATA}
    assert {(home / name).read_bytes() for name in DATA} == {b"\x80\r\n\0"}
    assert set(UNSAFE) <= set(shown.split("were not copied")[1].split())


def test_start_leaves_what_the_pupil_has_and_says_so(command, exercise, home, tmp_path):
    own = "marks.dat", "helper.py", "deep"
    for name in own:
        (home / name).write_text("mine")
    (tmp_path / "elsewhere").mkdir()
    (home / "kit").symlink_to(tmp_path / "elsewhere")
    shown = command("start", exercise, home / "a.py", "--lang", "en").stdout
    assert {(home / name).read_text() for name in own} == {"mine"}
    assert list((tmp_path / "elsewhere").iterdir()) == []
    assert "left as they are:\n  deep/er/a.txt  helper.py  kit/__init__.py  marks.dat\n" in shown
