"""Find the commands, and turn every failure into a plain message and exit status 2."""

import importlib
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from grader.cli.terminal import complain, helping, trust_option
from grader.errors import GraderError
from grader.text import say

_COMMANDS = Path(__file__).parent / "commands"
_RUN_NO_CODE = ("backup", "restore")


def _offer_trust(command: click.Command) -> None:
    if isinstance(command, click.Group):
        for inner in command.commands.values():
            _offer_trust(inner)
    elif trust_option not in command.params:
        command.params.append(trust_option)


class _Commands(click.Group):
    """Each module in `commands/` is a command, and is imported only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(path.stem.replace("_", "-") for path in _COMMANDS.glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"grader.cli.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        if cmd_name not in _RUN_NO_CODE:
            _offer_trust(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(helping(say("Commands"), between=" / ")):
            for name in self.list_commands(ctx):
                command = self.get_command(ctx, name)
                paragraphs = ((command and command.help) or "").split("\n\n")
                for label, paragraph in zip((name, ""), paragraphs, strict=False):
                    formatter.write(f"  {label:16}{paragraph}\n")

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # A pipe or a legacy code page would otherwise refuse Hindi.
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        ctx.color = False if os.environ.get("NO_COLOR") else None
        try:
            return super().invoke(ctx)
        except GraderError as error:
            complain(error.text)
        except click.UsageError as error:
            where = (error.ctx or ctx).command_path
            cause = error.format_message()
            complain(say("{cause} `{command} --help` shows how.", cause=cause, command=where))
        except (KeyboardInterrupt, click.Abort):
            complain(say("Stopped before the job was done."))
        except (click.exceptions.Exit, BrokenPipeError):
            raise
        except OSError as error:
            name, cause = error.filename or "", error.strerror or str(error)
            complain(say("The computer refused: {cause} {path}", cause=cause, path=name))
        except Exception:
            # Python's own exit status would be 1, which means "not passed".
            sys.excepthook(*sys.exc_info())
            complain(say("The grader has a fault of its own, so the job was not done."))
        raise click.exceptions.Exit(2)


@click.group(
    cls=_Commands,
    help=helping(say("Check Python exercises, with hints in English and Hindi.")),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="grader")
def grader() -> None:
    pass
