import os
from collections import Counter
from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.exchange.importers.layouts import find_submissions
from grader.exchange.importers.submissions import Problem, choose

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
        found = find_submissions(map(str, paths), zips).submissions
        programs = [(it.pupil, choose(it, EXERCISE, pattern).program) for it in found]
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


def attempt(owner):
    return f"def distance(a, b): pass  # {owner}"


@pytest.mark.parametrize("other", ["final.py", "ravi.py", "old/answer.py", "mine.zip"])
def test_the_exercises_name_does_not_win_over_another_attempt_at_it(read, zipped, other):
    content = zipped({"a.py": attempt(2)}) if other.endswith(".zip") else attempt(2)
    files = {"a/nearest-neighbour.py": attempt(1), f"a/{other}": content, "b/x.py": "b"}
    assert read(files) == [("a", "ambiguous"), ("b", "b")]


def test_the_exercises_name_wins_over_other_exercises_and_the_starter(read):
    files = {"a/nearest-neighbour.py": "a", "a/id-card.py": attempt(1), "b/x.py": "b"}
    assert read(files | {"a/starter.py": EXERCISE.starter}) == [("a", "a"), ("b", "b")]


def test_a_stray_program_in_a_section_costs_no_pupil_a_row(read):
    names = ["A/asha", "A/nearest-neighbour", "A/om", "B/ravi", "B/uma"]
    files = {it + (".py" if "-" in it else "/answer.py"): it for it in names}
    assert read(files) == [(it, it) for it in names]


@pytest.mark.parametrize("parts", [("q1", "q2"), ("loops", "lists")])
def test_one_pupils_folders_do_not_rename_the_other_rows(read, parts):
    files = {"asha/mine/a.py": "a", "om/work/a.py": "o"} | {f"ravi/{it}/a.py": it for it in parts}
    assert read(files) == [("asha", "a"), ("om", "o"), ("ravi", "ambiguous")]
    assert read(files, parts[0])[2] == ("ravi", parts[0])


@pytest.mark.parametrize(
    ("name", "pupil"),
    [
        (". Asha_11_assignsubmission_file/a.py", ". Asha"),
        (".Asha_11_assignsubmission_file_a.py", ".Asha"),
        (". Asha/a.py", ". Asha"),
    ],
)
def test_a_pupil_whose_name_starts_with_a_dot_is_not_hidden(read, name, pupil):
    assert read({name: "a", f"__MACOSX/._{name}": ""}) == [(pupil, "a")]


FOLDERS = ["9A", "asha", "om", "q1", "old", ".cache", "venv", "Om_7_assignsubmission_file"]
FILES = ["a.py", "b.py", ".c.py", "nearest-neighbour.py", "d.ipynb", "e.zip", "f.zip", "g.pdf"]
PATHS = st.tuples(st.lists(st.sampled_from(FOLDERS), max_size=4), st.sampled_from(FILES))


def choices_in(archive, pattern=None):
    with ExitStack() as zips:
        found = find_submissions([str(archive)], zips)
        return found, [choose(it, EXERCISE, pattern) for it in found.submissions]


@settings(max_examples=300)
@given(st.lists(st.tuples(PATHS, st.booleans()), max_size=10), st.sampled_from([None, "a.py"]))
def test_every_program_is_a_rows_file_or_is_left_out_once(tmp_path, zipped, entries, pattern):
    files = {
        "/".join([*folders, name]): zipped({"a.py": "x"})
        if name.endswith(".zip")
        else (attempt(1) if resembles else "x")
        for (folders, name), resembles in entries
    }
    archive = tmp_path / "class.zip"
    archive.write_bytes(zipped(files))
    found, choices = choices_in(archive, pattern)
    places = [it.place for it in (*found.left_out, *choices)]
    places += [it.place for choice in choices for it in choice.left_out]
    # A zip is accounted for as itself or by its one program, and may be a row besides.
    named = Counter(it.removeprefix(f"{archive}/") for it in places)
    for name in files:
        if name.endswith(".zip"):
            assert named[name] or named[f"{name}/a.py"] == 1
        elif not name.endswith(".pdf"):
            assert named[name] == 1


WAYS = [
    ["{}.py"],
    ["{}/answer.py"],
    ["{}/nearest-neighbour.py"],
    ["{}/mine/a.py"],
    ["{}/q1/a.py", "{}/q2/a.py"],
    ["{}/nearest-neighbour.py", "{}/final.py"],
    ["{}/a.py", "{}/old/a.py"],
]
SECTIONS = st.tuples(st.lists(st.sampled_from(WAYS), min_size=2, max_size=5), st.booleans())


@settings(max_examples=300)
@given(st.lists(SECTIONS, min_size=1, max_size=3), st.sampled_from(["", "school/"]))
def test_a_graded_row_names_its_pupil_and_holds_no_other_attempt(tmp_path, zipped, sections, top):
    files = {}
    for section, (pupils, has_stray) in zip("ABC", sections, strict=False):
        for number, way in enumerate(pupils):
            pupil = f"pupil{section}{number}"
            files |= {f"{top}{section}/{it.format(pupil)}": attempt(pupil) for it in way}
        if has_stray:
            files[f"{top}{section}/nearest-neighbour.py"] = attempt("nearest-neighbour")
    (tmp_path / "class.zip").write_bytes(zipped(files))
    found, choices = choices_in(tmp_path / "class.zip")
    for submission, choice in zip(found.submissions, choices, strict=True):
        if isinstance(choice.program, Problem):
            assert choice.program.kind == "ambiguous"
        else:
            assert choice.program.text.partition("# ")[2] in submission.pupil.split("/")
            assert not choice.left_out
