"""What differs between shells: how an argument is quoted, and who expands a pattern."""

import os
import shlex


def quoted(argument: object) -> str:
    """As it must be typed in a command. Windows knows only double quotes."""
    text = str(argument)
    if os.name != "nt":
        return shlex.quote(text)
    return f'"{text}"' if " " in text else text


def with_patterns_attached(arguments: list[str]) -> list[str]:
    """`--name q1*` as `--name=q1*`.

    Windows' shells leave `*.py` to the program, so there Click expands every argument that fits
    a file's name. No file's name fits the joined form.
    """
    attached: list[str] = []
    for argument in arguments:
        if attached[-1:] == ["--name"]:
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached
