"""What every command starts from: its parser, its name as the user would type it, and its signals."""

import argparse
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from explorer import __version__
from explorer.formats.quoting import Shell, command_line, is_plain

SHELLS = {"cmd": Shell.CMD, "powershell": Shell.POWERSHELL, "pwsh": Shell.POWERSHELL, "bash": Shell.POSIX}


def command_parser(command: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    # No abbreviations: a script that relied on one would break when a similar flag is added.
    parser = argparse.ArgumentParser(
        prog=f"{program()} {command}".strip(),
        description=description,
        epilog=epilog,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Knight Explorer {__version__}")
    return parser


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


@contextmanager
def unwinding_on(*names: str) -> Iterator[None]:
    """Leave on these signals as on Ctrl+C, through every `finally`. A system may lack some of them."""
    with ExitStack() as restore:
        for name in names:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` has it ignored
                signal.signal(number, lambda caught, _: sys.exit(128 + caught))
                restore.callback(signal.signal, number, signal.SIG_DFL)
        yield
