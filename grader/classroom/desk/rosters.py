"""Find the pupils in a table, as schools keep it."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

from grader.classroom.desk.typed_text import in_digits, one_line
from grader.classroom.models import roll_key
from grader.errors import GraderError
from grader.text import Text, say

MAX_PUPILS = 500
Table = list[list[str]]

_PUPIL = (
    "students?|pupils?|candidates?|child|scholar|learner|trainee|boys?|girls?"
    "|chh?atra|vidyarthi"
    "|छात्रा?|छात्रों|छात्राओं|वि(द्यार्थी|धार्थी|द्यार्थियों)|(परीक्षा|शिक्षा|अभ्य)र्थी"
    "|बच्च[ाेी]|बच्चों|बालक|बालकों|बालिका|बालिकाओं"
)
_FILLER = re.compile(
    f"{_PUPIL}|of|the|s|full|in|english|hindi|block|capitals?|letters|or|ka|का|की|के|या|व|एवं|अथवा|पूरा|हिंदी|हिन्दी|अंग्रेजी|में"
)
_NUMBER = "(no|number|num|संख्या|सं|नंबर|नम्बर|नं|क्रमांक)"
# Each is matched with a heading that has lost its fillers and spaces. The best come first.
_NAME = ("(student|pupil|full)?(names?|naam|नाम)", "(first|given)name|(प्रथम|पहला)नाम")
_PARENT = "father|mother|guardian|parent|pita|mata|पिता|माता|पति|अभिभावक|पालक"
_PARENTS_NAME = (f"(name|नाम)?({_PARENT})+s?(name|naam|नाम)?",)
#: Any other heading that ends in "name", unless it is somebody else's.
_OTHERS = f"{_PARENT}|teacher|school|class|house|village|user|last|sur|family"
_OTHERS += "|शिक्षक|अध्यापक|विद्यालय|शाला|स्कूल|कक्षा|गाँव|गांव|ग्राम|उप|अंतिम|कुल"
_SOME_NAME = (f"(?!.*({_OTHERS})).+(name|नाम)",)
_SURNAME = ("(last|sur|family)name|उपनाम|सरनेम|(अंतिम|कुल)नाम",)
_ROLL = (
    f"(class|कक्षा)?(roll|रोल|अनुक्रमांक|अनु){_NUMBER}?|r{_NUMBER}",
    ".*(roll(?!ment)|रोल|अनुक्रमांक).*",
    f"(student)?id|(admission|admn?|enroll?ment|reg|registration|प्रवेश|नामांकन){_NUMBER}?",
    f"(sr|sl|serial|क्रम?|क)?{_NUMBER}|sn|sno|sr|क्रम?|क्रस",
)
_NUMBERED = re.compile(r"(\d+)\s*[.):\-–]?\s+(\D.*)|(\d+)[.)](\D.*)")
_NOT_A_PUPIL = re.compile(
    r"(grand )?(total|class|कक्षा|section|signature|हस्ताक्षर|note)([\s:\-].*)?"
    rf"|(कुल|योग)( (योग|संख्या|{_PUPIL}))*[\s\d:=-]*"
    r"|.*\s(school|vidyalaya|विद्यालय|स्कूल)(\W.*)?",
    re.IGNORECASE,
)


class Columns(Struct, frozen=True):
    """Positions in a row, from 0."""

    #: None if the teacher must say.
    name: int | None
    surname: int | None = None
    roll: int | None = None


class Line(Struct, frozen=True):
    #: As a spreadsheet numbers it.
    row: int
    #: Empty if the table gives none.
    roll: str
    name: str


class Roster(Struct, frozen=True):
    columns: Columns
    #: The header, or else the first pupil's row: something to know each column by.
    headings: list[str]
    lines: list[Line]
    #: The number and the text of each row that holds something, but no pupil.
    left_out: list[tuple[int, str]]


def roster_in(table: Table, columns: Columns | None = None) -> Roster:
    """Raises `GraderError` for a roster that would be misread. `columns` overrules the guess."""
    table = _in_columns([[one_line(cell) for cell in row] for row in table])
    filled = [(number, row) for number, row in enumerate(table, 1) if any(row)]
    if len(filled) > MAX_PUPILS + 50:
        raise too_many()
    start, headed = _header(filled)
    body = [(number, row) for number, row in filled if number > start]
    columns = columns or headed or _guessed([row for _, row in body])
    header = table[start - 1] if headed else None
    lines, left_out = [], [(number, _text(row)) for number, row in filled if number < start]
    for block in _blocks(header, columns):
        for number, row in body:
            if row != header and (line := _line(number, row[block], columns)):
                lines.append(line)
            elif any(row[block]):
                left_out.append((number, _text(row[block])))
    headings = header or (table[lines[0].row - 1] if lines else body[0][1] if body else [])
    return Roster(columns, headings, lines, sorted(left_out))


def likeliest(sheets: dict[str, Table]) -> str:
    """The first sheet with a roster's header, or else the longest: a cover sheet has neither."""

    def fitness(title: str) -> tuple[bool, int]:
        filled = [(number, row) for number, row in enumerate(sheets[title], 1) if any(row)]
        start, columns = _header(filled)
        headed = columns is not None and columns.name is not None and filled[-1][0] > start
        return headed, 0 if headed else len(filled)

    return max(sheets, key=fitness)


