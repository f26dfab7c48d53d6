"""How the user starts this program, for the commands that we print and they paste back."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from explorer.formats.shell import Shell, command_line, is_plain

SHELLS = {"cmd": Shell.CMD, "powershell": Shell.POWERSHELL, "pwsh": Shell.POWERSHELL, "bash": Shell.POSIX}


def program(*arguments: str) -> str:
    """Return the command that runs this program with these arguments."""
    if hasattr(sys, "frozen"):
        words = [_shortest(sys.executable)]
    elif sys.argv[0].endswith(".py"):
        words = [_shortest(sys.executable), sys.argv[0]]
    elif Path(sys.argv[0]).stem == "knight-explorer":
        words = [_shortest(sys.argv[0])]
    else:
        words = ["knight-explorer"]  # called from someone's own Python
    words += arguments
    return command_line(words, _shell(words))


def _shortest(executable: str) -> str:
    """Return its shortest name that leads to this very file: another `python` would lack our packages."""
    path = Path(executable).absolute()
    name = path.name.removesuffix(".exe")
    found = shutil.which(name)
    # Windows finds a program in the current folder too, but PowerShell does not.
    if found and Path(found).is_absolute() and Path(found).parent == path.parent:
        return name
    with suppress(OSError, ValueError):
        below = path.relative_to(Path.cwd())
        return str(below) if len(below.parts) > 1 else f".{os.sep}{below}"
    return str(path)


def _shell(words: list[str]) -> Shell:
    """Return the shell to quote for: on Windows, the nearest among the processes that started this one."""
    if sys.platform != "win32":
        return Shell.POSIX
    if all(map(is_plain, words)) and "MSYSTEM" not in os.environ:  # Git Bash would eat the backslashes
        return Shell.CMD
    import psutil

    with suppress(psutil.Error, OSError):
        for parent in psutil.Process().parents():
            name = "".join(parent.cmdline()[:1])  # name() fails under Wine
            if shell := SHELLS.get(Path(name.lower()).stem):
                return shell
    return Shell.CMD
