"""The names under which Moodle, Canvas and Gradescope hand out a class's files, and take feedback back."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

import yaml

from explorer.errors import InputError
from explorer.features.marking.archive import File
from explorer.formats.fields import one_line
from explorer.formats.text import decode
from explorer.programs.source import is_code

# Ada Lovelace_4711_assignsubmission_file_, as a folder or in front of a file's own name.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)(?P<bar>_?)(?P<file>.*)"
)
# lovelaceada_LATE_4711_123456_solver-1.py, team_1_4711_123456_solver.py or LATE_anon_aB3dE_123456_solver.py
_CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?(?P<anon>anon_[A-Za-z0-9]{5})"
    r"|(?P<name>.+?(?:_\d{1,2}(?=_(?i:late_)?\d{3,}_(?:\d{3,}_|text\.|link\.)))?)_(?P<late>(?i:late)_)?(?P<id>\d+))"
    r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
# What Canvas adds to the name of a file that is handed in again: a number, and later a UUID.
_AGAIN = re.compile(r"-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.[\w+]+$)")
GRADESCOPE = "submission_metadata.yml"


class Site(Enum):
    MOODLE = auto()
    CANVAS = auto()


@dataclass
class Submission:
    name: str
    files: list[File] = field(default_factory=list)
    id: str = ""  # the student's number on the course's site
    site: Site | None = None
    is_late: bool = False  # as Canvas has it
    feedback_name: str = ""  # under which the site takes feedback back
    told_apart_by: str = ""  # if another has the same name

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.told_apart_by}".strip()


def from_a_site(files: list[File]) -> tuple[list[Submission], list[File]]:
    """Returns the submissions that a site has named, and the other files."""
    if metadata := next((file for file in files if file.parts == (GRADESCOPE,)), None):
        return _from_gradescope(metadata, [file for file in files if file is not metadata])
    found: dict[tuple[str, str], Submission] = {}
    others, is_canvas = [], _is_from_canvas(files)
    for file in sorted(files, key=_upload_order):
        first, *rest = file.parts
        if match := _MOODLE.fullmatch(first):
            name, number, parts = match["name"], match["id"] or "", (*filter(None, [match["file"]]), *rest)
            submission = found.setdefault((name, number), Submission(name, [], number, Site.MOODLE))
            # Before version 4.1, Moodle wants the last underscore that it gave.
            folder = f"{name.replace('_', ' ')}_{number}_assignsubmission_file{match['bar']}"
            submission.feedback_name = f"{folder}/feedback.html" if number else ""
        elif is_canvas and not rest and (match := _CANVAS.fullmatch(first)):
            name, number = match["name"] or match["anon"], match["id"] or ""
            parts = (_AGAIN.sub("", match["file"] or first),)
            submission = found.setdefault((name, number), Submission(name, [], number, Site.CANVAS))
            submission.is_late |= bool(match["late"] or match["late_anon"])
            # Canvas takes the first two numbers in the name for the student's and the upload's.
            owner = match["anon"] or f"{name.replace('_', '')}_{number}"
            if match["upload"] and (is_code(parts[0]) or not submission.feedback_name):
                submission.feedback_name = f"{owner}_{match['upload']}_feedback.txt"
        else:
            others.append(file)
            continue
        submission.files.append(file._replace(parts=parts or (first,)))
    return list(found.values()), others


def _is_from_canvas(files: list[File]) -> bool:
    """Returns whether the names' numbers are students' and uploads', unlike those of hw_1_2_ada.py."""
    matches = [match for file in files if not file.parts[1:] and (match := _CANVAS.fullmatch(file.name))]
    students = {(match["name"], match["id"] or match["anon"]) for match in matches}
    uploads = [match["upload"] for match in matches if match["upload"]]
    return len(students) == len({number for _, number in students}) and len(set(uploads)) == len(uploads)


def _upload_order(file: File) -> tuple[int, tuple[str, ...]]:
    match = _CANVAS.fullmatch(file.name)
    return int(match["upload"] or 0) if match else 0, file.parts


def _from_gradescope(metadata: File, files: list[File]) -> tuple[list[Submission], list[File]]:
    try:  # as plain text, with no tag obeyed
        entries = yaml.load(decode(metadata.read()), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        found = {}
        for folder, entry in entries.items():
            people = entry[":submitters"]
            name = " & ".join(one_line(person[":name"]) for person in people) or folder
            found[folder] = Submission(name, [], " ".join(person.get(":sid", "") for person in people))
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{GRADESCOPE} does not name the students as Gradescope does: export it again"
        ) from None
    for file in files:
        if file.parts[0] in found:
            found[file.parts[0]].files.append(file.without_top())
    return list(found.values()), [file for file in files if file.parts[0] not in found]
