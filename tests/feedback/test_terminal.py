"""After changing a template, run these with UPDATE_TRANSCRIPTS=1 and read the diff."""

import os
from pathlib import Path

from click import unstyle
from msgspec.structs import replace

import grader
from grader.rendering import render

TRANSCRIPT = Path(__file__).parent / "terminal.txt"


def screen(exercise, source, *, count=1, fix=None, wants_fix=False):
    report = replace(grader.grade(exercise, source), fix=fix)
    verdict = render("verdict.txt", "both", exercise=exercise, report=report)
    hints = render(
        "hints.txt", "both", report=report, source=source, count=count, wants_fix=wants_fix
    )
    return unstyle(verdict + hints)


def test_the_screens_are_those_of_the_transcript(attempts, write_exercise, monkeypatch, caplog):
    exercise = grader.load("nearest-neighbour")
    source = {it.stem: it.read_text("utf-8") for it in attempts.glob("*.py")}
    doubling = grader.load(
        write_exercise(
            '[[check]]\ninput = ["4"]', "print('Twice:', 2 * int(input()))\nprint('Bye')"
        )
    )
    screens = [
        screen(exercise, source["right-plain"]),
        screen(exercise, source["no-root"], count=2, fix=source["right-plain"]),
        screen(exercise, source["label-typo"], wants_fix=True),
        screen(exercise, source["drops-zeros"]),
        screen(doubling, "print('Twice: ', 2 * int(input()))\nprint('Bye')"),
        screen(doubling, "print('Bye')\nprint('Twice:', 2 * int(input()))"),
    ]
    # What is left to say when the rules themselves fail.
    with monkeypatch.context() as broken:
        broken.setattr("grader.feedback.priority.best_hint", None)
        screens.append(screen(doubling, "print('Twice:', 8)\nprint('Bye')\n1 / 0"))
        broken.setattr("grader.feedback.priority.plain_hint", None)
        screens.append(screen(doubling, "pass"))
    caplog.clear()
    shown = ("=" * 80 + "\n").join(screens)
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        TRANSCRIPT.write_text(shown, "utf-8")
    assert shown == TRANSCRIPT.read_text("utf-8")


def test_a_program_cannot_command_the_terminal_through_its_hint(write_exercise):
    exercise = grader.load(write_exercise("[[check]]", "print('Hello there')"))
    report = grader.grade(exercise, r"print('Hello \x1b[2J\u202e`there')")
    shown = render("hints.txt", "en", report=report, source="", count=1, wants_fix=False)
    assert "\x1b[2J" not in shown
    assert "\u202e" not in shown
    assert report.hints[0].text.en.count("`") % 2 == 0
