"""Learn what a program does with a line of input: `int`, `float`, `eval` or `split`."""

from collections.abc import Callable
from typing import Any

from .sources import Question


class TypedLine(str):
    """A typed line that tells its question what the program does with it."""

    note: Callable[[str], None]
    question: Question
    prefix: str

    @classmethod
    def of(
        cls, text: str, question: Question, note: Callable[[str], None], prefix: str = ""
    ) -> Any:
        answer = cls(text)
        answer.question, answer.note, answer.prefix = question, note, prefix
        return answer

    def _like(self, text: str, prefix: str = "") -> Any:
        return self.of(text, self.question, self.note, prefix or self.prefix)

    def used(self, use: str) -> str:
        self.note(self.prefix + use)
        return str.__str__(self)

    def __int__(self) -> int:
        return int(self.used("int"))

    def __float__(self) -> float:
        return float(self.used("float"))

    def __reduce__(self) -> Any:
        return str, (str.__str__(self),)

    def split(self, sep: str | None = None, maxsplit: Any = -1) -> list[str]:
        if not self.prefix:
            self.question.separator = sep or " "
        return [self._like(it, "piece ") for it in self.used("split").split(sep, maxsplit)]

    def strip(self, chars: str | None = None, /) -> Any:
        return self._like(super().strip(chars))

    def lower(self) -> Any:
        return self._like(super().lower())

    def upper(self) -> Any:
        return self._like(super().upper())
