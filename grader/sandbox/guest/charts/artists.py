"""Read a chart's data from its artists. `checks/chart/model.py` describes the result."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy
from matplotlib import dates, ticker
from matplotlib.category import StrCategoryFormatter
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.container import BarContainer
from matplotlib.patches import Wedge

#: The first artist, which has the legend's label; the kind; and each item's place, name and value.
Series = tuple[Any, str, list[tuple[float, str | None, float]]]

_NAMING = StrCategoryFormatter | ticker.FixedFormatter | ticker.FuncFormatter
#: For the first artist of each histogram, its kind, the edges of its bins and their counts.
histograms: dict[Any, tuple[str, Any, Any]] = {}


def note_histogram(counts: Any, edges: Any, patches: Any, *, upright: bool) -> None:
    several = numpy.ndim(counts) > 1
    for own, drawn in zip(counts, patches, strict=True) if several else [(counts, patches)]:
        histograms[drawn[0]] = "histogram" if upright else "histogramh", edges, own


def chart_in(axes: Any) -> tuple[Any, dict[str, Any]] | None:
    """The first artist and the chart. None if the axes hold no data."""
    found = [*_lines(axes), *_points(axes), *_bars(axes), *_histograms(axes), *_pie(axes)]
    if not (found := [it for it in found if it[2]]):
        return None
    figure = axes.figure
    legend = axes.get_legend() or next(iter(figure.legends), None)
    entries = [it.get_text() for it in legend.get_texts()] if legend else []
    colours = [_colour(it) for it in legend.legend_handles] if legend else []
    # As for a reader, it is its colour that ties a series to a line of the legend.
    named = {it: text for it, text in zip(colours, entries, strict=False) if colours.count(it) == 1}
    labels = ["" if kind == "pie" else named.get(_colour(it), _label(it)) for it, kind, _ in found]
    titles = [axes.get_title(it) for it in ("center", "left", "right")]
    return found[0][0], {
        "title": "".join(titles) or figure.get_suptitle(),
        "xlabel": axes.get_xlabel() or figure.get_supxlabel(),
        "ylabel": axes.get_ylabel() or figure.get_supylabel(),
        "legend": len(entries),
        "series": [
            {"kind": kind, "label": label, "items": _finite(items)}
            for (_, kind, items), label in zip(found, labels, strict=True)
        ],
    }


def _colour(artist: Any) -> bytes:
    artist = artist[0] if isinstance(artist, BarContainer) else artist
    colour = getattr(artist, "get_facecolor", None) or getattr(artist, "get_color", lambda: "none")
    return bytes(to_rgba_array(colour())[:1].tobytes())


def _label(artist: Any) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else label


def _finite(items: list[tuple[float, str | None, float]]) -> list[tuple[float, str | None, float]]:
    return [(float(x), name, float(y)) for x, name, y in items if math.isfinite(x + y)]


def _namer(axis: Any, reach: float = 1e-9) -> Callable[[float], str | None]:
    """Gives the name at a place: None on an axis of numbers, and "" between the names."""
    formatter = axis.get_major_formatter()
    if isinstance(formatter, dates.AutoDateFormatter | dates.DateFormatter):
        return lambda place: _day(dates.num2date(place).replace(tzinfo=None))  # type: ignore[no-untyped-call]
    if axis is axis.axes.xaxis and (period := getattr(axis.axes, "freq", None)):
        start = sys.modules["pandas"].Period  # It counts a time series in periods since 1970.
        return lambda place: _day(start(ordinal=round(place), freq=period).to_timestamp())
    if not isinstance(formatter, _NAMING):
        return lambda place: None
    ticks = numpy.asarray(axis.get_majorticklocs(), float)
    names = formatter.format_ticks(ticks.tolist())

    def name_at(place: float) -> str:
        nearest = abs(ticks - place).argmin() if ticks.size else None
        return "" if nearest is None or abs(ticks[nearest] - place) > reach else names[nearest]

    return name_at


def _day(moment: Any) -> str:
    return str(moment).removesuffix(" 00:00:00")


def _lines(axes: Any) -> Iterator[Series]:
    name_at = _namer(axes.xaxis) if axes.lines else str
    for line in axes.lines:
        points = line.get_xydata().tolist()
        if line.get_transform() is not axes.transData:  # From `axhline` or `axvline`.
            upright = line.get_transform() is axes.get_xaxis_transform()
            yield line, "guide", [(0, None, it[0 if upright else 1]) for it in points[:1]]
            continue
        items = [(x, name_at(x), y) for x, y in points]
        if line.get_linestyle() != "None" and line.get_linewidth() and len(points) > 1:
            yield line, "line", items
        elif line.get_marker() not in ("None", "", " "):
            yield line, "scatter", items


def _points(axes: Any) -> Iterator[Series]:
    for it in axes.collections:
        if isinstance(it, PathCollection):
            name_at, points = _namer(axes.xaxis), numpy.ma.filled(it.get_offsets(), math.nan)
            yield it, "scatter", [(x, name_at(x), y) for x, y in points.tolist()]


def _bars(axes: Any) -> Iterator[Series]:
    for bars in axes.containers:
        if not isinstance(bars, BarContainer) or not bars or bars[0] in histograms:
            continue
        upright = bars.orientation != "horizontal"
        axis = axes.xaxis if upright else axes.yaxis
        # In a group, each bar stands a little to one side of its name.
        name_at = _namer(axis, reach=math.inf)
        places = [it.get_center()[0 if upright else 1] for it in bars]
        sizes = [it.get_height() if upright else it.get_width() for it in bars]
        kind = "stacked" if any(it.get_xy()[1 if upright else 0] for it in bars) else "bar"
        shift = _shift(places, axis.get_majorticklocs())
        items = [(x, name_at(x - shift), y) for x, y in zip(places, sizes, strict=True)]
        yield bars, kind if upright else f"{kind}h", items


def _shift(places: list[float], ticks: Any) -> float:
    """How far each bar stands from its own tick. The last of a group may be nearer to the next."""
    if len(places) != len(ticks) or len(places) < 2:
        return 0
    shifts, gap = numpy.sort(places) - numpy.sort(ticks), numpy.diff(numpy.sort(ticks)).min()
    return float(shifts[0]) if numpy.allclose(shifts, shifts[0]) and abs(shifts[0]) < gap else 0


def _histograms(axes: Any) -> Iterator[Series]:
    for it in filter(histograms.__contains__, axes.patches):
        kind, edges, counts = histograms[it]
        bins = zip(edges, edges[1:], counts, strict=False)
        yield it, kind, [(low, f"{low:.6g}–{high:.6g}", n) for low, high, n in bins]


def _pie(axes: Any) -> Iterator[Series]:
    wedges = [it for it in axes.patches if isinstance(it, Wedge)]
    names = [str(it.get_label()) for it in wedges]
    legend = axes.get_legend()
    if legend and not any(names) and len(legend.get_texts()) == len(wedges):
        names = [it.get_text() for it in legend.get_texts()]
    shares = [round((it.theta2 - it.theta1) / 3.6, 3) for it in wedges]
    if wedges:
        yield wedges[0], "pie", [(0, *it) for it in zip(names, shares, strict=True)]
