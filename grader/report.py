"""What grading an attempt gives back."""

from binascii import b2a_base64
from typing import Any, Literal

import msgspec
from msgspec import Struct

from grader.text import Text

Status = Literal["passed", "failed", "not-run", "undecided"]


class Error(Struct, frozen=True):
    """What stopped the program: an exception's name, or a limit's."""

    type: str
    line: int | None


class TodoResult(Struct, frozen=True):
    title: Text
    passed: bool
    undecided: bool = False


class Table(Struct, frozen=True, tag_field="kind", tag="table"):
    columns: tuple[str, ...]
    rows: tuple[tuple[str | None, ...], ...]
    #: The positions of the rows that the other side has not, or has elsewhere.
    marked: tuple[int, ...] = ()


class Image(Struct, frozen=True, tag_field="kind", tag="image"):
    """A PNG, which cannot carry a script. In JSON its bytes are base64."""

    png: bytes

    @property
    def url(self) -> str:
        return _data_url("image/png", self.png)


class Drawing(Struct, frozen=True, tag_field="kind", tag="drawing"):
    """A turtle's picture. The grader writes the SVG, and a program's text stays text in it."""

    svg: str

    @property
    def url(self) -> str:
        return _data_url("image/svg+xml", self.svg.encode())


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b2a_base64(content, newline=False).decode()}"


Artifact = Table | Image | Drawing


class WordingExample(Struct, frozen=True):
    #: What the program was given: typed lines, or a call.
    given: tuple[str, ...]
    expected: str
    actual: str


class Wording(Struct, frozen=True):
    """Words of the pupil's that the grader cannot read. The teacher accepts or refuses `text`."""

    text: str
    examples: tuple[WordingExample, ...] = ()


class CheckResult(Struct, frozen=True):
    """How one check went. A failed one shows its simplest failing example, unless it is hidden."""

    todo: int | None
    status: Status
    call: str | None = None
    expected: str | None = None
    actual: str | None = None
    input: tuple[str, ...] = ()
    given: dict[str, str] = {}
    hidden: bool = False
    points: float = 1
    #: The data files that this check put in place of the exercise's own.
    files: dict[str, str] = {}
    expected_artifact: Artifact | None = None
    actual_artifact: Artifact | None = None
    #: The tables that this example used, where they are not the exercise's own.
    tables: dict[str, Table] = {}
    #: How many of its examples, the simplest first, came out right before the one that is shown.
    right_so_far: int = 0


class Hint(Struct, frozen=True):
    """One piece of advice. In its text, `backticks` mark code."""

    id: str
    text: Text
    line: int | None = None
    #: Python's own error line, to show beside the text.
    python: str | None = None
    #: The position in `Report.checks` of the check that this is about.
    check: int | None = None
    #: Which time `line` ran in that check's failing example, from 1, when the hint is about one.
    visit: int | None = None


class Report(Struct, frozen=True):
    exercise: str
    submission: str | None
    passed: bool
    score: float
    stdout: str
    error: Error | None
    todos: tuple[TodoResult, ...]
    checks: tuple[CheckResult, ...]
    hints: tuple[Hint, ...]
    fix: str | None = None
    #: No check failed, but the teacher must read `wordings`. `score` is then no mark.
    undecided: bool = False
    wordings: tuple[Wording, ...] = ()
    #: Equal for attempts at one exercise that make the same mistake. None for no mistake.
    mistake: str | None = None

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    def to_dict(self) -> dict[str, Any]:
        return msgspec.json.decode(self.to_json(), type=dict[str, Any])
