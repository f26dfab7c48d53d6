"""The system's sandbox, and the trial that it must pass before it is relied on."""

import shutil
import socket
import sys
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory

from explorer.programs.sandbox.reach import Reach, Start, system_files

_TRIES = """
echo > "$1/own/file" && echo writes its own folder
read -r line < "$1/decoy" && echo reads other files
echo decoy >> "$1/decoy" && echo changes other files
echo > "/dev/tcp/127.0.0.1/$2" && echo reaches the network
"""
_SECONDS = 60


def confined(reach: Reach) -> AbstractContextManager[Start]:
    if sys.platform == "linux":
        from explorer.programs.sandbox import linux

        return linux.confined(reach)
    if sys.platform == "darwin":
        from explorer.programs.sandbox import macos

        return macos.confined(reach)
    raise OSError("Knight Explorer has no sandbox for this system")


@cache
def why_unconfined() -> str:
    """Empty if programs can be confined here."""
    try:
        with TemporaryDirectory(prefix="knight-") as name:
            return _failings(Path(name).resolve())
    except Exception as error:  # whatever goes wrong on a system that we have not tried, it is not safe
        return str(error) or repr(error)


def _failings(folder: Path) -> str:
    (folder / "own").mkdir()
    (folder / "decoy").write_text("decoy\n", encoding="ascii")
    with (
        confined(Reach(folder / "own", system_files(()), (folder,))) as start,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        bash = shutil.which("bash") or "/bin/bash"
        command = [bash, "-c", _TRIES, "bash", str(folder), str(listener.getsockname()[1])]
        # Without the sandbox too, or a try that could never work would pass for proof.
        free, inside = _deeds(Popen, command), _deeds(start, command)
    if len(free) < _TRIES.count("&&") or inside[:1] != free[:1]:
        return "the trial of the sandbox does not run"
    return f"a program in the sandbox still {inside[1]}" if inside[1:] else ""


def _deeds(start: Start, command: list[str]) -> list[str]:
    with start(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, env={}, cwd="/") as process:
        try:
            return process.communicate(timeout=_SECONDS)[0].decode().splitlines()
        finally:
            process.kill()
