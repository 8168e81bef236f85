import click

from grader.cli.terminal import helping, lang_option, tell
from grader.errors import GraderError
from grader.text import say


@click.command("worker", help=helping(say("Run programs for a classroom on other machines.")))
@click.option(
    "--jobs",
    type=click.IntRange(1, 128),
    metavar="N",
    help=helping(say("How many cores to offer. All of them, unless stated.")),
)
@lang_option
def command(jobs: int | None) -> None:
    from grader.classroom import cluster
    from grader.sandbox import pool
    from grader.sandbox.walls import selection

    if selection.trusted():
        raise GraderError(say("A worker runs other people's code, so `--trust` cannot be used."))
    url = cluster.broker_url()
    if url is None:
        example = "redis://:PASSWORD@HOST:6379/0"
        raise GraderError(say("Set `GRADER_BROKER_URL`, such as `{example}`.", example=example))

    from grader.classroom.cluster.worker import Worker

    worker = Worker(url, jobs or pool.cores())

    def announce() -> None:
        tell(say("The worker is taking jobs from {place}.", place=worker.broker.place))
        tell(say("Ctrl+C stops it."))

    worker.run(announce)
