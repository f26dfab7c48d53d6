"""Who has handed in what. Every file is somebody's, and a layout that could mean two things is a question."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from explorer.errors import InputError
from explorer.features.marking.archive import File, files_in, flattened, inner_files
from explorer.features.marking.course_sites import Submission, from_a_site
from explorer.formats.doubts import Doubt, Reading
from explorer.formats.folders import is_folder, natural_order
from explorer.programs.source import (
    KINDS,
    MAX_SOURCE,
    Language,
    Source,
    is_code,
    language_of,
    source_of,
    without_txt,
)
from explorer.words import listed

LAYOUTS = ("students", "sections", "one")
CROWD = 5  # programs in one folder, which are more than one student's versions
MOST_WRAPPERS = 6
Class = list[Submission]


def read_class(path: Path, without: Iterable[Path] = (), layout: str | None = None) -> Class | Doubt[Class]:
    """Returns the class in a folder or a zip. `without` are the teacher's own files, which may lie there."""
    files = files_in(path, without)
    has_programs = any(is_code(file.name) or file.is_zip or file.is_notebook for file in files)
    if not has_programs and not from_a_site(files)[0]:
        need = f"a file or a folder for each student, in {KINDS}"
        raise InputError(f"{path} holds no submissions: it needs {need}")
    return submissions_in(files, path.resolve().stem, not is_folder(path), layout)


def submissions_in(
    files: list[File], name: str, is_packed: bool = True, layout: str | None = None
) -> Class | Doubt[Class]:
    """Returns the students in the order of their names, or the question that the layout leaves open."""
    if layout == "one":
        return [Submission(name, files)]
    inside, beside = _unwrapped(files, is_packed)
    named, others = from_a_site(inside)

    def of_students() -> Class:
        return _told_apart([*named, *_by_entry(others), *_by_entry(beside)])

    def of_sections() -> Class:
        found = [
            *named,
            *_by_entry(beside),
            *_by_entry([file for file in others if not _is_in_a_holder(file)]),
        ]
        for section, own in _holders(others).items():
            from_site, rest = from_a_site(own)
            for submission in (*from_site, *_by_entry(rest)):
                submission.told_apart_by = section.removesuffix(".zip")
                found.append(submission)
        return _told_apart(found)

    if layout or named:
        return of_sections() if layout == "sections" else of_students()
    entries = list(dict.fromkeys(file.parts[0] for file in others))
    students = Reading("Yes, each is one student", of_students, listed(entries, 3))
    if crowds := _crowds(others):
        first, members = next(iter(crowds.items()))
        why = f"{first} holds {listed(members, 3)}, which could be several students’ work or one’s."
        sections = Reading("No, the students are inside them", of_sections, listed(members, 3))
        return Doubt(
            "layout", "Is each folder one student?", why, {"students": students, "sections": sections}
        )
    code = [file for file in others if is_code(file.name)]
    if len(_programs(others)) == 1 < len({file.parts[0] for file in code}):
        why = f"{listed([file.name for file in code], 3)} look like parts of one program."
        one = Reading("It is all one student’s", lambda: [Submission(name, files)], name)
        return Doubt("layout", "Is this a class?", why, {"students": students, "one": one})
    return of_students()


def _is_in_a_holder(file: File) -> bool:
    return bool(file.parts[1:]) or file.is_zip


def _is_one_folder(files: list[File]) -> bool:
    return len({file.parts[0] for file in files}) == 1 and all(file.parts[1:] for file in files)


def _holders(files: list[File]) -> dict[str, list[File]]:
    """Returns each folder and zip at the top, with what is in it. A zip that does not open holds itself."""
    holders: dict[str, list[File]] = {}
    for file in filter(_is_in_a_holder, files):
        own = [file.without_top()]
        if not file.parts[1:]:
            with suppress(InputError):
                own = inner_files(file)
                while _is_one_folder(own) and not from_a_site(own)[0]:
                    own = [inner.without_top() for inner in own]
        holders.setdefault(file.parts[0], []).extend(own)
    return holders


