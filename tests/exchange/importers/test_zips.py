import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import GraderError
from grader.exchange.importers.zips import Zip


def opened(content, **limits):
    return Zip(io.BytesIO(content), "a.zip", **limits)


def test_no_name_leads_out_and_generated_files_are_left_out(zipped):
    names = ["../../a.py", "/etc/b.py", "c\\d.py", "__MACOSX/._a.py", ".DS_Store", "empty/"]
    archive = opened(zipped(dict.fromkeys(names, "")))
    assert [it.path for it in archive.members] == ["a.py", "etc/b.py", "c/d.py"]
    assert archive.folders == [("empty",)]


def test_devanagari_names_survive_a_zip_that_does_not_flag_them(zipped):
    content = zipped({"123456789.py": ""}).replace(b"123456789", "आशा".encode())
    assert opened(content).members[0].path == "आशा.py"


@pytest.mark.parametrize("limits", [{"max_files": 1}, {"max_mb": 1}])
def test_a_zip_past_a_limit_is_refused_before_it_is_read(zipped, limits):
    with pytest.raises(GraderError, match="which is the limit"):
        opened(zipped({"a": bytes(1 << 20), "b": "x"}), **limits)


def test_a_read_stops_just_past_its_limit(zipped):
    archive = opened(zipped({"a": bytes(1 << 22)}))
    assert len(archive.read(archive.members[0], 100)) == 101


def test_a_method_whose_unpacking_has_no_bound_is_refused(zipped):
    archive = opened(zipped({"a": "x"}, zipfile.ZIP_BZIP2))
    with pytest.raises(GraderError, match="Deflate"):
        archive.read(archive.members[0])


def test_a_locked_file_is_reported_as_locked(zipped):
    content = bytearray(zipped({"a": "x"}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    archive = opened(content)
    with pytest.raises(GraderError, match="password"):
        archive.read(archive.members[0])


@given(st.data())
def test_a_damaged_zip_gives_the_right_bytes_or_a_plain_error(zipped, data):
    content = bytearray(zipped({"a.py": "print(1)\n" * 9}))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        archive = opened(content)
        assert all(archive.read(it) == b"print(1)\n" * 9 for it in archive.members)
    except GraderError as error:
        assert "a.zip" in str(error)
