"""Read the solution's runs into lines, less its prompts."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from grader.checks.answers.learning.origins import Origins
from grader.checks.answers.model import Token
from grader.checks.answers.text.lines import Line, line_of
from grader.checks.answers.text.numbers import without_grouping
from grader.checks.answers.text.tokens import tokens_in, tokens_of
from grader.checks.answers.text.turns import Screen, Shown, Turn, prompts_in, turns_of

#: A menu may be tried with this many answers that it does not list.
_STRAY_CHOICES = 2
_KEYWORDS = ("True", "False", "None")
_Literals = Collection[tuple[str, ...]]


class Run(Struct, frozen=True):
    shown: Shown
    turns: list[Turn]
    screen: Screen
    #: Its inputs, its files and the solution's own data, as one text.
    data: str
    #: The menu's option that is in force at each turn.
    choices: list[str]


def inputs_as_text(shown: Shown, turns: Sequence[Turn]) -> str:
    return "\n".join([*shown.given, shown.call.partition("(")[2], *(it.typed for it in turns)])


def read_runs(origins: Origins, examples: Sequence[Shown]) -> list[Run]:
    runs = [[_as_meant(it, origins) for it in turns_of(shown.transcript)] for shown in examples]
    menus = {prompt for prompt, options in origins.menus.items() if _is_menu(prompt, options, runs)}
    own = " ".join(it.text for it in chain(*origins.typed_in) if it.number is None)
    found = []
    for shown, turns in zip(examples, runs, strict=True):
        files = {name: it.decode(errors="ignore") for name, it in shown.files.items()}
        data = "\n".join([inputs_as_text(shown, turns), *files.values(), own]).strip()
        names = {(it,) for it in headers_of(shown)}
        screen = _screen(
            turns, origins, origins.literals | names, {it.word for it in tokens_in(data)}
        )
        found.append(Run(shown, turns, screen, data, list(_choices(turns, menus, origins.menus))))
    prompts = prompts_in([(it.turns, it.screen) for it in found])
    return [without(it, lambda line: line.template in prompts) for it in found]


def in_literals(tokens: Sequence[Token], literals: _Literals) -> list[bool]:
    """Whether each token is part of one of these pieces of the source."""
    texts = tuple(it.text for it in tokens)
    covered = [it in _KEYWORDS for it in texts]
    for literal in (it for it in literals if it[0] in texts):
        for start in range(len(texts) - len(literal) + 1):
            if texts[start] == literal[0] and texts[start : start + len(literal)] == literal:
                covered[start : start + len(literal)] = [True] * len(literal)
    return covered


def _screen(
    turns: Sequence[Turn], origins: Origins, literals: _Literals, data: Collection[str]
) -> Screen:
    def read(text: str) -> Line:
        tokens = tokens_of(text)
        literal = in_literals(tokens, literals)
        words = [it for it, own in zip(tokens, literal, strict=True) if not own]
        foreign = sum(it.number is None and it.word not in data for it in words)
        if origins.names_errors and foreign > 1:
            return line_of(text, tuple(it.word in data for it in tokens))  # An exception's message.
        # The 1 of `Root 1 = 2.5` is wording, but that of `Factorial of 0 is 1` may be an answer.
        computed = max((at for at, own in enumerate(literal) if not own), default=-1)
        flags = (
            not own or (it.number is not None and at > computed)
            for at, (it, own) in enumerate(zip(tokens, literal, strict=True))
        )
        return line_of(text, tuple(flags))

    return [[read(text) for text in turn.texts] for turn in turns]


def headers_of(shown: Shown) -> set[str]:
    """The names of the columns of its CSV files, which are wording."""
    tables = (it for name, it in shown.files.items() if name.lower().endswith(".csv"))
    rows = (tokens_of(it.partition(b"\n")[0].decode(errors="ignore")) for it in tables)
    return {it.text for row in rows if all(it.number is None for it in row) for it in row}


def _as_meant(turn: Turn, origins: Origins) -> Turn:
    """A dash or a comma that the source prints is punctuation."""
    printed = turn.printed
    for label in origins.dashed:
        printed = printed.replace(label, f"{label} ")
    return replace(turn, printed=without_grouping(printed, ()) if origins.groups else printed)


def _is_menu(prompt: str, options: frozenset[str], runs: Sequence[Sequence[Turn]]) -> bool:
    """Its last option may be left to `else`. A test for 0 or "n" only ends a loop."""
    typed = [it.typed.casefold() for it in chain(*runs) if it.prompt == prompt and it.typed]
    if len(options) > 1:
        return len(set(typed) - options) <= _STRAY_CHOICES
    return options == {"1"} and set(typed) == {"1", "2"}


def _choices(
    turns: Sequence[Turn], menus: Collection[str], options: dict[str, frozenset[str]]
) -> Iterator[str]:
    choice = ""
    for turn in turns:
        # With no prompt to know it by, only a listed option shows that a menu was answered.
        if turn.prompt in menus and (turn.prompt or turn.typed.casefold() in options[""]):
            choice = turn.typed.casefold()
        yield choice


def messages_in(runs: Sequence[Run]) -> set[str]:
    """The wording that is not printed equally often whatever the input."""
    counts = [Counter(it.wording for it in chain(*run.screen)) for run in runs]
    varying = {it for it in chain(*counts) if any(other[it] != counts[0][it] for other in counts)}
    return varying - {""}


def without(run: Run, is_left_out: Callable[[Line], bool]) -> Run:
    return replace(run, screen=[[it for it in turn if not is_left_out(it)] for turn in run.screen])
