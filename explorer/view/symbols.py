"""The small pictures that are stamped on a board or a button. Sizes are in pixels."""

from functools import cache, lru_cache
from math import ceil, cos, sin, tau

from explorer.board.chess import MAN_NAMES
from explorer.board.graph import Side
from explorer.formats.files import asset
from explorer.playback.picture import Badge
from explorer.view.shapes import Art, Box, Symbol, Text
from explorer.view.text import Font, Ruler
from explorer.view.theme import BLACK, WHITE, Colour, Theme, in_hex, mix

SMALLEST_DIGITS = 10
_LINE = 'fill="none" stroke-linecap="round" stroke-linejoin="round" stroke-width='
_SOLID = 'stroke-linejoin="round" stroke-width="1.5"'
ICONS = {  # each on a grid of 24 × 24
    "play": f'<path {_SOLID} d="M8 5 20 12 8 19Z"/>',
    "pause": f'<path {_SOLID} d="M7 5h3v14h-3ZM14 5h3v14h-3Z"/>',
    "first": f'<path {_SOLID} d="M5 5h1v14h-1ZM19 6 10 12 19 18Z"/>',
    "last": f'<path {_SOLID} d="M18 5h1v14h-1ZM5 6 14 12 5 18Z"/>',
    "back": f'<path {_LINE}"3" d="M15 5.5 8.5 12 15 18.5"/>',
    "forward": f'<path {_LINE}"3" d="M9 5.5 15.5 12 9 18.5"/>',
    "restart": f'<path {_LINE}"2.6" d="M6.4 8.3A7 7 0 1 1 5.3 14.6M5.2 3.8V9H10.4"/>',
    "down": f'<path {_SOLID} d="M7 9.5h10L12 15.5Z"/>',
    "lower": f'<path {_LINE}"3.2" d="M12 5V18M6.5 13 12 18.5 17.5 13"/>',
    "raise": f'<path {_LINE}"3.2" d="M12 19V6M6.5 11 12 5.5 17.5 11"/>',
    "tick": f'<path {_LINE}"3.2" d="M5.5 12.5 10 17 18.5 7.5"/>',
    "cross": f'<path {_LINE}"3.2" d="M7 7 17 17M17 7 7 17"/>',
    "plus": f'<path {_LINE}"3.2" d="M12 6V18M6 12H18"/>',
    "flag": f'<path {_LINE}"1.3" d="M8 5.2V18.8"/><path stroke="none" d="M8 4.6 19 8.5 8 12.4Z"/>',
    "bin": f'<path {_LINE}"1.5" d="M5 7H19M10 7V4.5H14V7M7 7 8 20H16L17 7M10.5 10.5V16.5M13.5 10.5V16.5"/>',
    "question": f'<path {_LINE}"2.8" d="M8.2 8.6A3.8 3.6 0 1 1 13.6 11.8Q12 12.6 12 14.2M12 18.6V18.7"/>',
    "folder": f'<path {_SOLID} d="M4 6h6l2 2h8v10h-16Z"/>',
    "drive": f'<path {_LINE}"1.6" d="M4 13 6.5 6h11L20 13v5H4ZM4 13h16M15.5 15.6h1.5"/>',
    "file": f'<path {_LINE}"1.6" d="M7 4h7l4 4v12h-11ZM14 4v4h4"/>',
}


def _art(svg: str, size: int) -> Symbol:
    size = max(2, size)
    return Symbol(size, size, (Art(svg, 0, 0, size),))


def _svg(side: int, paths: str) -> str:
    frame = f'viewBox="0 0 {side} {side}" width="{side}" height="{side}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{paths}</svg>'


def _on(ground: Symbol, top: Symbol, right: float = 0, down: float = 0) -> Symbol:
    """Return the ground with boxes or art on it, some pixels away from its middle."""
    x, y = round((ground.w - top.w) / 2 + right), round((ground.h - top.h) / 2 + down)
    moved = (part._replace(x=part.x + x, y=part.y + y) for part in top.parts if isinstance(part, Box | Art))
    return ground._replace(parts=(*ground.parts, *moved))


