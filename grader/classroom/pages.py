"""Render pages. Each holds every language, and the stylesheet shows the one that was chosen."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from markupsafe import Markup, escape

from grader.classroom.accounts.visitors import visitor_of
from grader.classroom.highlighting import python
from grader.lessons import markup
from grader.rendering import diff
from grader.text import LANGUAGES, Text, say, say_n

_CODE = re.compile(r"`([^`]+)`")


def page(request: HttpRequest, template: str, /, status: int = 200, **values: Any) -> HttpResponse:
    return HttpResponse(fragment(request, template, **values), status=status)


def fragment(request: HttpRequest, template: str, /, **values: Any) -> str:
    visitor = visitor_of(request)
    context = {"visitor": visitor, "lang": visitor.lang, **values}
    return render_to_string(f"classroom/{template}", context, request)


def environment(**options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made = jinja2.Environment(**options, finalize=_finished)
    made.globals.update(say=say, say_n=say_n, url=_url, static=_static, languages=LANGUAGES)
    made.globals.update(now=timezone.now, icon=_icon)
    made.filters.update(plain=_plain, clock=clock, diff=diff, python=python)
    made.filters.update(markdown=_markdown, inline_markdown=_inline_markdown)
    return made


def in_html(text: Text) -> Markup:
    """The text in each language, with what stands in backticks as code."""
    return _in_each_language(text, _with_code, "span")


def clock(moment: datetime, zone: str) -> str:
    """A moment in a class's time zone, in digits, which need no translation."""
    return f"{moment.astimezone(ZoneInfo(zone)):%d/%m/%Y %H:%M}"


# Tasks and lessons are Markdown, and the same all day.
@lru_cache(maxsize=4096)
def _in_each_language(text: Text, safe_html: Callable[[str], str], tag: str) -> Markup:
    if len(text.shown("both")) == 1:
        return Markup(safe_html(text.en))
    parts = (f'<{tag} class="t" lang="{it}">{safe_html(text[it])}</{tag}>' for it in LANGUAGES)
    return Markup("".join(parts))


def _with_code(wording: str) -> str:
    return _CODE.sub(r"<code>\1</code>", str(escape(wording)))


def _markdown(text: Text) -> Markup:
    return _in_each_language(text, markup.html, "div")


def _inline_markdown(text: Text) -> Markup:
    return _in_each_language(text, markup.inline_html, "span")


def _finished(value: object) -> object:
    return in_html(value) if isinstance(value, Text) else value


@jinja2.pass_context
def _plain(context: jinja2.runtime.Context, text: Text) -> str:
    """For an attribute, a `<title>` or an `<option>`, which cannot hold elements."""
    return " · ".join(text.shown(context["lang"])).replace("`", "")


def _url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def _icon(name: str) -> Markup:
    address = escape(f"{_static('icons.svg')}#{name}")
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="{address}"/></svg>')


def _static(path: str) -> str:
    return f"{settings.STATIC_URL}{path}"
