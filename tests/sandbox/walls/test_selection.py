import sys
from importlib.util import find_spec

import click
import pytest

from grader.cli.group import grader as commands
from grader.errors import MissingPackageError, SandboxError
from grader.sandbox.walls import selection
from grader.sandbox.walls.linux import wall

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="this needs the Linux wall")
UNFORCED = {"GRADER_WALL": ""}


@pytest.fixture(autouse=True)
def unforced(monkeypatch):
    monkeypatch.delenv("GRADER_WALL", raising=False)


@pytest.fixture
def failing_linux_wall(monkeypatch):
    def fail(_):
        raise OSError("refused")

    monkeypatch.setattr(wall, "Launch", fail)


def machine(monkeypatch, lacking, *, pyeryx):
    def find(name):
        return (pyeryx or None) if name == "eryx" else find_spec(name)

    monkeypatch.setattr(selection, "linux_lacks", lambda: lacking)
    monkeypatch.setattr(selection, "find_spec", find)


@pytest.mark.parametrize("lacking", ["Landlock", "libseccomp"])
def test_webassembly_is_picked_where_the_linux_wall_cannot_be_had(
    failing_linux_wall, monkeypatch, lacking
):
    machine(monkeypatch, lacking, pyeryx=True)
    assert selection.chosen() == selection.Walls().open_worker(()).kind == "wasm"


@on_linux
def test_a_passing_failure_of_the_linux_wall_is_reported_as_it_is(failing_linux_wall):
    with pytest.raises(SandboxError, match="refused"):
        selection.Walls().open_worker(())


def test_with_no_wall_nothing_runs_and_the_way_to_one_is_given(failing_linux_wall, monkeypatch):
    machine(monkeypatch, "libseccomp", pyeryx=False)
    with pytest.raises(SandboxError, match=r"(?s)libseccomp.*pip install pyeryx==.*--trust"):
        selection.Walls().open_worker(())


@pytest.mark.parametrize("platform", ["win-arm64", "win32"])
def test_a_windows_python_that_has_no_wall_names_one_that_has(platform, monkeypatch):
    monkeypatch.setenv("GRADER_WALL", "wasm")
    monkeypatch.setattr(selection, "find_spec", lambda name: None)
    monkeypatch.setattr("sysconfig.get_platform", lambda: platform)
    with pytest.raises(SandboxError, match="x64"):
        selection.Walls().open_worker(())


def test_a_forced_wall_is_never_swapped_for_another(failing_linux_wall, monkeypatch):
    machine(monkeypatch, "Landlock", pyeryx=True)
    monkeypatch.setenv("GRADER_WALL", "linux")
    with pytest.raises(SandboxError, match="needs Landlock"):
        selection.Walls().open_worker(())


@pytest.mark.parametrize("value", ["trust", "none"])
def test_the_environment_cannot_switch_the_wall_off(monkeypatch, value):
    monkeypatch.setenv("GRADER_WALL", value)
    with pytest.raises(SandboxError, match="must be `linux` or `wasm`"):
        selection.Walls().open_worker(())


def test_numpy_is_unavailable_in_webassembly_in_one_sentence(monkeypatch):
    monkeypatch.setenv("GRADER_WALL", "wasm")
    reason = selection.unavailable(("numpy",))
    assert all(word in it for word in ("Linux", "WSL", "--trust") for it in (reason.en, reason.hi))
    assert reason.en.count(".") == reason.hi.count("।") == 1
    assert selection.unavailable(()) is None
    with pytest.raises(MissingPackageError):
        selection.Walls().open_worker(("numpy",))


@on_linux
def test_a_missing_package_gets_its_install_command():
    assert selection.unavailable(("absent",)).en.endswith("python -m pip install absent")


@pytest.mark.parametrize("name", ["check", "run", "batch", "verify", "serve", "list", "doctor"])
def test_each_command_that_runs_code_takes_trust_once(name):
    for _ in range(2):
        found = commands.get_command(click.Context(commands), name)
    assert [it.name for it in found.params].count("trust") == 1


def test_trust_runs_numpy_where_the_wall_cannot(need, command, tmp_path):
    need(find_spec("numpy"), "this needs the extra `ml`")
    (tmp_path / "a.py").write_text("import numpy\nprint(numpy.arange(4).sum())")
    refused = command("run", "a.py", env={"GRADER_WALL": "wasm"})
    assert (refused.returncode, refused.stdout) == (2, "")
    assert command("run", "a.py", "--trust", env={"GRADER_WALL": "wasm"}).stdout == "6\n"


@on_linux
def test_choosing_costs_a_check_on_linux_no_import(command, attempts):
    environment = UNFORCED | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = command("check", "nearest-neighbour", attempts / "right-plain.py", env=environment)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "grader.sandbox.walls.selection" in imported
    assert not imported & {"ctypes", "eryx", "grader.sandbox.walls.child_process"}
