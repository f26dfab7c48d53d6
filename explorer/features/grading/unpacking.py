"""Puts one student's files into a folder of their own, and finds the program among them."""

import re
from dataclasses import replace
from pathlib import Path

from explorer.errors import InputError, cause
from explorer.features.grading.archive import File, inner_files
from explorer.features.grading.submissions import Submission, check_size, is_code, is_zip
from explorer.formats.files import MB
from explorer.programs.source import KINDS, MAX_SOURCE, Language, Source, language_of, read_source
from explorer.words import listed

MOST_SOURCES = 200
_LIKELY_NAME = re.compile(r"(?i)knight|main|sol|bfs|search|1915|7562")
_UNLIKELY_NAME = re.compile(r"(?i)test|old|backup|copy|starter|template")


def file_name(name: str) -> str:
    """One that every system takes, and that leads into no other folder."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", name).strip(". ")[-60:] or "_"
    return f"_{name}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name) else name


def unpack(submission: Submission, folder: Path) -> tuple[Source, str]:
    """The program, and what a teacher should know of how it was chosen."""
    files = [inner for file in submission.files for inner in (inner_files(file) if is_zip(file) else [file])]
    check_size(files, "the submission")
    code = [file for file in files if is_code(file)]
    if len(code) > MOST_SOURCES:
        raise InputError(f"there are {len(code):,} source files, and the limit is {MOST_SOURCES}")
    paths = dict.fromkeys(_write(file, folder) for file in code)
    sources = [read_source(path) for path in paths if language_of(path.name)]
    if not sources:
        names = listed([file.name for file in files], 3) or "nothing"
        raise InputError(f"there is no program in {KINDS}, only {names}")
    programs = [it for it in sources if it.can_start] or sources
    chosen = max(reversed(programs), key=_likelihood)
    parts = [it.path for it in sources if it not in programs and _links_with(it, chosen)]
    remarks = ["Handed in late."] * submission.is_late
    if others := listed([it.name for it in programs if it is not chosen], 3):
        remarks.append(f"{chosen.name} was marked, and not {others}.")
    if (versions := [file.name for file in code].count(chosen.name)) > 1 and len(paths) < len(code):
        remarks.append(f"The last of {versions} versions was marked.")
    return replace(chosen, parts=tuple(parts)), " ".join(remarks)


def _write(file: File, folder: Path) -> Path:
    if file.size > MAX_SOURCE:
        raise InputError(f"{file.name} is larger than the limit of {MAX_SOURCE / MB:g} MB")
    path = folder.joinpath(*map(file_name, file.parts[-6:]))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.read())
    except OSError as error:
        raise InputError(f"cannot unpack {file.name}: {cause(error)}") from None
    return path


def _likelihood(source: Source) -> tuple[bool, bool]:
    return not _UNLIKELY_NAME.search(source.name), bool(_LIKELY_NAME.search(source.name))


def _links_with(part: Source, program: Source) -> bool:
    is_included = f'"{part.name}"' in program.text
    is_a_test = _UNLIKELY_NAME.search(part.name)
    return part.language is program.language is not Language.PYTHON and not (is_included or is_a_test)
