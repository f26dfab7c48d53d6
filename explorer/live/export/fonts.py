"""The window's fonts for a live page, cut down to the Latin letters. The browser finds others itself."""

from base64 import b64encode
from io import BytesIO

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from explorer.view.text import Font

_FACES = {
    Font.REGULAR: ("Source Sans Pro", "400"),
    Font.SEMIBOLD: ("Source Sans Pro", "600"),
    Font.BOLD: ("Source Sans Pro", "700"),
    Font.CODE: ("Inconsolata", "400"),
}
_LETTERS = [*range(0x20, 0x180), *map(ord, "–—‘’“”…−→←✓")]


def face_of(font: Font) -> list[str]:
    """Return its family, its weight and its file. That keeps its names, among which is its licence."""
    options, data = Options(hinting=False, layout_features=[], name_IDs=["*"]), BytesIO()
    options.drop_tables += ["fvar", "gvar", "avar", "HVAR", "MVAR", "STAT", "GPOS", "GSUB", "GDEF", "BASE"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=_LETTERS)
    with TTFont(font.file, recalcTimestamp=False) as file:
        subsetter.subset(file)
        file.save(data)
    return [*_FACES[font], b64encode(data.getvalue()).decode()]
