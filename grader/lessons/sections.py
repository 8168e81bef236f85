"""One language's file, cut into sections and pieces that know their lines."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Literal

from markdown_it.token import Token
from msgspec import Struct

from grader.errors import ExerciseError
from grader.exercise.toml_positions import fault
from grader.lessons.markup import block_tokens
from grader.text import Text, say

_TIGHT_HEADING = re.compile(r"^##\w", re.MULTILINE)
_MARKER = re.compile(r" *(?:[-+*]|\d+[.)])")


class Piece(Struct, frozen=True):
    """A heading's words, a fence's contents, or the Markdown of a list, an item or a paragraph."""

    kind: Literal["title", "heading", "fence", "bullets", "numbers", "prose"]
    text: str
    path: Path
    line: int
    #: The words after an opening fence.
    labels: tuple[str, ...] = ()
    items: tuple["Piece", ...] = ()

    def fault(self, cause: Text) -> ExerciseError:
        return fault(self.path, self.line, cause)


#: A heading, and what stands under it. The first is the title's.
Headed = tuple[Piece, list[Piece]]


def outline(path: Path, markdown: str) -> list[Headed]:
    pieces = list(_pieces(path, markdown))
    if not pieces or pieces[0].kind != "title" or not pieces[0].text:
        raise fault(path, 1, say("Start the lesson with its title, as in `# Loops`."))
    sections: list[Headed] = [(pieces[0], [])]
    for piece in pieces[1:]:
        if piece.kind == "title":
            raise piece.fault(say("A lesson has one title. Start each section with `##`."))
        if piece.kind == "heading":
            sections.append((piece, []))
        else:
            sections[-1][1].append(piece)
    return sections


def _pieces(path: Path, markdown: str) -> Iterator[Piece]:
    # Text pasted from a word processor has no-break spaces, which Markdown takes for letters.
    lines = [line.rstrip() for line in markdown.replace("\xa0", " ").split("\n")]
    tokens = block_tokens("\n".join(lines))
    starts = [n for n, token in enumerate(tokens) if token.level == 0 and token.nesting >= 0]
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        token, *inner = tokens[start:end]
        line, text = _written(token, lines)
        if token.type != "fence" and (tight := _TIGHT_HEADING.search(text)):
            line += text.count("\n", 0, tight.start())
            raise fault(path, line, say("Put a space after the `##` of a heading."))
        if token.tag in ("h1", "h2"):
            yield Piece("title" if token.tag == "h1" else "heading", inner[0].content, path, line)
        elif token.type == "fence":
            labels = tuple(token.info.lower().split())
            fence = Piece("fence", token.content.rstrip(), path, line, labels)
            # An open fence runs on to the next one's end, or to the end of the file.
            if token.markup in token.content or text.count(token.markup) < 2:
                raise fence.fault(say("This block is not closed. End it with a line of ```."))
            yield fence
        elif token.type.endswith("list_open"):
            opened = (it for it in inner if it.type == "list_item_open" and it.level == 1)
            items = tuple(_item(path, *_written(it, lines)) for it in opened)
            yield Piece("numbers" if token.tag == "ol" else "bullets", text, path, line, (), items)
        else:
            yield Piece("prose", text, path, line)


def _written(token: Token, lines: list[str]) -> tuple[int, str]:
    first, last = token.map or (0, 0)
    return first + 1, "\n".join(lines[first:last]).rstrip()


def _item(path: Path, line: int, text: str) -> Piece:
    unmarked = _MARKER.sub(lambda marker: " " * len(marker[0]), text, count=1)
    return Piece("prose", dedent(unmarked).strip(), path, line)
