"""What is left of a program without its layout and the names of its local variables.

Two programs with the same fingerprint do the same, until an error names a line or a variable.
"""

from __future__ import annotations

import marshal
import re
from types import CodeType
from typing import Any

from grader.sandbox.guest.compile.policy import Policy

#: Ways in which a program could learn its own lines or names, or depend on them.
_SELF_AWARE = re.compile(r"\b(?:as|with|dir|getattr|globals|help|locals|vars)\b|;")
_MAX_LETTERS = 4000


def fingerprint_of(source: str, code: CodeType, noted: Policy) -> str | None:
    """For a program that does not reach out of itself. None if it must be run for itself."""
    if len(source) > _MAX_LETTERS or _SELF_AWARE.search(source) or None in noted.keywords:
        return None
    try:
        # Later versions of the format also note which objects are shared, and that varies.
        return marshal.dumps(_bare(code, noted.keywords), 2).hex()
    except ValueError:  # A number too long to write out, which is no fault of the program's.
        return None


def _bare(code: CodeType, keywords: set[str | None]) -> Any:
    names = code.co_varnames + code.co_cellvars + code.co_freevars
    # A parameter that is passed by name, or that has its default kept by name, needs that name.
    named = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
    return (
        code.co_code,
        code.co_exceptiontable,
        code.co_names,
        code.co_qualname,
        (code.co_flags, code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount),
        (code.co_nlocals, len(code.co_cellvars)),
        [it if it in keywords or it in named else names.index(it) for it in names],
        [[_bare(it, keywords)] if type(it) is CodeType else ascii(it) for it in code.co_consts],
    )
