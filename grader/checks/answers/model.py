"""What is learned of the solution's answers. It is plain data, and is saved in the answer key."""

from typing import Literal

from msgspec import Struct

#: Whether the order of a series counts. One that is `as given` only follows the program's data,
#: and one that is `keyed` does so because a dictionary does.
Order = Literal["fixed", "as given", "keyed", "free"]


class Token(Struct, frozen=True, array_like=True, gc=False):
    """A word or a number, as printed."""

    text: str
    #: What stands between it and the token before it on its line.
    gap: str
    #: Its text without regard to case.
    word: str
    number: float | None

    @property
    def decimals(self) -> int:
        return len(self.text.partition(".")[2])


class Role(Struct, frozen=True):
    """One of the things that the solution works out: a value, or a series of them."""

    label: str
    #: The wording of its line. Series of one line are the columns of a table.
    template: str
    is_number: bool
    order: Order
    #: The decimals to which the solution rounds it, if it does.
    decimals: int | None
    #: The relative error that comes of another value for pi.
    slack: float
    #: The solution chose its capitals, or the marks between its words.
    exact_case: bool
    exact_marks: bool


class Case(Struct, frozen=True):
    """The answers to one example, or to one turn of it."""

    example: int
    #: The turns that it covers, as for a slice.
    start: int
    end: int | None
    #: What was asked for, as by a menu. Only the messages of one group need to be told apart.
    group: str
    #: For each role, its values, and the position in the output of the first.
    values: tuple[tuple[Token, ...], ...]
    positions: tuple[int, ...]
    #: For each role, the line of its first value.
    samples: tuple[str, ...]
    #: The wording that the solution chose here, and how it reads, with blanks for its values.
    messages: dict[str, str]
    #: Each message as it was printed.
    printed: dict[str, str]
    #: The messages that have no answer among their values.
    verdicts: frozenset[str]
    #: Values that it prints and that are no answers: numbers in its messages, echoed lists.
    mentioned: frozenset[float | str]
    #: The solution's lines that hold the values and the messages.
    lines: tuple[str, ...]


class Script(Struct, frozen=True):
    """One way to cut the runs into cases."""

    roles: tuple[Role, ...]
    cases: tuple[Case, ...]
    has_menu: bool
    #: What the solution ends with, come what may, in a `finally` block.
    closing: str

    @property
    def checks_something(self) -> bool:
        return bool(self.roles) or any(it.messages for it in self.cases)


class Learned(Struct, frozen=True):
    """What is learned from the examples of the whole program, or of one function."""

    #: Turn by turn, if the solution answers as it goes; then run by run, unless it has a menu.
    scripts: tuple[Script, ...]
    #: For each example, the words that may be values, and the rows of its pattern.
    data: tuple[frozenset[str], ...]
    patterns: tuple[tuple[str, ...], ...]
    #: Some answers are letters or other parts of the data's words.
    has_pieces: bool
    #: The most that the solution prints in one run, in characters.
    longest: int

    @property
    def checks_something(self) -> bool:
        return any(self.patterns) or self.scripts[0].checks_something

    def room(self, *, stopped: bool) -> int:
        """How many characters of an attempt's run are read. Only a flood has more."""
        return 10 * self.longest + (4000 if stopped else 30_000)

    def cases_of(self, example: int) -> list[Case]:
        return [it for it in self.scripts[0].cases if it.example == example]

    def lines_of(self, example: int) -> list[str]:
        """The solution's lines that were taken as its answer to an example."""
        return [
            *self.patterns[example],
            *(it for case in self.cases_of(example) for it in case.lines),
        ]


class Family(Struct, frozen=True, eq=False):
    """The examples that run the whole program, or those that call the same functions."""

    #: The run and the call of each.
    examples: tuple[tuple[int, int], ...]
    learned: Learned
    #: Its checks compare files, a chart or the like as well.
    has_other_aim: bool
