"""Edit a program at the place of a syntax node, leaving the rest of its text as it is."""

import ast
from itertools import accumulate
from typing import Any

#: A start and an end, in UTF-8 bytes, as `ast` counts.
Span = tuple[int, int]
#: A span, and the text that takes its place.
Edit = tuple[Span, str]


class Spans:
    def __init__(self, source: str) -> None:
        self._bytes = source.encode()
        self._starts = [0, *accumulate(len(line) + 1 for line in self._bytes.split(b"\n"))]

    def of(self, node: Any) -> Span:
        start = self._starts[node.lineno - 1] + node.col_offset
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset

    def between(self, left: ast.AST, right: ast.AST) -> Span:
        return self.of(left)[1], self.of(right)[0]

    def text(self, span: Span) -> str:
        return self._bytes[span[0] : span[1]].decode(errors="replace")

    def source_of(self, node: ast.AST) -> str:
        return self.text(self.of(node))

    def indent_of(self, node: ast.stmt) -> str:
        return self.text((self._starts[node.lineno - 1], self.of(node)[0]))

    def replaced(self, span: Span, text: str) -> str:
        return (self._bytes[: span[0]] + text.encode() + self._bytes[span[1] :]).decode(
            errors="replace"
        )
