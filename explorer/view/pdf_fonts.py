"""A small font for a PDF's shaped lines, which has one glyph for each cluster.

So a viewer has nothing to position, and a syllable is copied whole. fpdf2's own shaping would parse
all of a Chinese font for each file.
"""

from collections.abc import Sequence
from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph

from explorer.view.scripts import EM
from explorer.view.shaping import Cluster, font_of

FIRST_CODE = 0xF0000  # of the first cluster. Unicode leaves these to private use.
_DATE = 3_029_529_600  # seconds from 1904 to 2000. It is fixed, so that the same input gives the same bytes.


def font_file(clusters: Sequence[Cluster], name: str) -> bytes:
    """Return a TrueType file."""
    names = [f"c{number}" for number in range(len(clusters))]
    outlines = {".notdef": TTGlyphPen(None).glyph()} | dict(zip(names, map(_outline, clusters), strict=True))
    widths = {".notdef": 0} | {name: max(0, it.width) for name, it in zip(names, clusters, strict=True)}
    builder = FontBuilder(EM)
    builder.updateHead(created=_DATE, modified=_DATE)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap(dict(enumerate(names, FIRST_CODE)))
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics({name: (widths[name], outlines[name].xMin) for name in outlines})
    builder.setupHorizontalHeader(ascent=EM, descent=-EM // 4)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "fullName": name})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(file := BytesIO())
    return file.getvalue()


def _outline(cluster: Cluster) -> Glyph:
    pen = TTGlyphPen(None)
    for number, x, y in cluster.glyphs:
        moved = TransformPen(Cu2QuPen(pen, max_err=1), (1, 0, 0, 1, x, y))
        font_of(cluster.face).draw_glyph_with_pen(number, moved)
    return pen.glyph()
