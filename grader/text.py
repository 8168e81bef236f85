"""Text in every language at once. The language is chosen where text is shown, never before."""

import gettext
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Self

import msgspec

from grader.resources import shipped

#: Every text exists in these two. A reader who chooses `both` gets them.
BOTH = ("en", "hi")
#: Any other language is a folder of translations, which may be incomplete.
_FURTHER = sorted({it.parent.name for it in shipped("translations").glob("*/*.mo")} - {*BOTH})
LANGUAGES = (*BOTH, *_FURTHER)
CHOICES = (*LANGUAGES, "both")


class _Wordings(msgspec.Struct, frozen=True, omit_defaults=True):
    """A mapping from each language to its wording. English stands in for one that is missing.

    As JSON it is an object. A language that is not installed is passed over when that is read.
    """

    en: str
    hi: str

    def __getitem__(self, language: str) -> str:
        wording: str | None = getattr(self, language) if language in LANGUAGES else None
        return self.en if wording is None else wording

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def keys(self) -> list[str]:
        return [it for it in LANGUAGES if getattr(self, it) is not None]

    def shown(self, choice: str) -> list[str]:
        """What a reader who made this choice sees: each distinct wording once."""
        return list(dict.fromkeys(self[language] for language in chosen(choice)))

    @classmethod
    def of(cls, wording: Callable[[str], str]) -> Self:
        return cls(*map(wording, LANGUAGES))


if TYPE_CHECKING:

    class Text(_Wordings, frozen=True): ...

else:
    _FIELDS = [(language, str | None, None) for language in _FURTHER]
    Text = msgspec.defstruct("Text", _FIELDS, bases=(_Wordings,), module=__name__)


def chosen(choice: str) -> tuple[str, ...]:
    """The list of languages that a reader's choice stands for."""
    return BOTH if choice == "both" else (choice,)


def say(message: str, /, **values: object) -> Text:
    """Translate an English message and fill its `{placeholders}`. A value may be a Text."""
    return Text.of(lambda lang: _fill(_catalogue(lang).gettext(message), lang, values))


def say_n(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """`say` for a message that counts something. The count is the placeholder `{n}`."""
    values["n"] = n
    return Text.of(lambda lang: _fill(_catalogue(lang).ngettext(singular, plural, n), lang, values))


def joined(*sentences: Text, between: str = " ") -> Text:
    """Whole sentences, one after another."""
    return Text.of(lambda lang: between.join(sentence[lang] for sentence in sentences))


def _fill(template: str, language: str, values: Mapping[str, object]) -> str:
    return template.format_map(
        {name: it[language] if isinstance(it, Text) else it for name, it in values.items()}
    )


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with (shipped("translations") / language / "grader.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
