"""A line that one font cannot set letter by letter: put in order, and shaped by HarfBuzz.

The fonts are installed with the program, so that every machine sets a line alike.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from explorer.view.scripts import EM, clings, has_leftward, likely_width, reads_leftwards, with_marks

FONT_PACKAGES = (
    "fontpkg_assistant",  # Hebrew
    "fontpkg_noto_sans_arabic",
    "fontpkg_noto_sans_devanagari",
    "noto_cjk_sans_jp_regular",  # Chinese and Korean too, in their own forms
)


class Face(NamedTuple):
    file: str
    weight: int  # as in CSS


class Glyph(NamedTuple):
    number: int  # 0 if the font lacks the letter
    x: int
    y: int  # upwards from the baseline


class Cluster(NamedTuple):
    """Letters that are drawn as one, such as a syllable of Hindi."""

    letters: str
    face: Face
    glyphs: tuple[Glyph, ...]
    width: int

    @property
    def is_missing(self) -> bool:
        return not all(glyph.number for glyph in self.glyphs)

    @property
    def lacking(self) -> str:
        return next((it for it in self.letters if not has_letter(self.face.file, it)), self.letters[0])


@cache
def _packaged_fonts() -> list[str]:
    return [str(next(Path(str(files(package))).rglob("*.[ot]tf"))) for package in FONT_PACKAGES]


@cache
def _read(file: str) -> hb.Face:
    return hb.Face(Path(file).read_bytes())  # Python opens it, as a user's folder may be named in any script


@cache
def font_of(face: Face) -> hb.Font:
    font = hb.Font(_read(face.file))
    font.scale = EM, EM
    font.set_variations({"wght": face.weight})
    if (lacking := face.weight - font.get_style_value(hb.StyleTag.WEIGHT)) > 100:
        font.synthetic_bold = lacking / 12_000, lacking / 15_000, True
    return font


@lru_cache(maxsize=65536)
def has_letter(file: str, letter: str) -> bool:
    return letter >= " " and bool(font_of(Face(file, 400)).get_nominal_glyph(ord(letter)))


def widths_in(file: str) -> dict[str, float]:
    font = hb.Font(face := _read(file))
    glyphs = {chr(code): font.get_nominal_glyph(code) for code in face.unicodes}
    return {letter: font.get_glyph_h_advance(glyph) / face.upem for letter, glyph in glyphs.items() if glyph}


@lru_cache(maxsize=4096)
def shaped(
    line: str, own: tuple[str, ...], weight: int, last_resort: Callable[[str], str | None] | None = None
) -> tuple[Cluster, ...]:
    """Return its clusters from the left. A letter comes from the first font that has it, `own` first."""
    is_leftward, line = reads_leftwards(line), with_marks(line)
    fonts = *own, *_packaged_fonts()
    chosen: list[str] = []
    for at, letter in enumerate(line):
        if at and clings(letter) and (not likely_width(letter) or has_letter(chosen[-1], letter)):
            chosen.append(chosen[-1])
        else:
            file = next((file for file in fonts if has_letter(file, letter)), None)
            chosen.append(file or (last_resort and likely_width(letter) and last_resort(letter)) or own[0])
    clusters: list[Cluster] = []
    for (file, level), run in groupby(_in_order(line, is_leftward), lambda it: (chosen[it[0]], it[1])):
        places = [at for at, _ in run]
        clusters += _shape(line, range(min(places), max(places) + 1), Face(file, weight), level % 2 == 1)
    return tuple(clusters)


def _in_order(line: str, is_leftward: bool) -> list[tuple[int, int]]:
    """Return each letter's place in the line and its level, from the left. Odd levels run leftwards."""
    if not has_leftward(line):
        return [(at, 0) for at in range(len(line))]
    from fpdf.bidi import BidiParagraph  # only now, as its library is slow to load
    from fpdf.enums import TextDirection

    letters = BidiParagraph(line, TextDirection.RTL if is_leftward else TextDirection.LTR)
    return [(it.character_index, it.embedding_level) for it in letters.get_reordered_characters()]


def _shape(line: str, run: range, face: Face, is_leftward: bool) -> Iterator[Cluster]:
    """The whole line is handed over, as a letter's form depends on its neighbours."""
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, line)), run.start, len(run))
    buffer.direction, buffer.language = "rtl" if is_leftward else "ltr", _language(line)
    buffer.guess_segment_properties()
    hb.shape(font_of(face), buffer, {"liga": False} if line[run.start].isascii() else {})
    ends = dict(pairwise([*sorted({info.cluster for info in buffer.glyph_infos}), run.stop]))
    placed = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    for first, parts in groupby(placed, lambda part: part[0].cluster):
        glyphs, x = [], 0
        for info, place in parts:
            glyphs.append(Glyph(info.codepoint, x + place.x_offset, place.y_offset))
            x += place.x_advance
        cluster = Cluster(line[first : ends[first]], face, tuple(glyphs), x)
        if cluster.is_missing:  # an SVG's viewer may have it
            yield cluster._replace(width=round(EM * sum(map(likely_width, cluster.letters))))
        elif x or any(map(clings, cluster.letters)):
            yield cluster


def _language(line: str) -> str:
    """The three languages that share the Chinese signs draw many of them differently."""
    if re.search("[\u3041-\u30fa]", line):
        return "ja"
    return "ko" if re.search("[\uac00-\ud7a3]", line) else "zh-Hans"
