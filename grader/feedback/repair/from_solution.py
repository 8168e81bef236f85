"""Pieces of the teacher's solution, renamed to the pupil's variables."""

import ast
import copy
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from msgspec import Struct

from grader.code_search import LOOPS, is_call
from grader.feedback.first_difference.parting import JUMPS
from grader.feedback.repair.edits import (
    LIKELY,
    NEGATION,
    POSSIBLE,
    RARE,
    Edit,
    added_after,
    added_before,
    bracketed,
    likeness,
    replaced,
    tokens_of,
)
from grader.feedback.repair.expressions import Rewrites
from grader.feedback.repair.program import (
    ParsedProgram,
    Scope,
    Statement,
    is_remark,
    names_in,
)
from grader.feedback.repair.rewritable import Expression, expressions_in
from grader.feedback.repair.statements import is_open_end, recast

#: The most pieces that are tried at one place, and the most namings of one piece.
_PIECES, _NAMINGS = 8, 6
_MAX_STATEMENTS, _MAX_LENGTH = 150, 200
#: Below this likeness, a piece replaces the pupil's work instead of mending it.
_ALIKE = 0.55
_SMALL_TOKENS = 4
_HOLE = re.compile("\0(\\w+)\0")


class Piece(Struct, frozen=True):
    """Code from the solution, with a hole for each of its variables."""

    role: str
    shape: type
    template: str
    holes: tuple[str, ...]


class SolutionScope:
    """The pieces of one function of the solution, or of its top level."""

    def __init__(self, program: ParsedProgram, scope: Scope) -> None:
        self.scope = scope
        self.turning: set[str] = set()
        statements = scope.statements[:_MAX_STATEMENTS]
        parts = [part for it in statements for part in expressions_in(program, it)]
        for part in parts:
            self.turning.update(part.turning)
        found = [(it.role, it.node) for it in parts if not isinstance(it.node, ast.Name)]
        for node in (it.node for it in statements):
            if isinstance(node, ast.If) and len(node.body) == 1:
                found.append(("case", ast.If(node.test, node.body, [])))
        found += [("statement", it.node) for it in statements if it.is_simple]
        inlining = _Inlining(scope)
        found += [
            (role, inlining.visit(copy.deepcopy(node)))
            for role, node in found
            if role in ("test", "result") and inlining.values.keys() & names_in(node)
        ]
        pieces = (self._piece(role, node) for role, node in found if role != "callee")
        self.pieces = [it for it in dict.fromkeys(pieces) if _can_travel(it.template)]

    def _piece(self, role: str, node: ast.AST) -> Piece:
        inner = [it.target for it in ast.walk(node) if isinstance(it, ast.comprehension)]
        own = {name for target in inner for name in names_in(target)}
        own |= {it.arg for it in ast.walk(node) if isinstance(it, ast.arg)}
        variables = {*self.scope.parameters, *self.scope.assigned, *self.turning} - own
        names = [it for it in ast.walk(node) if isinstance(it, ast.Name) and it.id in variables]
        holes = tuple(dict.fromkeys(it.id for it in names))
        for name in names:
            name.id = f"ǁ{name.id}ǁ"
        template = ast.unparse(node).replace("ǁ", "\0")
        for name in names:
            name.id = name.id.strip("ǁ")
        return Piece(role, type(node), template, holes)

    def namings(self, piece: Piece, at: Statement, turning: list[str]) -> Iterator[str]:
        """The piece in each way that the pupil's variables could fill it."""
        choices = [self._stand_ins(hole, at, turning) for hole in piece.holes]
        distinct = (it for it in islice(product(*choices), 200) if len(set(it)) == len(it))
        for names in islice(distinct, _NAMINGS):
            parts = _HOLE.split(piece.template)
            parts[1::2] = [names[piece.holes.index(hole)] for hole in parts[1::2]]
            yield "".join(parts)

    def _stand_ins(self, name: str, at: Statement, turning: list[str]) -> list[str]:
        scope = at.scope
        if name in self.scope.parameters and scope.name == self.scope.name:
            return scope.parameters[self.scope.parameters.index(name) :][:1]
        if name in self.turning:
            counters = (it.node.test for it in at.loops if isinstance(it.node, ast.While))
            counted = [it for test in counters for it in names_in(test) if it in scope.assigned]
            return [*turning, *counted, *_items_of(at)]
        if name in scope.assigned:
            return [name]
        unmatched = [it for it in scope.assigned if it not in self.scope.assigned]
        return unmatched + (scope.parameters if scope.name != self.scope.name else [])


