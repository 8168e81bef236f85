"""A run as a conversation: what was printed before the first input, and after each."""

import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

from msgspec import Struct

from grader.checks.answers.lines import END_OF_TABLE, Line
from grader.sandbox.observation import Part

#: The most that is read of one run. Right answers print far less.
_MAX_CHARACTERS = 100_000
#: What Python and its libraries print round a value, which is no part of it.
_WRAPPING = re.compile(
    r"\bnp\.[a-z]+\d*_?(?=\()|\b(?:dict_[a-z]+|array|Counter|deque)(?=\()|\b0[box](?=[\da-f]+\b)"
    r"|^Empty DataFrame\nColumns: .*\nIndex: \[\]$",
    re.MULTILINE,
)
_FOOTER = re.compile(r"(?:Series\(\[\], )?(?:Name: [^,\n]*, )?(?:Length: \d+, )?dtype: \w+\)?")
_LONG_RUN = re.compile(r"[^\x00-\x7f\w]{256}")
_ASKING = re.compile(r"^\W*(?:please )?(?:enter|press|type|choose|select)\b|[:?>]-? *$", re.I)


class Shown(Struct, frozen=True):
    """What a program was given on one example, and what it showed."""

    transcript: tuple[Part, ...]
    #: It crashed or met a limit.
    stopped: bool = False
    #: The expression that was evaluated, if the example is a call.
    call: str = ""
    #: The values that replaced the program's own data, as code.
    given: tuple[str, ...] = ()
    files: dict[str, bytes] = {}
    tolerance: float | None = None
    any_order: bool = False


class Turn(Struct, frozen=True):
    #: The prompt and the line typed just before. Both are empty in the first turn.
    prompt: str
    typed: str
    printed: str


def turns_of(transcript: Sequence[Part]) -> list[Turn]:
    """An input of nothing, as at "Press Enter", starts no new turn."""
    turns = []
    prompt = typed = ""
    printed: list[str] = []
    room = _MAX_CHARACTERS
    for part in transcript:
        if part.kind == "out":
            printed.append(part.text[:room])
            room -= len(printed[-1])
        elif part.kind == "ask" and part.answer:
            turns.append(Turn(prompt, typed, _plain("".join(printed))))
            prompt, typed, printed = part.text, _plain(part.answer), []
        elif part.kind == "ask":
            printed.append("\n")
    return [*turns, Turn(prompt, typed, _plain("".join(printed)))]


def _plain(text: str) -> str:
    if not text.isascii():
        # Normalising is quadratic in a run of combining marks, so very long runs are broken up.
        text = normalize("NFC", _LONG_RUN.sub("\\g<0>\u034f", text))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "dtype: " in text:
        text = _FOOTER.sub(f"\n{END_OF_TABLE}\n", text)
    return _WRAPPING.sub("", text) if text else text


def prompt_wording(
    runs: Sequence[tuple[Sequence[Turn], Sequence[Sequence[Line]]]],
) -> frozenset[str]:
    """The wording of menus and printed prompts. A run is its turns, and the lines of each."""
    # A printed prompt comes before every input of its kind, and nowhere else.
    before: dict[str, Counter[str | None]] = {}
    asked: Counter[str | None] = Counter()
    asking = set()
    for turns, run in runs:
        prompts = [*(_without_digits(it.prompt) for it in turns[1:]), None]
        asked.update(prompts)
        for lines, prompt in zip(run, prompts, strict=True):
            for wording in {it.wording for it in lines}:
                before.setdefault(wording, Counter())[prompt] += 1
            if lines and prompt is not None and _ASKING.search(lines[-1].text):
                asking.add(lines[-1].wording)
    return frozenset(
        wording
        for wording, seen in before.items()
        if wording and None not in seen
        if wording in asking or all(asked[prompt] == n for prompt, n in seen.items())
    )


def _without_digits(prompt: str) -> str:
    return "".join(it for it in prompt if not it.isdigit())
