"""The fonts that a chart can use behind the wall."""

import logging
import os
import warnings
from dataclasses import replace
from pathlib import Path

import matplotlib
from matplotlib.font_manager import fontManager

_FOR_HINDI = "NotoSansDevanagari-Regular.ttf", "Lohit-Devanagari.ttf"


def settle() -> list[str]:
    """Keep matplotlib's own, and add one for Hindi if this computer has it. Gives that one's file.

    Links are resolved now, since the wall does not allow that.
    """
    own = [it for it in fontManager.ttflist if it.fname.startswith(matplotlib.get_data_path())]
    fontManager.ttflist = [replace(it, fname=os.path.realpath(it.fname)) for it in own]
    found = [it for name in _FOR_HINDI for it in Path("/usr/share/fonts").rglob(name)]
    files = [str(it.resolve()) for it in found[:1]]
    for file in files:
        fontManager.addfont(file)
        matplotlib.rcParams["font.family"] = ["sans-serif", fontManager.ttflist[-1].name]
    # A missing font or letter is not the pupil's mistake.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
    return files
