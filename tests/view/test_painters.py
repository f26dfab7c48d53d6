"""One drawing, three painters: each must give the same pixels, and a new mark must appear in all."""

from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageFilter, ImageOps

from explorer.cli import main
from explorer.features.marking.diagram import diagram
from explorer.playback.picture import Picture
from explorer.programs.scenario import Scenario
from explorer.view import marks, symbols
from explorer.view.shapes import Box, Text
from explorer.view.svg import to_svg
from explorer.view.text import Font
from explorer.view.theme import BLACK, WHITE
from tests import eyes
from tests.user import User
from tests.view.pages.test_writing import data_of

ENDS = "--start=a1", "--end=h8"
PICTURES = {
    "meeting": [*ENDS, "--layer=5"],
    "route-dark": [*ENDS, "--theme=dark"],
    "chess": ["--fen=7N/8/8/3q4/8/8/8/8", "--end=a1", "--avoid-attacks"],
    "puzzle": ["puzzles-7", "--puzzle=5"],
    "blocks": ["--size=12x7", "--start=a1", "--end=l7", "--block", "c2", "d4"],
    "large": ["--size=120", "--start=0,0", "--end=119,70"],
    "huge": ["--size=500", "--start=0,0", "--end=499,499", "--layer=200"],
}


def export(path, *arguments):
    assert main(["export", str(path), *arguments]) == 0
    return path


def unlikeness(first, second):
    """How far apart they are, from 0 to 255, where they differ most once their smoothing is blurred away."""
    first, second = (
        np.asarray(picture.convert("RGB").crop((0, 0, *first.size)).filter(ImageFilter.BoxBlur(4)), int)
        for picture in (first, second)
    )
    return abs(first - second)[5:-5, 5:-5].max()


def pdf_page(path, scale=4 / 3):
    return pdfium.PdfDocument(path.read_bytes())[0].render(scale).to_pil()


@pytest.fixture(scope="module")
def svg_page(browser):
    page = browser.new_page(viewport={"width": 800, "height": 800})
    yield lambda path: page.goto(path.as_uri()) and Image.open(BytesIO(page.screenshot()))
    page.close()


@pytest.mark.parametrize("name", PICTURES)
def test_the_pdf_looks_like_the_png(name, tmp_path):
    png, pdf = (export(tmp_path / file, *PICTURES[name], "--no-caption") for file in ("a.png", "a.pdf"))
    with Image.open(png) as pixels:
        assert pdf_page(pdf).size == pytest.approx(pixels.size, abs=1)
        assert unlikeness(pixels, pdf_page(pdf)) < 80


@pytest.mark.parametrize("name", PICTURES)
def test_the_svg_looks_like_the_png(name, tmp_path, svg_page):
    png, svg = (export(tmp_path / file, *PICTURES[name], "--no-caption") for file in ("a.png", "a.svg"))
    with Image.open(png) as pixels:
        assert unlikeness(pixels, svg_page(svg)) < 120  # the browser may have another font


def test_code_keeps_its_spaces_in_a_browser(tmp_path, svg_page):
    shapes = [Box(0, 0, 200, 40, WHITE), Text("    x", 0, 20, 200, 30, Font.CODE, BLACK)]
    (tmp_path / "a.svg").write_text(to_svg(shapes, (200, 40), "Code"), encoding="utf-8")
    left, _, right, _ = ImageOps.invert(svg_page(tmp_path / "a.svg").convert("L")).getbbox()
    assert 160 <= left < right <= 200


def test_those_limits_notice_a_missing_mark(tmp_path):
    with Image.open(export(tmp_path / "a.png", *ENDS, "--layer=1", "--no-caption")) as first:
        assert (
            unlikeness(first, pdf_page(export(tmp_path / "a.pdf", *ENDS, "--layer=0", "--no-caption"))) > 150
        )


def test_up_to_the_judges_largest_board_there_is_no_image_and_the_words_are_text(tmp_path):
    options = "--size=300", "--start=0,0", "--end=299,299"
    svg = ElementTree.parse(export(tmp_path / "a.svg", *options))
    assert "200 moves" in [text.text for text in svg.findall(".//{*}text")] and not svg.findall(".//{*}image")
    page = pdfium.PdfDocument(export(tmp_path / "a.pdf", *options).read_bytes())[0]
    assert "200 moves" in page.get_textpage().get_text_range()
    assert not list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def test_what_looks_like_markup_stays_text():
    words = "<script>a & b</script>"
    shapes = [Text(words, 0, 10, 100, 12, Font.CODE, BLACK)]
    svg = ElementTree.fromstring(to_svg(shapes, (100, 20), words))
    assert [part.text for name in ("title", "text") for part in svg.findall(f".//{{*}}{name}")] == [words] * 2


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_the_same_input_gives_the_same_bytes_and_no_caption_means_no_answer(tmp_path, suffix):
    first, second = (
        export(tmp_path / f"{name}{suffix}", *ENDS, "--no-caption").read_bytes() for name in "ab"
    )
    assert first == second and b"6 moves" not in first


def test_a_mark_that_is_added_in_one_place_appears_everywhere(tmp_path, monkeypatch):
    def with_a_new_mark(pen, picture):
        draw_piece(pen, picture)
        pen.stamp(symbols.disc(pen.size(0.5), magenta), (2, 2))

    def has_it(picture):
        return (np.asarray(picture.convert("RGB")) == magenta).all(axis=2).sum() > 100

    draw_piece, magenta = marks.draw_piece, (255, 0, 255)
    monkeypatch.setattr(marks, "draw_piece", with_a_new_mark)
    user = User()
    assert eyes.colour_at(user.surface(), user.view.centre((2, 2))) == magenta
    assert "#ff00ff" in export(tmp_path / "a.svg", *ENDS).read_text(encoding="utf-8")
    assert has_it(pdf_page(export(tmp_path / "a.pdf", *ENDS)))
    assert not main(["worksheet", str(tmp_path / "w.pdf"), "--count=1"]) and has_it(
        pdf_page(tmp_path / "w.pdf")
    )
    assert "#ff00ff" in data_of(export(tmp_path / "a.html", *ENDS))["definitions"]
    assert "#ff00ff" in diagram(Picture(Scenario(8, (0, 0), (7, 7)).scene))
