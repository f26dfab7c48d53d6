"""Explore and Compare in the live page, in Chromium."""

from io import BytesIO

import pytest
from PIL import Image

from explorer.app.documents import open_document
from explorer.formats.scenes import scene_from
from explorer.live.address import parse_address
from explorer.view.theme import LIGHT
from tests import oracle
from tests.browser import CLIPPED, export, names_for_screen_readers
from tests.eyes import difference
from tests.graph_oracle import TOWN
from tests.live.browsers import PHONE
from tests.strategies import blocked


def scene_of(student):
    student.settle()
    return parse_address(student.address[1:]).scene


def colour_at(student, x, y):
    return Image.open(BytesIO(student.picture())).convert("RGB").getpixel((round(x), round(y)))


def corner_colour(student, square):
    box = student.box(square)
    return colour_at(student, box["x"] + 0.12 * box["width"], box["y"] + 0.12 * box["height"])


def result(student):
    student.tap("Skip to the end")
    student.settle()
    return student.text(".caption h2")


def check_layout(student):
    assert student.evaluate(CLIPPED) == []
    assert student.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_board_shows_before_python_and_taps_meanwhile_count(live_page, newcomer):
    student = newcomer(PHONE, offline=True)
    # The worker waits until the test lets it begin.
    student.page.add_init_script(
        """const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (...given) {
          Worker.prototype.postMessage = post;
          window.begin = () => post.apply(this, given);
        };"""
    )
    student.open(live_page.as_uri(), waits=False)
    student.tap("c2", "g7")
    assert corner_colour(student, "a1") == LIGHT.dark_square and student.page.locator("progress").is_visible()
    assert student.page.locator(".tapped").count() == 2 and "Tap a start square" in student.text()
    student.until("!!window.begin")
    student.evaluate("begin()")
    student.shows("3 moves")
    assert not student.page.locator("progress").count() and student.faults == []
    student.page.go_back()
    student.shows("Now tap the end square")


def test_the_frontiers_grow_before_the_count_is_told(laptop):
    laptop.tap("a1", "h8")
    laptop.shows("Turn", ".place")
    laptop.press("Home")
    laptop.tap("Step forward")
    laptop.settle()
    assert "b3 1 c2 1" in laptop.text(".frontier") and "6 moves" not in laptop.text()
    assert "b3, depth 1 from a1, in the frontier" in names_for_screen_readers(laptop.page)
    assert corner_colour(laptop, "a1") == LIGHT.start.solid and corner_colour(laptop, "h8") == LIGHT.end.solid
    for square, is_marked in (("b3", True), ("c2", True), ("d4", False)):
        box = laptop.box(square)
        seen = colour_at(laptop, box["x"] + 0.3 * box["width"], box["y"] + box["height"] / 2)
        assert (seen == LIGHT.start.solid) == is_marked
    assert result(laptop) == "6 moves"
    laptop.tap_at(laptop.box("Timeline")["x"] + 2, laptop.middle("Timeline")[1])
    laptop.shows("Not started", ".place")


def test_a_square_at_a_time_beside_the_code_and_the_table(laptop):
    laptop.choose("Search", "Depth first")
    laptop.tap("a1", "e4")
    laptop.shows("Square", ".place")
    laptop.press("Home")
    laptop.tap("Code", "Step forward")
    laptop.settle()
    assert "Take a1 from the stack" in laptop.text(".caption") and "Stack from a1" in laptop.text(".frontier")
    assert "append" in laptop.text(".code [aria-current=true]")
    laptop.tap("Table")
    assert "a1" in laptop.shows("b3", ".table") and not laptop.text(".code")
    check_layout(laptop)


def test_a_finger_paints_blocks_and_costs_and_back_undoes_each_stroke(phone):
    phone.choose("Piece", "One step")
    phone.tap("a1", "c1", "Blocks")
    phone.settle()
    phone.drag([phone.middle(name) for name in ("b1", "b2", "b4")])
    assert blocked(scene_of(phone)) == {(1, y) for y in range(4)}
    assert phone.text(".caption h2") == "10 moves" and corner_colour(phone, "b3") == LIGHT.block
    phone.tap("Costs")
    phone.settle()
    phone.fill(Cost="9")
    phone.tap("a3")
    phone.settle()
    phone.choose("Search", "Dijkstra")
    phone.until(lambda: "dijkstra" in phone.address)
    phone.press("End")
    phone.shows("18", ".caption h2")
    check_layout(phone)
    phone.settle()
    for _ in range(3):  # quicker than Python answers
        phone.page.go_back()
    phone.until(lambda: not scene_of(phone).blocks and phone.text(".caption h2") == "2 moves")
    phone.page.go_forward()
    phone.shows("10 moves")


def test_the_largest_board_by_taps_a_pinch_and_keys(phone):
    phone.fill(Size="301")
    phone.shows("from 1 to 300", ".notice")
    phone.fill(Size="300")
    phone.settle()
    board = phone.value(
        "() => (scrollTo(0, 0), document.querySelector('.hands').getBoundingClientRect().toJSON())"
    )
    for share in (0.1, 0.8):
        phone.evaluate("lastTap = null")
        phone.tap_at(board["x"] + share * board["width"], board["bottom"] - share * board["height"])
    phone.shows("Turn", ".place")
    count, scene = result(phone), scene_of(phone)
    assert (
        max(
            abs(got - wanted)
            for got, wanted in zip((*scene.start, *scene.end), (30, 30, 240, 240), strict=True)
        )
        < 2
    )
    assert count == f"{oracle.moves(300, scene.start, scene.end)} moves"
    near_the_start = colour_at(
        phone, board["x"] + 0.05 * board["width"], board["bottom"] - 0.2 * board["height"]
    )
    assert near_the_start[2] > near_the_start[0] + 20
    x, y = board["x"] + 0.5 * board["width"], board["y"] + 0.5 * board["height"]
    phone.drag(*([(x + way * apart, y) for apart in (10, 30, 80, 160)] for way in (-1, 1)))
    phone.settle()
    assert scene_of(phone) == scene and 100 < phone.page.locator("[data-square]").count() < 900
    phone.tap("(150, 150)")
    phone.press("ArrowRight", *["Shift+ArrowUp"] * 20, "Enter")
    result(phone)
    assert (
        scene_of(phone).start == (150, 150) and scene_of(phone).end[0] == 151 and scene_of(phone).end[1] > 180
    )


