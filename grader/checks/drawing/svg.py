"""Write a drawing as SVG. Only checked numbers, colours and escaped text go into it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from grader.checks.drawing.model import Canvas, Mark, box_around
from grader.report import Drawing

#: A drawing appears in at most so many steps, and seconds.
_STEPS, _SECONDS, _STEP_SECONDS = 200, 4, 0.35
_LEAST_SIDE = 160
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLE = (
    "<style>@media (prefers-reduced-motion: no-preference) {"
    ".step { animation: appear var(--lasts) step-start var(--begins) backwards }"
    ".step path[pathLength] { animation: draw var(--lasts) linear var(--begins) backwards } }"
    "@keyframes appear { from { opacity: 0 } }"
    "@keyframes draw { from { stroke-dasharray: 0 2 } to { stroke-dasharray: 1 2 } }</style>"
)


def picture(
    canvas: Canvas,
    *,
    frame: Sequence[Mark] = (),
    beneath: Sequence[Mark] = (),
    stray: Sequence[Mark] = (),
    animated: bool = False,
) -> Drawing:
    """`beneath` shows faintly, `stray` gets a red halo, and room is left for `frame`."""
    left, bottom, right, top = box_around([*canvas.marks, *frame])
    side = max(right - left, top - bottom, _LEAST_SIDE)
    width, height = (max(it, side / 2) + side / 8 for it in (right - left, top - bottom))
    x, y, thin = (left + right - width) / 2, -(bottom + top + height) / 2, side / 200
    body = [
        f'<rect x="{x:g}" y="{y:g}" width="100%" height="100%" fill="{canvas.background}"/>',
        f'<g opacity=".22">{_shapes(beneath, 5 * thin, "#1a7f45")}</g>',
        f'<g opacity=".4">{_shapes(stray, 5 * thin, "#e5322d")}</g>',
        *(_steps(canvas.marks, thin) if animated else [_shapes(canvas.marks, thin)]),
    ]
    return Drawing(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x:g} {y:g} {width:g} {height:g}" '
        f'width="480" height="{480 * height / width:.0f}" fill="none" fill-rule="evenodd" '
        'stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" '
        f'text-anchor="middle">{"".join(body)}</svg>'
    )


def _steps(marks: Sequence[Mark], thin: float) -> Iterator[str]:
    size = -(-len(marks) // _STEPS) or 1
    starts = range(0, len(marks), size)
    lasts = min(_STEP_SECONDS, _SECONDS / (len(starts) or 1))
    yield _STYLE
    for n, start in enumerate(starts):
        timing = f"--begins:{n * lasts:.3f}s;--lasts:{lasts:.3f}s"
        yield f'<g class="step" style="{timing}">{_shapes(marks[start : start + size], thin)}</g>'


def _shapes(marks: Iterable[Mark], thin: float, colour: str = "") -> str:
    """No stroke is thinner than `thin`. `colour` takes the place of their own."""
    shapes = []
    for (kind, paint, size), alike in groupby(marks, lambda it: (it.kind, it.colour, it.size)):
        paint = colour or paint
        if kind == "text":
            shapes += [_text(it, paint) for it in alike]
        elif kind == "fill":
            shapes += [f'<path d="{_path([it])}" fill="{paint}"/>' for it in alike]
        else:
            measured = ' pathLength="1"' * (kind == "stroke")
            shapes.append(
                f'<path d="{_path(alike)}" stroke="{paint}" '
                f'stroke-width="{max(size, thin):g}"{measured}/>'
            )
    return "".join(shapes)


def _path(marks: Iterable[Mark]) -> str:
    """A point with no length to it shows as a dot."""
    pieces, last = [], None
    for mark in marks:
        first, *rest = mark.points
        pieces += [f"M{first[0]:g} {-first[1]:g}"] * (first != last or not rest)
        pieces += [f"L{x:g} {-y:g}" for x, y in rest or [first]]
        last = rest[-1] if rest else None
    return "".join(pieces)


def _text(mark: Mark, colour: str) -> str:
    (x, y), size = mark.points[0], mark.size * 4 / 3
    lines = enumerate(reversed(mark.text.split("\n")))
    return "".join(
        f'<text x="{x:g}" y="{-y - size * (0.25 + 1.2 * n):g}" font-size="{size:g}" '
        f'fill="{colour}">{escape(_NOT_XML.sub(" ", line))}</text>'
        for n, line in lines
    )
