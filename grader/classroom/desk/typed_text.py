"""One spelling for what a teacher typed, whatever keyboard it came from."""

import unicodedata
from collections.abc import Mapping

from grader.text import Text

_JOINERS = "\u200c\u200d"


def one_line(text: str) -> str:
    """Single spaces, and nothing invisible but the joiners that shape Devanagari."""
    kept = (it for it in text if it.isprintable() or it.isspace() or it in _JOINERS)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def in_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(it, it)) for it in text)


def in_each_language(wordings: Mapping[str, str]) -> Text:
    """A text from a box for each language. An empty box takes another's words."""
    filled = {lang: it.strip() for lang, it in wordings.items() if it.strip()}
    return Text.of(lambda lang: filled.get(lang) or next(iter(filled.values()), ""))
