"""All the shipped Hindi keeps to the table in docs/hindi.md."""

import re
import tomllib

import pytest
from babel.messages import pofile

from translations.catalogue import HERE, ROOT

GLOSSARY = (ROOT / "docs" / "hindi.md").read_text("utf-8")
# `\w` leaves out the vowel signs, so `\b` would find the end of a word in its middle.
LETTER = "[a-z0-9_\u0900-\u0963]"
HINDI = re.compile("[\u0900-\u097f]")
#: Code blocks, code in a sentence, placeholders, links' targets, and names such as solution.py.
CODE = re.compile(r"```.*?```|`[^`\n]*`|\{\w*\}|\]\([^)]*\)|[a-z]+(?:\.[a-z]+)+", re.DOTALL)
EXERCISES = [*sorted(ROOT.glob("exercises/*/")), ROOT / "templates" / "new-exercise"]
FILES = [
    *sorted(HERE.glob("hi/*.po")),
    *(
        path
        for folder in EXERCISES
        for name in ("exercise.toml", "starter.*", "lesson.hi.md")
        for path in folder.glob(name)
    ),
    ROOT / "docs" / "guide.hi.md",
]


def pattern_of(word):
    end = "" if word.endswith("*") else f"(?!{LETTER})"
    return re.compile(f"(?<!{LETTER}){re.escape(word.removesuffix('*'))}{end}", re.IGNORECASE)


def glossary_rows():
    table = GLOSSARY.partition("| ये नहीं |\n|---|---|---|\n")[2].partition("\n\n")[0]
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in table.splitlines()]


AVOIDED = [
    (word, pattern_of(word), ours)
    for _, ours, words in glossary_rows()
    for word in words.split(", ")
]
NAMES = re.findall("`(.+?)`", re.search("ये नाम ज्यों के त्यों.*", GLOSSARY)[0])


def faults(text):
    """Each word of a text that the glossary rules out, with the one to use."""
    prose = re.sub("|".join(NAMES), "…", CODE.sub("…", text), flags=re.IGNORECASE)
    return [(word, ours) for word, pattern, ours in AVOIDED if pattern.search(prose)]


def hindi_values(data):
    if isinstance(data, dict):
        for key, value in data.items():
            yield from [value] if key == "hi" else hindi_values(value)
    elif isinstance(data, list):
        for item in data:
            yield from hindi_values(item)


def hindi_texts(path):
    if path.suffix == ".po":
        with path.open("rb") as file:
            strings = [it.string for it in pofile.read_po(file) if it.id]
        return [form for it in strings for form in ([it] if isinstance(it, str) else it)]
    text = path.read_text("utf-8")
    if path.suffix == ".md":
        return CODE.sub("…", text).splitlines()
    comments = [it for it in re.findall("(?:#|--) (.*)", text) if HINDI.search(it)]
    return [*comments, *hindi_values(tomllib.loads(text))] if path.suffix == ".toml" else comments


def test_the_hindi_uses_no_word_that_the_glossary_rules_out():
    found = [
        f"{path.relative_to(ROOT)}: {word} -> {ours}: {text}"
        for path in FILES
        for text in hindi_texts(path)
        for word, ours in faults(text)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "name",
    [
        "translations/hi/hints.po",
        "exercises/canteen-bill/exercise.toml",
        "exercises/canteen-bill/starter.py",
        "exercises/canteen-bill/lesson.hi.md",
        "docs/guide.hi.md",
    ],
)
def test_the_hindi_of_each_kind_of_file_is_read(name):
    assert ROOT / name in FILES
    assert any(HINDI.search(text) for text in hindi_texts(ROOT / name))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("यह पूरा Number है।", ["number*"]),
        ("जवाब छापो।", ["छाप*"]),
        ("यह 2 गुना है।", ["2 गुना"]),
        ("तुम क्या लिख रहे हो?", ["रहे हो"]),
        ("इस case में sign देखो।", ["sign", "case"]),
        ("Sign in करो, और base case लिखो।", []),
        ("solution.py के `number` में {number} है, सिर्फ़ 12 गुना।", []),
    ],
)
def test_a_word_is_found_whole_and_only_outside_code(text, words):
    assert [word for word, _ in faults(text)] == words


def test_the_glossary_rules_out_none_of_its_own_words():
    assert [ours for _, ours, _ in glossary_rows() if faults(ours)] == []
