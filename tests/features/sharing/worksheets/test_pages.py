"""The PDFs, read back as a pupil sees them, with the key held against the plain BFS."""

import re
from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

import pypdfium2 as pdfium
import pytest

from explorer.features.sharing.worksheets import Options, key_path, write_worksheet
from tests import oracle

SCALE = 2  # pixels a point
PRINTABLE = 28  # points from the paper's edge: 10 mm


class Text(NamedTuple):
    string: str
    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def overlaps(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top


def texts_of(page):
    characters = page.get_textpage()
    objects = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT], textpage=characters)
    return [Text(text.extract().strip(), *text.get_bounds()) for text in objects]


def square_named(name):
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


class Printed:
    """One exercise on a page, known only by its ink."""

    def __init__(self, page, frame, size):
        left, bottom, right, top = frame
        self.size, self.left, self.bottom, self.pitch = size, left, bottom, (right - left) / size
        self.picture = page.render(SCALE, grayscale=True).to_numpy().squeeze()
        texts = [text for text in texts_of(page) if bottom < text.centre[1] < top]
        self.words = " ".join(text.string for text in texts if text.left > right)
        self.numbers = sorted(
            (self.square_at(*text.centre), int(text.string)) for text in texts if left < text.left < right
        )
        self.ends = [square_named(name) for name in re.findall(r"\b[a-l]\d+", self.words)[:2]]
        self.blocks = self.squares_as_grey_as(0.2, 0.4)

    def square_at(self, x, y):
        return int((x - self.left) / self.pitch), int((y - self.bottom) / self.pitch)

    def patches(self, inset):
        """Each square with its greys, from 0 for black, but for a rim of this part of its width."""
        for x, y in product(range(self.size), repeat=2):
            left, right = (round(SCALE * (self.left + (x + at) * self.pitch)) for at in (inset, 1 - inset))
            bottom, top = (round(SCALE * (self.bottom + (y + at) * self.pitch)) for at in (inset, 1 - inset))
            yield (x, y), self.picture[-top:-bottom, left:right] / 255

    def squares_as_grey_as(self, darkest, palest):
        """The squares of which a quarter or more is in this range."""
        shares = {square: ((darkest < greys) & (greys < palest)).mean() for square, greys in self.patches(0)}
        return {square for square, share in shares.items() if share >= 0.25}

    @property
    def inked(self):
        """The squares with something black on them."""
        return {square for square, greys in self.patches(0.15) if greys.min() < 0.1}

    def answer(self, label):
        found = re.search(rf"{label} (\d+)\b", self.words)
        return found and int(found[1])


def exercises_in(document, size):
    found = []
    for page in document:
        bounds = [path.get_bounds() for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])]
        # The ground, which is drawn before the frame around it, is the first large path of each board.
        grids = [box for box in bounds if min(box[2] - box[0], box[3] - box[1]) > 250][::2]
        found += [Printed(page, grid, size) for grid in grids]
    return found


def documents(folder, options):
    path = folder / "out.pdf"
    list(write_worksheet(path, options))
    return [pdfium.PdfDocument(file.read_bytes()) for file in (path, key_path(path))]


class Sample(NamedTuple):
    options: Options
    documents: list
    sheet: list
    key: list


@pytest.fixture(
    scope="module",
    params=[
        Options(seed=size + level, count=3, size=size, level=level, versions=2, paper=paper)
        for size, paper in ((5, "a4"), (8, "a4"), (12, "letter"))
        for level in (1, 2, 3)
    ],
    ids=lambda options: f"size{options.size}-level{options.level}",
)
def sample(request, tmp_path_factory):
    both = documents(tmp_path_factory.mktemp("worksheet"), request.param)
    sheet, key = (exercises_in(document, request.param.size) for document in both)
    assert len(sheet) == len(key) == 6
    return Sample(request.param, both, sheet, key)


def numbered(asked, origin, last):
    depths = oracle.distances(asked.size, origin, blocked=asked.blocks)
    return [(square, depth) for square, depth in depths.items() if 1 <= depth <= last]


def test_the_key_numbers_the_layers(sample):
    last = sample.options.level + 1
    for asked, key in zip(sample.sheet[0::3], sample.key[0::3], strict=True):
        numbers = numbered(asked, asked.ends[0], last)
        assert key.numbers == sorted(numbers)
        sizes = Counter(depth for _, depth in numbers)
        assert {depth: key.answer(f"Squares in layer {depth}") for depth in range(1, last + 1)} == sizes
        assert last == 2 or f"stop after the {last}s" in asked.words


