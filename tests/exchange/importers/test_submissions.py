import os
from contextlib import ExitStack

import pytest

import grader
from grader.exchange.importers.submissions import Problem, find, opened

EXERCISE = grader.load("nearest-neighbour")


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path, zipped):
    """Each pupil's source, or kind of problem. A name that ends in `/` is an empty folder."""

    def read(files, pattern=None):
        root = tmp_path / "class"
        if request.param == "zip":
            root = root.with_suffix(".zip")
            root.write_bytes(zipped(files))
        for name, content in files.items() if request.param == "folder" else ():
            (root / (name + "x")).parent.mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return outcomes([root], pattern)

    return read


def outcomes(paths, pattern=None):
    with ExitStack() as zips:
        found = find(map(str, paths), zips).submissions
        programs = [(it.pupil, opened(it, EXERCISE, pattern)[1]) for it in found]
    return [(pupil, it.kind if isinstance(it, Problem) else it.text) for pupil, it in programs]


def test_each_loose_program_is_a_pupil_in_roll_number_order(read):
    files = {"10.py": "a", "2.PY": "b", "आशा.py.txt": "c", "ravi.py.py": "d", "marks.csv": ""}
    assert read(files) == [("2", "b"), ("10", "a"), ("ravi", "d"), ("आशा", "c")]


def test_each_folder_is_a_pupil_however_deep_the_program_lies(read):
    files = {"asha/work/src/a.py": "a", "asha/data/x.csv": "", "ravi/Answer.PY": "b"}
    litter = ["__MACOSX/ravi/._a.py", "ravi/._a.py", "ravi/.ipynb_checkpoints/a.ipynb"]
    assert read(files | dict.fromkeys(litter, "")) == [("asha", "a"), ("ravi", "b")]


def test_a_pupil_with_nothing_to_grade_still_gets_a_row(read):
    files = {"a/": "", "b/1.py": "", "b/2.py": "", "c/work.docx": "", "d.pdf": "", "e.ipynb": "{"}
    kinds = ["missing", "ambiguous", "unreadable", "unreadable", "unreadable"]
    assert read(files) == list(zip("abcde", kinds, strict=True))


def test_a_folder_around_the_class_is_not_a_pupil(read):
    assert read({"9B/asha.py": "a", "9B/ravi.py": "b"}) == [("asha", "a"), ("ravi", "b")]


def test_a_class_of_one_keeps_its_pupils_name(read):
    assert read({"asha/answer.py": "a"}) == [("asha", "a")]


def test_sections_of_pupils_folders_lose_nobody(read):
    files = {
        "A/asha/nearest-neighbour.py": "a",
        "A/ravi/x.py": "b",
        "B/asha/x.py": "c",
        "B/om/": "",
    }
    assert read(files) == [("A/asha", "a"), ("A/ravi", "b"), ("B/asha", "c"), ("B/om", "missing")]


def test_the_file_named_after_the_exercise_wins_unless_it_has_a_rival(read):
    files = {
        "a/Nearest_Neighbour.py": "a",
        "a/hello.py": "",
        "b/nearest-neighbour.py": "b",
        "b/nearest-neighbour (1).py": "b",
        "c/nearest-neighbour.py": EXERCISE.starter,
        "c/mine.py": "c",
    }
    assert read(files) == [("a", "a"), ("b", "ambiguous"), ("c", "ambiguous")]


def test_a_name_settles_which_file_is_meant(read):
    files = {"a/Q1.py.txt": "a", "a/q2.py": "", "b/q2.py": ""}
    assert read(files, "q1.py") == [("a", "a"), ("b", "missing")]


def test_a_pupils_own_zip_is_opened(read, zipped):
    files = {
        "asha.zip": zipped({"x/a.py": "a"}),
        "om.zip": "no",
        "ravi/w.zip": zipped({"b.py": "b"}),
    }
    assert read(files) == [("asha", "a"), ("om", "unreadable"), ("ravi", "b")]


@pytest.mark.parametrize("between", ["_/", "/", "_"], ids=["older folders", "folders", "flat"])
def test_moodles_entries_are_gathered_by_participant(read, between):
    files = {
        f"Asha Rao_12_assignsubmission_file{between}my_answer.py": "a",
        f"Asha Rao_12_assignsubmission_onlinetext{between}onlinetext.html": "",
        f"Asha Rao_13_assignsubmission_file{between}a.py": "b",
        f"रवि_7_assignsubmission_file{between}a.py": "",
        f"रवि_7_assignsubmission_file{between}b.py": "",
    }
    assert read(files) == [("Asha Rao", "a"), ("Asha Rao", "b"), ("रवि", "ambiguous")]


def test_namesakes_are_told_apart_by_their_paths(tmp_path):
    paths = [tmp_path / name / "answer.py" for name in ("asha", "ravi")]
    for path in paths:
        path.parent.mkdir()
        path.write_text("a")
    assert outcomes(paths) == [(str(path), "a") for path in paths]


def test_links_and_pipes_are_reported_and_never_read(tmp_path):
    (tmp_path / "a.py").symlink_to(EXERCISE.path / "solution.py")
    (tmp_path / "b").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "c.py")
    assert outcomes([tmp_path]) == [(name, "unreadable") for name in "abc"]
