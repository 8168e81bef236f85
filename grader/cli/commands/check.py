import sys
import time
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.terminal import helping, lang_option, language, show, tell
from grader.errors import GraderError
from grader.exchange.importers.programs import Program, legible, read_program
from grader.exercise.loading import load
from grader.exercise.model import Exercise
from grader.grading import grade_in_stages
from grader.rendering import prepare
from grader.report import Report
from grader.text import say

_WATCH_SECONDS = 0.1


@click.command("check", help=helping(say("Grade one attempt.")))
@click.argument("ex")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help=helping(say("Answer in JSON.")))
@click.option(
    "--hints",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help=helping(say("How many hints to show.")),
)
@click.option(
    "--fix", is_flag=True, help=helping(say("For teachers: show the smallest edit that passes."))
)
@click.option("--watch", is_flag=True, help=helping(say("Check again whenever the file is saved.")))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=helping(say("Also write the feedback as an .html page.")),
)
@lang_option
def command(
    ex: str, file: Path, as_json: bool, hints: int, fix: bool, watch: bool, out: Path | None
) -> None:
    exercise = load(ex)
    if out:
        from grader.exchange.exporters.outputs import check_target

        check_target(out, [".html"])
    if not as_json:
        prepare("verdict.txt", "hints.txt")

    def check(program: Program, before: Report | None) -> Report:
        report = _check(exercise, file, program, before, as_json, hints, fix, pictures=bool(out))
        if out:
            _write_page(out, exercise, file, program, report, hints)
        return report

    program = read_program(file)
    report = check(program, None)
    with suppress(KeyboardInterrupt):
        while watch:
            tell(say("Waiting for you to save the file. Ctrl+C stops."), err=True)
            program = _next_save(file, program)
            if not as_json:
                click.clear()
            report = check(program, report)
    sys.exit(0 if report.passed else 1)


def _check(
    exercise: Exercise,
    file: Path,
    program: Program,
    before: Report | None,
    as_json: bool,
    hints: int,
    fix: bool,
    *,
    pictures: bool,
) -> Report:
    report, locate = grade_in_stages(
        exercise, program.source, submission=legible(str(file)), pictures=pictures
    )
    if as_json:
        report = program.placed(locate(fix))
        click.echo(report.to_json())
        return report
    show("verdict.txt", exercise=exercise, report=report)
    report = program.placed(locate(fix))
    if before is not None:
        from grader.feedback.progress import with_progress

        report = with_progress(before, report)
    show("hints.txt", report=report, source=program.text, count=hints, wants_fix=fix)
    return report


def _write_page(
    out: Path, exercise: Exercise, file: Path, program: Program, report: Report, hints: int
) -> None:
    from grader.exchange.exporters.atomic_files import replacing
    from grader.exchange.exporters.html_reports import write_pupil_page
    from grader.exchange.results import Result

    result = Result(file.name, str(file), report, program)
    with replacing(out) as page:
        write_pupil_page(page, exercise, result, language(), hints)
    tell(say("Saved: {names}", names=out), err=True)


def _next_save(file: Path, last: Program) -> Program:
    """The file's next contents, once they hold still: an editor may empty or remove it first."""
    seen = last
    while True:
        time.sleep(_WATCH_SECONDS)
        with suppress(GraderError):
            earlier, seen = seen, read_program(file)
            if seen == earlier != last:
                return seen
