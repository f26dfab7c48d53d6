"""Who has handed in what, as a plain folder, Moodle or Canvas lays it out."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from explorer.errors import InputError
from explorer.features.grading.archive import MAX_UNPACKED, File
from explorer.formats.files import MB
from explorer.programs.source import language_of

# Ada Lovelace_4711_assignsubmission_file_, as a folder or in front of a file's own name.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
# lovelaceada_LATE_4711_123456_solver-1.py
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?:(?i:late)_)?(?P<id>\d+)_(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # what Canvas adds to the name of a file that is handed in again
_PAPERWORK = (".txt", ".md", ".csv", ".tsv", ".html", ".htm", ".xlsx", ".in", ".out", ".json", ".log", "")
HEADERS = (".h", ".hpp", ".hh")


@dataclass
class Submission:
    name: str
    id: str = ""  # the student's number in the course's system
    files: list[File] = field(default_factory=list)


def is_zip(file: File) -> bool:
    return file.name.lower().endswith(".zip")


def is_code(file: File) -> bool:
    return bool(language_of(file.name)) or file.name.lower().endswith(HEADERS)


def check_size(files: Iterable[File], name: str) -> None:
    if sum(file.size for file in files if is_code(file) or is_zip(file)) > MAX_UNPACKED:
        raise InputError(f"{name} would unpack to more than the limit of {MAX_UNPACKED / MB:g} MB")


def submissions_in(files: list[File]) -> tuple[list[Submission], list[str]]:
    """In the order of their names. Also the files that are nobody's."""
    found: dict[tuple[str, str], Submission] = {}
    strays = []
    for file in sorted(_unwrapped(files), key=_upload_order):
        first, *rest = file.parts
        if match := _MOODLE.fullmatch(first) or (None if rest else _CANVAS.fullmatch(first)):
            own = match["file"] or first
            name, number = match["name"], match["id"] or ""
            key, parts = (name, number), rest or [own if match.re is _MOODLE else _AGAIN.sub("", own)]
        elif rest:
            key, name, number, parts = (first, "/"), first, "", rest
        elif language_of(first) or PurePosixPath(first).suffix.lower() not in (*_PAPERWORK, *HEADERS):
            key, name, number, parts = (first, ""), _stem(first), "", [first]
        else:
            strays.append(first)
            continue
        found.setdefault(key, Submission(name, number)).files.append(file._replace(parts=tuple(parts)))
    return _told_apart(found), strays


def _stem(name: str) -> str:
    return PurePosixPath(re.sub(r"(?i)\.txt$", "", name)).stem


def _upload_order(file: File) -> tuple[int, tuple[str, ...]]:
    """So that a later upload replaces an earlier one of the same name."""
    match = _CANVAS.fullmatch(file.name)
    return int(match["upload"] or 0) if match else 0, file.parts


def _unwrapped(files: list[File]) -> list[File]:
    """A zip that is made of a folder has that folder around everything."""
    while len(tops := {file.parts[0] for file in files}) == 1 and len(files) > 1:
        if _MOODLE.fullmatch(tops.pop()) or any(len(file.parts) == 1 for file in files):
            break
        files = [file._replace(parts=file.parts[1:]) for file in files]
    return files


def _told_apart(found: dict[tuple[str, str], Submission]) -> list[Submission]:
    """Two students of one name get their numbers, and two files of one stem keep their suffixes."""
    counts = Counter(it.name for it in found.values())
    for (first, _), submission in found.items():
        if counts[submission.name] > 1:
            submission.name = f"{submission.name} {submission.id}" if submission.id else first
    return sorted(found.values(), key=lambda it: re.sub(r"\d+", lambda n: n[0].zfill(20), it.name.casefold()))