def _can_travel(code: str) -> bool:
    tied = {"yield", "await", "async", "def", "global", "nonlocal", "import", ":="}
    return len(code) < _MAX_LENGTH and tied.isdisjoint(tokens_of(code))


def _items_of(at: Statement) -> Iterator[str]:
    """`marks[i]`, inside a loop over the indexes of `marks`."""
    for loop in at.loops:
        if isinstance(loop.node, ast.For) and isinstance(loop.node.target, ast.Name):
            for node in ast.walk(loop.node.iter):
                match node:
                    case ast.Call(ast.Name("len"), [ast.Name(name)]):
                        yield f"{name}[{loop.node.target.id}]"


class _Inlining(ast.NodeTransformer):
    """Writes out the solution's intermediate variables, which the pupil may not have."""

    def __init__(self, scope: Scope) -> None:
        stores = [name for it in scope.statements for name in it.stored]
        self.values: dict[str, ast.expr] = {}
        for statement in scope.statements[:_MAX_STATEMENTS]:
            match statement.node:
                case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Call() | ast.Subscript() as it):
                    once = stores.count(name) == 1 and name not in scope.parameters
                    if once and "input" not in statement.text:
                        value = self.visit(copy.deepcopy(it))
                        if len(ast.unparse(value)) < _MAX_LENGTH:
                            self.values[name] = value

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copy.deepcopy(self.values.get(node.id, node))


class Solution:
    """The pieces of every scope. They are worked out once for each exercise."""

    def __init__(self, source: str) -> None:
        self.program = program = ParsedProgram(source)
        self.scopes = {it.name: SolutionScope(program, it) for it in program.scopes}
        self.heads = {program.text(it.head) for it in program.statements if it.head}
        self.imports = [it for it in program.tree.body if type(it) in (ast.Import, ast.ImportFrom)]

    def scope_like(self, scope: Scope) -> SolutionScope:
        """The scope of the same name, or else the one with the most pieces."""
        richest = max(self.scopes.values(), key=lambda it: len(it.pieces))
        return self.scopes.get(scope.name, richest)


solution_of = lru_cache(maxsize=32)(Solution)


def expressions(model: SolutionScope, part: Expression) -> Rewrites:
    """The solution's expressions that could stand in this one's place."""
    role, node = part.role, part.node
    is_target = type(getattr(node, "ctx", None)) in (ast.Store, ast.Del)
    if role == "callee" or is_target or isinstance(part.parent, ast.Expr):
        return
    found: dict[str, float] = {}
    for piece in model.pieces:
        same_role = piece.role == role and role != "part"
        same_shape = piece.shape is type(node) and piece.role not in ("statement", "case")
        if same_role or same_shape:
            for code in model.namings(piece, part.statement, part.turning):
                alike = _likeness(code, part.text, node, piece)
                if same_role or alike >= _ALIKE or piece.shape is ast.Constant:
                    found[code] = alike
    for code in sorted(found, key=found.__getitem__, reverse=True)[:_PIECES]:
        if _is_pasted(code, found[code], part):
            continue
        cost = RARE - 2 * found[code]
        yield _in_own_quotes(code, part.text), cost
        if role == "test":
            yield _negated(code), cost + 0.5


def _likeness(code: str, text: str, node: ast.AST, piece: Piece) -> float:
    if piece.shape in (ast.Constant, ast.JoinedStr) and type(node) is piece.shape:
        return likeness(" ".join(code.lower().strip("'")), " ".join(text.lower().strip("'\"")))
    return likeness(code, text)


def _is_pasted(code: str, alike: float, part: Expression) -> bool:
    """Whether it gives a whole result, and owes nothing to what the pupil wrote."""
    scope = part.statement.scope
    if " for " in code and " for " not in part.text:
        return True
    own = {*scope.assigned, *part.turning} if scope.is_function else {*part.turning}
    if part.role != "result" or is_call(part.parent, "print") or own & {*tokens_of(code)}:
        return False
    if alike >= _ALIKE and not own & {*tokens_of(part.text)}:
        return False
    return len(scope.work) == 1 or len(tokens_of(code)) > _SMALL_TOKENS


def _in_own_quotes(code: str, text: str) -> str:
    plain = '"' not in code and "\\" not in code
    return code.replace("'", '"') if plain and '"' in text and "'" not in text else code


def _negated(code: str) -> str:
    if code.count(" ") == 3 and " not in " in code:
        return code.replace(" not in ", " in ")
    return f"not {bracketed(code, NEGATION)}"


