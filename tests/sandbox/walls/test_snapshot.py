import os
import sys
from importlib.util import find_spec

import pytest

from grader.errors import SandboxError
from grader.sandbox.execution import default_sandbox
from grader.sandbox.walls.wasm import host, snapshot

pytestmark = pytest.mark.skipif(not find_spec("eryx"), reason="this needs the extra `wasm`")


@pytest.fixture
def builds(wasm, monkeypatch, tmp_path):
    """An empty cache, where a build copies the real snapshot instead of taking a minute."""
    real, builds = snapshot.built(print), []

    def build(home, packages):
        builds.append(home)
        (home / host.LIBRARY).mkdir(parents=True)
        (home / host.SNAPSHOT).write_bytes((real / host.SNAPSHOT).read_bytes())

    monkeypatch.setattr(snapshot, "cache_folder", lambda: tmp_path / "grader/wasm")
    monkeypatch.setattr(snapshot, "_build", build)
    default_sandbox().close()
    yield builds
    default_sandbox().close()


def test_it_is_built_once_and_the_wait_is_explained(builds):
    said = []
    assert snapshot.built(said.append) == snapshot.built(said.append)
    assert len(builds) == len(said) == 1


def test_a_damaged_one_is_built_again(builds, run):
    (snapshot.built(print) / host.SNAPSHOT).write_bytes(b"cut short")
    assert run("pass").stop is None
    assert len(builds) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_cache_that_others_can_write_is_refused(builds):
    os.chmod(snapshot.built(print).parent, 0o777)
    with pytest.raises(SandboxError, match="Other users"):
        snapshot.built(print)


def test_a_change_to_the_guest_gives_another_key(monkeypatch):
    changed = snapshot._library() | {"grader/sandbox/guest/runtime/runner.py": b"pass"}
    before = snapshot._key()
    assert changed.keys() == snapshot._library().keys()
    monkeypatch.setattr(snapshot, "_library", lambda packages: changed)
    assert snapshot._key.__wrapped__() != before