def _lettered(ground: Symbol, text: str, size: int, font: Font, colour: Colour, ruler: Ruler) -> Symbol:
    width = ruler.measure(text, size, font)
    letters = Text(text, (ground.w - width) / 2, ground.h / 2, width, size, font, colour)
    return ground._replace(parts=(*ground.parts, letters))


def tile(width: int, height: int, radius: float, colour: Colour) -> Symbol:
    return Symbol(width, height, (Box(0, 0, width, height, colour, radius),))


def disc(size: int, colour: Colour) -> Symbol:
    return tile(size, size, size / 2, colour)


def frame(size: int, radius: float, colour: Colour, thickness: float) -> Symbol:
    return Symbol(size, size, (Box(0, 0, size, size, None, radius, colour, thickness),))


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> Symbol:
    paint = in_hex(colour)
    return _art(_svg(24, f'<g fill="{paint}" stroke="{paint}">{ICONS[name]}</g>'), size)


@lru_cache(maxsize=256)
def sign(name: str, colour: Colour, theme: Theme, size: int) -> Symbol:
    """Return a disc with an icon on it."""
    return _on(disc(size, colour), icon(name, size * 3 // 4, theme.card))


@lru_cache(maxsize=32)
def badge(kind: Badge, size: int, theme: Theme) -> Symbol:
    """Return what a learner has marked, or the verdict on it. The square's depth stays visible."""
    name, colour = {
        Badge.MARKED: ("question", theme.focus),
        Badge.RIGHT: ("tick", theme.good),
        Badge.MISSED: ("plus", theme.ink),
        Badge.WRONG: ("cross", theme.bad),
    }[kind]
    framed = _on(Symbol(2 * size, 2 * size, ()), frame(size - 2, size / 9, colour, max(2, size / 15)))
    return _on(
        framed, sign(name, colour, theme, max(min(size, 17), round(size * 0.4))), size * 0.28, -size * 0.28
    )


def letters(text: str, size: int, colour: Colour, ruler: Ruler) -> Symbol:
    room = Symbol(ceil(ruler.measure(text, size, Font.BOLD)), ceil(size * 1.26), ())
    return _lettered(room, text, size, Font.BOLD, colour, ruler)


@lru_cache(maxsize=1024)
def name_patch(name: str, size: int, ink: Colour, ground: Colour, ruler: Ruler) -> Symbol:
    """Return a square's name on a patch of its own colour, which shows only over something else."""
    width = ceil(ruler.measure(name, size, Font.SEMIBOLD)) + size // 3
    return _lettered(tile(width, round(size * 1.1), size / 4, ground), name, size, Font.SEMIBOLD, ink, ruler)


def side_shape(side: Side, size: int, colour: Colour, border: Colour | None = None) -> Symbol:
    """Return a disc for the start's side, or a square for the end's, which looks as large."""
    size, radius = (size, size / 2) if side is Side.START else (round(size * 0.92), size * 0.13)
    return Symbol(size, size, (Box(0, 0, size, size, colour, radius, border, max(1, size / 24)),))


@lru_cache(maxsize=2048)
def mark(side: Side, waits: bool, text: str, size: int, theme: Theme, ruler: Ruler) -> Symbol:
    """Return a reached square's mark, with its text if that can be read."""
    solid, tint = theme.shades(side)
    ground = side_shape(side, size, solid if waits else tint, theme.ink if theme.is_paper else None)
    digits = round(min(size * 0.66, max(size * theme.digits, 20)))
    while digits >= SMALLEST_DIGITS and ruler.measure(text, digits, Font.SEMIBOLD) > ground.w * 0.86:
        digits -= 1
    if digits < SMALLEST_DIGITS:
        return ground
    return _lettered(ground, text, digits, Font.SEMIBOLD, theme.card if waits else theme.ink, ruler)


def fits_a_plate(text: str, widest: float, ruler: Ruler, digits: int = SMALLEST_DIGITS) -> bool:
    return ruler.measure(text, digits, Font.BOLD) <= widest * 0.88


@lru_cache(maxsize=1024)
def plate(text: str, colour: Colour, height: int, widest: int, theme: Theme, ruler: Ruler) -> Symbol:
    """Return a disc with a number, drawn out sideways for a long one, or a dot if that cannot be read."""
    digits = max(SMALLEST_DIGITS, round(min(height * 0.68, max(height * (theme.digits + 0.02), 20))))
    while digits >= SMALLEST_DIGITS and not fits_a_plate(text, widest, ruler, digits):
        digits -= 1
    if digits < SMALLEST_DIGITS:
        return disc(height // 2, colour)
    width = min(widest, max(height, ceil(ruler.measure(text, digits, Font.BOLD)) + height // 3))
    return _lettered(tile(width, height, height / 2, colour), text, digits, Font.BOLD, theme.card, ruler)


def wall(size: int, theme: Theme) -> Symbol:
    """Return a block that joins up with its neighbours."""
    return tile(size + 1, size + 1, 0, theme.block)


@lru_cache(maxsize=8)
def block(size: int, theme: Theme) -> Symbol:
    """Return a block that stands alone, as it can be jumped over."""
    side = size - 2
    ground = Symbol(side, side, (Box(0, 0, side, side, theme.block, size // 12, theme.muted),))
    return _on(ground, icon("cross", side - size // 6 * 2, mix(theme.block, WHITE, 0.4)))


@lru_cache(maxsize=8)
def hatching(size: int, theme: Theme) -> Symbol:
    """Return the shading of an attacked square."""
    paint, stripes = in_hex(theme.bad), "M0 8 8 0M0 16 16 0M0 24 24 0M8 24 24 8M16 24 24 16"
    tint = f'<path d="M0 0H24V24H0Z" fill="{paint}" fill-opacity="0.17"/>'
    return _art(
        _svg(24, f'{tint}<path d="{stripes}" stroke="{paint}" stroke-width="0.9" stroke-opacity="0.37"/>'),
        size,
    )


@cache
def _piece_svg(name: str, is_white: bool, is_paper: bool) -> str:
    """The files hold black pieces, with a white rim first of all. A white one swaps the two colours."""
    path, dark, light = asset(f"pieces/{name}.svg"), "#1d2430", "#ffffff"
    svg = (path if path.exists() else asset("pieces/leaper.svg")).read_text(encoding="utf-8")
    if is_white:
        svg = dark.join(part.replace(dark, light) for part in svg.split(light))
    elif is_paper:  # there the rim would only thin it
        svg = svg.replace(light, dark, 1)
    return svg.replace(dark, in_hex(BLACK)) if is_paper else svg


def piece(name: str, size: int, is_white: bool = False, is_paper: bool = False) -> Symbol:
    return _art(_piece_svg(name, is_white, is_paper), size)


def chessman(fen_letter: str, size: int, is_paper: bool = False) -> Symbol:
    return piece(MAN_NAMES[fen_letter.lower()], size, fen_letter.isupper(), is_paper)


@lru_cache(maxsize=128)
def star(size: int, theme: Theme, is_full: bool = True) -> Symbol:
    """An empty star is only an outline, so that it differs in more than its colour."""
    fill, line = theme.star if is_full else (theme.card, mix(theme.outline, theme.muted, 0.2))
    corners = ((n * tau / 10, radius) for n, radius in enumerate((47, 47 * 0.45) * 5))
    points = " ".join(f"{50 + sin(angle) * far:.1f},{54 - cos(angle) * far:.1f}" for angle, far in corners)
    pen = f'stroke="{in_hex(line)}" stroke-width="{max(3, 100 / max(1, size)):.1f}" stroke-linejoin="round"'
    return _art(_svg(100, f'<polygon points="{points}" fill="{in_hex(fill)}" {pen}/>'), size)


def flag(size: int, theme: Theme) -> Symbol:
    pen = f'stroke="{in_hex(theme.ink)}" stroke-linejoin="round" stroke-linecap="round"'
    cloth = f'<path d="M34 13 86 34 34 55Z" fill="{in_hex(theme.end.solid)}" {pen} stroke-width="3"/>'
    return _art(_svg(100, f'{cloth}<path d="M32 11V87M20 88H44" fill="none" {pen} stroke-width="6"/>'), size)
