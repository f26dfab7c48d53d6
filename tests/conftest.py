import gc
import os
import sys
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from explorer.programs.assignments.knight import rounds
from explorer.programs.scenario import Scenario
from tests.browser import chromium
from tests.desktop import fresh_desktop
from tests.support import ROOT

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYTHONUTF8"] = "1"
os.environ.setdefault("KNIGHT_EXPLORER_CACHE", str(ROOT / "build" / "cache"))  # not the real user's
# The tests start the program hundreds of times, and it should be compiled only once.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Workers reuse freed memory: to get it anew for every picture is slow on a virtual machine.
os.environ.update(MALLOC_MMAP_THRESHOLD_="30000000", MALLOC_TRIM_THRESHOLD_="200000000")
gc.set_threshold(50_000)  # at the usual pace, collecting takes a twentieth of the run

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=HealthCheck,
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=20_000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """They have a folder apart, because pytest lists its own for each one that it makes."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def settings_folder(homes, monkeypatch):
    """No test may touch the real user's settings or documents."""
    folder = Path(tempfile.mkdtemp(prefix="settings", dir=homes))
    monkeypatch.setenv("KNIGHT_EXPLORER_HOME", str(folder))
    monkeypatch.setattr("explorer.app.places.user_documents_path", lambda: folder)
    return folder


@pytest.fixture(autouse=True)
def cpu_time_under_wine(monkeypatch):
    """Asked for another process's, Wine gives our own. So the clock stands in for it there."""

    def since_it_began(family):
        return time.monotonic() - began.setdefault(family[0], time.monotonic()) if family else 0

    if sys.platform == "win32" and "WINEPREFIX" in os.environ:
        began = {}
        monkeypatch.setattr("explorer.programs.usage.cpu_seconds", since_it_began)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def desktop(settings_folder):
    with fresh_desktop() as desktop:
        yield desktop


@pytest.fixture
def short_rounds(monkeypatch):
    """The knight's rounds with less in each, for tests of what is made of the results."""

    def short(task):
        *first, large = rounds(task)
        small = [
            it._replace(cases=[tuple(one for one in it.cases[0] if one.size < 30)[-40:]]) for it in first
        ]
        return [*small, large._replace(cases=[(Scenario(40, (0, 0), (39, 39)),)])]

    monkeypatch.setattr("explorer.programs.assignments.knight.rounds", short)
