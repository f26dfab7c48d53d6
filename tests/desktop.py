"""A real X server, with real programs on it and xdotool for hands."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support import until


def without_display():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    return {name: value for name, value in os.environ.items() if name not in hidden}


@contextmanager
def fresh_desktop():
    if not all(map(shutil.which, ("Xvfb", "xdotool", "openbox"))):
        pytest.skip("needs Xvfb, xdotool and openbox")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x1000x24"]
    with ExitStack() as cleanup:
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cleanup.enter_context(server)
        cleanup.callback(server.terminate)
        desktop = Desktop(f":{server.stdout.readline().strip()}", cleanup)
        desktop.start("openbox")
        until(lambda: desktop.xdotool("get_num_desktops"))
        yield desktop


class Desktop:
    def __init__(self, display, cleanup):
        self.environment, self._cleanup = without_display() | {"DISPLAY": display}, cleanup

    def xdotool(self, *arguments):
        done = subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, capture_output=True)
        return done.stdout.decode(errors="replace").strip()

    def windows(self):
        """xdotool's search by name cannot read the title that SDL sets."""
        visible = self.xdotool("search", "--onlyvisible", "--class", ".").split()
        visible += self.xdotool("getactivewindow").split()  # a message box has no class
        return {number for number in visible if "Knight Explorer" in self.xdotool("getwindowname", number)}

    def start(self, *command, **options):
        options = {"env": self.environment, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        process = self._cleanup.enter_context(subprocess.Popen(command, **options))
        self._cleanup.callback(process.kill)
        return process

    def open(self, *command, **options):
        others = self.windows()
        process = self.start(*command, **options)
        return Window(self, process, max(until(lambda: self.windows() - others), key=int))


class Window:
    def __init__(self, desktop, process, number):
        self.xdotool, self.process, self.number = desktop.xdotool, process, number
        self.display = desktop.environment["DISPLAY"]

    @property
    def title(self):
        return self.xdotool("getwindowname", self.number)

    @property
    def corner(self):
        """On the screen. xdotool's own geometry counts the title bar twice."""
        self.xdotool("mousemove", "--window", self.number, 0, 0)
        return [int(part[2:]) for part in self.xdotool("getmouselocation").split()[:2]]

    def activate(self):
        self.xdotool("windowactivate", "--sync", self.number)

    def click(self, position):
        self.activate()
        self.xdotool("mousemove", "--window", self.number, *position, "sleep", 0.2, "click", 1)

    def press(self, *keys):
        self.activate()
        self.xdotool("key", "--delay", 100, *keys)

    def type(self, text):
        self.xdotool("type", text)

    def close(self):
        self.press("alt+F4")
