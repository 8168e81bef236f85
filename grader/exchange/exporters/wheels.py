"""Pack the grader that is running into a wheel, with no checkout, build tool or network."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path

import grader
from grader.resources import shipped

_WHEEL = b"Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes. A script among them can be run."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, or the mode would be ignored in a zip made on Windows.
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def own_wheel() -> tuple[str, bytes]:
    """The wheel's name and its bytes."""
    installed = distribution("grader")
    info = f"grader-{installed.version}.dist-info"
    files = dict(_files(Path(grader.__file__).parent, "grader"))
    for name, pattern in ("exercises", "*"), ("templates", "*"), ("translations", "*.mo"):
        files.update(_files(shipped(name), f"grader/shipped/{name}", pattern))
    for name in "METADATA", "entry_points.txt":
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL
    record = [f'"{name}",sha256={_digest(data)},{len(data)}\n' for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"grader-{installed.version}-py3-none-any.whl", zipped(files)


def _files(folder: Path, inside: str, pattern: str = "*") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob(pattern)):
        if path.is_file() and path.parent.name != "__pycache__":
            yield f"{inside}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
