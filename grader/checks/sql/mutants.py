"""Small edits of a statement, such as pupils make by mistake. Good rows tell each from it."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import pairwise

from grader.sandbox.guest.sql.scripts import Statement, Token, tokens_of
from grader.sandbox.guest.sql.values import as_date

_SWAPS = {
    "<": ("<=", ">"),
    "<=": ("<", "="),
    ">": (">=", "<"),
    ">=": (">", "="),
    "<>": (">", "<"),
    "!=": (">", "<"),
    "AND": ("OR",),
    "OR": ("AND",),
    "NOT": ("",),
    "DISTINCT": ("",),
    "DESC": ("",),
    "ASC": ("DESC",),
    "LEFT": ("INNER",),
    "RIGHT": ("INNER",),
    "MAX": ("MIN",),
    "MIN": ("MAX",),
    "SUM(": ("SUM(DISTINCT ", "MAX("),
    "AVG(": ("AVG(DISTINCT ", "MAX("),
    "COUNT(": ("COUNT(DISTINCT ",),
    "ROUND": ("TRUNCATE",),
    "TRUNCATE": ("ROUND",),
}
_WORKING = {*"(+-*/%<>=", "<=", ">=", "<>", "FROM", "DIV", "MOD", "LIKE", "CURRENT_DATE"}
_WORKING |= {"CURRENT_TIME", "CURRENT_TIMESTAMP", "!=", "IS", "BETWEEN"}
_STEPS = (Decimal("0.001"), Decimal("-0.001"), 1, -1)
_CLAUSES = ("WHERE", "GROUP", "HAVING", "ORDER", "LIMIT")
_COMPARING = ("=", "<", ">", "<=", ">=", "<>", "BETWEEN", "AND")


def mutants_of(statement: str) -> list[str]:
    tokens = list(tokens_of(statement))
    if not tokens or tokens[0].key not in ("SELECT", "UPDATE", "DELETE"):
        return []
    edits = (it for n in range(1, len(tokens)) for it in _edits(tokens, n))
    return list(
        dict.fromkeys(statement[:start] + new + statement[end:] for start, end, new in edits)
    )


def is_typed_in(statement: Statement) -> bool:
    """Whether it only selects values that are written in it, from no table."""
    keys = [it.key for it in tokens_of(statement.text)]
    keys = keys[:-2] if keys[-2:] == ["FROM", "DUAL"] else keys
    signs = (it for before, it in pairwise(keys) if it != "-" or before not in ("SELECT", ","))
    return keys[:1] == ["SELECT"] and _WORKING.isdisjoint(signs)


def _edits(tokens: list[Token], n: int) -> Iterator[tuple[int, int, str]]:
    token, before = tokens[n], tokens[n - 1].key
    is_test = any(it.key in ("WHERE", "HAVING") for it in tokens[:n])
    news = list(_SWAPS.get(token.key, ()))
    if token.key == "=" and is_test:
        news = [">=", "<="]
    elif token.kind == "number" and is_test and before in _COMPARING and token.text.isdigit():
        news = [str(Decimal(token.text) + it) for it in _STEPS]
    elif token.kind == "text" and before == "LIKE":
        core = token.text[1:-1].strip("%")
        news = [f"'{it}'" for it in (f"%{core}%", f"{core}%", f"%{core}", core.replace("_", "%"))]
        if tokens[n - 2].kind == "word" and tokens[n - 2].key != "NOT":
            news.append(f"{token.text} OR {tokens[n - 2].text} LIKE '% {core}%'")
    elif token.kind == "text" and (day := as_date(token.unquoted)) and 1 < day.year < 9999:
        news = [f"'{day + timedelta(it)}'" for it in (1, -1)]
    elif token.key == "(":
        yield from ((tokens[n - 1].start, token.end, it) for it in _SWAPS.get(before + "(", ()))
    elif token.key in _CLAUSES:
        later = (it.start for it in tokens[n + 1 :] if it.key in _CLAUSES)
        yield token.start, next(later, tokens[-1].end), ""
    yield from ((token.start, token.end, it) for it in news if it != token.text)
