"""Run the solution, or one of its functions, on one case."""

import ast
import builtins
import io
import os
import pickle
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from copy import deepcopy
from types import CodeType, ModuleType
from typing import Any

from . import pictures
from .asks import Ask, asks_of
from .cases import Call, Case, Inputs, Outcome, Room, Script, state_of
from .choices import Choice
from .file_shapes import file_shape
from .preparation import DATA, definitions_of, with_data_opened
from .probes import TRACE, TooLong, Trace, counted, probed
from .samples import shape_like
from .shapes import Shape, Style
from .sources import DIE, Question, Source
from .traits import traits_of
from .typed_line import TypedLine
from .vocabulary import names_a_file

_PAUSE = re.compile(r"(?i)press|hit |continue|daba|दबा")
_open = open


class Subject:
    """It works in the current folder, which it empties."""

    def __init__(
        self,
        source: str,
        files: dict[str, bytes],
        *,
        call: Call | None = None,
        data: dict[str, Any] | None = None,
        watched: dict[str, list[str]] | None = None,
        ranges: dict[str, tuple[float, float]] | None = None,
    ) -> None:
        self.files, self.call = files, call
        self.ranges = {question_key(prompt): it for prompt, it in (ranges or {}).items()}
        #: The teacher's own value for each variable that is varied.
        self.own_data = data or {}
        tree = self._tree(source)
        self.traits, self.asks = traits_of(tree), asks_of(tree)
        self._raising = {it.lineno for it in ast.walk(tree) if isinstance(it, ast.Raise)}
        self.probed = probed(tree, watched or {})
        self.plain = self.compiled(source)
        self.room = Room()
        self.uses_files = bool(files or re.search(r"open|to_csv|save|Path", source))
        self.rolls = "random" in source
        self.die = Source("die", "", [DIE])
        self.questions: dict[tuple[int, str], Question] = {}
        #: The variables and files that are drawn before a run begins.
        self.sources: list[Source] = []
        for name, content in files.items():
            if shape := file_shape(name, content, self.traits):
                self.sources.append(Source("file", name, [shape]))
        for name, value in self.own_data.items():
            shape = shape_like([value], name, self.traits, fixed=True)
            self.sources.append(Source("data", name, [shape]))
        #: The program's variables that count as its result.
        self.variables: list[str] = []
        #: The variables that hold the length of another.
        self.lengths: dict[str, str] = {}
        if call:
            self._setup = compile(call.setup, "<check>", "exec")
            self._value = compile(call.value, "<check>", "eval")

    def _tree(self, source: str) -> ast.Module:
        tree = ast.parse(source)
        return definitions_of(tree) if self.call else with_data_opened(tree, self.own_data)

    def compiled(self, source: str) -> CodeType:
        """A version of the solution, ready to `replay`."""
        return counted(self._tree(source))

    def watch(self, style: Style, script: Script, *, own: bool = False) -> Case:
        """Run with probes, drawing the values that the script lacks.

        With `own`, the teacher's own data and files are kept.
        """
        drawing = _Drawing(self, style, script)
        inputs = drawing.inputs
        inputs.data.update(self.own_data)
        for source in self.sources:
            has_own = source.kind == "file" or source.name in self.own_data
            if source in script or not (own and has_own):
                place = inputs.data if source.kind == "data" else inputs.files
                place[source.name] = source.shape.build(drawing.next(source))
        inputs.data.update({name: len(inputs.data[it]) for name, it in self.lengths.items()})
        outcome = self._run(self.probed.code, drawing.trace, inputs, drawing.rolled())
        if drawing.has_news:
            outcome.stop = "news"
        drawing.teach_menus(finished=outcome.stop is None)
        is_own = not (drawing.values or (self.call and inputs.data))
        return Case(drawing.values, inputs, outcome, drawing.trace, drawing.turns, is_own)

    def replay(self, code: CodeType, inputs: Inputs, steps: int) -> Outcome:
        """Run a program that has been `compiled`."""
        lines = inputs.lines[::-1]

        def ask(place: int, prompt: str) -> str:
            if "press" in prompt.lower() and "enter" in prompt.lower().partition("press")[2]:
                return ""
            if not lines:
                raise TooLong
            return lines.pop()

        return self._run(
            code, Trace([], steps, self.room.largest, ask), inputs, iter(inputs.chance)
        )

    def _run(self, code: CodeType, trace: Trace, inputs: Inputs, rolls: Iterator[float]) -> Outcome:
        outcome, screen, steps = Outcome(), _Screen(self.room.characters), trace.left
        module = ModuleType("__main__")
        names = vars(module)
        names.update({TRACE: trace, "input": trace.asker(-1), "eval": _eval})
        names[DATA] = deepcopy(inputs.data) if inputs.data else {}
        with ExitStack() as undo:
            undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
            sys.modules["__main__"] = module
            if self.uses_files:
                self._lend_files(inputs, outcome, undo)
            if self.rolls:
                undo.enter_context(_loaded_dice(rolls))
            undo.callback(names.clear)  # This closes the files that the program left open.
            undo.enter_context(redirect_stdout(screen))
            try:
                exec(code, names)
                if self.call:
                    self._make_call(self.call, names, outcome)
                elif self.variables:
                    outcome.result = [names.get(it) for it in self.variables]
            except SystemExit:
                pass
            except TooLong:
                outcome.stop = "long"
            except Exception as error:
                outcome.stop = type(error).__name__
            if (made := pictures.taken()) and not self.call:
                outcome.result = outcome.result, hex(hash(repr(made)))
        if trace.left < 0 or screen.tell() > self.room.characters:
            outcome.stop = "long"
        outcome.printed, outcome.steps = screen.getvalue(), steps - trace.left
        return outcome

    def _make_call(self, call: Call, names: dict[str, Any], outcome: Outcome) -> None:
        names.update(names[DATA])
        exec(self._setup, names)
        before = {it: state_of(names[it]) for it in call.watched}
        try:
            outcome.result = eval(self._value, names)
        except Exception as error:
            if traceback.extract_tb(error.__traceback__)[-1].lineno not in self._raising:
                raise
            outcome.raises = type(error).__name__
        after = {it: state_of(names[it]) for it in call.watched}
        outcome.changed = {name: it for name, it in after.items() if it != before[name]}

    def _lend_files(self, inputs: Inputs, outcome: Outcome, undo: ExitStack) -> None:
        contents = self.files | {name: _bytes(it) for name, it in inputs.files.items()}
        for name, content in contents.items():
            if "/" in name:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            with _open(name, "wb") as file:
                file.write(content)

        def noting_open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
            opened = _open(file, mode, *arguments, **options)
            if isinstance(file, str | os.PathLike) and not os.path.isabs(file):
                outcome.opened.append((os.path.normpath(file), mode))
            return opened

        def collect() -> None:
            builtins.open = io.open = _open
            for folder, _, names in os.walk("."):
                for name in sorted(os.path.normpath(os.path.join(folder, it)) for it in names):
                    with _open(name, "rb") as file:
                        if (content := file.read()) != contents.get(name):
                            outcome.written[name] = content
                    os.remove(name)

        builtins.open = io.open = noting_open
        undo.callback(collect)


