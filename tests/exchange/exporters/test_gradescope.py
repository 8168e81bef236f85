import json
import os
import shutil
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

TOML = """title = "Double"
marks = 20
[[check]]
value = "double(2)"
points = 3
[[check]]
value = "double(-4711)"
hidden = true
"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """Gradescope's folder, with the zip's wheel installed beside this Python's other packages.

    `.ci/after/gradescope.sh` runs the real `setup.sh`, which needs a package index.
    """
    root = tmp_path_factory.mktemp("autograder")
    folder = tmp_path_factory.mktemp("exercises") / "double"
    folder.mkdir()
    (folder / "exercise.toml").write_text(TOML)
    (folder / "solution.py").write_text("def double(n):\n    return 2 * n\n")
    done = run(Path(sys.executable).with_name("grader"), "export", "gradescope", folder, cwd=root)
    assert done.returncode == 0, done.stderr
    zipfile.ZipFile(root / "double-gradescope.zip").extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    venv.create(root / "venv", symlinks=True)
    (packages,) = root.glob("venv/lib/*/site-packages")
    (wheel,) = root.glob("source/grader-*.whl")
    zipfile.ZipFile(wheel).extractall(packages)
    # A folder named here has its own `.pth` files ignored, so no checkout comes with it.
    (packages / "others.pth").write_text("\n".join(site.getsitepackages()))
    return root


@pytest.fixture
def submit(root):
    def submit(files, **env):
        shutil.rmtree(root / "submission", ignore_errors=True)
        (root / "submission").mkdir()
        for name, source in files.items():
            (root / "submission" / name).write_text(source)
        done = run("bash", root / "run_autograder", env=os.environ | env)
        results = root / "results/results.json"
        return json.loads(results.read_text()) if results.exists() else done

    return submit


def test_a_right_answer_gets_the_exercises_marks(submit):
    results = submit({"Answer.PY": "def double(n): return n + n"})
    assert results["score"] == 20
    assert [(it["score"], it["max_score"], it["status"]) for it in results["tests"]] == [
        (15, 15, "passed"),
        (5, 5, "passed"),
    ]


def test_a_hidden_check_stays_hidden_and_output_stays_text(submit):
    results = submit({"a.py": "print('<b>\\x1b[1m')\ndef double(n): print(n); return abs(2 * n)"})
    assert results["score"] == 15
    assert [it["visibility"] for it in results["tests"]] == ["visible", "after_published"]
    assert "4711" not in json.dumps(results)
    assert "<b>\\x1b[1m" in results["output"]
    assert "\x1b" not in results["output"]
    assert results["output_format"] == results["test_output_format"] == "text"


def test_a_pupil_is_told_why_nothing_was_graded(submit):
    assert "a.py, b.py" in submit({"a.py": "", "b.py": ""})["output"]


def test_a_program_cannot_read_the_solution(submit, root):
    results = submit({"a.py": f"print(open('{root}/source/exercise/double/solution.py').read())"})
    assert results["score"] == 0
    assert "2 * n" not in json.dumps(results)


def test_without_a_wall_there_is_an_error_and_no_score(submit):
    done = submit(
        {"a.py": "def double(n): return n + n"}, GRADER_WALL="linux", TMPDIR="/no/such/folder"
    )
    assert done.returncode == 2
    assert "sandbox could not start" in done.stderr


def test_a_package_that_the_wall_cannot_run_is_explained_and_not_marked(submit, root):
    spec = root / "source/exercise/double/exercise.toml"
    spec.write_text('packages = ["numpy"]\n' + TOML)
    try:
        results = submit({"a.py": "import numpy"}, GRADER_WALL="wasm")
    finally:
        spec.write_text(TOML)
    assert "cannot run numpy in a sandbox" in results["output"]
    assert results.keys() == {"output", "output_format"}


def test_a_grader_installed_from_a_wheel_exports_the_same_zip(root, tmp_path):
    python = root / "venv/bin/python"
    where = run(python, "-c", "import grader; print(grader.__file__)", cwd=tmp_path).stdout
    assert Path(where).is_relative_to(root)
    main = "from grader.cli import main; main()"
    run(python, "-c", main, "export", "gradescope", root / "source/exercise/double", cwd=tmp_path)
    first, second = (zipfile.ZipFile(it / "double-gradescope.zip") for it in (root, tmp_path))
    assert first.namelist() == second.namelist()
    wheels = [zipfile.ZipFile(it.open(it.namelist()[0])) for it in (first, second)]
    assert sorted(wheels[0].namelist()) == sorted(wheels[1].namelist())
    assert second.getinfo("run_autograder").external_attr >> 16 & 0o111
