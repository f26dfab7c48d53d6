"""The embedded fonts. The ones that every PDF reader has lack letters such as Ł."""

from functools import cache

from font_source_sans_pro import font_files_ttf
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "SourceSansPro", "SourceSansProBold"


@cache
def load_fonts() -> dict[str, TTFont]:
    """Make the fonts known to reportlab by their names."""
    fonts = {name: TTFont(name, font_files_ttf[name]) for name in (REGULAR, BOLD)}
    for font in fonts.values():
        registerFont(font)
    return fonts


def can_print(character: str) -> bool:
    return all(ord(character) in font.face.charToGlyph for font in load_fonts().values())
