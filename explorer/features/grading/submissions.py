"""Who has handed in what, as a plain folder, Moodle or Canvas lays it out."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from explorer.errors import InputError
from explorer.features.grading.archive import MAX_UNPACKED, File
from explorer.formats.files import MB
from explorer.formats.folders import natural_order
from explorer.programs.source import language_of, without_txt

# Ada Lovelace_4711_assignsubmission_file_, as a folder or in front of a file's own name.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
# lovelaceada_LATE_4711_123456_solver-1.py
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?P<late>(?i:late)_)?(?P<id>\d+)_(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # what Canvas adds to the name of a file that is handed in again
_PAPERWORK = (".txt", ".md", ".csv", ".tsv", ".html", ".htm", ".xlsx", ".in", ".out", ".json", ".log", "")
HEADERS = (".h", ".hpp", ".hh")


@dataclass
class Submission:
    name: str
    id: str = ""  # the student's number in the course's system
    files: list[File] = field(default_factory=list)
    is_late: bool = False  # as Canvas has it


def is_zip(file: File) -> bool:
    return file.name.lower().endswith(".zip")


def is_code(file: File) -> bool:
    return bool(language_of(file.name)) or file.name.lower().endswith(HEADERS)


def check_size(files: Iterable[File], name: str) -> None:
    if sum(file.size for file in files if is_code(file) or is_zip(file)) > MAX_UNPACKED:
        raise InputError(f"{name} would unpack to more than the limit of {MAX_UNPACKED / MB:g} MB")


def submissions_in(files: list[File]) -> tuple[list[Submission], list[str]]:
    """In the order of their names. Also the files that are nobody's."""
    submissions, strays = _by_student(files)
    # A zip that is made of a folder has that folder around the whole class.
    while len(tops := {file.parts[0] for file in files}) == 1 and all(file.parts[1:] for file in files):
        if _MOODLE.fullmatch(tops.pop()):
            break
        files = [file._replace(parts=file.parts[1:]) for file in files]
        if len((inner := _by_student(files))[0]) > 1:
            return inner
    return submissions, strays


def _is_from_canvas(files: list[File]) -> bool:
    """Names such as hw_1_2_ada.py and ada_2024_10_hw.py look alike, but their numbers are nobody's."""
    matches = [match for file in files if not file.parts[1:] and (match := _CANVAS.fullmatch(file.name))]
    students = {(match["name"], match["id"]) for match in matches}
    is_one_upload = len(students) == 1 and len({match["upload"] for match in matches}) < len(matches)
    return len(students) == len({number for _, number in students}) and not is_one_upload


def _by_student(files: list[File]) -> tuple[list[Submission], list[str]]:
    found: dict[tuple[str, str], Submission] = {}
    strays, is_canvas = [], _is_from_canvas(files)
    for file in sorted(files, key=_upload_order):
        first, *rest = file.parts
        if match := _MOODLE.fullmatch(first) or (
            _CANVAS.fullmatch(first) if is_canvas and not rest else None
        ):
            own = match["file"] or first
            name, number = match["name"], match["id"] or ""
            key, parts = (name, number), rest or [own if match.re is _MOODLE else _AGAIN.sub("", own)]
        elif rest:
            key, name, number, parts = (first, "/"), first, "", rest
        elif language_of(first) or PurePosixPath(first).suffix.lower() not in (*_PAPERWORK, *HEADERS):
            key, name, number, parts = (first, ""), without_txt(first).stem, "", [first]
        else:
            strays.append(first)
            continue
        submission = found.setdefault(key, Submission(name, number))
        submission.files.append(file._replace(parts=tuple(parts)))
        submission.is_late |= bool(match and match.groupdict().get("late"))
    return _told_apart(found), strays


def _upload_order(file: File) -> tuple[int, tuple[str, ...]]:
    """So that a later upload replaces an earlier one of the same name."""
    match = _CANVAS.fullmatch(file.name)
    return int(match["upload"] or 0) if match else 0, file.parts


def _told_apart(found: dict[tuple[str, str], Submission]) -> list[Submission]:
    """Two students of one name get their numbers, and two files of one stem keep their suffixes."""
    counts, taken = Counter(it.name for it in found.values()), set[str]()
    for (first, _), submission in found.items():
        if counts[submission.name] > 1:
            submission.name = f"{submission.name} {submission.id}" if submission.id else first
        while submission.name in taken:
            submission.name += "_"
        taken.add(submission.name)
    return sorted(found.values(), key=lambda it: natural_order(it.name))
