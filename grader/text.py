"""Text in every language at once. The language is chosen where text is shown, never before."""

import gettext
from collections.abc import Callable, Mapping
from functools import cache

from msgspec import Struct

from grader.resources import shipped


class Text(Struct, frozen=True, forbid_unknown_fields=True):
    """One message, in each language."""

    en: str
    hi: str

    def __getitem__(self, language: str) -> str:
        text: str = getattr(self, language)
        return text

    def shown(self, choice: str) -> list[str]:
        """What a reader who chose `en`, `hi` or `both` sees: each distinct wording once."""
        return list(dict.fromkeys(self[language] for language in chosen(choice)))

    @classmethod
    def of(cls, wording: Callable[[str], str]) -> "Text":
        return cls(*map(wording, LANGUAGES))


LANGUAGES: tuple[str, ...] = Text.__struct_fields__
CHOICES = (*LANGUAGES, "both")


def chosen(choice: str) -> tuple[str, ...]:
    return LANGUAGES if choice == "both" else (choice,)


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
    core = _read(language, "core.mo")
    core.add_fallback(_Whole(language))
    return core


class _Whole(gettext.NullTranslations):
    """The whole catalogue, which is slow to read, and which a passing check never needs."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self.language = language

    def gettext(self, message: str) -> str:
        return _read(self.language, "grader.mo").gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _read(self.language, "grader.mo").ngettext(msgid1, msgid2, n)


@cache
def _read(language: str, name: str) -> gettext.GNUTranslations:
    with (shipped("translations") / language / name).open("rb") as file:
        return gettext.GNUTranslations(file)
