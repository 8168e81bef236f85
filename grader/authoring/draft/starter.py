"""Cut a starter out of a working program."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.authoring import program_parts
from grader.code_search import blocks_of
from grader.errors import ExerciseError
from grader.source import parse
from grader.text import Text, say

_OPENS = re.compile(r"#+\s*(?:BEGIN\s+(?:SOLUTION|TODO)|TODO)\b\s*\d*\s*[:.-]?(.*)", re.IGNORECASE)
_CLOSES = re.compile(r"#+\s*END(?:\s+(?:SOLUTION|TODO))?[\s\d#]*", re.IGNORECASE)
_ONE_LINE = re.compile(r"#+\s*SOLUTION\s*")
_DEFINITIONS = ast.FunctionDef | ast.ClassDef
_HINDI_HALF = re.compile(r"([^\u0900-\u097f]+)\s[/|]\s(.*[\u0900-\u097f].*)")


class Region(Struct, frozen=True):
    """Lines that the pupil is to write, counted from 1. `last` is included."""

    first: int
    last: int
    title: Text | None = None


def unmarked(program: str) -> tuple[str, list[Region]]:
    """The program without its marks, and the regions that they stood around."""
    tokens = tokenize.generate_tokens(io.StringIO(program).readline)
    comments = {it.start[0]: it for it in tokens if it.type == tokenize.COMMENT}
    kept: list[str] = []
    regions: list[Region] = []
    opened: tuple[int, Region] | None = None
    for number, line in enumerate(program.split("\n"), 1):
        comment = comments[number].string.rstrip() if number in comments else ""
        code = line[: comments[number].start[1]].rstrip() if comment else line
        opening = _OPENS.match(comment)
        if code and (opening or _ONE_LINE.fullmatch(comment)):
            kept.append(code)
            regions.append(Region(len(kept), len(kept), _title(opening[1] if opening else "")))
        elif opening:
            if opened:
                break
            opened = number, Region(len(kept) + 1, 0, _title(opening[1]))
        elif _CLOSES.fullmatch(comment) and opened:
            kept += [code] if code else []
            if not _holds_code(kept[opened[1].first - 1 :]):
                raise _empty(opened[0])
            regions.append(replace(opened[1], last=len(kept)))
            opened = None
        elif _CLOSES.fullmatch(comment) and not re.fullmatch(r"#+\s*end", comment, re.IGNORECASE):
            raise ExerciseError(
                say("Line {line} ends a region that no `# TODO` began.", line=number)
            )
        else:
            kept.append(line)
    if opened:
        cause = say("The region that begins on line {line} needs an `# END` line.", line=opened[0])
        raise ExerciseError(cause)
    return "\n".join(kept), regions


def _empty(line: int) -> ExerciseError:
    return ExerciseError(say("A chosen region holds no code (line {line}).", line=line))


def _title(words: str) -> Text | None:
    words = " ".join(words.split()).strip(" #")
    if halves := _HINDI_HALF.fullmatch(words):
        return Text(halves[1].strip(), halves[2].strip())
    return Text(words, words) if words else None


def usual_regions(program: str) -> list[Region]:
    """The body of each function, or else all that follows the program's data and input."""
    tree = parse(program)
    methods = [it for node in tree.body if isinstance(node, ast.ClassDef) for it in node.body]
    bodies = [
        node.body[ast.get_docstring(node) is not None :]
        for node in [*program_parts.functions(tree), *methods]
        if isinstance(node, ast.FunctionDef)
    ]
    if not any(bodies):
        data = program_parts.sample_data(tree)
        body = list(program_parts.main_statements(tree))
        while len(body) > 1 and _is_opening(body[0], data):
            del body[0]
        # A main guard that only calls `main` lies outside the block.
        lines = program.split("\n")
        depths = [len(lines[it.lineno - 1]) - len(lines[it.lineno - 1].lstrip()) for it in body]
        bodies = [[it for it, depth in zip(body, depths, strict=True) if depth == depths[0]]]
        bodies = [[it for it in bodies[0] if not program_parts.mentions_call(it, "main")]]
    return [Region(body[0].lineno, body[-1].end_lineno or 0) for body in bodies if body]


def _is_opening(statement: ast.stmt, data: dict[str, ast.expr]) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
        case ast.Assign() if program_parts.mentions_call(statement, "input"):
            return True
    return any(data.get(name) is value for name, value in program_parts.assignments(statement))


def settled(program: str, regions: Sequence[Region]) -> list[Region]:
    """The regions in order, each grown to whole statements and given a title."""
    tree, lines = parse(program), program.split("\n")
    grown = []
    for region in regions:
        if not (statements := _covered(tree, region, lines)):
            raise _empty(region.first)
        first, last = _first_line(statements[0]), statements[-1].end_lineno or 0
        grown.append(replace(region, first=min(first, region.first), last=max(last, region.last)))
    merged: list[Region] = []
    for region in sorted(grown, key=lambda it: (it.first, -it.last)):
        if merged and region.first <= merged[-1].last:
            merged[-1] = replace(merged[-1], last=max(merged[-1].last, region.last))
        else:
            merged.append(region)
    return [replace(it, title=it.title or _usual_title(tree, it, lines)) for it in merged]