def checked(roster: Roster) -> list[Line]:
    """The roster's pupils, each once. Raises `GraderError` if there are none, or rolls clash."""
    if roster.columns.name is None:
        raise GraderError(say("Which column holds the pupils' own names? No heading says so."))
    if not roster.lines:
        raise GraderError(say("No names were found. Put one pupil on each line."))
    if _is_in_an_old_hindi_font([it.name for it in roster.lines]):
        cause = say(
            "These names seem to be typed in the Kruti Dev font, or one like it, which stores "
            "Hindi as English letters. Convert the list to Unicode, with a font such as Mangal. "
            "If they are English names, begin each with a capital letter."
        )
        raise GraderError(cause)
    by_roll: dict[str | int, Line] = {}
    for line in roster.lines:
        first = by_roll.setdefault(roll_key(line.roll) or line.row, line)
        if first.name != line.name:
            cause = say(
                "Rows {first} and {second} both have the roll number {roll}.",
                first=first.row,
                second=line.row,
                roll=line.roll,
            )
            raise GraderError(cause)
    return list(by_roll.values())


def _is_in_an_old_hindi_font(names: list[str]) -> bool:
    """Kruti Dev and DevLys store राम कुमार as `jke dqekj`, in letters that are rare in names."""
    text = "".join(it for it in names if not it.istitle() and not it.isupper())
    typical, unusual = (len(re.findall(it, text)) for it in (r"[kjfqxzZ;'\"\[\]{}~`]", "[ai]"))
    return typical > 2 * unusual + 2


def too_many() -> GraderError:
    return GraderError(say("A class can have up to {n} pupils.", n=MAX_PUPILS))


def _text(row: list[str]) -> str:
    return " | ".join(filter(None, row))


def _blocks(header: list[str] | None, columns: Columns) -> list[slice]:
    """A list that is made for printing may go on beside itself, under the same headings."""
    name, roll = columns.name, columns.roll
    if header is None or name is None or roll is None or max(name, roll) >= len(header):
        return [slice(None)]
    pairs = list(zip(header[name:], header[roll:], strict=False))
    starts = [n for n, pair in enumerate(pairs) if pair == pairs[0] and (n == 0 or all(pair))]
    return [slice(start, end) for start, end in pairwise([*starts, None])]


def _in_columns(table: Table) -> Table:
    """Put typed lists into columns: `1. Asha` on each line, or all the names on one."""
    filled = [row for row in table if any(row)]
    header = _header(list(enumerate(filled)))[1]
    if len(filled) == 1 and len(filled[0]) > 2 and not (header or any(map(_is_roll, filled[0]))):
        return [[cell] for cell in filled[0]]
    if sum(bool(_NUMBERED.fullmatch(row[0])) for row in filled) * 2 <= len(filled):
        return table
    if header and len(filled[0]) > 1:
        return table
    found = [(_NUMBERED.fullmatch(row[0]), row) for row in table]
    return [[*filter(None, it.groups()), *row[1:]] if it else ["", *row] for it, row in found]


def _header(filled: list[tuple[int, list[str]]]) -> tuple[int, Columns | None]:
    """The header's row number, and its columns. One with a roll number beats a bare title."""
    found = []
    for number, row in filled[:30]:
        bare = [_bare(cell) for cell in row]
        name, roll = _column(bare, _NAME), _column(bare, _ROLL)
        if name is None and roll not in (None, other := _column(bare, _SOME_NAME)):
            name = other
        if name is not None:
            found.append((number, Columns(name, _column(bare, _SURNAME), roll)))
    if not found:
        return _header_without_names(filled)
    cells = {number: sum(map(bool, row)) for number, row in filled}
    number, columns = max(found, key=lambda it: (it[1].roll is not None, cells[it[0]]))
    below = [row for at, row in filled if at > number]
    if columns.roll is None and len(below) > 1 and columns.name:
        columns = Columns(columns.name, columns.surname, _roll_column(below, columns.name))
    elif columns.roll is not None and not any(row[columns.roll] for row in below):
        columns = Columns(columns.name, columns.surname)
    return number, columns


