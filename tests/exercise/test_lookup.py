import json
import os

import pytest

import grader
from grader.exercise.lookup import folder_of, folders


@pytest.fixture
def own(write_exercise):
    return write_exercise("[[check]]", "print('mine')")


def test_a_teachers_folder_adds_its_exercises_to_every_command(command, own, tmp_path):
    (tmp_path / "mine").mkdir()
    own.rename(tmp_path / "mine/my-greeting")
    env = {"GRADER_EXERCISES": str(tmp_path / "mine")}
    listed = [it["id"] for it in json.loads(command("list", "--json", env=env).stdout)]
    assert {"my-greeting", "nearest-neighbour"} <= set(listed)
    (tmp_path / "attempt.py").write_text("print('mine')")
    assert command("check", "my-greeting", "attempt.py", env=env).returncode == 0
    assert command("verify", "my-greeting", env=env).returncode == 0


@pytest.mark.parametrize("written", ["{}", "{}/", '"{}"', " {} " + os.pathsep, "~"])
def test_the_folder_may_be_written_as_people_write_it(own, monkeypatch, written):
    monkeypatch.setenv("HOME", str(own.parent))
    monkeypatch.setenv("GRADER_EXERCISES", written.format(own.parent))
    assert folder_of(own.name) == own


def test_it_may_name_one_exercise_which_hides_a_shipped_one(own, monkeypatch):
    mine = own.rename(own.with_name("nearest-neighbour"))
    monkeypatch.setenv("GRADER_EXERCISES", str(mine))
    assert folders()["nearest-neighbour"] == mine


def test_a_folder_that_is_not_there_is_never_passed_over(monkeypatch, tmp_path):
    monkeypatch.setenv("GRADER_EXERCISES", str(tmp_path / "gone"))
    with pytest.raises(grader.ExerciseError, match="gone, which is not a folder"):
        grader.load("nearest-neighbour")


def test_a_misspelt_id_gets_the_nearest():
    with pytest.raises(grader.ExerciseError, match="Did you mean `nearest-neighbour`"):
        grader.load("nearest-neighbor")
