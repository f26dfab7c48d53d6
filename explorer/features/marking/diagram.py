"""A failing scenario as an SVG picture: the ends, a shortest route, and the program's mistake."""

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from math import dist

from explorer.board.square import FILES, Square, has_names
from explorer.programs.following.mistake import Mistake
from explorer.programs.following.suspicions import shortest_route
from explorer.programs.scenario import Scenario

LIGHT, DARK, BLOCK, START, END, GOOD, BAD = (
    "#efeae0",
    "#cfc8b8",
    "#4b5260",
    "#0b6bb5",
    "#c8500a",
    "#17733a",
    "#b3261e",
)
CHECKERED_UP_TO = 40


def diagram(scenario: Scenario, mistake: Mistake | None) -> str:
    """A unit is a square. On a large board, marks and lines keep a size that can be seen."""
    size, setting = scenario.size, scenario.setting
    unit, route = max(1.0, size / 14), shortest_route(scenario)
    start, end = setting.name(scenario.start), setting.name(scenario.end)
    parts = [*_ground(scenario), *_coordinates(scenario, unit)]
    parts += [_arrow(size, *jump, GOOD, unit) for jump in pairwise(route)]
    if unit == 1:
        parts += [_disc(size, square, GOOD, str(number), 0.8) for number, square in enumerate(route[1:-1], 1)]
    if mistake and mistake.source and mistake.square:
        x, y = (
            min(max(-0.8, at), size - 0.2) for at in mistake.square
        )  # just outside, if it is off the board
        parts.append(_arrow(size, mistake.source, (x, y), BAD, unit, dashes="0.14 0.1"))
        if (x, y) == mistake.square and mistake.square not in (scenario.start, scenario.end):
            parts.append(_disc(size, mistake.square, BAD, str(mistake.depth), 0.8 * unit))
        parts.append(_text(x + 0.82, size - y - 0.8, "✕", 0.36 * unit, BAD))
    parts.append(_disc(size, scenario.end, END, "end", 1.15 * unit))
    parts.append(_disc(size, scenario.start, START, "both" if start == end else "start", 1.15 * unit))
    margin, title = 0.7 * unit, escape(f"The {setting.size} board, from {start} to {end}")
    frame = f"{-margin:g} {-margin:g} {size + 2 * margin:g} {size + 2 * margin:g}"
    return f'<svg viewBox="{frame}" role="img"><title>{title}</title>{"".join(parts)}</svg>'


def _ground(scenario: Scenario) -> Iterator[str]:
    size = scenario.size
    yield f'<rect width="{size}" height="{size}" fill="{LIGHT}"/>'
    checkered = range(size if size <= CHECKERED_UP_TO else 0)
    dark = [(x, y) for x in checkered for y in checkered if (x + y) % 2 == 0]
    for colour, squares in ((DARK, dark), (BLOCK, scenario.setting.block_squares())):
        outline = "".join(f"M{x} {size - 1 - y}h1v1h-1z" for x, y in squares)
        yield f'<path d="{outline}" fill="{colour}"/>'


def _coordinates(scenario: Scenario, unit: float) -> Iterator[str]:
    size, is_named = scenario.size, has_names(scenario.setting.size)
    height = min(0.3, size / 20) * unit
    for at in range(size) if is_named else (0, size - 1):
        yield _text(at + 0.5, size + 0.3 * unit, FILES[at] if is_named else str(at), height, BLOCK)
        yield _text(-0.35 * unit, size - at - 0.5, str(at + is_named), height, BLOCK)


def _text(x: float, y: float, text: str, height: float, colour: str) -> str:
    # Scaled down from 10, as browsers have a smallest size of type.
    place = f"translate({x:g} {y:g}) scale({height / 10:g})"
    return (
        f'<text transform="{place}" y="3.5" font-size="10" text-anchor="middle" fill="{colour}">{text}</text>'
    )


def _disc(size: int, square: Square, colour: str, text: str, scale: float) -> str:
    x, y = square[0] + 0.5, size - square[1] - 0.5
    height = scale * (0.2 if text.isalpha() else 0.34)
    return (
        f'<circle cx="{x}" cy="{y}" r="{0.3 * scale:g}" fill="{colour}"/>{_text(x, y, text, height, "#fff")}'
    )


def _arrow(
    size: int, first: Square, last: tuple[float, float], colour: str, unit: float, dashes: str = "none"
) -> str:
    (x1, y1), (x2, y2) = ((x + 0.5, size - y - 0.5) for x, y in (first, last))
    stroke = f'stroke="{colour}" stroke-width="{0.07 * unit:g}" stroke-linecap="round"'
    if unit > 1 or first == last:
        return f'<path d="M{x1} {y1}L{x2} {y2}" {stroke}/>'
    dx, dy = (step / dist(first, last) for step in (x2 - x1, y2 - y1))
    tip, base = (x2 - 0.34 * dx, y2 - 0.34 * dy), (x2 - 0.58 * dx, y2 - 0.58 * dy)
    corners = tip, (base[0] + 0.13 * dy, base[1] - 0.13 * dx), (base[0] - 0.13 * dy, base[1] + 0.13 * dx)
    head = " ".join(f"{x:.3f},{y:.3f}" for x, y in corners)
    shaft = f'<path d="M{x1} {y1}L{base[0]:.3f} {base[1]:.3f}" {stroke} stroke-dasharray="{dashes}"/>'
    return f'{shaft}<polygon points="{head}" fill="{colour}"/>'
