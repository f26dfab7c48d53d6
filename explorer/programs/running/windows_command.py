"""Finding a program on Windows as a shell would.

Left alone, Windows looks beside the running python.exe before it looks at PATH, and only for an .exe.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from explorer.formats.folders import is_file
from explorer.formats.shell import Shell, command_line

PROGRAMS, SCRIPTS = (".com", ".exe"), (".bat", ".cmd")


def windows_command(command: Sequence[str]) -> str | list[str]:
    """The command with its program's whole path. A batch file gets cmd to run it."""
    words = [_found(command[0]), *command[1:]]
    if not words[0].lower().endswith(SCRIPTS) or not is_file(words[0]):
        return words
    return f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /s /c "{command_line(words, Shell.CMD)}"'


def _found(name: str) -> str:
    """shutil.which will not do: Python 3.11 finds no .\\run.cmd for .\\run, and PATHEXT can list .py."""
    suffixes = ("",) if name.lower().endswith(PROGRAMS + SCRIPTS) else PROGRAMS + SCRIPTS
    on_path = os.get_exec_path() if Path(name).name == name else []
    for folder in ("", *on_path):
        for suffix in suffixes:
            path = Path(folder.strip('"'), name + suffix)
            if is_file(path):
                return str(path.absolute())
    return name
