"""Learn the solution's answers from its source and from all its runs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from grader.checks.answers.echoes import inputs_of
from grader.checks.answers.lines import Line, Value, places_of
from grader.checks.answers.model import Case, Learned, Script
from grader.checks.answers.numbers import without_grouping
from grader.checks.answers.origins import Origins
from grader.checks.answers.patterns import patterns_in
from grader.checks.answers.reading import Screen, read_solution
from grader.checks.answers.roles import Setting, answers_among, columns_of, is_wording, role_of
from grader.checks.answers.tokens import tokens_in, tokens_of
from grader.checks.answers.turns import Shown, Turn, prompts_in, turns_of

#: A menu may be tried with this many answers that it does not list.
_STRAY_CHOICES = 2


class _Run(Struct, frozen=True):
    shown: Shown
    turns: list[Turn]
    screen: Screen
    #: Its inputs, its files and the solution's own data, as one text.
    data: str
    #: The menu's option that is in force at each turn.
    choices: list[str]


class _Span(Struct, frozen=True):
    example: int
    start: int
    end: int | None
    group: str


def learn(origins: Origins, examples: Sequence[Shown], *, has_other_aim: bool = False) -> Learned:
    """`has_other_aim` says that the checks compare more than what is printed."""
    runs = _read(origins, examples)
    if repeated := _repeated_messages(runs):
        # Like "Fizz" among numbers, they are the items of a series.
        kept = frozenset(it for it in origins.literals if " ".join(it).casefold() not in repeated)
        origins = replace(origins, literals=kept)
        runs = _read(origins, examples)
    patterns = patterns_in([_lines(it.screen[1:] or it.screen) for it in runs])
    if origins.uses_pandas:
        patterns = ((),) * len(runs)
    rows = set(chain(*patterns))
    runs = [_without(it, lambda line: line.text in rows) for it in runs]
    scripts = _scripts(origins, runs, has_other_aim or bool(rows))
    answers: list[set[str]] = [set() for _ in runs]
    for case in scripts[0].cases:
        answers[case.example].update(it.word for it in chain(*case.values) if it.number is None)
    data = [_words(run.data if any(answers) else _typed(run.shown, run.turns)) for run in runs]
    names = {it[0].casefold() for it in origins.literals if len(it) == 1}
    names.update(it.casefold() for run in runs for it in _headers(run.shown))
    data = [known - names for known in data]
    return Learned(
        scripts,
        tuple(frozenset(known | own) for known, own in zip(data, answers, strict=True)),
        patterns,
        longest=max(sum(len(it.printed) for it in run.turns) for run in runs),
        has_pieces=any(
            word not in known and word in run.data.casefold()
            for run, known, own in zip(runs, data, answers, strict=True)
            for word in own
        ),
    )


def _words(text: str) -> set[str]:
    return {it.word for it in tokens_in(text) if it.number is None}


def _lines(screen: Screen) -> list[Line]:
    return list(chain(*screen))


def _typed(shown: Shown, turns: Sequence[Turn]) -> str:
    return "\n".join([*shown.given, shown.call.partition("(")[2], *(it.typed for it in turns)])


def _read(origins: Origins, examples: Sequence[Shown]) -> list[_Run]:
    runs = [[_as_meant(it, origins) for it in turns_of(shown.transcript)] for shown in examples]
    menus = {
        prompt: options
        for prompt, options in origins.menus.items()
        if len({it.typed.casefold() for it in chain(*runs) if it.prompt == prompt} - options - {""})
        <= _STRAY_CHOICES
    }
    own = " ".join(it.text for it in chain(*origins.typed_in) if it.number is None)
    found = []
    for shown, turns in zip(examples, runs, strict=True):
        files = {name: it.decode(errors="ignore") for name, it in shown.files.items()}
        data = "\n".join([_typed(shown, turns), *files.values(), own]).strip()
        names = {(it,) for it in _headers(shown)}
        screen = read_solution(turns, origins, origins.literals | names, _words(data))
        found.append(_Run(shown, turns, screen, data, list(_choices(turns, menus))))
    prompts = prompts_in([(it.turns, it.screen) for it in found])
    return [_without(it, lambda line: line.template in prompts) for it in found]


def _headers(shown: Shown) -> set[str]:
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


def _choices(turns: Sequence[Turn], menus: dict[str, frozenset[str]]) -> Iterator[str]:
    choice = ""
    for turn in turns:
        if turn.typed.casefold() in menus.get(turn.prompt, ()):
            choice = turn.typed.casefold()
        yield choice


def _messages(runs: Sequence[_Run]) -> set[str]:
    """The wording that is not printed equally often whatever the input."""
    counts = [Counter(it.wording for it in _lines(run.screen)) for run in runs]
    varying = {it for it in chain(*counts) if any(other[it] != counts[0][it] for other in counts)}
    return varying - {""}


def _only_verdict(origins: Origins, runs: Sequence[_Run]) -> set[str]:
    """All the checks may take one branch, as a single check does. Its words are still an answer."""
    lines = {it for run in runs for it in _lines(run.screen)}
    inputs = [tokens_in(_typed(it.shown, it.turns)) for it in runs]
    echoes = {it[0].text for it in inputs if len(it) == 1}
    if any(it.token.text not in echoes for line in lines for it in line.slots):
        return set()
    words = {it.wording: " ".join(token.word for token in tokens_of(it.wording)) for it in lines}
    return {it for it in words if it and words[it] in origins.chosen}


def _repeated_messages(runs: Sequence[_Run]) -> set[str]:
    turns = [
        Counter(it.wording for it in turn if not it.slots) for run in runs for turn in run.screen
    ]
    return {it for turn in turns for it, n in turn.items() if n > 1} & _messages(runs)


def _without(run: _Run, is_left_out: Callable[[Line], bool]) -> _Run:
    return replace(run, screen=[[it for it in turn if not is_left_out(it)] for turn in run.screen])


def _scripts(origins: Origins, runs: Sequence[_Run], has_other_aim: bool) -> tuple[Script, ...]:
    turns = [
        _Span(example, n, n + 1, f"{run.choices[n]}|{turn.prompt}")
        for example, run in enumerate(runs)
        for n, turn in enumerate(run.turns)
    ]
    by_turn = _script(origins, runs, turns, has_other_aim)
    answered = [it for it in by_turn.cases if it.messages or any(it.values)]
    opens = any(it.start == 0 for it in answered)
    whole = [
        _Span(example, int(len(run.turns) > 1 and not opens), None, run.choices[-1])
        for example, run in enumerate(runs)
    ]
    if any(len(set(it.choices) - {""}) > 1 for it in runs):
        return (replace(by_turn, has_menu=True),)
    if len({it.example for it in answered}) < len(answered):
        return by_turn, _script(origins, runs, whole, has_other_aim)
    return (_script(origins, runs, whole, has_other_aim),)


def _script(
    origins: Origins, runs: Sequence[_Run], spans: Sequence[_Span], has_other_aim: bool
) -> Script:
    screens = [runs[it.example].screen[it.start : it.end] for it in spans]
    setting = Setting(
        origins,
        inputs=[inputs_of(runs[it.example].shown, runs[it.example].turns, it.end) for it in spans],
        data=[runs[it.example].data for it in spans],
        examples=len(runs),
        has_other_aim=has_other_aim,
        messages=_messages(runs) or (set() if has_other_aim else _only_verdict(origins, runs)),
    )
    columns = list(columns_of([places_of(it) for it in screens]))
    answers = answers_among(columns, setting)
    sharing = Counter(it.place.wording for it in answers if not it.place.under_heading)
    mentioned = [it for it in columns if is_wording(it, setting)]
    texts: dict[str, set[str]] = {}
    for line in chain(*map(_lines, screens)):
        texts.setdefault(line.wording, set()).add(line.text.strip())
    echoing = {
        it.place.wording for it in columns if it not in mentioned and not it.place.under_heading
    }
    cases = []
    for n, (span, screen) in enumerate(zip(spans, screens, strict=True)):
        values = [it.cases[n] for it in answers]
        messages = {
            it.wording: it.template if it.wording in echoing else min(texts[it.wording])
            for it in _lines(screen)
            if it.wording in setting.messages
        }
        labels = {it.place.wording for it in answers if it.cases[n]}
        numbers = (value for it in mentioned for value in it.cases[n])
        answering = {it.line for it in chain(*values)}
        case = Case(
            span.example,
            span.start,
            span.end,
            span.group,
            values=tuple(tuple(it.token for it in own) for own in values),
            positions=tuple(own[0].position if own else 0 for own in values),
            samples=tuple(_sample(own[0], screen) if own else "" for own in values),
            messages=messages,
            printed={
                it.wording: it.text.strip() for it in _lines(screen) if it.wording in messages
            },
            verdicts=frozenset(messages.keys() - labels),
            mentioned=frozenset(
                it.token.number or 0 for it in numbers if it.line.wording in messages
            ),
            lines=tuple(
                it.text for it in _lines(screen) if it in answering or it.wording in messages
            ),
        )
        cases.append(case)
    return Script(
        tuple(role_of(it, setting, alone=sharing[it.place.wording] < 2) for it in answers),
        _grouped(cases),
        has_menu=False,
    )


def _sample(value: Value, screen: Screen) -> str:
    """Its line, after its heading if it has no wording of its own."""
    above = _lines(screen)[: value.line_number][::-1]
    heading = next((it.text for it in above if it.wording), "") if not value.line.wording else ""
    return " ".join(f"{heading} {value.line.text}".split())


def _grouped(cases: Sequence[Case]) -> tuple[Case, ...]:
    """Without the groups that have no answers. If the choice is all there is, it groups nothing."""
    groups = {it.group for it in cases if it.messages or any(it.values)}
    cases = [it for it in cases if it.group in groups or it.end is None]
    kinds = {(it.group, it.verdicts) for it in cases}
    if len(kinds) == len({it.group for it in cases}) and not any(any(it.values) for it in cases):
        return tuple(replace(it, group="") for it in cases)
    return tuple(cases)
