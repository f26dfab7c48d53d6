"""The colours of the three themes: light, dark and paper."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from explorer.board.graph import Side

Colour = tuple[int, int, int]


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 255, code & 255


def in_hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


class Shades(NamedTuple):
    solid: Colour  # the frontier
    tint: Colour  # squares that have been taken


@dataclass(frozen=True, eq=False)  # hashed by identity, as it is part of many a symbol's key
class Theme:
    page: Colour
    card: Colour
    border: Colour
    outline: Colour  # of controls
    track: Colour  # behind switches and the timeline
    raised: Colour  # the chosen part of a switch
    ink: Colour
    muted: Colour
    good: Colour
    bad: Colour
    focus: Colour
    highlight: Colour  # behind the live line, and selected text
    light_square: Colour
    dark_square: Colour
    block: Colour
    marsh: Colour  # the dearest square
    on_marsh: Colour  # a square's cost
    meeting: Colour
    meeting_fades: float  # how far towards a light square, behind a route
    on_route: Colour
    start: Shades
    end: Shades
    star: tuple[Colour, Colour] = rgb(0xF3B11F), rgb(0x8A5A00)  # its fill and its outline
    is_paper: bool = False  # then squares and marks have outlines, as a copier may lose their fills
    digits: float = 0.5  # their size on a large mark, as a share of it
    line: float = 2.8  # the least width of a route, in layout units

    def shades(self, side: Side) -> Shades:
        return self.start if side is Side.START else self.end


LIGHT = Theme(
    page=rgb(0xF3F2EE),
    card=rgb(0xFFFFFF),
    border=rgb(0xDCD8CF),
    outline=rgb(0xC2BCAE),
    track=rgb(0xE7E3DA),
    raised=rgb(0xFFFFFF),
    ink=rgb(0x1D2430),
    muted=rgb(0x565F6D),
    good=rgb(0x17733A),
    bad=rgb(0xB3261E),
    focus=rgb(0x7A3FD1),
    highlight=rgb(0xFFF1B5),
    light_square=rgb(0xEFEAE0),
    dark_square=rgb(0xCFC8B8),
    block=rgb(0x4B5260),
    marsh=rgb(0x6E9C5E),
    on_marsh=rgb(0x0F2609),
    meeting=rgb(0xFFD21F),
    meeting_fades=0.5,
    on_route=rgb(0xA583E3),
    start=Shades(rgb(0x0B6BB5), rgb(0xB5D6F2)),
    end=Shades(rgb(0xC8500A), rgb(0xF9CFAE)),
)
DARK = Theme(
    page=rgb(0x14181F),
    card=rgb(0x1E242E),
    border=rgb(0x323B48),
    outline=rgb(0x556172),
    track=rgb(0x11151B),
    raised=rgb(0x394352),
    ink=rgb(0xEEF1F5),
    muted=rgb(0xA9B3C1),
    good=rgb(0x62D18B),
    bad=rgb(0xFF8F85),
    focus=rgb(0xC4A2FF),
    highlight=rgb(0x54481A),
    light_square=rgb(0x465060),
    dark_square=rgb(0x343C49),
    block=rgb(0x0A0C10),
    marsh=rgb(0x2A7A2E),
    on_marsh=rgb(0xF2FFEC),
    meeting=rgb(0xFFD21F),
    meeting_fades=0.65,
    on_route=rgb(0x8F6FD6),
    start=Shades(rgb(0x5DB0F5), rgb(0x245C8F)),
    end=Shades(rgb(0xFB9549), rgb(0x8A4A1E)),
)

WHITE, BLACK = rgb(0xFFFFFF), rgb(0x000000)
PAPER = replace(  # black and grey, for a copier
    LIGHT,
    page=WHITE,
    ink=BLACK,
    muted=BLACK,
    good=BLACK,
    bad=rgb(0x303030),
    light_square=WHITE,
    dark_square=rgb(0xE8E8E8),  # pale enough for pencil
    block=rgb(0x4D4D4D),
    marsh=rgb(0xA0A0A0),
    on_marsh=BLACK,
    meeting=rgb(0xB0B0B0),
    start=Shades(BLACK, WHITE),
    end=Shades(BLACK, WHITE),
    star=(rgb(0xBFBFBF), BLACK),
    is_paper=True,
    digits=0.66,
    line=1.0,
)
