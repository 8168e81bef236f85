import platform
import sys

import click

from grader.cli.terminal import helping, lang_option, show, tell
from grader.sandbox.selftest import trials
from grader.sandbox.walls import selection
from grader.text import Text, say


@click.command("doctor", help=helping(say("Say which sandbox this computer uses, and try it.")))
@lang_option
def command() -> None:
    click.echo(f"Python {platform.python_version()}, {sys.platform}")
    results = list(trials())
    tell(_wall_in_use())
    packages = {name: selection.unavailable((name,)) for name in selection.ML_PACKAGES}
    holds = all(held for _, held in results)
    show("doctor.txt", results=results, packages=packages, holds=holds)
    sys.exit(0 if holds else 1)


def _wall_in_use() -> Text:
    kind, lacking = selection.chosen(), selection.linux_lacks()
    if kind == "linux":
        return say("The sandbox is Linux's own: Landlock and seccomp.")
    if kind == "trust":
        return say("There is no sandbox, since `--trust` was given.")
    if lacking in (None, "Linux"):
        return say("The sandbox is WebAssembly.")
    return say("The sandbox is WebAssembly, since the Linux one needs {what}.", what=lacking)
