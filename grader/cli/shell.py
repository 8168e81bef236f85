"""Write a command that its reader can paste."""

import os
import shlex


def quoted(argument: object) -> str:
    """As it must be typed in a command. Windows knows only double quotes."""
    text = str(argument)
    if os.name != "nt":
        return shlex.quote(text)
    return f'"{text}"' if " " in text else text
