"""The data that a program's charts show."""

from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from grader.report import Image
from grader.sandbox.observation import RunResult, decode
from grader.sandbox.plan import Capture
from grader.text import Text

CHART, IMAGES = Capture("chart"), Capture("chart_images")

_PNG = b"\x89PNG\r\n\x1a\n"
SeriesKind = Literal[
    "line",
    "scatter",
    "bar",
    "barh",
    "stacked",
    "stackedh",
    "histogram",
    "histogramh",
    "pie",
    "guide",
]


class Item(Struct, frozen=True, array_like=True):
    """A point, a bar, a bin, or a slice with its percentage."""

    place: float
    #: None on an axis of numbers. Empty where an axis of names shows none.
    name: str | None
    value: float

    @property
    def shown(self) -> str:
        return self.name or f"{self.place:.10g}"


class Series(Struct, frozen=True):
    kind: SeriesKind
    label: str
    items: tuple[Item, ...]


class Plot(Struct, frozen=True):
    """One pair of axes, or one pie."""

    #: Plots of one figure have the same number.
    figure: int
    title: str
    xlabel: str
    ylabel: str
    #: How many entries it has.
    legend: int
    series: tuple[Series, ...]


class Difference(Struct, frozen=True):
    #: What differs, such as "value" or "title".
    topic: str
    text: Text
    #: Which of the solution's plots it is about, and which of the attempt's.
    positions: tuple[int, int] = (0, 0)


def charts_of(run: RunResult) -> tuple[Plot, ...]:
    """Whatever is not a list of charts counts as none."""
    if isinstance(captured := run.captured.get(CHART.key), str):
        with suppress(msgspec.DecodeError):
            plots = msgspec.json.decode(captured, type=tuple[Plot, ...])
            return tuple(it for it in plots if it.series and all(own.items for own in it.series))
    return ()


def images_of(run: RunResult) -> list[Image]:
    found = decode(run.captured.get(IMAGES.key))
    files = found if isinstance(found, list) else []
    return [Image(it) for it in files if isinstance(it, bytes) and it.startswith(_PNG)]
