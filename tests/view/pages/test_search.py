"""A search and a race as a page, in a real browser."""

from base64 import b64decode
from io import BytesIO
from itertools import product

import pytest
from PIL import Image

from explorer.board.square import Size, square_name
from explorer.view.theme import DARK, LIGHT
from tests import oracle
from tests.browser import LAPTOP, ON_ITS_SIDE, PHONE, PROJECTOR, SMALL_PHONE, export
from tests.graph_oracle import TOWN

ENDS = "--start", "a1", "--end", "h8"


@pytest.fixture(scope="module")
def corners(tmp_path_factory):
    return export(tmp_path_factory.mktemp("page") / "search.html", *ENDS)


def squares_in(board, colours):
    """Those of 8 × 8 whose mark has one of these colours, just above its number."""
    unit = board.width / (28 + 352 + 9)  # the coordinates, the squares and an edge

    def colour(x, y):
        return board.getpixel(((28 + (x + 0.5) * 44) * unit, (9 + (7.5 - y - 0.29) * 44) * unit))

    return {square for square in product(range(8), repeat=2) if colour(*square) in colours}


def test_each_step_shows_the_layers_that_a_plain_bfs_finds_and_only_the_last_has_the_count(student, corners):
    it, ends = student(corners), {(0, 0), (7, 7)}
    depths = [oracle.distances(8, end) for end in sorted(ends)]
    for turn in range(1, 6):
        it.press("ArrowRight")
        for shades, depth, reach in zip(
            (LIGHT.start, LIGHT.end), depths, ((turn + 1) // 2, turn // 2), strict=True
        ):
            frontier = {square for square, moves in depth.items() if moves == reach}
            assert squares_in(it.board(), [shades.solid]) - ends == frontier - ends
        heard = [name for name in it.hears() if "in the frontier" in name and "from a1" in name]
        assert {name[:2] for name in heard} == {
            square_name(square, Size(8, 8)) for square, moves in depths[0].items() if moves == (turn + 1) // 2
        }
        assert all(f"depth {(turn + 1) // 2} from a1" in name for name in heard)
        assert "6 moves" not in it.text() and it.text(".place") == f"Turn {turn}"
    it.press("ArrowRight")
    assert it.text(".caption") == "The frontiers meet"
    it.press("ArrowRight")
    assert it.text(".caption h2") == "6 moves" and "a1 → b3 → c5 → d7 → f8 → g6 → h8" in it.text(".caption")
    assert squares_in(it.board(), [LIGHT.ink]) >= {(1, 2), (2, 4), (3, 6), (5, 7), (6, 5)}


def test_scrubbing_gives_the_same_picture_as_stepping(student, corners):
    it = student(corners)
    it.press(*["ArrowRight"] * 3)
    stepped = it.board(), it.text()
    it.press("End")
    it.page.get_by_role("slider").fill("3")
    assert (it.board(), it.text()) == stepped
    it.press("Home")
    assert it.text(".caption h2") == "Ready to search" and it.board() != stepped[0]


def test_a_square_at_a_time_with_the_code_and_the_queues(student, corners):
    it = student(corners, PHONE)
    it.click("Step forward", "Step forward")
    it.page.get_by_label("Step by").select_option("square")
    it.click("Step forward")
    assert it.text(".caption h2") == "Take b3 from the queue"
    assert it.texts(".start .chips li") == ["front", "c2 1", "c5 2", "d4 2", "d2 2", "c1 2", "a5 2", "back"]
    assert it.texts(".start .new") == ["c5 2", "d4 2", "d2 2", "c1 2", "a5 2"]
    live = it.page.locator(".code [aria-current=true]")
    assert "frontier.append(child)" in live.inner_text()
    assert live.bounding_box()["height"] < 25  # one row
    pane, line = (part.bounding_box() for part in (it.page.locator(".code"), live))
    assert pane["y"] <= line["y"] and line["y"] + line["height"] <= pane["y"] + pane["height"]


def test_it_plays_pauses_and_stops_at_the_end_and_a_screen_reader_waits_for_that(student, corners):
    it = student(corners, own_clock=True)
    caption = it.page.get_by_role("status")
    it.press("Space")
    it.page.clock.run_for(1500)
    assert caption.get_attribute("aria-busy") == "true"
    it.click("Pause")
    paused = it.text(".place")
    it.page.clock.run_for(9000)
    assert it.text(".place") == paused != "Not started" and caption.get_attribute("aria-busy") == "false"
    it.page.get_by_label("Speed").select_option("4×")
    it.click("Play")
    it.page.clock.run_for(1500)
    assert "6 moves" in caption.inner_text() and it.page.get_by_role("button", name="Play").is_visible()


@pytest.mark.parametrize("size", [SMALL_PHONE, ON_ITS_SIDE, (768, 1024), LAPTOP, PROJECTOR])
def test_it_fits_and_the_board_its_buttons_and_its_queues_are_seen_together(student, corners, size):
    it = student(corners, size)
    it.press(*["ArrowRight"] * 4)
    assert it.sees(".picture", ".toggle", ".chips")
    it.press("End")
    it.check_layout()
    board, play = (it.page.locator(part).first.bounding_box() for part in (".picture", ".toggle"))
    assert board["width"] > 0.6 * min(size) and play["height"] >= 44


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_race(student, tmp_path, size):
    it = student(export(tmp_path / "race.html", *ENDS, "--compare", "dfs", "--theme", "dark"), size)
    assert it.texts(".lane h2") == ["Depth first", "From both ends"] and "moves ·" not in it.text()
    news = it.text("[role=status]")
    it.press("ArrowRight")
    assert it.text("[role=status]") != news and f"From both ends: {it.texts('.score')[1]}." in it.text(
        "[role=status]"
    )
    it.press("End")
    left, right = it.texts(".score")
    assert "Not the fewest moves: 6 will do" in left and right.startswith("6 moves · 50 squares reached")
    assert "Stack from a1" in it.text() and "def dfs" in it.text() and "def bidirectional" in it.text()
    assert it.board(0) != it.board(1) and it.board().getpixel((0, 0)) == DARK.page
    it.check_layout()


@pytest.mark.parametrize(
    ("options", "headline"),
    [
        ("--size 300 --start 0,0 --end 299,299", "200 moves"),
        ("--start a1 --end a1", "0 moves"),
        ("--size 3 --start a1 --end b2", "No route"),
        ("--size 1 --start a1", "Distance map"),
        ("--size 3x60 --piece step --start 0,0 --end 2,59 --search astar", "61 moves"),
    ],
)
def test_boards_of_any_size_end_on_their_result(student, tmp_path, options, headline):
    path = export(tmp_path / "page.html", *options.split())
    it = student(path, PHONE)
    it.press("End")
    assert it.text(".caption h2") == headline and path.stat().st_size < 3_000_000 and "skips" not in it.text()
    it.check_layout()


def test_a_long_search_keeps_its_first_steps_and_says_that_it_skips(student, tmp_path):
    it = student(export(tmp_path / "page.html", *ENDS[:2], "--end=z26", "--size=26", "--search=dijkstra"))
    it.press(*["ArrowRight"] * 20)
    assert it.text(".place") == "Square 20" and "the page skips steps" in it.text()
    it.press("End")
    assert it.text(".caption h2") == f"{oracle.moves(26, (0, 0), (25, 25))} moves"


def test_a_preview_that_runs_no_script_says_what_to_do(browser, corners):
    page = browser.new_page(java_script_enabled=False)
    page.goto(corners.as_uri())
    assert "open it in an up-to-date browser" in page.inner_text("main")
    page.close()


def test_the_digits_on_a_phone_are_as_large_as_small_print(student, corners):
    it = student(corners, PHONE)
    it.press(*["ArrowRight"] * 6)  # the meeting, where two marks share a square
    sizes = """[...document.querySelectorAll(".picture use")].flatMap((use) => {
      const text = document.querySelector(`${use.href.baseVal} text`);
      return text ? [text.getAttribute("font-size") * use.getScreenCTM().a] : [];
    })"""
    sizes = it.page.evaluate(sizes)
    assert len(sizes) == 62 and min(sizes) > 11 and sum(size > 17 for size in sizes) == 34


def test_a_large_board_has_the_cells_of_a_plain_bfs_in_whatever_order_its_frames_are_shown(student, tmp_path):
    options = "--size=70x60", "--start=3,4", "--end=69,59", "--search=bfs"
    it, depths = student(export(tmp_path / "page.html", *options)), oracle.distances((70, 60), (3, 4))
    for layer in (20, 3, 11):
        it.page.get_by_role("slider").fill(str(layer))
        url = it.page.locator("canvas").evaluate("it => it.toDataURL()")
        cells = Image.open(BytesIO(b64decode(url.partition(",")[2]))).convert("RGB")
        frontier = {(x, y) for x, y in depths if cells.getpixel((x, 59 - y)) == LIGHT.start.solid}
        assert frontier == {square for square, depth in depths.items() if depth == layer}
    assert LIGHT.start.solid in dict(map(reversed, it.board().getcolors(99_999)))


def test_a_graph_has_its_table_and_its_sums(student, tmp_path):
    (town := tmp_path / "town.txt").write_text(TOWN.replace("D E 1", "D E 1.5"))
    it = student(export(tmp_path / "town.html", town, "--start", "A", "--end", "F"), PHONE)
    it.press("Home", *["ArrowRight"] * 5)
    assert "Through D, E costs 9 + 1.5 = 10.5, which beats 11." in it.text(".caption")
    assert it.texts(".table .lit s") == ["11", "C"] and it.texts(".table .lit td:first-child") == ["E", "F"]
    (node,) = {name for name in it.hears() if name.startswith("E, ")}
    assert node.endswith("edge of weight 2 to F, distance 10.5, in the frontier, has a stale entry")
    assert "E 11 stale" in it.texts(".chips li") and "was 11 now 10.5" in it.text(".table")
    it.page.locator(".table tr").last.scroll_into_view_if_needed()
    assert it.sees(".picture", ".toggle", ".table tr:last-child")
    it.check_layout()


def test_a_routes_arrows_point_onward_between_hebrew_names(student, tmp_path):
    (graph := tmp_path / "graph.txt").write_text("A חיפה 1\nחיפה עכו 2", encoding="utf-8")
    it = student(export(tmp_path / "graph.html", graph, "--start", "A", "--end", "עכו"))
    it.press("End")
    from_the_left = """({ firstChild: text }) => [...text.data.matchAll(/[Aחע←→]/g)].map((found) => {
      const range = new Range();
      range.setStart(text, found.index), range.setEnd(text, found.index + 1);
      return [range.getBoundingClientRect().x, found[0]];
    }).sort((one, other) => one[0] - other[0]).map((it) => it[1]).join("")"""
    route, title = (it.page.locator(part).last.evaluate(from_the_left) for part in (".caption p", "h1"))
    assert route in ("A→ח→ע", "A→ח→ע"[::-1].replace("→", "←")) and title == "A→ע"