def statements(model: SolutionScope, program: ParsedProgram, at: Statement) -> Iterator[Edit]:
    """The solution's statements in place of this one, or beside it."""
    offered = [
        (piece, code)
        for piece in model.pieces
        if piece.role in ("statement", "case") and _can_stand(piece, at)
        for code in model.namings(piece, at, at.loop_variables)
    ]
    written = {ast.unparse(it.node) for it in at.block if it.is_simple}
    offered = [it for it in offered if it[1] not in written and not _is_whole_answer(it[1], at)]
    near = (at.parent if at.parent and at.around else at).text
    offered.sort(key=lambda it: -likeness(it[1], near))
    for piece, code in offered[:_PIECES]:
        lines = [re.sub("^ {4}", program.indent, line) for line in code.split("\n")]
        returns = piece.shape is ast.Return
        if at.is_simple and piece.role == "statement":
            cost = RARE + 0.5 - 2 * likeness(code, at.text)
            yield Edit(at, at.line, cost, (replaced(at, code),))
        # A `print` that works out its own answer would stand in for the pupil's.
        if _overwrites(code, at) or (code.startswith("print(") and code.count("(") > 1):
            continue
        if is_open_end(at) or (at.stands_alone and isinstance(at.node, LOOPS) and not returns):
            cost = LIKELY if returns else POSSIBLE
            yield Edit(at, at.line, cost, (added_after(at, *lines),), len(lines))
        if at.stands_alone and not issubclass(piece.shape, JUMPS) and not is_remark(at.node):
            yield Edit(at, at.line, RARE, (added_before(at, *lines),), len(lines))
    if at.is_simple and at.stands_alone and "\n" not in at.text:
        tests = (it for it in model.pieces if it.role == "test")
        named = (code for it in tests for code in model.namings(it, at, at.loop_variables))
        for test in islice(named, _PIECES // 2):
            change = replaced(at, f"if {test}:", program.indent + at.text)
            yield Edit(at, at.line, POSSIBLE, (change,))


def _overwrites(code: str, at: Statement) -> bool:
    """Whether, added here, it would throw away a value that the pupil has just worked out."""
    name, _, value = code.partition(" = ")
    earlier = at.block[: at.block.index(at)]
    return name not in tokens_of(value) and any(name in it.stored for it in (*earlier, at))


def _can_stand(piece: Piece, at: Statement) -> bool:
    words = set(tokens_of(piece.template))
    if piece.shape is ast.Pass:
        return False
    in_place = bool(at.loops) or not words & {"break", "continue"}
    return in_place and (at.scope.is_function or "return" not in words)


def _is_whole_answer(code: str, at: Statement) -> bool:
    """Whether a statement does a large job with none of the pupil's own variables."""
    tokens = tokens_of(code)
    own = {*at.scope.assigned, *at.loop_variables} if at.scope.is_function else at.loop_variables
    if " for " in code and " for " not in at.text.partition("\n")[0]:
        return True
    large = code.startswith("return") and len(tokens) > _SMALL_TOKENS + 1
    return (large or len(at.scope.work) == 1) and not set(tokens[1:]) & set(own)


def imports(solution: Solution, program: ParsedProgram) -> Iterator[Edit]:
    """An import of the solution's that gives a meaning to a name of the pupil's."""
    first = next((it for it in program.statements if not is_remark(it.node)), None)
    if first is None or not first.stands_alone:
        return
    for name, node in product(program.undefined, solution.imports):
        users = (it for it in program.statements if it.head and name in names_in(it.head))
        code = ast.unparse(node)
        if isinstance(node, ast.Import) and name not in tokens_of(code):
            code = f"from {node.names[0].name} import {name}"
        for user in islice(users, name in tokens_of(code)):
            yield Edit(user, user.line, LIKELY, (added_before(first, code),))


def signatures(solution: Solution, program: ParsedProgram) -> Iterator[Edit]:
    """The name that the checks call a function by, and the parameters that they call it with."""
    theirs = {it.name: it.node for it in solution.program.scopes if it.is_function}
    for at in program.statements:
        if not (isinstance(at.node, ast.FunctionDef) and at.stands_alone):
            continue
        if header := re.match(r"def\s+(\w+)\s*\(([^()\n]*)\)", at.text):
            names = [it for it in theirs if it not in program.bound and header[1] not in theirs]
            for name in names[:_NAMINGS]:
                yield recast(at, *_span(at, header, 1), name, LIKELY)
            model = getattr(theirs.get(header[1]), "args", at.node.args)
            if (parameters := ast.unparse(model)) != ast.unparse(at.node.args):
                yield recast(at, *_span(at, header, 2), parameters, POSSIBLE)


def _span(at: Statement, found: re.Match[str], group: int) -> tuple[int, int]:
    return at.start + found.start(group), at.start + found.end(group)