def _header_without_names(filled: list[tuple[int, list[str]]]) -> tuple[int, Columns | None]:
    """Under such a header, a guess could give each pupil a father's name or a birthday."""
    for at, (number, row) in enumerate(filled[:30]):
        bare, below = [_bare(cell) for cell in row], [it for _, it in filled[at + 1 :]]
        roll, has_parent = _column(bare, _ROLL), _column(bare, _PARENTS_NAME) is not None
        if any(map(_is_roll, row)) or sum(map(bool, row)) < 2 or not below:
            continue
        if has_parent or (roll is not None and len(_text_columns(below)) > 1):
            return number, Columns(None, None, roll)
    return 0, None


def _bare(heading: str) -> list[str]:
    """A heading without its small words; and each half of one that is in two languages."""
    plain = unicodedata.normalize("NFKD", heading).casefold().replace("\u093c", "")
    plain = re.sub("[\u200c\u200d]", "", plain)
    halves = re.findall("[a-z]+|[0-9]+", plain), re.findall("[\u0900-\u0963]+", plain)
    return [
        "".join(it for it in words if not _FILLER.fullmatch(it))
        or ("name" if any(re.fullmatch(_PUPIL, it) for it in words) else "")
        for words in halves
    ]


def _column(headings: list[list[str]], patterns: tuple[str, ...]) -> int | None:
    for pattern in patterns:
        for position, halves in enumerate(headings):
            if any(re.fullmatch(pattern, half) for half in halves):
                return position
    return None


def _guessed(rows: Table) -> Columns:
    width = len(rows[0]) if rows else 0
    names = _text_columns(rows)
    # A column such as the section or the gender says the same of many pupils.
    name = next((n for n in names if _differs(rows, n)), names[0] if names else 0)
    roll = _roll_column(rows, width)
    # With no numbers to make it a table, a comma is part of the name: `Sharma, Asha`.
    return Columns(name, 1 if roll is None and width == 2 and name == 0 else None, roll)


def _text_columns(rows: Table) -> list[int]:
    width = len(rows[0]) if rows else 0
    return [n for n in range(width) if _mostly(rows, n, lambda it: not _is_roll(it))]


def _roll_column(rows: Table, before: int) -> int | None:
    numbers = (n for n in range(before) if _mostly(rows, n, _is_roll))
    return next((n for n in numbers if _differs(rows, n)), None)


def _differs(rows: Table, column: int) -> bool:
    return len({row[column] for row in rows}) * 2 > len(rows)


def _mostly(rows: Table, column: int, fits: Callable[[str], bool]) -> bool:
    return sum(bool(row[column]) and fits(row[column]) for row in rows) * 2 >= len(rows)


def _is_roll(cell: str) -> bool:
    return bool(re.fullmatch(r"[\w./-]*", cell) and re.search(r"\d", cell)) and len(cell) <= 40


def _line(number: int, row: list[str], columns: Columns) -> Line | None:
    def cell(position: int | None) -> str:
        return row[position] if position is not None and 0 <= position < len(row) else ""

    name = f"{cell(columns.name)} {cell(columns.surname)}".strip()
    roll = re.sub(r"^['’]|(?<=\d)([.,]0{1,2}|[.)])$", "", in_digits(cell(columns.roll)))
    if re.search("\\?\\?|\ufffd|à[¤¥]", name):
        raise _in_row(number, say("The name has lost its letters. Save the list as .xlsx."))
    if short := re.fullmatch(r"(\d)(?:[.,](\d*))?E\+(\d\d?)", roll, re.IGNORECASE):
        decimals, power = short[2] or "", int(short[3])
        if len(decimals) < power:
            cause = say("Excel has cut the roll number short. Save the list as .xlsx.")
            raise _in_row(number, cause)
        roll = short[1] + decimals[:power]
    if len(name) > 200 or len(roll_key(roll)) > 40 or len(roll) > 40:
        raise _in_row(number, say("This is too long for a name or a roll number."))
    if not any(map(str.isalpha, name)) or _NOT_A_PUPIL.fullmatch(name):
        return None
    if columns.roll is not None and (not re.search(r"\d", roll) or _NOT_A_PUPIL.fullmatch(roll)):
        return None
    return Line(number, roll, name)


def _in_row(number: int, cause: Text) -> GraderError:
    return GraderError(say("Row {n}: {cause}", n=number, cause=cause))
