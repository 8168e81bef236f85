import pytest

from grader.exchange.importers.programs import read_file

LIMIT = 20_000


@pytest.mark.parametrize("size", [0, 1, LIMIT, LIMIT + 1, 3 * LIMIT])
def test_a_file_is_read_whole_or_to_one_byte_past_the_limit(tmp_path, size):
    content = (bytes(range(251)) * size)[:size]
    (tmp_path / "a.py").write_bytes(content)
    assert read_file(tmp_path / "a.py", LIMIT) == content[: LIMIT + 1]
