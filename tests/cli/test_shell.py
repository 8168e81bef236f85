import subprocess
import sys

AS_ON_WINDOWS = """
import os, types, click.core
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
from grader.cli import main
main()
"""


def test_on_windows_paths_are_expanded_and_a_pattern_for_names_is_not(tmp_path, attempts):
    for pupil in "asha", "ravi":
        (tmp_path / "q1-class" / pupil).mkdir(parents=True)
        (tmp_path / "q1-class" / pupil / "q2.py").write_text("")
        (tmp_path / "q1-class" / pupil / "q1.py").write_bytes(
            (attempts / "right-plain.py").read_bytes()
        )
    arguments = ["batch", "nearest-neighbour", "*-class", "--name", "q1*"]
    command = [sys.executable, "-P", "-c", AS_ON_WINDOWS, *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "2 of 2 passed" in done.stdout


def test_python_m_is_not_offered_since_it_imports_from_the_current_folder(tmp_path):
    command = [sys.executable, "-m", "grader", "list"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "cannot be directly executed" in done.stderr
