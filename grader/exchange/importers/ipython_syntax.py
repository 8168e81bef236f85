"""Turn a notebook's cells into plain Python, in which every line keeps its number.

This follows IPython's input transformer, and the tests compare the two. IPython's own is not
used: it drops and joins lines, leaves calls that need a running IPython, and reads a cell again
for each magic in it. This reads a pupil's text outside the sandbox, so it takes linear time.
"""

import re
from collections.abc import Iterator, Sequence

# Magics and shell commands that IPython takes without their `%`, in a cell of one line.
_AUTOMAGICS = (
    "autosave|cat|cd|clear|cls|conda|config|copy|cp|echo|env|hist|history|less|ll|load|load_ext|ls"
    "|lsmagic|mamba|man|matplotlib|mkdir|more|mv|pinfo|pip|precision|prun|pwd|pylab|reload_ext"
    "|reset|rm|rmdir|run|time|timeit|uv|who|who_ls|whos|xmode"
)
_AUTOMAGIC = re.compile(rf"""({_AUTOMAGICS})(?:[ ]++(?![-/]=)([-\w./~$"'].*))?""")
# What is no Python in any place, so it needs no cell of its own.
_INSTALL = r"(?:pip3?|conda)[ ]++(?:install|list|show)\b.*"

# These cell magics run the rest of their cell as ordinary Python.
_RUNS_ITS_CELL = re.compile(r"%%(time|capture|prun)\b.*")
_TARGET = r"(?P<target>[\w.,()\[\] :*]++=[ ]*+)?"
_TIMED = re.compile(rf"(?P<indent>[ \t]*+){_TARGET}%(?:time|prun)[ ]++(?![-!%])")
_MAGIC = re.compile(
    rf"""(?P<indent>[ \t]*+)(?:
        {_TARGET} (?:!(?!=)|%++[A-Za-z]) (?:\\\n|.)*+    # !ls, x = %pwd
        | \?.* | [^\n"'\#?]++(?<=[\w*\]])\?\??           # ?len, len?
        | {_INSTALL}
    )[ \t]*+$""",
    re.VERBOSE | re.MULTILINE,
)
_PROMPT = re.compile(r"[ \t]*+>>>[ \t]?|In \[\d++\]: ")
_ANY_PROMPT = re.compile(rf"^(?:{_PROMPT.pattern}|[ \t]*+\.{{3,}}+:?[ \t]?)", re.MULTILINE)
_TOKEN = re.compile(
    r"""(\"{3}|'{3})(?:\\.|.)*?(?:\1|\Z) | (["'])(?:\\.|[^\n])*?(?:\2|$)
        | \#[^\n]* | \\\n | [][(){}\n]""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_BINDING = re.compile(r"\b(?:def|class|import|as|for)[ ]++(\w++)|\b(\w++)[ ]*+=(?!=)")

_NOTEBOOK_IMPORT = re.compile(r"\b(?:from|import)[ ]++(?:google\.colab|IPython)\b")
# Uploading, downloading and showing pictures. The exercise's files are in place without them.
_COLAB_CALLS = (
    r"(?:google\.colab\.)?"
    r"(?:files\.(?:upload|download|view)|drive\.(?:mount|flush_and_unmount)|auth\.authenticate_user)"
)
_DISPLAY_CALLS = {"clear_output", "HTML", "Image", "Latex", "Markdown"}
_DEFINITION = re.compile(r"\b(?:def|class)[ ]++(\w++)")
_FIRST_NAME = re.compile(
    r"(?P<indent>[ \t]*+)(?P<target>\w++[ ]*+=[ ]*+)?(?:display\()?(?P<name>\w++)[.(]"
)
_FUTURE = re.compile(r"from[ ]++__future__[ ]++import\b")


def as_python(cells: Sequence[str]) -> tuple[str, list[str]]:
    """What must come before all the cells, and each cell with its last line ended."""
    cells = [re.sub(r"\r\n?", "\n", cell).removesuffix("\n") + "\n" for cell in cells]
    whole = "".join(cells)
    bound = {"".join(names) for names in _BINDING.findall(whole)}
    defined = set(_DEFINITION.findall(whole))
    calls = ["get_ipython"]
    if _NOTEBOOK_IMPORT.search(whole):
        calls += [_COLAB_CALLS, *(rf"(?:display\()?{it}" for it in _DISPLAY_CALLS - defined)]
    skipped = re.compile(
        rf"(?P<indent>[ \t]*+)"
        rf"(?:{_NOTEBOOK_IMPORT.pattern}|{_FUTURE.pattern}|{_TARGET}(?:{'|'.join(calls)})\()"
    )
    missing = _only_from_notebook_imports(whole)
    has_own_display = "display" in defined or re.search(r"\bdisplay[ ]*+=", whole)
    preamble, converted = "", []
    for cell in cells:
        statements = []
        for statement in _without_magics(_cell_body(cell, bound)):
            # Each cell may start with a `__future__`, of which Python 3 heeds only this one.
            if _FUTURE.match(statement) and "annotations" in statement:
                preamble = "from __future__ import annotations\n"
            match = skipped.match(statement)
            if (used := _FIRST_NAME.match(statement)) and used["name"] in missing:
                match = used
            if match:
                statement = _stand_in(match) + "\n" * statement.count("\n")
            elif not has_own_display:
                statement = re.sub(r"\A([ \t]*+)display\(", r"\1print(", statement)
            statements.append(statement)
        converted.append("".join(statements))
    return preamble, converted


def _only_from_notebook_imports(code: str) -> set[str]:
    """The names that the skipped imports would give, and that the program never sets itself."""
    imported, bound = set[str](), {"display"}
    for statement in _statements(code):
        if _NOTEBOOK_IMPORT.match(statement.lstrip()):
            for part in statement.partition("#")[0].partition("import")[2].split(","):
                imported.update(re.findall(r"\w+", part.rpartition(" as ")[2])[:1])
        else:
            # A name that is set, also as a parameter, has no dot or bracket after it.
            bare = _TOKEN.sub(lambda it: it[0][0], statement)
            bound.update(re.findall(r"\b\w++(?![.(])", bare), _DEFINITION.findall(bare))
    return imported - bound


def _cell_body(cell: str, bound: set[str]) -> str:
    """The cell without its prompts, its cell magics and its common indentation."""
    if any(map(_PROMPT.match, _statements(cell))):
        cell = "".join(
            _ANY_PROMPT.sub("", it) if _ANY_PROMPT.match(it) else it for it in _statements(cell)
        )
    lines = cell.split("\n")
    for number, line in enumerate(lines):
        if _RUNS_ITS_CELL.fullmatch(line.strip()):
            lines[number] = ""
        elif line.lstrip().startswith("%%"):
            return "\n" * cell.count("\n")
        elif line.strip():
            break
    code = next((line for line in lines if line.lstrip()[:1] not in ("", "#")), "")
    indent = code.removesuffix(code.lstrip())
    cell = "\n".join(line.removeprefix(indent) for line in lines)
    command = _AUTOMAGIC.fullmatch(cell.strip())
    # A variable hides the magic of its name. Alone in a cell, it does nothing either.
    if command and not (command[1] in bound and command[2]):
        return cell.replace(command[1], "%" + command[1], 1)
    return cell


def _without_magics(code: str) -> Iterator[str]:
    at = 0
    while at < len(code):
        start = ""
        if timed := _TIMED.match(code, at):
            start, at = timed["indent"] + (timed["target"] or ""), timed.end()
        elif magic := _MAGIC.match(code, at):
            start, at = _stand_in(magic) + "\n" * magic[0].count("\n"), magic.end()
        end = _end_of_statement(code, at)
        yield start + code[at:end]
        at = end


def _stand_in(skipped: re.Match[str]) -> str:
    """What keeps the program whole without this line: its block, and its variable."""
    indent, target = skipped["indent"], skipped["target"]
    if target and "," not in target:
        return f"{indent}{target}{{}}"
    return indent and indent + "pass"


def _statements(code: str) -> Iterator[str]:
    at = 0
    while at < len(code):
        start, at = at, _end_of_statement(code, at)
        yield code[start:at]


def _end_of_statement(code: str, start: int) -> int:
    """Inside brackets or a string, a line that starts with `%` or `!` is no magic."""
    depth = 0
    for token in _TOKEN.finditer(code, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(code)
