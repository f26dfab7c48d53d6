"""The real program in a process of its own: on a real X server, and with none."""

import os
import signal
import subprocess
import sys

import pytest

from explorer.cli import main
from explorer.formats.recent import read_recent
from explorer.formats.scenes import scene_from
from tests.benchmarks.footprint import HARNESS
from tests.desktop import without_display
from tests.support import ROOT, run_main, until
from tests.user import User

PROGRAM = (sys.executable, ROOT / "main.py")


@pytest.mark.parametrize(
    ("options", "clicks", "result"),
    [
        ([], ["a1", "h8"], "a1 → h8: 6 moves"),
        (["--size=100"], ["0,0", "30,50"], "(0, 0) → (30, 50): 28 moves"),
    ],
)
def test_real_clicks_in_a_real_window(desktop, options, clicks, result):
    twin = User(size=100 if options else 8)  # the same layout, to find the squares in
    usual = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}  # not so in a background job
    window = desktop.open(*PROGRAM, *options, **usual)
    for square in clicks:
        window.click(twin.position(square))
    window.press(*["bracketright"] * 3)  # faster
    until(lambda: "·" in window.title)
    assert window.title == f"{result} · Knight Explorer"
    window.process.send_signal(signal.SIGINT)
    assert window.process.communicate(timeout=60)[0] == b""


def paint(window, square):
    """Makes a scene with a start and a block, and gives it."""
    twin = User()
    window.click(twin.position("a1"))
    window.press("t")
    window.click(twin.position(square))
    return scene_from({"start": "a1", "blocks": [square]})


def kept(folder):
    return [recent.scene for recent in read_recent(folder)]


def test_a_window_that_is_killed_has_kept_its_scenes(desktop, settings_folder):
    window = desktop.open(*PROGRAM)
    first = paint(window, "c3")
    window.press("ctrl+n")
    second = paint(window, "d4")
    until(lambda: second in kept(settings_folder))
    window.process.kill()
    assert window.process.wait(60) == -signal.SIGKILL
    assert User().recent_work() == [second, first]


@pytest.mark.parametrize(("name", "status"), [("SIGHUP", 129), ("SIGTERM", 0)])
def test_a_window_that_is_told_to_end_keeps_its_very_last_change(desktop, name, status):
    """Its writer is slowed, so that only the way out can have written that change."""
    number = signal.Signals[name]
    slowed = "import explorer.formats.recent as files; files.PAUSE = 600; import main"
    usual = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}  # not so under nohup
    window = desktop.open(sys.executable, "-c", slowed, cwd=ROOT, **usual)
    for place in map(User().position, ("a1", "b3")):
        window.click(place)
    until(lambda: "·" in window.title)
    window.process.send_signal(number)
    assert (window.process.communicate(timeout=60)[0], window.process.returncode) == (b"", status)
    assert User().recent_work() == [scene_from({"start": "a1", "end": "b3"})]


def test_three_windows_that_are_closed_in_turn_each_keep_their_scene(desktop):
    windows = [desktop.open(*PROGRAM) for _ in range(3)]
    scenes = [paint(window, square) for window, square in zip(windows, ("c3", "d4", "e5"), strict=True)]
    for window in windows:
        window.close()
        assert (window.process.communicate(timeout=60)[0], window.process.returncode) == (b"", 0)
    assert User().recent_work() == scenes[::-1]


@pytest.mark.parametrize(("layout", "larger"), [("us", "50+60"), ("ru", "50+60"), ("de", "50+94")])
def test_keys_on_a_real_layout(desktop, settings_folder, layout, larger):
    """By X's numbers for the keys: 53 is where X is on an American keyboard, 37 is Ctrl and 50 is Shift."""
    assert desktop.start("setxkbmap", layout).wait() == 0
    window = desktop.open(*PROGRAM)
    window.press(larger, 53, "37+40")
    window.close()
    window.process.wait(60)
    (scene,) = kept(settings_folder)
    assert scene.size == (9, 9) and scene.blocks and User().app.workspace.settings.dark


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_exits_with_advice():
    status, out, error = run_main(env=without_display() | {"WAYLAND_DISPLAY": "none"})
    assert (status, out) == (2, "") and "there is no display" in error and "Traceback" not in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", "8", "--end", "8,0"], "0 to 7"),
        (["--size", "2001"], "1 to 2000"),
        (["--block", "b3", "--end", "b3"], "b3, is blocked"),
        (["slove"], "did you mean the command solve"),
        ([str(ROOT / "assets/lessons/6-a-tempting-bug.toml"), "--size", "9"], "its own scenes"),
    ],
)
def test_bad_options_are_refused_before_a_window_opens(capsys, arguments, cause):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err


def test_the_first_frame_loads_no_other_tab_and_no_reader_of_files():
    """A module that waits for its first use has a class of its own."""
    loaded = "*(name for name, module in list(sys.modules.items()) if type(module) is type(sys))"
    script = HARNESS.format(probe=f"def probe(app): print({loaded}); return 0")
    names = set(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split())
    assert "explorer.features.explore.ui" in names
    later = ("club.ui.puzzles", "compare.ui", "lessons.format", "marking.ui.form", "your_code.ui.tab")
    assert not names & {f"explorer.features.{name}" for name in later}
    assert not names & {"explorer.formats.kinds", "explorer.programs.source", "explorer.app.exports"}


def test_the_export_menu_does_not_wait_for_the_pdf_library():
    script = "import sys, explorer.app.exports; sys.exit('fpdf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_the_older_pygame_gets_advice(tmp_path):
    (tmp_path / "pygame.py").write_text("")
    status, _, error = run_main(env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert status == 2 and "pip install pygame-ce" in error


def test_missing_packages_get_advice():
    done = subprocess.run([sys.executable, "-S", "-E", ROOT / "main.py"], capture_output=True, text=True)
    assert done.returncode == 2 and "pip install -r requirements.txt" in done.stderr
