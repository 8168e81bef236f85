"""Put the complaints of the TOML reader and of the model into a teacher's words."""

import difflib
import re

import msgspec

from grader.exercise import model
from grader.exercise.toml_positions import Place
from grader.text import Text, joined, say

_TABLES: dict[str, type[msgspec.Struct]] = {
    "": model.Spec,
    "todo": model.Todo,
    "check": model.Check,
    "mistake": model.Mistake,
    "limits": model.RaisedLimits,
}


def explain_syntax(error: Exception, toml: str) -> tuple[int, Text]:
    """The line of a slip in TOML, and what to do about it."""
    complaint, _, where = str(error).partition(" (at ")
    if at := re.match(r"line (\d+), column (\d+)", where):
        line, column = int(at[1]), int(at[2])
    else:  # Something was still open at the end of the file.
        line, column = toml.rstrip().count("\n", 0, _unclosed_quote(toml)) + 1, 1
    text = toml.split("\n")[line - 1]
    return line, joined(
        say("This is not valid TOML."), _mending(complaint, text, text[column - 1 :])
    )


def _unclosed_quote(toml: str) -> int | None:
    for quotes in '"""', "'''":
        if toml.count(quotes) % 2:
            return toml.rfind(quotes)
    single = re.search(r"= *'[^'\n]*$", toml, re.MULTILINE)
    return single.start() if single else None


def _mending(complaint: str, line: str, rest: str) -> Text:
    """`rest` is the line from the place where the reader gave up."""

    def says(*openings: str) -> bool:
        return complaint.startswith(openings)

    unclosed = says(
        "Unterminated string", "Illegal character '\\n'", "Found invalid character '\\n'"
    )
    unclosed |= says("Expected \"'")
    if rest.startswith(tuple("“”‘’")) or (unclosed and line.rstrip("], ").endswith(tuple("”’"))):
        return say('Type plain quotes (`"`) in place of the curly ones.')
    if rest and not rest[0].isprintable():
        code = f"U+{ord(rest[0]):04X}"
        return say("An invisible character ({code}) is here. Type this line afresh.", code=code)
    if unclosed:
        return say('A closing quote is missing. Text of several lines goes between `"""`.')
    if says("Invalid value") and rest.startswith(("True", "False")):
        return say("Write `true` and `false` in small letters.")
    if says("Invalid value", "Invalid date"):
        return say('Text and Python go in quotes, as in `value = "total"`. A list ends with `]`.')
    if says("Expected newline"):
        return say("Something follows the value. Put it all in quotes, with `'` for those inside.")
    if says("Unescaped", "Invalid hex", "Escaped character"):
        return say("Inside double quotes, write a backslash twice: `\\\\`.")
    if says("Unclosed array"):
        return say("A comma or a closing `]` is missing, here or on the line before.")
    if says("Unclosed inline", "Invalid initial character"):
        return say("A key is missing, or a `{{ ... }}` is not closed on the line where it opens.")
    if says("Cannot", "Duplicate"):
        return say("This key is given twice. Each check needs its own line in double brackets.")
    if says("Expected ']"):
        return say("A heading is one word in double brackets, as in `[[check]]`.")
    if says("Expected '='", "Invalid statement"):
        return say("Each line is `key = value`, and a comment begins with `#`.")
    return say("The value is too long or too deeply nested.")


def explain_mismatch(error: msgspec.ValidationError) -> tuple[Place, Text]:
    complaint, _, path = str(error).rpartition(" - at `$")
    complaint, path = (complaint, path) if complaint else (path, "")
    place = [int(part) if part.isdigit() else part for part in re.findall(r"\w+", path)]
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    if unknown := re.match(r"Object contains unknown field `(.*)`", complaint, re.DOTALL):
        return [*place, unknown[1]], _unknown_key(unknown[1], key)
    if missing := re.match(r"Object missing required field `(.*)`", complaint):
        return place, say("The key `{key}` is missing.", key=missing[1])
    if key in ("todo", "check", "mistake"):
        return place, say("Start each `{key}` with double brackets, as in `[[{key}]]`.", key=key)
    return place, _wrong_value(key, complaint)


def explain_language(name: str) -> Text:
    return _unknown_key(name, "text")


def _wrong_value(key: str, complaint: str) -> Text:
    if "of length" in complaint:
        return say("`{key}` cannot be empty.", key=key)
    if bound := re.search(r"` ([<>]=?) (\S+)", complaint):
        limit = f"{bound[1]} {float(bound[2]):.12g}"
        return say("`{key}` must be a number that is {limit}.", key=key, limit=limit)
    wanted = re.findall(r"\w+", complaint.partition(", got")[0])
    if key in ("given", "for_any"):
        return say('Write a name and Python in quotes: `{key}.marks = "[4, 7]"`.', key=key)
    if key == "limits":
        return say("Name the limit, as in `limits.seconds = 5`.")
    if "int" in wanted:
        return say("`{key}` takes a whole number, without quotes.", key=key)
    if "float" in wanted:
        return say("`{key}` takes a number, without quotes.", key=key)
    if wanted[1:] == ["bool"]:
        return say("`{key}` takes `true` or `false`, without quotes.", key=key)
    return say("`{key}` takes text in quotes.", key=key)


def _unknown_key(name: str, table: str) -> Text:
    known = _TABLES.get(table, Text).__struct_encode_fields__
    homes = {it for it, kind in _TABLES.items() if name in kind.__struct_encode_fields__}
    nearest = difflib.get_close_matches(name[:100].lower(), known, n=1, cutoff=0)[0]
    if nearest in (f"{name}s", name.removesuffix("s")):
        homes.clear()
    if "todo" in homes:
        return say(
            "`{key}` belongs straight under a `[[todo]]` line, or at the top of the file.", key=name
        )
    if "" in homes:
        return say("`{key}` belongs at the top of the file, above every `[[...]]` line.", key=name)
    if "check" in homes:
        return say("`{key}` belongs in a check, under a `[[check]]` line.", key=name)
    if "limits" in homes:
        return say("Write this as `limits.{key}`, at the top of the file.", key=name)
    return say("There is no key `{key}`. Did you mean `{nearest}`?", key=name, nearest=nearest)
