"""`assignment`: copy a ready assignment out, to be changed."""

import os
import shutil
from pathlib import Path

from explorer.cli.command import command_parser, program
from explorer.errors import InputError, cause
from explorer.programs.assignments.opening import ready_folders


def run(arguments: list[str]) -> int:
    parser = command_parser(
        "assignment",
        "Copy a ready assignment into a new folder: its statement, starter code, solution and cases.",
        f"example:\n  {program()} assignment maze week3",
    )
    parser.add_argument("name", choices=ready_folders())
    parser.add_argument("folder", type=Path, nargs="?", metavar="DIR", help="default: its name")
    options = parser.parse_args(arguments)
    ready, folder = ready_folders()[options.name], options.folder or Path(options.name)
    try:
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} already exists: name a new folder")
        for path in ready.rglob("*"):  # not copytree, which would make the copy read-only if ours is
            if path.is_file() and "__pycache__" not in path.parts:
                copy = folder / path.relative_to(ready)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
    except OSError as error:
        raise InputError(f"cannot write {folder}: {cause(error)}") from None
    print(f"Wrote {folder}. Hand out statement.md, starter.py and data/sample, and keep the rest. To try it:")
    print("   ", program("check", "--assignment", str(folder), str(folder / "solution.py")))
    return 0
