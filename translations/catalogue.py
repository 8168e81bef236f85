"""Compile the catalogues, and print any untranslated message: `make translations`.

A language is one folder of `.po` files, which are compiled into that folder's `grader.mo`.
"""

import ast
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract, mofile, pofile

HERE = Path(__file__).parent
ROOT = HERE.parent


def read(language: Path) -> Catalog:
    merged = Catalog(locale=language.name, fuzzy=False)
    for part in sorted(language.glob("*.po")):
        with part.open("rb") as file:
            for message in pofile.read_po(file, locale=language.name, abort_invalid=True):
                if message.id:
                    merged[message.id] = message
    return merged


def messages() -> Catalog:
    """Every English message that the code and the templates pass to `say` or `say_n`."""
    found = Catalog()
    for path in sorted([*ROOT.glob("grader/**/*.py"), *ROOT.glob("templates/**/*.*")]):
        if b"say" in path.read_bytes():
            for line, text in _in_code(path) if path.suffix == ".py" else _in_template(path):
                found.add(text, locations=[(path.relative_to(ROOT).as_posix(), line)])
    return found


def _in_code(path: Path) -> Iterator[tuple[int, Any]]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(ast.Name("say"), [ast.Constant(message)]):
                yield node.lineno, message
            case ast.Call(ast.Name("say_n"), [ast.Constant(singular), ast.Constant(plural), _]):
                yield node.lineno, (singular, plural)
            case ast.Call(ast.Name("say" | "say_n")):
                raise ValueError(f"{path}:{node.lineno}: a message must be written out in the call")


def _in_template(path: Path) -> Iterator[tuple[int, Any]]:
    keywords = {"say": None, "say_n": (1, 2)}
    options = {"silent": "false", "extensions": "jinja2.ext.do,jinja2.ext.loopcontrols"}
    for line, text, _, _ in extract.extract_from_file("jinja2", path, keywords, options=options):
        yield line, text


def untranslated(language: Path) -> Catalog:
    known, missing = read(language), Catalog(locale=language.name)
    for message in messages():
        if message.id and not (message.id in known and known[message.id].string):
            missing.add(message.id, locations=message.locations)
    return missing


def languages() -> list[Path]:
    return sorted({part.parent for part in HERE.glob("*/*.po")})


def compile_all() -> list[Path]:
    compiled = []
    for language in languages():
        draft = language / f"{os.getpid()}.draft"
        with draft.open("wb") as file:
            mofile.write_mo(file, read(language))
        compiled.append(draft.replace(language / "grader.mo"))
    return compiled


if __name__ == "__main__":
    compile_all()
    for folder in languages():
        pofile.write_po(sys.stdout.buffer, untranslated(folder), width=0, omit_header=True)
