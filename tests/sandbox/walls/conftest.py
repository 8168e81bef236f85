from importlib.util import find_spec

import pytest

from grader.sandbox.execution import default_sandbox
from grader.sandbox.walls import selection


@pytest.fixture(scope="module")
def use():
    """Switch this process to a kind of wall, keeping its workers while the kind stays the same."""
    with pytest.MonkeyPatch.context() as patch:

        def use(kind):
            if kind == "wasm" and not find_spec("eryx"):
                # Not `need`: CI runs these under another Python, in .ci/after/wasm.sh.
                pytest.skip("the WebAssembly wall needs Python 3.12 and the extra `wasm`")
            if selection.chosen() != kind:
                default_sandbox().close()
                patch.setenv("GRADER_WALL", "linux" if kind == "linux" else "wasm")
                patch.setattr(selection.default_walls, "trusted", kind == "trust")

        yield use
        default_sandbox().close()


@pytest.fixture
def wasm(use):
    use("wasm")


@pytest.fixture(params=["wasm", "trust"], scope="module")
def worker_kind(request, use):
    use(request.param)
    return request.param


@pytest.fixture
def linux(use):
    if selection.linux_lacks():
        pytest.skip("this needs the Linux wall")
    use("linux")
