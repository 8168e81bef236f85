"""What the desk's forms are built from."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from grader.classroom.desk.typed_text import in_each_language, one_line
from grader.classroom.server.error_pages import RefusedError
from grader.errors import GraderError
from grader.exercise.loading import MAX_FILES_MB
from grader.text import BOTH, Text, say

Row = TypeVar("Row", bound=Model)


class DeskForm(forms.Form):
    #: What to tell the teacher when a field is not valid. Django's own messages hold one language.
    refusals: ClassVar[dict[str, Text]] = {}

    @classmethod
    def of(cls, request: HttpRequest, **options: Any) -> Self:
        """Bound if the request brings any of its fields. A page may hold several forms."""
        sent = {name.partition(".")[0] for name in (*request.POST, *request.FILES)}
        if sent.isdisjoint(cls.base_fields):
            return cls(**options)
        return cls(request.POST, request.FILES, **options)

    def valid_data(self) -> dict[str, Any]:
        """The cleaned data. Raises `GraderError` for the first field that is not valid."""
        if self.is_valid():
            return self.cleaned_data
        field = next(iter(self.errors or self.fields))
        raise GraderError(self.refusals.get(field) or out_of_date())


def out_of_date() -> Text:
    return say("This page is out of date. It needs to be opened again.")


def needs_text(label: Text, longest: int = 200) -> Text:
    return say("“{label}” needs from 1 to {n} characters.", label=label, n=longest)


def chosen_row(request: HttpRequest, button: str, rows: QuerySet[Row]) -> Row:
    """The row whose id is this button's value."""
    try:
        row: Row = forms.ModelChoiceField(rows).clean(request.POST.get(button))
    except forms.ValidationError as error:
        raise RefusedError(404, out_of_date()) from error
    return row


class LineField(forms.CharField):
    def __init__(self, max_length: int = 200, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        return one_line(value or "")


class LinesField(forms.CharField):
    """Browsers send each line break as CR LF."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class _BoxForEachLanguage(forms.Widget):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return {it: data.get(f"{name}.{it}", "").replace("\r\n", "\n") for it in BOTH}


class TranslatedField(forms.Field):
    """A `Text`, from the boxes `NAME.en` and `NAME.hi`. One of them is enough."""

    widget = _BoxForEachLanguage

    def __init__(self, max_length: int) -> None:
        super().__init__()
        self._wording = forms.CharField(max_length=max_length)

    def clean(self, value: dict[str, str]) -> Text:
        text = in_each_language(value)
        return Text.of(lambda lang: self._wording.clean(text[lang]))


class _ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class DataFilesField(forms.Field):
    """Each file's name and bytes."""

    widget = _ManyFiles
    refusal = say("The data files can be up to {size} MB in all.", size=MAX_FILES_MB)

    def clean(self, value: Any) -> dict[str, bytes]:
        uploads = value or []
        if sum(it.size for it in uploads) > MAX_FILES_MB << 20:
            raise forms.ValidationError("too large")
        return {it.name: it.read() for it in uploads}