def _unwrapped(files: list[File], is_packed: bool) -> tuple[list[File], list[File]]:
    """Returns the files without any folder or zip around them all, and the notes that lay beside that."""
    beside: list[File] = []
    for _ in range(MOST_WRAPPERS):
        loose = [file for file in files if not _is_in_a_holder(file)]
        holders = {file.parts[0] for file in files if _is_in_a_holder(file)}
        if len(holders) != 1 or _programs(loose) or from_a_site(files)[0]:
            break
        (inside,) = _holders(files).values()
        # Zipping a folder puts one around it. In a folder that was named, two programs may be one student's.
        if not from_a_site(inside)[0] and len(_programs(flattened(inside)[0])) < (2 if is_packed else 3):
            break
        files, beside = inside, beside + loose
    return files, beside


def _source(file: File) -> Source | None:
    if language_of(file.name) and file.size <= MAX_SOURCE:
        with suppress(InputError):
            return source_of(Path(file.name), file.read())
    return None


def _programs(files: list[File]) -> list[File]:
    """Returns those that are not plainly parts of another. This counts students, and chooses no program."""
    sources = {file: _source(file) for file in files if language_of(file.name)}
    imports = (source.imported_stems - {source.path.stem} for source in sources.values() if source)
    parts = {"__init__"}.union(*imports)

    def stands_alone(source: Source) -> bool:
        if source.language is Language.PYTHON:
            return source.path.stem not in parts
        return bool(re.search(r"\bmain\s*\(", source.text))

    programs = [file for file, source in sources.items() if not source or stands_alone(source)]
    return programs + [file for file in files if file.is_notebook]


def _crowds(files: list[File]) -> dict[str, list[str]]:
    """Returns the folders that look like sections, with their members. Students' files share names."""
    members = {
        holder: list(
            dict.fromkeys(file.parts[0] for file in (*_programs(own), *(file for file in own if file.is_zip)))
        )
        for holder, own in _holders(files).items()
    }
    counts = Counter(name for names in members.values() for name in names)
    own_names = {holder: [name for name in names if counts[name] == 1] for holder, names in members.items()}
    crowds = {holder: names for holder, names in own_names.items() if len(names) > 1}
    entries = len(members) + len(_programs([file for file in files if not _is_in_a_holder(file)]))
    if 2 * len(crowds) >= entries:
        return crowds
    return {holder: names for holder, names in crowds.items() if len(names) >= CROWD}


def _by_entry(files: list[File]) -> Class:
    """Returns a student for each folder, and for each loose file that is not a part of another."""
    loose = {file: _source(file) for file in files if not file.parts[1:]}
    stems = {
        file: without_txt(file.name).stem if language_of(file.name) else Path(file.name).stem
        for file in loose
    }
    programs = _programs(list(loose))

    def owner_of(part: File) -> File:
        """Returns the program that it belongs to: ada.py owns ada.pdf, and ada_board.py if it names it."""
        if part in programs or part.is_zip:
            return part
        for owner in programs:
            source, stem = loose[owner], stems[part]
            if stem.startswith(stems[owner]) and source:
                is_named = re.search(rf"\b{re.escape(stem)}\b", source.text)
                if is_named or (stem == stems[owner] and not language_of(part.name)):
                    return owner
        return part

    found: dict[tuple[str, bool], Submission] = {}
    for file in files:
        if file.parts[1:]:
            submission = found.setdefault((file.parts[0], True), Submission(file.parts[0]))
        else:
            owner = owner_of(file)
            suffix = owner.name.removeprefix(stems[owner])
            submission = found.setdefault((owner.name, False), Submission(stems[owner], told_apart_by=suffix))
        submission.files.append(file.without_top())
    return list(found.values())


def _told_apart(submissions: Class) -> Class:
    """Returns the class sorted, where two of one name have their numbers, sections or suffixes."""
    counts, taken = Counter(submission.name for submission in submissions), set[str]()
    for submission in submissions:
        is_shared = counts[submission.name] > 1
        submission.told_apart_by = (submission.id or submission.told_apart_by) if is_shared else ""
        while submission.full_name in taken:
            submission.told_apart_by += "_"
        taken.add(submission.full_name)
    return sorted(submissions, key=lambda submission: natural_order(submission.full_name))
