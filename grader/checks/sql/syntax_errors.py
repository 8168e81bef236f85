"""The usual causes of MySQL's one message for every syntax error."""

import re
from difflib import get_close_matches
from itertools import pairwise

from grader.checks.core.quoting import code
from grader.sandbox.guest.sql.scripts import tokens_of
from grader.text import Text, say

_LONGEST = 2000
_ORDER = ("FROM", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT")
_KEYWORDS = (
    *_ORDER,
    *"SELECT DISTINCT BETWEEN INSERT VALUES UPDATE DELETE CREATE TABLE ALTER".split(),  # noqa: SIM905
    *("PRIMARY", "VARCHAR", "DECIMAL", "INTEGER", "DATABASE"),
)
_SIGNS = {"= >": ">=", "= <": "<=", "= =": "=", "= !": "!="}
_FORMS = {
    "SELECT UNIQUE": "SELECT DISTINCT ...",
    r"DELETE (\*|TABLE)": "DELETE FROM ... WHERE ...",
    "DROP (FROM|\\*)": "DELETE FROM ... WHERE ...",
    "ALTER (?!TABLE)": "ALTER TABLE ...",
    r"ALTER TABLE \S+ (DELETE|REMOVE)": "ALTER TABLE ... DROP ...",
    "UPDATE (TABLE|FROM)": "UPDATE ... SET ... WHERE ...",
    r"INSERT (?!.*\b(VALUES|SELECT)\b)": "INSERT INTO ... VALUES (...)",
    "DROP (?!TABLE|DATABASE)": "DROP TABLE ...",
    "CREATE (?!TABLE|DATABASE)": "CREATE TABLE ... (...)",
    r".*\b(ORDER(?! BY)|ORDERBY|SORT BY)\b": "ORDER BY ...",
    r".*\b(GROUP(?! BY)|GROUPBY)\b": "GROUP BY ...",
}


def explain_syntax(text: str, near: str) -> tuple[str, Text]:
    tokens = list(tokens_of(text[:_LONGEST]))
    keys = [it.key or "?" for it in tokens]
    outline = " ".join(keys)
    if keys[:2] == ["MYSQL", ">"] or " - > " in outline:
        return "pasted-prompt", say("`mysql>` and `->` are MySQL's own prompts. Leave them out.")
    if set(keys) & set("‘’“”"):
        return "curly-quotes", say("These curly quotes come from a phone or Word. Type `'` again.")
    if set(keys) & set("'\""):
        return "unclosed-quote", say("A quote is opened here, but never closed.")
    if keys.count("(") != keys.count(")"):
        return "brackets", say("The brackets `(` and `)` in this statement do not pair up.")
    for wrong, right in _SIGNS.items():
        if f" {wrong} " in outline:
            written = wrong.replace(" ", "")
            return "wrong-sign", say(
                "SQL writes `{wrong}` as `{right}`.", wrong=written, right=right
            )
    if found := re.search(r", (FROM|WHERE|\)|$)|,$", outline):
        word = found[1] or ";"
        return "stray-comma", say("Nothing follows the last comma before `{word}`.", word=word)
    if re.search(r"VARCHAR(?! \()", outline):
        return "varchar-size", say("`VARCHAR` needs its size in brackets.")
    if (
        found := re.search(
            r"(?<![(.])(?<!UNION)(?<!ALL)(?<!AS) (SELECT|INSERT|ALTER|CREATE) ", outline
        )
    ) and (keys[0] != "INSERT" or found[1] != "SELECT"):
        return "missing-semicolon", say("End each statement with `;` before the next one starts.")
    clauses = [it for it in keys if it in _ORDER] if keys.count("SELECT") == 1 else []
    for first, second in pairwise(clauses):
        if _ORDER.index(first) > _ORDER.index(second):
            first, second = (it + " BY" * (it in ("GROUP", "ORDER")) for it in (first, second))
            return "clause-order", say(
                "`{first}` must come before `{second}`.", first=second, second=first
            )
    for token in tokens:
        if token.kind == "word" and len(token.key) > 3 and token.key not in _KEYWORDS:
            for word in get_close_matches(token.key, _KEYWORDS, 1, 0.75):
                if word not in keys and _is_near(token.text, text, near):
                    return "misspelt-word", say(
                        "SQL has no word `{wrong}`. Did you mean `{right}`?",
                        wrong=code(token.text),
                        right=word,
                    )
    for pattern, form in _FORMS.items():
        if re.match(pattern, outline):
            return "statement-form", say("In MySQL this is written as `{form}`.", form=form)
    if not near.strip():
        return "unfinished", say("This statement ends before it is complete.")
    return "syntax", say(
        "MySQL cannot read the statement from `{near}` on. Look there, and just before it.",
        near=code(" ".join(near.split()[:4])),
    )


def _is_near(word: str, text: str, near: str) -> bool:
    """Whether it is where MySQL stopped reading, or one of the two words before that."""
    before = text[: text.rfind(near)] if near else text
    return word in [*before.split()[-2:], *re.findall(r"\w+", near)[:1]]
