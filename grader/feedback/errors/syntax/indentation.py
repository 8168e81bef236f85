"""Lines that stand at the wrong depth."""

from grader.feedback.errors.syntax.unparsed import UnparsedSource
from grader.rules import Finding, Found, rule
from grader.text import say

_NO_BLOCK = r"expected an indented block after .* on line (\d{1,7})$"


@rule(message=_NO_BLOCK)
def block_is_empty(unparsed: UnparsedSource, line: str) -> Found:
    opener = min(int(line), unparsed.line)
    follows = unparsed.start > opener and unparsed.indent(unparsed.start) >= unparsed.indent(opener)
    sibling = unparsed.word(unparsed.start) in ("else", "elif", "except", "finally")
    if (
        follows
        and not sibling
        and not unparsed.word(unparsed.start) == unparsed.word(opener) == "def"
    ):
        return None
    text = say(
        "The `{word}` on this line has no code inside it, and comments do not count. "
        "Write its lines below it, indented, or `pass` for now.",
        word=unparsed.word(opener),
    )
    return Finding(text, opener)


@rule(message=_NO_BLOCK)
def block_not_indented(unparsed: UnparsedSource, line: str) -> Found:
    return say(
        "The lines inside the `{word}` of line {line} must be indented. Begin this one 4 "
        "spaces further in than line {line}.",
        word=unparsed.word(min(int(line), unparsed.line)),
        line=line,
    )


@rule("TabError")
def tabs_and_spaces(unparsed: UnparsedSource) -> Found:
    return say(
        "The indentation here mixes tabs and spaces, which look alike but differ for "
        "Python. Indent the lines of this block again, with spaces only."
    )


@rule(message=r"unexpected indent")
def unexpected_indent(unparsed: UnparsedSource) -> Found:
    if not unparsed.earlier:
        return say(
            "The first line of a program cannot be indented. Remove the spaces at its start."
        )
    return say(
        "This line begins further in than line {line}, which does not open a block with "
        "`:`. Line the two up.",
        line=unparsed.earlier[0],
    )


@rule(message=r"unindent does not match")
def indent_does_not_line_up(unparsed: UnparsedSource) -> Found:
    return say(
        "This line does not line up with any block that is open above it. Give it exactly "
        "as many spaces as the other lines of its block."
    )


@rule(message=r"'(return|yield)' outside function")
def return_outside_function(unparsed: UnparsedSource, word: str) -> Found:
    return say(
        "`{word}` works only inside a function, and this line is not in one. Check that "
        "it is indented under its `def`.",
        word=word,
    )


@rule(message=r"'(break|continue)' (?:outside|not properly in) loop")
def break_outside_loop(unparsed: UnparsedSource, word: str) -> Found:
    return say(
        "`{word}` works only inside a `for` or `while` loop, and this line is not in one. "
        "Check its indentation.",
        word=word,
    )
