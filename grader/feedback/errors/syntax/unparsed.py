"""The text of a program that has no syntax tree.

Python's own tokenizer gives up on such text, and in a different way in each version.
"""

import re
from functools import cached_property

from grader.feedback.errors.phrases import quoted
from grader.sandbox.observation import Stop

#: A name, with the vowel signs of Hindi, which `\w` leaves out.
NAME = r"(?:[^\W\d][\w\u0900-\u0963]*+)"
#: A line of nothing but three words or more.
SENTENCE = rf"^{NAME}(?:,? +{NAME}){{2,}} ?[.!?।]?$"
BLOCKS = ("if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
#: The messages that can come from a word or sign out of place.
GRAMMAR = (
    r"^(?!unexpected indent|expected an indented|unindent|inconsistent|unterminated"
    r"|invalid character)"
)

#: Rules read no more of a statement than this, so that no pattern can take long.
_MAX_READ = 500
_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*
    | (\"\"\"|''') ((?:\\.|(?!\1).)*+) (\1?)
    | (["']) ((?:\\.|(?!\4).(?<!\n))*+) (\4?)""",
    re.VERBOSE | re.DOTALL,
)


class UnparsedSource:
    def __init__(self, source: str, stop: Stop) -> None:
        self.stop = stop
        self._written = source.split("\n")
        #: The lines with comments dropped and each string's letters turned to `_`.
        self.lines = _STRING_OR_COMMENT.sub(_masked, source).split("\n")
        self.line = min(max(stop.line or 1, 1), len(self.lines))
        #: The line that Python names: as it was typed, and as code alone.
        self.written = self._written[self.line - 1].strip()[:_MAX_READ]
        self.code = self.code_at(self.line)

    def code_at(self, line: int) -> str:
        return self.lines[line - 1].strip()[:_MAX_READ]

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.code)

    def as_written(self, match: re.Match[str], group: int = 0) -> str:
        """What `find` found, with its strings back in it."""
        return quoted(self.written[match.start(group) : match.end(group)].strip())

    def indent(self, line: int) -> int:
        text = self.lines[line - 1].expandtabs()
        return len(text) - len(text.lstrip())

    def word(self, line: int) -> str:
        """The word that a line begins with."""
        match = re.match(NAME, self.code_at(line))
        return match[0] if match else ""

    @cached_property
    def _layout(self) -> tuple[list[int], int, list[tuple[str, int]]]:
        starts: list[int] = []
        opened: list[tuple[str, int]] = []
        continued = False
        for number, text in enumerate(self.lines, 1):
            if not opened and not continued and text.strip():
                starts.append(number)
            for bracket in re.findall(r"[][(){}]", text):
                if bracket in CLOSERS:
                    opened.append((bracket, number))
                elif opened:
                    opened.pop()
            continued = text.endswith("\\")
            if number >= self.line and not opened and not continued:
                break
        return starts or [self.line], number, opened

    @property
    def start(self) -> int:
        """The first line of the statement that Python names."""
        return self._layout[0][-1]

    @property
    def end(self) -> int:
        return self._layout[1]

    @property
    def earlier(self) -> list[int]:
        """The first line of each statement before this one, nearest first."""
        return self._layout[0][-2::-1]

    @property
    def left_open(self) -> tuple[str, int] | None:
        """A bracket of this statement that nothing closes, and its line."""
        return next((it for it in reversed(self._layout[2]) if it[1] <= self.line), None)

    @cached_property
    def outline(self) -> str:
        """The whole statement on one line, with nothing inside its brackets."""
        kept, depth = [], 0
        for piece in re.split(r"([][(){}])", " ".join(self.lines[self.start - 1 : self.end])):
            depth -= piece in CLOSERS.values()
            if depth <= 0:
                kept.append(piece)
            depth += piece in CLOSERS
        return "".join(kept).strip()[:_MAX_READ]


def _masked(match: re.Match[str]) -> str:
    if match[0][0] == "#":
        return ""
    opening, inside, closing = match.group(1, 2, 3) if match[1] else match.group(4, 5, 6)
    return opening + "\\\n".join("_" * len(line) for line in inside.split("\n")) + closing
