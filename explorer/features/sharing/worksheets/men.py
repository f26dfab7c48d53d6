"""The window's pieces as reportlab drawings. This reads as much of SVG as their files use."""

from collections.abc import Iterator
from functools import cache
from xml.etree import ElementTree

from reportlab.graphics.shapes import Circle, Drawing, Group, Rect, Shape
from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, HexColor, black, white

from explorer.features.sharing.worksheets.fonts import REGULAR
from explorer.formats.drawings import piece_svg


@cache
def drawing_of(name: str, is_white: bool) -> Drawing:
    """In black and white, one unit high and centred on the origin."""
    svg = ElementTree.fromstring(piece_svg(name, is_white))
    unit = 1 / float(svg.attrib["height"])
    upright = Group(*_shapes(svg, {}), transform=(unit, 0, 0, -unit, -0.5, 0.5))  # SVG's y points down
    return Drawing(1, 1, upright, initialFontName=REGULAR)


def _shapes(element: ElementTree.Element, inherited: dict[str, str]) -> Iterator[Shape]:
    given = inherited | element.attrib
    shape: SvgPath | Rect | Circle
    match element.tag.rpartition("}")[2]:
        case "path":
            shape = SvgPath(given["d"])
        case "rect":
            x, y, width, height, radius = (float(given[key]) for key in ("x", "y", "width", "height", "rx"))
            shape = Rect(x, y, width, height, radius, radius)
        case "circle":
            shape = Circle(float(given["cx"]), float(given["cy"]), float(given["r"]))
        case _:
            for child in element:
                yield from _shapes(child, given)
            return
    shape.fillColor = _ink(given.get("fill", "none"))
    shape.strokeColor = _ink(given.get("stroke", "none"))
    if shape.fillColor == black:  # the white rim that it has on the screen would only thin it
        shape.strokeColor = black
    shape.strokeWidth = float(given.get("stroke-width", 1))
    shape.strokeLineJoin = 1  # round
    yield shape


def _ink(paint: str) -> Color | None:
    if paint == "none":
        return None
    return white if HexColor(paint).green > 0.5 else black
