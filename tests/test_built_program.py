"""The double-click program, driven as a user would. BUILT_PROGRAM names it; an .exe runs under Wine."""

import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageGrab, ImageStat

from explorer.app.documents import open_document
from explorer.formats.recent import read_recent
from explorer.formats.scenes import scene_from
from tests.browser import PHONE, Student
from tests.live.browsers import LAPTOP, Chromium
from tests.programs.library import changed, rows_in, saved
from tests.support import ROOT, until
from tests.user import User

BUILT = os.environ.get("BUILT_PROGRAM", "")
UNDER_WINE = BUILT.endswith(".exe")

pytestmark = pytest.mark.skipif(not BUILT, reason="needs BUILT_PROGRAM, as .ci/windows sets it")


def spelled(path):
    return f"Z:{path}".replace("/", "\\") if UNDER_WINE else str(path)


@pytest.fixture
def double_click(desktop, settings_folder):
    """Explorer gives a program no standard streams, and neither does Wine's `start`."""

    def start(*arguments):
        command = ["wine", "start", "/wait", "/unix", BUILT] if UNDER_WINE else [BUILT]
        environment = desktop.environment | {"KNIGHT_EXPLORER_HOME": spelled(settings_folder)}
        return desktop.open(*command, *arguments, env=environment, cwd=Path(BUILT).parent)

    yield start
    if UNDER_WINE:
        subprocess.run(["wineserver", "-k"])  # it holds on to this test's display


def looks_like(window, twin):
    left, top = window.corner
    seen = ImageGrab.grab((left, top, left + 1280, top + 800), xdisplay=window.display)
    difference = ImageChops.difference(seen, Image.frombytes("RGB", (1280, 800), twin.pixels()))
    return max(ImageStat.Stat(difference).mean) < 0.5


def save_as(window, path):
    window.type(spelled(path))
    window.press("Return")
    until(path.exists)


def test_search_lesson_save_export_and_close(double_click, desktop, settings_folder, tmp_path):
    twin, scene = User(), scene_from({"start": "a1", "end": "h8"})
    window = double_click()
    for square in ("a1", "h8"):
        window.click(twin.position(square))
    until(lambda: window.title == "a1 → h8: 6 moves · Knight Explorer")

    window.press("ctrl+s")
    save_as(window, tmp_path / "my scene.json")
    assert open_document(tmp_path / "my scene.json") == scene
    for downs, name in enumerate(("out.png", "out.gif", "out.pdf")):
        window.press("ctrl+e", *["Down"] * downs, "Return", "Return")
        save_as(window, tmp_path / name)
    with Image.open(tmp_path / "out.png") as png, Image.open(tmp_path / "out.gif") as gif:
        assert png.width == 800 and gif.n_frames > 20
    assert until((tmp_path / "out-key.pdf").exists) and (tmp_path / "out.pdf").read_bytes().startswith(
        b"%PDF"
    )

    window.press("4", "Next", "Next")
    twin.press("4", "PageDown", "PageDown")
    twin.wait(2)
    until(lambda: looks_like(window, twin))

    window.close()
    assert window.process.wait(60) == 0 and not desktop.windows()  # a crash dialog would keep it running
    assert [recent.scene for recent in read_recent(settings_folder)] == [scene]
    assert not (settings_folder / "error-report.txt").exists()


def test_a_puzzle_and_a_page_of_its_set(double_click, browser, settings_folder, tmp_path):
    twin, window = User(), double_click()
    until(lambda: looks_like(window, twin))  # a key before the first frame can be lost
    window.press("3")
    twin.press("3")
    until(lambda: looks_like(window, twin))
    scene = twin.app.screen.tab.state.attempt.puzzle.scene
    window.click(twin.position(flag := scene.name(scene.end)))
    twin.click(flag)
    twin.wait(4)
    assert "Perfect" in twin.text
    until(lambda: looks_like(window, twin))

    window.press("ctrl+e")
    twin.press("Ctrl+E")
    until(lambda: looks_like(window, twin))
    window.press("Down", "Down", "Down", "Return", "Return")
    save_as(window, tmp_path / "set.html")
    window.close()
    child = Student(browser, has_touch=True).open(tmp_path / "set.html", PHONE)
    child.choose(flag)
    assert "Perfect" in child.text() and len(child.board().getcolors(10**6)) > 3 and not child.faults
    assert not (settings_folder / "error-report.txt").exists()


def test_an_error_at_the_start_gets_a_message_box(double_click):
    box = double_click("no-such-scene.json")
    assert box.process.poll() is None
    box.press("Return")
    assert box.process.wait(60) == 2


def test_it_checks_itself_as_a_solver(tmp_path):
    command = [
        *(["wine"] if UNDER_WINE else []),
        BUILT,
        "check",
        "--timeout=60",
        "--",
        spelled(BUILT),
        "solve",
    ]
    done = subprocess.run(command, input=b"", capture_output=True, cwd=tmp_path)
    assert done.returncode == 0 and b"Passed" in done.stdout


def test_it_follows_a_program_with_the_machines_python_or_says_that_there_is_none(tmp_path):
    saved(tmp_path, changed("popleft", "pop"))
    command = [
        *(["wine"] if UNDER_WINE else []),
        BUILT,
        "watch",
        "solver.py",
        "--start=a1",
        "--end=e5",
        "--json",
    ]
    with_python, without = {"WINEPATH": r"C:\py"}, {"WINEPATH": ""} if UNDER_WINE else {"PATH": ""}
    options = {"input": b"", "capture_output": True, "cwd": tmp_path}
    assert b'"line": 9' in subprocess.run(command, env=os.environ | with_python, **options).stdout
    assert b"no Python" in subprocess.run(command, env=os.environ | without, **options).stderr


@pytest.mark.skipif(UNDER_WINE, reason="Wine does not give another process's CPU time")
def test_it_marks_a_class_on_a_ready_assignment(tmp_path):
    saved(tmp_path, (ROOT / "assets/assignments/maze/solution.py").read_text("utf-8"), "class/ada.py")
    command = [BUILT, "grade", "class", "--assignment=maze", "--out=marks"]
    done = subprocess.run(command, input=b"", capture_output=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert rows_in(tmp_path / "marks")["ada"]["score"] == "100"


def test_it_exports_a_live_page_with_no_npm_and_no_cache(browser, tmp_path):
    command = [*(["wine"] if UNDER_WINE else []), BUILT, "export", "live.html", "--live", "--assignment=maze"]
    bare = {"KNIGHT_EXPLORER_CACHE": "nowhere"} | ({} if UNDER_WINE else {"PATH": ""})
    done = subprocess.run(command, input=b"", capture_output=True, cwd=tmp_path, env=os.environ | bare)
    assert done.returncode == 0, done.stderr
    student = Chromium.of(browser, LAPTOP).open((tmp_path / "live.html").as_uri())
    student.tap("Run")
    student.shows("Take")
    student.tap("Explore", "c2", "g7")
    student.shows("3 moves")
    assert student.faults == []


def test_it_shows_the_source_of_its_search(double_click):
    twin, window = User(), double_click()
    window.press("q")
    twin.press("Q")
    assert "def bidirectional" in twin.text
    until(lambda: looks_like(window, twin))
    window.close()
