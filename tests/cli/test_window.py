"""The real program in a process of its own: on a real X server, and with none."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from explorer.cli import main
from tests.support import ROOT, run_main
from tests.user import User


def without_display():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    return {name: value for name, value in os.environ.items() if name not in hidden}


@pytest.fixture
def desktop():
    """The environment of a fresh X server."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield without_display() | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


def until(get):
    deadline = time.monotonic() + 90
    while not (value := get()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


@pytest.mark.parametrize(
    ("options", "clicks", "result"),
    [
        ([], ["a1", "h8"], "a1 → h8: 6 moves"),
        (["--size=100"], ["0,0", "30,50"], "(0, 0) → (30, 50): 28 moves"),
    ],
)
def test_real_clicks_in_a_real_window(desktop, options, clicks, result):
    def xdotool(*arguments):
        done = subprocess.run(["xdotool", *map(str, arguments)], env=desktop, capture_output=True)
        return done.stdout.decode(errors="replace").strip()

    twin = User(size=100 if options else 8)  # the same layout, to find the squares in
    command = [sys.executable, ROOT / "main.py", *options]
    with subprocess.Popen(command, env=desktop, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as program:
        try:
            until(lambda: xdotool("search", "--onlyvisible", "--pid", program.pid))
            time.sleep(1)  # SDL may replace its window when it first draws
            window = until(lambda: xdotool("search", "--onlyvisible", "--pid", program.pid)).split()[-1]
            for square in clicks:
                xdotool("mousemove", "--window", window, *twin.position(square), "sleep", 0.2, "click", 1)
            until(lambda: "·" in xdotool("getwindowname", window))
            assert xdotool("getwindowname", window) == f"{result} · Knight Explorer"
            program.send_signal(signal.SIGINT)
            assert program.communicate(timeout=60)[0] == b""
        finally:
            program.kill()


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


def test_the_older_pygame_gets_advice(tmp_path):
    (tmp_path / "pygame.py").write_text("")
    status, _, error = run_main(env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert status == 2 and "pip install pygame-ce" in error


def test_missing_packages_get_advice():
    done = subprocess.run([sys.executable, "-S", "-E", ROOT / "main.py"], capture_output=True, text=True)
    assert done.returncode == 2 and "pip install -r requirements.txt" in done.stderr