def test_the_key_gives_a_shortest_route_and_marks_all_others(sample):
    for asked, key in zip(sample.sheet[1::3], sample.key[1::3], strict=True):
        start, end = asked.ends
        from_start, _, routes = oracle.flood(asked.size, start, blocked=asked.blocks)
        moves = from_start[end]
        route = [square_named(name) for name in re.search("Route (.*) Moves", key.words)[1].split(" → ")]
        assert (route[0], route[-1], len(route) - 1, key.answer("Moves")) == (start, end, moves, moves)
        assert oracle.is_route(asked.size, route, blocked=asked.blocks)
        assert ("the only" if routes[end] == 1 else f"the {routes[end]} shortest") in key.words
        inner = numbered(asked, end, moves - 1)
        assert key.numbers == sorted(
            (sq, from_start[sq]) for sq, left in inner if from_start[sq] + left == moves
        )


def test_the_key_marks_the_meeting(sample):
    for asked, key in zip(sample.sheet[2::3], sample.key[2::3], strict=True):
        start, end = asked.ends
        moves = oracle.moves(asked.size, start, end, blocked=asked.blocks)
        circles, boxes = numbered(asked, start, (moves + 1) // 2), numbered(asked, end, moves // 2)
        meeting = dict(circles).keys() & dict(boxes).keys()
        assert key.numbers == sorted(circles + boxes)
        assert key.squares_as_grey_as(0.65, 0.8) == meeting
        labels = "Squares with both", "number in a circle", "number in a box", "from start to end"
        assert [key.answer(label) for label in labels] == [len(meeting), (moves + 1) // 2, moves // 2, moves]


def test_the_worksheet_shows_the_question_and_no_answer(sample):
    for asked, key in zip(sample.sheet, sample.key, strict=True):
        assert asked.inked == set(asked.ends)
        assert (asked.ends, asked.blocks) == (key.ends, key.blocks)
        assert not asked.numbers
        assert not asked.squares_as_grey_as(0.65, 0.8)
        assert not re.search(r"→|is right|the only|(Moves|both|circle|box|end|layer \d) \d", asked.words)


def test_versions_ask_different_questions(sample):
    assert len({(*asked.ends, frozenset(asked.blocks)) for asked in sample.sheet}) == 6


def test_every_page_says_what_it_is(sample):
    options = sample.options
    recipe = f"seed {options.seed} · count 3 · size {options.size} · level {options.level}"
    for is_key, document in enumerate(sample.documents):
        for page, (version, number) in zip(document, product((1, 2), repeat=2), strict=True):
            strings = [text.string for text in texts_of(page)]
            assert strings[:2] == [options.title, f"Answer key for version {version}" if is_key else "Name"]
            assert strings[-2:] == [f"Knight Explorer · {recipe}", f"Version {version} · page {number} of 2"]
            assert (
                tuple(map(round, page.get_size())) == {"a4": (595, 842), "letter": (612, 792)}[options.paper]
            )


def assert_fits(page):
    width, height = page.get_size()
    texts = texts_of(page)
    for text in texts:
        assert PRINTABLE < text.left < text.right < width - PRINTABLE, text
        assert PRINTABLE < text.bottom < text.top < height - PRINTABLE, text
    paths = [Text("", *path.get_bounds()) for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])]
    dividers = [path for path in paths if path.right - path.left > 500]
    assert not [pair for pair in combinations(texts + dividers, 2) if Text.overlaps(*pair)]


def test_pages_are_grey_vectors_with_embedded_fonts_and_no_text_collides(sample):
    for document in sample.documents:
        for page in list(document)[:2]:
            assert_fits(page)
            assert not list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
            texts = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT])
            assert all(text.get_font().is_embedded for text in texts)
            picture = page.render(0.5).to_numpy()
            assert (picture[..., :3] == picture[..., :1]).all()


@pytest.mark.parametrize(
    "title",
    ["x", "<b>R&D</b> (a\\b) &amp; %s {0}", "Łódź, Ход конём, Ίππος, Việt", "W" * 120, "Åy, wide words " * 8],
)
def test_a_title_is_printed_whole_as_it_was_typed(tmp_path, title):
    for document in documents(tmp_path, Options(count=1, title=title)):
        assert_fits(document[0])
        printed = "".join(text.string for text in texts_of(document[0]))
        assert printed.replace(" ", "").startswith(title.replace(" ", ""))


def test_a_title_is_tidied(tmp_path):
    sheet, _ = documents(tmp_path, Options(count=1, title=" Cafe\u0301\n\t7b "))
    assert texts_of(sheet[0])[0].string == sheet.get_metadata_value("Title") == "Café 7b"
