"""Pyodide, NumPy and the editor: fetched once with the user's own npm and pip, checked, and kept."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic
from typing import NamedTuple

from platformdirs import user_cache_path

from explorer.errors import InputError, cause
from explorer.formats.files import asset, write_together
from explorer.formats.text import decode
from explorer.programs.output import printable
from explorer.view.pages.content import Making

PYODIDES_PYTHON = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
MOST_SECONDS = 900  # for one command, on a slow line
INSTALL_THE_EXTRA = 'run pip install -e ".[live]" in the folder of Knight Explorer, which brings it'
NEEDS = "the first live page needs a network, to fetch Pyodide, NumPy and CodeMirror (13 MB)"


class Pin(NamedTuple):
    tool: str
    spec: str  # its name and version, as that tool takes them
    sha256: str

    @property
    def name(self) -> str:
        return self.spec.rpartition("@" if self.tool == "npm" else "==")[0]


Runtime = dict[Pin, bytes]


def pins() -> list[Pin]:
    tables = tomllib.loads(asset("page/live/runtime.toml").read_text(encoding="utf-8"))
    return [Pin(tool, *pinned) for tool, table in tables.items() for pinned in table.items()]


def cache() -> Path:
    """Return the folder in which each download is kept under its hash."""
    if hasattr(sys, "frozen"):
        return asset("runtime")
    named = os.environ.get("KNIGHT_EXPLORER_CACHE")
    return Path(named or user_cache_path("knight-explorer", appauthor=False)) / "runtime"


def kept() -> Runtime:
    """Return what the cache holds undamaged."""
    found = {}
    for pin in pins():
        with suppress(OSError):
            data = (cache() / pin.sha256).read_bytes()
            if sha256(data).hexdigest() == pin.sha256:
                found[pin] = data
    return found


def is_kept() -> bool:
    return len(kept()) == len(pins())


def fetching() -> Making[Runtime]:
    """Return the whole runtime. The cache gains all that it lacks, or nothing."""
    found = kept()
    missing = [pin for pin in pins() if pin not in found]
    if not missing:
        return found
    if hasattr(sys, "frozen"):
        raise InputError(f"this program's copy of {missing[0].name} is damaged: unpack its zip again")
    commands = {pin.tool: _command(pin.tool) for pin in missing}
    try:
        with TemporaryDirectory(prefix="knight-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            for tool, command in commands.items():
                for _ in _running(
                    tool, [*command, *(pin.spec for pin in missing if pin.tool == tool)], folder
                ):
                    yield len(os.listdir(folder)) / (len(missing) + 1)  # noqa: PTH208
            downloads = [path.read_bytes() for path in folder.iterdir() if path.is_file()]
        by_hash = {sha256(data).hexdigest(): data for data in downloads}
        for pin in missing:
            if pin.sha256 not in by_hash:
                raise InputError(
                    f"what {pin.tool} fetched as {pin.spec} has another hash than the one that we tested, "
                    f"so nothing was kept: check which registry {pin.tool} is set to use"
                )
        cache().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot keep the live page's runtime in {cache()}: {cause(error)}") from None
    write_together({cache() / pin.sha256: by_hash[pin.sha256] for pin in missing})
    return found | {pin: by_hash[pin.sha256] for pin in missing}


def _command(tool: str) -> list[str]:
    """Return the words that download packages into the current folder, and run none of their code."""
    if tool == "pip" and find_spec("pip"):
        patience = "--retries=1", "--timeout=20", "--no-input", "--disable-pip-version-check"
        wanted = "--no-deps", "--only-binary=:all:", *PYODIDES_PYTHON
        return [sys.executable, "-m", "pip", "download", *wanted, *patience]
    # The extra puts npm beside our Python, which need not be on PATH.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    if tool == "npm" and (npm := shutil.which("npm", path=path)):
        return [
            npm,
            "pack",
            "--ignore-scripts",
            "--loglevel=error",
            "--fetch-retries=0",
            "--no-update-notifier",
        ]
    raise InputError(f"the first live page needs {tool} to fetch its runtime: {INSTALL_THE_EXTRA}")


def _running(tool: str, command: list[str], folder: Path) -> Iterator[None]:
    """Yield while it runs. If the caller gives up, it is stopped."""
    deadline = monotonic() + MOST_SECONDS
    with TemporaryFile() as errors:
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=errors) as process:
            try:
                while process.poll() is None and monotonic() < deadline:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.02)
                    yield
            finally:
                process.kill()
        errors.seek(0)
        said = decode(errors.read(10_000)).strip().partition("\n")[0] or "it did not finish"
    if process.returncode:
        raise InputError(f"{NEEDS}. Nothing was kept, as {tool} failed: {printable(said, 160)}")
