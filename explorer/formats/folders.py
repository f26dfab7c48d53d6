"""Folders: what one holds, and those of the ready lessons and sets."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from explorer.errors import InputError, cause
from explorer.formats.files import NOT_A_FILE, asset

BATCH = 2000  # entries, wanted or not
# Hidden by what only their own system can see, so they show on a USB stick elsewhere.
LEFTOVERS = {"$recycle.bin", "system volume information", "lost+found", "__macosx"}


@dataclass
class Item:
    name: str
    path: Path
    is_folder: bool

    @cached_property
    def order(self) -> tuple[bool, str]:
        """The key that sorts items, with folders first."""
        return not self.is_folder, natural_order(self.name)


def natural_order(name: str) -> str:
    """Return a key under which week 2 comes before week 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), name.casefold())


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  (pathlib raises on a name that is too long, or forbidden)


def is_folder_or_zip(path: Path) -> bool:
    return is_folder(path) or path.suffix.lower() == ".zip"


def is_file(path: Path | str) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  (likewise)


def check_plain_file(path: Path) -> None:
    """Refuse a pipe or a device, on which a reader would wait. A missing file is left for the reader."""
    if os.path.exists(path) and not is_file(path):  # noqa: PTH110  (likewise)
        raise InputError(f"cannot read {path}: {NOT_A_FILE}")


def read_folder(folder: Path, suffixes: tuple[str, ...]) -> Iterator[list[Item]]:
    """Yield its folders and its files of these kinds in batches, as a folder of photos may take a while."""
    try:
        with os.scandir(folder) as scan:
            while batch := list(islice(scan, BATCH)):
                yield [item for entry in batch if (item := _item(entry, suffixes))]
    except (OSError, ValueError) as error:
        raise InputError(f"cannot open {folder}: {cause(error)}") from None


def _item(entry: os.DirEntry[str], suffixes: tuple[str, ...]) -> Item | None:
    try:
        wanted = entry.is_dir() or (entry.name.lower().endswith(suffixes) and entry.is_file())
        return Item(entry.name, Path(entry), entry.is_dir()) if wanted and not _is_hidden(entry) else None
    except OSError:  # a link that loops, or leads where we may not look, spoils only itself
        return None


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith(".") or entry.name.lower() in LEFTOVERS:
        return True
    if sys.platform == "win32":
        attributes = entry.stat(follow_symlinks=False).st_file_attributes
        return bool(attributes & (stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_SYSTEM))
    if sys.platform == "darwin":
        return bool(entry.stat(follow_symlinks=False).st_flags & stat.UF_HIDDEN)
    return False


def new_name() -> str:
    """Return a file name that no other window will think of."""
    return f"{time.strftime('%Y-%m-%d %H.%M.%S')} {os.urandom(4).hex()}.json"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot make the folder {folder}: {cause(error)}") from None


def files_in(folder: Path) -> list[tuple[float, Path]]:
    """Return the folder's JSON files, each after its date, with the newest first."""
    return newest_first(matching(folder, "*.json"))


def matching(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except (OSError, ValueError):
        return []


def newest_first(paths: list[Path]) -> list[tuple[float, Path]]:
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):  # another window may have just deleted it
            if path.is_file():
                dated.append((path.stat().st_mtime, path))
    return sorted(dated, reverse=True)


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
