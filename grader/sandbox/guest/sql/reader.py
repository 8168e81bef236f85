"""Read a statement word by word. sqlglot forgives too much in those that define tables."""

from collections.abc import Callable
from typing import TypeVar

from grader.sandbox.guest.sql import words
from grader.sandbox.guest.sql.errors import SqlError, unsupported
from grader.sandbox.guest.sql.parsing import bounded_tokens, unreadable
from grader.sandbox.guest.sql.scripts import Token

T = TypeVar("T")


class Reader:
    def __init__(self, text: str) -> None:
        self.text, self.tokens, self.at = text, bounded_tokens(text), 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def fault(self) -> SqlError:
        following = self.tokens[min(self.at + 1, len(self.tokens) - 1)].key
        is_key_length = self.next.key == "(" and self.tokens[self.at - 2].key in ("(", ",")
        if is_key_length or f"{self.next.key} {following}".startswith(words.BEYOND_IN_DEFINITIONS):
            return unsupported(self.text[self.next.start :])
        return unreadable(self.text, self.tokens, self.next.start)

    def take(self, *phrases: str) -> str | None:
        """Pass the first of these phrases that comes next, and give it."""
        for phrase in phrases:
            keys = phrase.split()
            if [it.key for it in self.tokens[self.at : self.at + len(keys)]] == keys:
                self.at += len(keys)
                return phrase
        return None

    def need(self, *phrases: str) -> str:
        if (found := self.take(*phrases)) is None:
            raise self.fault()
        return found

    def token(self, *kinds: str) -> Token:
        if self.next.kind not in kinds:
            raise self.fault()
        self.at += 1
        return self.tokens[self.at - 1]

    @property
    def at_name(self) -> bool:
        return self.next.kind in ("word", "name") and self.next.key not in words.RESERVED

    def name(self) -> str:
        if not self.at_name:
            raise self.fault()
        return self.token("word", "name").unquoted

    def table_name(self) -> str:
        """In small letters, and without its database."""
        name = self.name()
        return (self.name() if self.take(".") else name).lower()

    def number(self) -> int:
        if not self.next.text.isdigit() or len(self.next.text) > 18:
            raise self.fault()
        return int(self.token("number").text)

    def listed(self, item: Callable[[], T]) -> list[T]:
        found = [item()]
        while self.take(","):
            found.append(item())
        return found

    def bracketed(self, item: Callable[[], T]) -> list[T]:
        self.need("(")
        found = self.listed(item)
        self.need(")")
        return found

    def enclosed(self) -> str:
        """The text between the next bracket and its partner."""
        start, depth = self.next.end, 1
        self.need("(")
        while depth:
            if self.next.key == ";":
                raise self.fault()
            depth += (self.next.key == "(") - (self.next.key == ")")
            self.at += 1
        return self.text[start : self.tokens[self.at - 1].start]

    def rest(self) -> str:
        start, self.at = self.next.start, len(self.tokens) - 1
        return self.text[start:]

    def end(self) -> None:
        if self.at != len(self.tokens) - 1:
            raise self.fault()