class _Drawing:
    """Supplies the values of one run, as the program asks for them."""

    def __init__(self, subject: Subject, style: Style, script: Script) -> None:
        self.subject, self.style = subject, style
        self.script = {source: values[::-1] for source, values in script.items()}
        self.values: list[tuple[Source, Shape, Any]] = []
        self.turns: list[tuple[Any, int]] = []
        self.inputs = Inputs()
        self.trace = Trace(subject.probed.tests, subject.room.steps, subject.room.largest, self.ask)
        self.has_news = False

    def next(self, source: Source) -> Any:
        if scripted := self.script.get(source):
            value = scripted.pop()
            for _, leaf, part in source.shape.leaves(value):
                self.style.drawn.setdefault(leaf, []).append(part)
        else:
            value = source.shape.draw(self.style)
        self.values.append((source, source.shape, value))
        return value

    def rolled(self) -> Iterator[float]:
        while len(self.inputs.chance) < self.subject.room.lines:
            self.inputs.chance.append(self.next(self.subject.die))
            yield self.inputs.chance[-1]

    def ask(self, place: int, prompt: str) -> str:
        subject = self.subject
        if len(self.inputs.lines) >= subject.room.lines:
            self.trace.left = -1
            raise TooLong
        ask = subject.asks[place] if place >= 0 else Ask(relayed=True)
        key = place, re.sub(r"\d+", "", prompt) if ask.relayed else ""
        shown = sys.stdout.getvalue() if isinstance(sys.stdout, _Screen) else ""
        words = prompt.strip() or shown.rstrip().rpartition("\n")[2]
        if ask.unused and _PAUSE.search(words):
            return ""
        if ask.dropped:
            self.inputs.lines.append("")
            return ""
        if key not in subject.questions:
            bounds = subject.ranges.get(question_key(words))
            menu = f"{shown[-600:]}\n{prompt}"
            # The first file asked for is taken to be read, and any later one to be written.
            is_later = any(names_a_file(it.name) for it in subject.questions.values())
            names = ["new.txt"] * is_later + list(subject.files)
            subject.questions[key] = Question(ask, words, menu, subject.traits, bounds, names)
        question = subject.questions[key]

        def note(use: str) -> None:
            self.has_news |= question.learn(use)

        if any(source is question for source, _, _ in self.values):
            note("again")
        if self.has_news:
            self.trace.left = -1
            raise TooLong
        value = self.next(question)
        self.inputs.lines.append(question.line(value))
        if isinstance(question.shape, Choice):
            self.turns.append((value, len(self.trace.blocks)))
        answer: str = TypedLine.of(self.inputs.lines[-1], question, note)
        return answer

    def teach_menus(self, *, finished: bool) -> None:
        shapes = [shape for _, shape, _ in self.values]
        for n, (_, shape, value) in enumerate(self.values):
            if isinstance(shape, Choice):
                if shape in shapes[n + 1 :]:
                    shape.continuing.add(value)
                elif finished:
                    shape.ending.add(value)
                if shapes[n + 1 :] and not isinstance(shapes[n + 1], Choice):
                    shape.filling.add(value)


def question_key(prompt: str) -> str:
    """The same for "Marks 1:" and "Marks 2: "."""
    return " ".join(re.sub(r"\d+", "", prompt).split())


class _Screen(io.StringIO):
    def __init__(self, room: int) -> None:
        super().__init__()
        self.room = room

    def write(self, text: str) -> int:
        if self.tell() > self.room:
            raise TooLong
        return super().write(text)


def _eval(code: Any, *scopes: Any) -> Any:
    caller = sys._getframe(1)
    if isinstance(code, TypedLine):
        code = code.used("eval")
    return eval(code, *(scopes or (caller.f_globals, caller.f_locals)))


def _bytes(content: str | list[Any]) -> bytes:
    return content.encode() if isinstance(content, str) else b"".join(map(pickle.dumps, content))


def _loaded_dice(rolls: Iterator[float]) -> Any:
    from grader.sandbox.guest.runtime.loaded_dice import loaded

    sys.modules["random"].seed(0)
    return loaded(rolls)
