from contextlib import suppress
from pathlib import Path

import click

from grader.cli.terminal import helping, lang_option, language, tell
from grader.errors import SandboxError
from grader.exchange.exporters import gradescope
from grader.exchange.exporters.atomic_files import replacing
from grader.exchange.exporters.outputs import check_target
from grader.exercise.loading import load
from grader.judge.solving import answer_key
from grader.text import say


@click.command("export", help=helping(say("Package an exercise for another platform.")))
@click.argument("platform", type=click.Choice(["gradescope"], case_sensitive=False))
@click.argument("ex")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=helping(say("The name of the zip to write.")),
)
@lang_option
def command(platform: str, ex: str, out: Path | None) -> None:
    exercise = load(ex)
    out = out or Path(f"{exercise.id}-{platform}.zip")
    check_target(out, [".zip"])
    # A fault is better met here than in Gradescope's build, whose Linux may run what we cannot.
    with suppress(SandboxError):
        answer_key(exercise)
    with replacing(out) as file:
        file.write(gradescope.autograder(exercise, language()))
    tell(
        say(
            "Upload {path} under Configure Autograder, and set the autograder's points to {marks}.",
            path=out,
            marks=f"{exercise.marks:g}",
        )
    )
    if exercise.packages:
        text = say(
            "This exercise needs {names}, which runs only where Gradescope's computer has "
            "Landlock. Hand in the solution there as a test. If it is not graded, download the "
            "submissions and use `grader batch`.",
            names=", ".join(exercise.packages),
        )
        tell(text, err=True)
