import sys
from concurrent.futures import ThreadPoolExecutor

import click
import msgspec

from grader.authoring.new_exercise import refresh
from grader.authoring.verify.verification import verify_named
from grader.cli.terminal import helping, lang_option, show
from grader.errors import GraderError
from grader.exercise.lookup import folders
from grader.sandbox.pool import cores
from grader.text import say


@click.command("verify", help=helping(say("For teachers: prove that exercises are sound.")))
@click.argument("ex", nargs=-1)
@click.option(
    "--all", "everything", is_flag=True, help=helping(say("Verify every listed exercise."))
)
@click.option("--json", "as_json", is_flag=True, help=helping(say("Answer in JSON.")))
@click.option(
    "--refresh",
    "refreshing",
    is_flag=True,
    help=helping(say("First rewrite the sample run in the starter.")),
)
@lang_option
def command(ex: tuple[str, ...], everything: bool, as_json: bool, refreshing: bool) -> None:
    names = dict.fromkeys([*ex, *(folders() if everything else ())])
    if not names:
        raise GraderError(say("Name an exercise to verify, or write `--all`."))
    for name in names if refreshing else ():
        refresh(name)
    verified = []
    workers = ThreadPoolExecutor(cores())
    try:
        for verification in workers.map(verify_named, names):
            verified.append(verification)
            if not as_json:
                show("verify.txt", verification=verification)
    finally:
        workers.shutdown(cancel_futures=True)
    if as_json:
        click.echo(msgspec.json.encode(verified))
    elif len(verified) > 1:
        show("verify-total.txt", verified=verified)
    severities = {finding.severity for it in verified for finding in it.findings}
    sys.exit(2 if "error" in severities else 1 if "fault" in severities else 0)
