"""The lessons and puzzle sets that come with the program, and the names that commands know them by."""

import re
from pathlib import Path

from explorer.errors import InputError
from explorer.formats.files import asset
from explorer.formats.folders import natural_order


def ready_files(folder: str) -> list[Path]:
    """Return the ready lessons or sets, in the order of the numbers that begin their names."""
    return sorted(asset(folder).glob("[0-9]*"), key=lambda path: natural_order(path.name))


def ready_file(name: str) -> Path | None:
    """Return the file of a name such as lesson-2 or puzzles-5, or None for a name of any other shape."""
    if not (match := re.fullmatch(r"(?i)(lesson|puzzle)s?-([0-9]{1,9})", name)):
        return None
    kind = "lesson" if match[1].lower() == "lesson" else "puzzles"
    paths = ready_files(f"{match[1].lower()}s")
    if not 1 <= int(match[2]) <= len(paths):
        raise InputError(f"there is no {name}: the ready ones are {kind}-1 to {kind}-{len(paths)}")
    return paths[int(match[2]) - 1]
