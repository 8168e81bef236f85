"""Find the first difference between two programs' charts: kind, then data, then labels."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from grader.checks.chart.items import Comparer
from grader.checks.chart.model import Difference, Item, Plot, Series, SeriesKind
from grader.checks.core.quoting import code
from grader.text import Text, joined, say

T = TypeVar("T")

_BARS = ("bar", "barh", "stacked", "stackedh")
UNREADABLE = Difference(
    "size",
    say("Your chart is too large to check. Look at `figsize`, and at how many values it has."),
)


def difference(
    expected: Sequence[Plot], actual: Sequence[Plot], tolerance: float | None
) -> Difference | None:
    if expected and not actual:
        return Difference("nothing", say("Your program makes no chart with data in it."))
    if len(expected) != len(actual):
        text = say(
            "The number of charts should be {expected}, but your program makes {actual}. "
            "A new chart begins after each `plt.show()`.",
            expected=len(expected),
            actual=len(actual),
        )
        return Difference("charts", text)

    def first(wanted: Plot, drawn: Plot) -> Difference | None:
        return next(_differences(wanted, drawn, Comparer(tolerance)), None)

    for wanted, drawn in _unmatched(expected, actual, first):
        if (found := first(wanted, drawn)) and len(actual) > 1:
            which = say("Look at your chart number {n}.", n=actual.index(drawn) + 1)
            positions = expected.index(wanted), actual.index(drawn)
            return Difference(found.topic, joined(which, found.text), positions)
        return found
    return None


def _unmatched(
    expected: Sequence[T], actual: Sequence[T], differs: Callable[[T, T], object]
) -> list[tuple[T, T]]:
    """Those that have no equal in any order, paired in their own order."""
    wanted, spare = [], list(actual)
    for it in expected:
        if (equal := next((own for own in spare if not differs(it, own)), None)) is None:
            wanted.append(it)
        else:
            spare.remove(equal)
    return list(zip(wanted, spare, strict=True))


def _differences(expected: Plot, actual: Plot, comparer: Comparer) -> Iterator[Difference]:
    wanted, drawn = _by_kind(expected), _by_kind(actual)
    if "guide" not in wanted and len(drawn) > 1:
        drawn.pop("guide", None)
    if wanted.keys() != drawn.keys():
        yield _wrong_kind(list(wanted), list(drawn))
    for kind, own in wanted.items():
        yield from _data_differences(own, drawn[kind], comparer)
    if expected.title.strip() and not actual.title.strip():
        yield Difference("title", say("The data is right, but the chart has no title."))
    if "pie" not in wanted and expected.xlabel.strip() and not actual.xlabel.strip():
        yield Difference("xlabel", say("The data is right, but the x axis has no label."))
    if "pie" not in wanted and expected.ylabel.strip() and not actual.ylabel.strip():
        yield Difference("ylabel", say("The data is right, but the y axis has no label."))
    labels, own_labels = (
        [it.strip().casefold() for it in (plot.xlabel, plot.ylabel)] for plot in (expected, actual)
    )
    if all(labels) and labels != own_labels and labels == own_labels[::-1]:
        yield Difference("labels", say("The labels of your x and y axes have changed places."))
    if expected.legend and not actual.legend:
        text = say(
            "The data is right, but the chart has no legend. Give each series a `label`, "
            "and then call `legend()`."
        )
        yield Difference("legend", text)
    if actual.legend < min(expected.legend, len(actual.series)):
        yield Difference("entries", say("The data is right, but the legend leaves out a series."))


def _by_kind(plot: Plot) -> dict[SeriesKind, list[Series]]:
    """Points on a line are only its markers. The lowest bars of a stack are part of it."""
    on_lines = {item for it in plot.series if it.kind == "line" for item in it.items}
    kinds = {it.kind for it in plot.series}
    stacks: dict[SeriesKind, SeriesKind] = {"bar": "stacked", "barh": "stackedh"}
    found: dict[SeriesKind, list[Series]] = {}
    for it in plot.series:
        if not (it.kind == "scatter" and on_lines.issuperset(it.items)):
            kind = stacks[it.kind] if stacks.get(it.kind) in kinds else it.kind
            found.setdefault(kind, []).append(it)
    return found


def _wrong_kind(wanted: list[SeriesKind], drawn: list[SeriesKind]) -> Difference:
    names = {
        "line": say("points joined by a line"),
        "scatter": say("points that are not joined"),
        "bar": say("upright bars"),
        "barh": say("horizontal bars"),
        "stacked": say("upright bars on top of one another"),
        "stackedh": say("horizontal bars joined end to end"),
        "histogram": say("an upright histogram"),
        "histogramh": say("a horizontal histogram"),
        "pie": say("a pie"),
        "guide": say("a straight line right across"),
    }
    missing, extra = (
        [it for it in wanted if it not in drawn],
        [it for it in drawn if it not in wanted],
    )
    if missing and extra:
        text = say(
            "Your chart shows {actual}, but it should show {expected}.",
            actual=names[extra[0]],
            expected=names[missing[0]],
        )
    elif missing:
        text = say("Your chart should also show {expected}.", expected=names[missing[0]])
    else:
        text = say("Your chart also shows {actual}, which it should not.", actual=names[extra[0]])
    return Difference("kind", text)


def _data_differences(
    wanted: list[Series], drawn: list[Series], comparer: Comparer
) -> Iterator[Difference]:
    kind = wanted[0].kind

    def differs(expected: Series, actual: Series) -> Difference | None:
        found = comparer.difference(kind, expected.items, actual.items)
        if found and len(drawn) > 1:
            return Difference(found.topic, joined(_which(actual, drawn), found.text))
        return found

    # Where both use the same labels, each label must be on its own data.
    labelled = {it.label.casefold(): it for it in drawn}
    if len(labelled) == len(drawn) and sorted(labelled) == sorted(
        it.label.casefold() for it in wanted
    ):
        yield from filter(None, (differs(it, labelled[it.label.casefold()]) for it in wanted))
    if kind in ("scatter", "guide", *_BARS):
        # One call may draw them all, or each may have its own.
        expected, actual = ([item for it in own for item in it.items] for own in (wanted, drawn))
        if kind in _BARS and _overlap(actual) and not _overlap(expected):
            yield Difference(
                "overlap", say("Some of your bars are in one place, so one hides another.")
            )
        yield from filter(None, [comparer.difference(kind, expected, actual)])
    elif len(wanted) != len(drawn):
        text = say(
            "The number of series in the chart should be {expected}, but yours has {actual}.",
            expected=len(wanted),
            actual=len(drawn),
        )
        yield Difference("series", text)
    else:
        pairs = _unmatched(wanted, drawn, lambda a, b: comparer.difference(kind, a.items, b.items))
        yield from filter(None, (differs(*it) for it in pairs))


def _which(series: Series, among: list[Series]) -> Text:
    if series.label:
        return say("Look at the series `{label}`.", label=code(series.label))
    return say("Look at series number {n}.", n=among.index(series) + 1)


def _overlap(bars: list[Item]) -> bool:
    return any(a == b for a, b in pairwise(sorted(it.place for it in bars)))
