"""Render text for a terminal, from `templates/terminal`."""

import re
import threading
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import msgspec

from grader.resources import shipped
from grader.text import Text, say, say_n

if TYPE_CHECKING:
    import jinja2

# Control characters other than tab and newline, the marks that reorder a line, lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"good": "32", "bad": "31", "strong": "1", "faint": "2", "hint": "33"}


class _Styled(str):
    """Text whose escape codes are our own."""


def inert(text: str) -> str:
    """The text with every character that could command a terminal spelled out instead."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def diff(before: str, after: str) -> list[str]:
    """The changed lines, marked `-` and `+`, with two lines around each change."""
    import difflib

    lines = difflib.unified_diff(before.split("\n"), after.split("\n"), lineterm="", n=2)
    return list(lines)[2:]


def render(template: str, lang: str, /, **values: object) -> str:
    """Fill a terminal template. Every value is made inert; click strips our colours from pipes."""
    return _environment().get_template(template).render(lang=lang, **values)


def prepare(*templates: str) -> None:
    """Load these templates in the background, while the caller waits for the sandbox."""
    threading.Thread(target=lambda: [_environment().get_template(it) for it in templates]).start()


@cache
def _environment() -> "jinja2.Environment":
    import jinja2  # A script that asks for JSON never pays for this import.

    @jinja2.pass_context
    def lines(context: jinja2.runtime.Context, text: Text) -> list[str]:
        return text.shown(context["lang"])

    @jinja2.pass_context
    def inline(context: jinja2.runtime.Context, text: Text) -> str:
        return " / ".join(text.shown(context["lang"]))

    class Compiled(jinja2.FileSystemBytecodeCache):
        def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
            with suppress(OSError):  # A full disk must not keep a pupil from the verdict.
                super().dump_bytecode(bucket)

    environment = jinja2.Environment(
        bytecode_cache=Compiled(pattern="grader-%s.cache"),
        loader=jinja2.FileSystemLoader(shipped("templates") / "terminal"),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: value if isinstance(value, _Styled) else inert(str(value)),
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(say=say, say_n=say_n)
    environment.filters.update(lines=lines, inline=inline, style=_style, diff=diff, quoted=_quoted)
    return environment


def _quoted(text: str) -> str:
    """A TOML string, whose escapes are those of JSON."""
    return msgspec.json.encode(text).decode()


def _style(text: object, name: str) -> _Styled:
    return _Styled(f"\x1b[{_STYLES[name]}m{inert(str(text))}\x1b[0m")
