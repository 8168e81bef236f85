"""What every command shares: the choice of language, and writing to the terminal."""

import os

import click

from grader.rendering import inert, render
from grader.text import CHOICES, Text, say


def language() -> str:
    """`--lang`, else `GRADER_LANG`, else both."""
    context = click.get_current_context(silent=True)
    choice = (context and context.meta.get("lang")) or os.environ.get("GRADER_LANG", "").lower()
    return choice if choice in CHOICES else "both"


def helping(text: Text, between: str = "\n\n") -> str:
    """The text as a command's or an option's help."""
    return between.join(text.shown(language()))


def _remember(context: click.Context, _: click.Parameter, choice: str | None) -> None:
    context.meta["lang"] = choice


lang_option = click.option(
    "--lang",
    type=click.Choice(CHOICES, case_sensitive=False),
    is_eager=True,
    expose_value=False,
    callback=_remember,
    help=helping(say("The language to answer in.")),
)


def _trust(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    """Set the sandbox up for this command."""
    from grader.sandbox.execution import default_sandbox
    from grader.sandbox.walls import selection

    def set_trust(on: bool) -> None:
        default_sandbox().close()
        selection.trust(on)

    # Threads have no context of their own, so they cannot look the language up.
    def announce(text: Text) -> None:
        with context.scope(cleanup=False):
            tell(text, err=True)

    default_sandbox().walls.announce = announce
    if wanted:
        set_trust(True)
        context.call_on_close(lambda: set_trust(False))


trust_option = click.Option(
    ["--trust"],
    is_flag=True,
    expose_value=False,
    callback=_trust,
    help=helping(say("Run code outside the sandbox. Only for code that is your own.")),
)


def show(template: str, /, *, err: bool = False, **values: object) -> None:
    click.echo(render(template, language(), **values), nl=False, err=err)


def tell(text: Text, *, err: bool = False) -> None:
    for wording in text.shown(language()):
        click.echo(inert(wording), err=err)


def complain(text: Text) -> None:
    tell(text, err=True)