def test_a_pasted_graph_and_an_end_that_is_dragged(phone):
    phone.paste(TOWN)
    phone.tap("A", "F")
    assert "12" in result(phone) and "A → C → B → D → E → F" in phone.text(".caption")
    phone.drag([phone.middle(name) for name in ("F", "E", "B")])
    phone.settle()
    assert "5" in phone.text(".caption h2") and "end=B" in phone.address
    check_layout(phone)


def test_a_text_with_two_readings_is_asked_about_and_a_bad_one_is_named(laptop):
    laptop.paste("S.#\n..")
    laptop.settle()
    laptop.paste("A B 7\nB C x y z")
    assert "line 2" in laptop.shows("The pasted text", ".notice")
    laptop.paste("0 1 1\n1 0 1\n1 1 0")
    laptop.shows("?", "dialog")
    laptop.page.locator("dialog button").first.click()
    laptop.until(lambda: laptop.page.locator("[data-square]").count() in (3, 9))


def test_a_race_and_its_link(laptop, newcomer):
    laptop.tap("Compare")
    laptop.choose("Second search", "A*")
    laptop.tap("a1", "h8")
    laptop.shows("square", ".place")
    result(laptop)
    assert "“A*” reached" in laptop.text(".caption") and laptop.text(".score").startswith("6 moves")
    assert "A*: 6 moves" in laptop.text(".caption [role=status]")
    check_layout(laptop)
    other = newcomer(PHONE).open(laptop.page.url)
    assert other.shows("“A*” reached") == laptop.text(".caption")
    check_layout(other)


def test_a_scene_saves_as_the_windows_file_and_opens_again(laptop, tmp_path):
    laptop.tap("Blocks", "c3", "Ends", "a1", "e5", "More")
    with laptop.page.expect_download() as saving:
        laptop.tap("Save the scene")
    saving.value.save_as(path := tmp_path / saving.value.suggested_filename)
    assert path.name == "knight-a1-e5.json"
    assert open_document(path) == scene_from({"start": "a1", "end": "e5", "blocks": ["c3"]})
    path.write_text(path.read_text().replace("e5", "f6"), encoding="utf-16", newline="\r\n")
    laptop.tap("More")
    with laptop.page.expect_file_chooser() as choosing:
        laptop.tap("Open a file…")
    choosing.value.set_files(path)
    laptop.until(lambda: "end=f6" in laptop.address)


def test_a_double_tap_chooses_one_square(phone):
    x, y = phone.middle("c2")
    phone.page.mouse.dblclick(x, y)
    assert (scene_of(phone).start, scene_of(phone).end) == ((2, 1), None)


def test_a_small_phone_is_turned_between_the_start_and_the_end(phone):
    upright = phone.page.viewport_size
    phone.tap("a1")
    phone.page.set_viewport_size({"width": 553, "height": 375})
    phone.tap("h8")
    assert result(phone) == "6 moves" and phone.evaluate("scrollY") == 0
    check_layout(phone)
    assert phone.box("h8")["x"] < phone.page.locator(".caption").bounding_box()["x"]
    phone.page.set_viewport_size(upright)


def test_the_teachers_scene_opens_in_the_dark_with_names_in_any_script(runtime, newcomer, tmp_path):
    (tmp_path / "graph.txt").write_text("São_Paulo Köln 2\nKöln 北京 3", "utf-8")
    page = export(
        tmp_path / "own.html",
        "--live",
        tmp_path / "graph.txt",
        "--start=São_Paulo",
        "--end=北京",
        "--theme=dark",
    )
    student = newcomer().open(page.as_uri())
    student.shows("São_Paulo → Köln → 北京")
    assert student.address == "" and max(colour_at(student, 5, 700)) < 60 and student.faults == []


def test_frames_that_are_patched_look_like_a_fresh_one(laptop, newcomer):
    laptop.tap("b1", "g8")
    laptop.shows("moves The frontiers")
    laptop.tap("Tree", "All routes", "Zoom in", "Zoom out", "Route")
    laptop.settle()
    other = newcomer(reduced_motion="reduce").open(laptop.page.url)
    result(other)
    first, second = (
        Image.open(BytesIO(it.page.locator(".boards").screenshot())).convert("RGB") for it in (laptop, other)
    )
    assert first.size == second.size and difference(first, second) < 20


@pytest.mark.parametrize(
    ("script", "cut", "message"),
    [
        ("delete window.WebAssembly", 1, "This browser cannot run the explorer"),
        ("delete window.DecompressionStream", 1, "This browser cannot run the explorer"),
        ("", 0.5, "Part of this file is missing"),
    ],
)
def test_a_page_that_cannot_run_says_so(script, cut, message, live_page, newcomer, tmp_path):
    data, student = live_page.read_bytes(), newcomer(PHONE)
    (tmp_path / "page.html").write_bytes(data[: int(cut * len(data))])
    student.page.add_init_script(script)
    student.go((tmp_path / "page.html").as_uri())
    student.shows(message, "main")
    assert not student.page.locator("progress").count()
