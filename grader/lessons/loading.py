"""Read the lesson in an exercise's folder."""

import re
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from grader import source
from grader.errors import ExerciseError
from grader.exercise.loading import read_text
from grader.exercise.toml_positions import fault
from grader.lessons.model import Lesson, Part, Section
from grader.lessons.sections import Headed, Piece, outline
from grader.lessons.translation_pairs import blocks_of
from grader.text import BOTH, Text, say

MAX_KB = 256

#: The headings that name a part. They are the format's keywords, so no catalogue may change them.
HEADINGS: dict[Part, tuple[str, ...]] = {
    "words": ("Words and symbols", "शब्द और चिह्न"),
    "example": ("Example", "Ready example", "उदाहरण"),
    "line-by-line": ("Line by line", "एक-एक line"),
    "mistake": ("Common mistake", "आम ग़लती", "आम गलती"),
    "task": ("Your task", "Task", "तुम्हारा काम"),
    "recap": ("Recap", "याद रखो"),
    "quiz": ("Quiz", "Quick quiz", "सवाल"),
    "practice": ("Practice", "Practice problems", "अभ्यास"),
}
_FACTS = {"chapter": "chapter", "अध्याय": "chapter", "level": "level", "स्तर": "level"}


def lesson_in(folder: Path) -> Lesson | None:
    """None if the folder has no lesson. A faulty one raises `ExerciseError`, naming the line."""
    paths = {it: path for it in BOTH if (path := folder / f"lesson.{it}.md").exists()}
    if not paths:
        return None
    outlines = [outline(path, _markdown(path)) for path in paths.values()]
    first, second = outlines[0], outlines[-1]
    _check_pairing(first, second)
    (facts, opening), (other_facts, other_opening) = _facts(first[0]), _facts(second[0])
    sections = [Section("explanation", None, blocks_of("explanation", opening, other_opening))]
    for one, other in zip(first[1:], second[1:], strict=True):
        part = _part(one[0])
        sections.append(
            Section(part, Text(one[0].text, other[0].text), blocks_of(part, one, other))
        )
    level = facts.get("level")
    return Lesson(
        title=Text(opening[0].text, other_opening[0].text),
        chapter=facts.get("chapter"),
        level=Text(level, other_facts.get("level", level)) if level else None,
        sections=tuple(it for it in sections if it.heading or it.blocks),
        path=opening[0].path,
        languages=tuple(paths),
    )


def _markdown(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_KB << 10:
            raise fault(path, None, say("A lesson's file can be up to {size} KB.", size=MAX_KB))
        return read_text(path)
    except OSError as error:
        raise ExerciseError(source.cannot_read(path, error)) from error


def _part(heading: Piece) -> Part:
    """`Quiz` and `Quiz: brackets` name a part. Any other heading starts some explanation."""
    name = " ".join(normalize("NFC", heading.text).partition(":")[0].casefold().split())
    named = (part for part, names in HEADINGS.items() if name in map(str.casefold, names))
    return next(named, "explanation")


def _check_pairing(first: list[Headed], second: list[Headed]) -> None:
    for (heading, pieces), (other, others) in zip(first, second, strict=False):
        if other.kind == "heading" and _part(other) not in ("explanation", _part(heading)):
            cause = say(
                "The sections are out of step: this one stands opposite `{heading}` in {file}.",
                heading=heading.text,
                file=heading.path.name,
            )
            raise other.fault(cause)
        code = {it.text for it in pieces if it.kind == "fence"}
        for piece in others:
            if piece.kind == "fence" and piece.text not in code:
                cause = say(
                    "Code is written once, in {file}. Move it there.", file=heading.path.name
                )
                raise piece.fault(cause)
    shorter, longer = sorted((first, second), key=len)
    if len(longer) > len(shorter):
        cause = say("{file} has no section to pair with this one.", file=shorter[0][0].path.name)
        raise longer[len(shorter)][0].fault(cause)


def _facts(opening: Headed) -> tuple[dict[str, str], Headed]:
    """The `Chapter:` and `Level:` lines under the title, and the opening without them."""
    title, pieces = opening
    facts: dict[str, str] = {}
    for at, piece in enumerate(pieces):
        lines = piece.text.split("\n") if piece.kind != "fence" else [""]
        for n, line in enumerate(lines):
            label, colon, value = line.partition(":")
            fact = _FACTS.get(label.strip("-* ").casefold())
            if not (colon and fact):
                rest = (
                    replace(piece, text="\n".join(lines[n:]), line=piece.line + n) if n else piece
                )
                return facts, (title, [rest, *pieces[at + 1 :]])
            facts[fact] = value.strip()
            if fact == "chapter" and not re.fullmatch(r"\d{1,6}(\.\d{1,6})*", facts[fact]):
                cause = say("`Chapter:` takes a number, such as 7 or 4.9.")
                raise fault(piece.path, piece.line + n, cause)
    return facts, (title, [])
