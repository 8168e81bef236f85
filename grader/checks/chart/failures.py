"""A chart that is not the solution's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.checks.chart.model import IMAGES, Difference, Plot, images_of
from grader.checks.core.failure import Failure
from grader.checks.core.showing import cut
from grader.report import Artifact, Image
from grader.sandbox.observation import RunResult
from grader.text import Text

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence
    from grader.checks.core.failure import Rerun

_ITEMS_SHOWN = 20


class WrongChart(Failure, frozen=True, eq=False):
    expected: tuple[Plot, ...]
    actual: tuple[Plot, ...]
    found: Difference

    name = "chart"
    symptoms = ("grader.checks.chart.symptoms",)

    def sides(self, *, reveal: bool) -> tuple[str | None, str | None]:
        return in_words(self.expected), in_words(self.actual)

    def pictures(self, rerun: Rerun) -> tuple[Artifact | None, Artifact | None]:
        solved, tried = rerun(IMAGES)
        wanted, drawn = self.found.positions
        return _image(solved, self.expected, wanted), _image(tried, self.actual, drawn)

    def given_answer(self) -> object:
        return self.found.text.en

    def is_cut_short(self) -> bool:
        return self.found.topic in ("nothing", "title", "xlabel", "ylabel", "legend")

    def line(self, evidence: Evidence) -> None:
        return None

    def outcome(self, evidence: Evidence) -> Text:
        return self.found.text


def _image(run: RunResult, plots: tuple[Plot, ...], position: int) -> Image | None:
    """The figure that holds this plot."""
    images = images_of(run)
    figures = list(dict.fromkeys(it.figure for it in plots))
    number = figures.index(plots[position].figure) if plots else 0
    return images[number] if number < len(images) else None


def in_words(plots: tuple[Plot, ...]) -> str:
    """In matplotlib's own terms, which need no translation."""
    lines = []
    for plot in plots:
        for it in plot.series:
            items = [f"{item.shown}: {item.value:.8g}" for item in it.items[:_ITEMS_SHOWN]]
            items += ["…"] * (len(it.items) > _ITEMS_SHOWN)
            lines.append(f"{f'{it.kind} {it.label}'.strip()} ({', '.join(items)})")
        texts = {"title": plot.title, "xlabel": plot.xlabel, "ylabel": plot.ylabel}
        lines += [f"{name}: {text}" for name, text in texts.items() if text]
        lines += ["legend"] * bool(plot.legend)
    return cut("\n".join(lines))
