"""All of one student's files, with their zips opened."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from explorer.errors import InputError, NotMarked
from explorer.features.marking.archive import File, flattened
from explorer.formats.files import MB
from explorer.programs.source import KINDS, MAX_SOURCE, MOST_SOURCES, Folder, is_code, language_of
from explorer.words import listed

MOST_OTHERS, MAX_OTHERS = 500, 10 * MB  # of the files that are not code; the smallest come along
NOTEBOOK = ".ipynb"


def file_name(name: str) -> str:
    """One that every system takes, and that leads into no other folder."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", name).strip(". ")[-60:] or "_"
    return f"_{name}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name) else name


def unpack(handed_in: Iterable[File]) -> Folder:
    """Of two files with one name, the later keeps it."""
    files, unread = flattened(handed_in)
    code = [file for file in files if is_code(file.name)]
    if len(code) > MOST_SOURCES:
        raise NotMarked(f"there are {len(code):,} source files, and the limit is {MOST_SOURCES}")
    others = sorted((file for file in files if not is_code(file.name)), key=lambda file: file.size)
    del others[MOST_OTHERS:]
    while sum(file.size for file in others) > MAX_OTHERS:
        others.pop()
    contents: dict[PurePosixPath, bytes] = {}
    for file in (*code[::-1], *others):
        path = PurePosixPath(*map(file_name, file.parts[-12:]))
        while path in contents:
            path = path.with_name(f"earlier {path.name}")
        try:
            if file.size > MAX_SOURCE and is_code(file.name):
                raise InputError(f"{file.name} is larger than the limit of {MAX_SOURCE / MB:g} MB")
            contents[path] = file.read()
        except InputError as error:
            unread.append(str(error))
    notebooks = (file.name for file in files if file.name.lower().endswith(NOTEBOOK))
    unread += [f"{name} is a notebook, and only a .py file can be run" for name in notebooks]
    if not any(language_of(path.name) for path in contents):
        names = listed([file.name for file in files], 3) or "nothing"
        raise NotMarked(unread[0] if unread else f"there is no program in {KINDS}, only {names}")
    return Folder(contents, tuple(unread))
