"""Colour Python in a page, with the classes that the editor uses. Broken code is fine."""

import keyword
import re

from markupsafe import Markup, escape

_TOKEN = re.compile(
    r"(?P<comment>#.*)"
    r'|(?P<string>"""[\s\S]*?(?:"""|\Z)|'
    r"'''[\s\S]*?(?:'''|\Z)|"
    r'"(?:\\.|[^"\\\n])*"?|'
    r"'(?:\\.|[^'\\\n])*'?)"
    r"|(?P<number>\b(?:\d+\.?\d*|True|False|None)\b)"
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
)


def python(source: str) -> Markup:
    pieces, done = [], 0
    for token in _TOKEN.finditer(source):
        span = Markup('<span class="tok-{}">{}</span>').format(token.lastgroup, token[0])
        pieces += [escape(source[done : token.start()]), span]
        done = token.end()
    return Markup().join([*pieces, source[done:]])
