"""What the API takes and gives. The OpenAPI document is generated from these."""

from typing import Annotated

from msgspec import Meta, Struct

from grader.classroom.grading.marks import PupilMarks
from grader.text import Text


class ExerciseSummary(Struct):
    id: str
    title: Text
    task: Text | None
    starter: str
    marks: float
    unavailable: Annotated[Text | None, Meta(description="Why it cannot run on this server.")]


class Submission(Struct, forbid_unknown_fields=True):
    source: str
    name: Annotated[str, Meta(max_length=500, description="The report's `submission`.")] = ""
    locate: Annotated[bool, Meta(description="Also search for the line to look at.")] = False
    fix: Annotated[bool, Meta(description="Also give the edit that the search finds.")] = False


class ClassSummary(Struct):
    id: int
    name: str


class ClassResults(ClassSummary):
    pupils: list[PupilMarks]


class Fault(Struct):
    error: Text
