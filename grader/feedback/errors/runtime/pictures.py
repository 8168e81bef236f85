"""The usual slips with the turtle and with matplotlib."""

import re

from grader.feedback.errors.runtime.crash_site import CrashSite
from grader.rules import Finding, Found, rule
from grader.text import say


@rule("TurtleGraphicsError", r"^bad color string: (.*)")
def unknown_colour(site: CrashSite, name: str) -> Found:
    return say("The turtle knows no colour called `{name}`. Check its spelling.", name=name)


@rule("TurtleGraphicsError", r"^bad color sequence")
def colour_out_of_range(site: CrashSite) -> Found:
    return say(
        "A colour's three numbers must each be from 0 to 1. To use numbers up to 255, call "
        "`colormode(255)` first."
    )


@rule("TypeError", r"^RawTurtle\.\w+\(\) missing")
def turtle_not_made(site: CrashSite) -> Found:
    found = re.search(r"^[^#\n]*= *(\w+\.)?(Turtle|Pen) *$", site.source, re.MULTILINE)
    if found is None:
        return None
    line = site.source.count("\n", 0, found.end()) + 1
    text = say(
        "Line {line} names `{name}`, but makes no turtle. That needs brackets after the name.",
        line=line,
        name=found[2],
    )
    return Finding(text, line)


@rule("TypeError", r"^RawTurtle\.(\w+)\(\) (?:missing|takes)")
def turtle_wrong_arguments(site: CrashSite, name: str) -> Found:
    return say("The turtle's `{name}` gets too few or too many values in its brackets.", name=name)


@rule(
    "ValueError",
    "^x and y must (?:have same first dimension|be the same size)|^'labels?' must be of length"
    r"|^shape mismatch: objects cannot be broadcast to a single shape\. +Mismatch is between '[xy]",
)
def chart_lengths_differ(site: CrashSite) -> Found:
    return say(
        "A chart pairs its lists item by item, but these are not equally long. Print the `len` "
        "of each."
    )