def _first_line(node: ast.stmt) -> int:
    return min(it.lineno for it in [node, *getattr(node, "decorator_list", ())])


def _covered(node: ast.AST, region: Region, lines: list[str]) -> list[ast.stmt]:
    """The fewest neighbouring statements that hold all the code in the region."""

    def touches(it: ast.stmt) -> bool:
        return _first_line(it) <= region.last and region.first <= (it.end_lineno or 0)

    inner = next(
        (found for block in blocks_of(node) if (found := list(filter(touches, block)))), []
    )
    if isinstance(node, ast.stmt) and not (inner and _stand_alone(inner, region, lines)):
        return [node]
    return _covered(inner[0], region, lines) if len(inner) == 1 else inner


def _stand_alone(statements: list[ast.stmt], region: Region, lines: list[str]) -> bool:
    """Whether these can be cut out without a heading, such as an `else:`, going with them."""
    first, last = _first_line(statements[0]), statements[-1].end_lineno or 0
    opening = lines[statements[0].lineno - 1]
    if opening.encode()[: statements[0].col_offset].strip():
        return False
    if re.match(r"\s*elif\b", opening):
        return _covered(statements[0], region, lines) != statements and region.first > first
    return not _holds_code(lines[region.first - 1 : first - 1] + lines[last : region.last])


def _holds_code(lines: list[str]) -> bool:
    return any(line.strip()[:1] not in ("", "#") for line in lines)


def kept_names(tree: ast.Module, region: Region) -> list[str]:
    """The variables that the region gives their first value, and that later lines read."""
    scope: ast.AST = _function_around(tree, region) or tree
    own = [it for it in ast.iter_child_nodes(scope) if not isinstance(it, _DEFINITIONS)]
    nodes = [node for part in own for node in ast.walk(part)]
    loops = [it.target for it in nodes if isinstance(it, ast.For | ast.comprehension)]
    counters = {inner for target in loops for inner in ast.walk(target)}
    first_bound: dict[str, int] = {
        it.arg: 0 for it in nodes if isinstance(it, ast.arg) and scope is not tree
    }
    for name in sorted((it for it in nodes if isinstance(it, ast.Name)), key=lambda it: it.lineno):
        if isinstance(name.ctx, ast.Store) and name not in counters:
            first_bound.setdefault(name.id, name.lineno)
    read = {it.id for it in ast.walk(scope) if isinstance(it, ast.Name) and it.lineno > region.last}
    inside = [name for name, line in first_bound.items() if region.first <= line <= region.last]
    return [name for name in inside if name in read]


def _function_around(tree: ast.Module, region: Region) -> ast.FunctionDef | None:
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and node.lineno < region.first <= (node.end_lineno or 0)
    ]
    return around[-1] if around else None


def _usual_title(tree: ast.Module, region: Region, lines: list[str]) -> Text:
    defined = [it.name for it in _covered(tree, region, lines) if isinstance(it, _DEFINITIONS)]
    function = _function_around(tree, region)
    if defined or (function and function.name != "main"):
        names = defined or [function.name if function else ""]
        return say("Finish `{name}`", name="`, `".join(names))
    if names := kept_names(tree, region):
        return say("Work out `{name}`", name="`, `".join(names))
    return say("Write the missing lines")


def starter_of(program: str, regions: Sequence[Region]) -> str:
    """The program with a `# TODO` in place of each region, which must be `settled`."""
    tree, lines = parse(program), program.split("\n")
    for number, region in reversed(list(enumerate(regions, 1))):
        statements = _covered(tree, region, lines)
        opening = lines[_first_line(statements[0]) - 1]
        indent = opening[: len(opening) - len(opening.lstrip())]
        label = f"TODO {number}: "
        titles = (
            [" ".join(it.split()) for it in region.title.shown("both")] if region.title else [""]
        )
        marks = [f"# {' ' * len(label) if n else label}{it}" for n, it in enumerate(titles)]
        stubs = [line for it in statements for line in _stub(it)]
        stubs += [f"{name} = None" for name in kept_names(tree, region)]
        stubs = stubs or (["pass"] if indent else [])
        lines[region.first - 1 : region.last] = [indent + it for it in marks + stubs]
    return "\n".join(lines)


def _stub(node: ast.stmt) -> Iterator[str]:
    """The first line of a function or class, since checks will call it by that name."""
    if isinstance(node, ast.FunctionDef):
        yield from [f"def {node.name}({ast.unparse(node.args)}):", "    pass"]
    elif isinstance(node, ast.ClassDef):
        bases = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
        inner = [line for it in node.body for line in _stub(it)]
        yield from [f"class {node.name}{bases}:", *(f"    {it}" for it in inner or ["pass"])]
