"""The files in a folder or a zip. Nothing is unpacked under a name that the zip has chosen."""

import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from explorer.errors import InputError, NotMarked, cause
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import LEFTOVERS, check_plain_file, is_file, is_folder
from explorer.programs.source import KINDS, MAX_SOURCE, MOST_SOURCES, Folder, is_code, language_of
from explorer.words import listed

MOST_FILES, MOST_NESTED = 50_000, 3
MAX_UNPACKED = 200 * MB  # of programs, and of the zips that hold them
MOST_OTHERS, MAX_OTHERS = 500, 10 * MB  # of the files that are not code; the smallest come along
_BUILT = "__pycache__", "venv", "site-packages", "node_modules", "cmakefiles"
_SKIPPED = {*LEFTOVERS, "thumbs.db", "desktop.ini", *_BUILT}
_BROKEN = BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError
_UTF8_NAME = 0x800


class File(NamedTuple):
    parts: tuple[str, ...]  # of its path
    size: int  # unpacked
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_notebook(self) -> bool:
        return self.name.lower().endswith(".ipynb")

    def without_top(self) -> "File":
        """Returns it as seen from inside its topmost folder, if it has one."""
        return self._replace(parts=self.parts[1:] or self.parts)


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SKIPPED


def files_in(path: Path, without: Iterable[Path] = ()) -> list[File]:
    """Returns the files of a folder, less these paths, or those of a zip."""
    if is_folder(path):
        return list(_folder_files(path, {path.resolve() for path in without}))
    check_plain_file(path)
    return _checked(zip_files(open_zip(path, str(path))), str(path))


def _checked(found: Iterable[File], name: str) -> list[File]:
    files = list(found)
    size = sum(file.size for file in files if is_code(file.name) or file.is_zip)
    if len(files) > MOST_FILES or size > MAX_UNPACKED:
        limit = f"{MAX_UNPACKED / MB:g} MB or {MOST_FILES:,} files"
        raise InputError(f"{name} would unpack to more than the limit of {limit}")
    return files


def flattened(files: Iterable[File]) -> tuple[list[File], list[str]]:
    """Returns the files with each zip as a folder of its name, and why some could not be opened."""
    flat, unread = list(files), []
    for _ in range(MOST_NESTED):
        zips, flat = [file for file in flat if file.is_zip], [file for file in flat if not file.is_zip]
        for file in _checked(zips, "a zip"):
            try:
                place = (*file.parts[:-1], file.name[:-4] or "_")
                inside = [inner._replace(parts=place + inner.parts) for inner in inner_files(file)]
                flat = _checked(flat + inside, file.name)
            except InputError as error:
                unread.append(str(error))
    return flat, unread + [f"{file.name} lies inside too many zips" for file in flat if file.is_zip]


def _refuse_link(name: str) -> bytes:
    raise InputError(f"{name} is a link, which is not followed")


def _folder_files(folder: Path, without: set[Path]) -> Iterator[File]:
    unopened: list[OSError] = []
    count = 0
    for here, folders, names in os.walk(folder, onerror=unopened.append):
        folders[:] = [
            name for name in folders if not _is_clutter(name) and Path(here, name).resolve() not in without
        ]
        links = [name for name in folders if Path(here, name).is_symlink()]
        for path in (Path(here, name) for name in (*names, *links) if not _is_clutter(name)):
            if (count := count + 1) > MOST_FILES:
                raise InputError(f"{folder} holds more than {MOST_FILES:,} files: is it the right folder?")
            parts = tuple(map(_composed, path.relative_to(folder).parts))
            if path.is_symlink():  # it could lead to the answers, or to another student's program
                yield File(parts, 0, partial(_refuse_link, parts[-1]))
            elif is_file(path) and not any(
                path.name == skipped.name and path.resolve() == skipped for skipped in without
            ):
                yield File(parts, path.stat().st_size, partial(read_bytes, path, MAX_UNPACKED))
    for error in unopened:
        raise InputError(f"cannot open {error.filename}: {cause(error)}")


def open_zip(file: Path | IO[bytes], name: str) -> ZipFile:
    try:
        archive = ZipFile(file)
    except OSError as error:
        raise InputError(f"cannot read {name}: {cause(error)}") from None
    except _BROKEN:
        raise InputError(f"{name} is not a zip, or is damaged") from None
    if len(archive.infolist()) > MOST_FILES:
        raise InputError(f"{name} holds more than the limit of {MOST_FILES:,} files")
    return archive


def zip_files(archive: ZipFile) -> Iterator[File]:
    """Yields its files. A name that points outside the zip loses the part that does."""
    for member in archive.infolist():
        name = _name_of(member)
        parts = tuple(part for part in name.split("/") if part not in ("", ".", ".."))
        if parts and not (name.endswith("/") or any(map(_is_clutter, parts))):
            read = partial(_read_member, archive, member, parts[-1])
            is_link = stat.S_ISLNK(member.external_attr >> 16)
            yield File(parts, member.file_size, partial(_refuse_link, parts[-1]) if is_link else read)


def inner_files(file: File) -> list[File]:
    """Returns the files of a zip that a student has handed in."""
    return _checked(zip_files(open_zip(BytesIO(file.read()), file.name)), file.name)


def _name_of(member: ZipInfo) -> str:
    """Returns its name. macOS writes UTF-8 without saying so, and some Windows tools write backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _composed(name.replace("\\", "/"))


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _read_member(archive: ZipFile, member: ZipInfo, name: str) -> bytes:
    # Only for these two does zipfile stop unpacking at the size that is asked for.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"{name} is packed in an unusual way: unzip it first")
    if member.flag_bits & 1:
        raise InputError(f"{name} needs a password: unzip it first")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except _BROKEN:
        raise InputError(f"{name} is damaged in its zip") from None


def file_name(name: str) -> str:
    """Returns a name that every system takes, and that leads into no other folder."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", name).strip(". ")[-60:] or "_"
    return f"_{name}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name) else name


def unpack(handed_in: Iterable[File]) -> Folder:
    """Returns all of one student's files, with zips opened. Of two with one name, the later keeps it."""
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
    notebooks = (file.name for file in files if file.is_notebook)
    unread += [f"{name} is a notebook, and only a .py file can be run" for name in notebooks]
    if not any(language_of(path.name) for path in contents):
        names = listed([file.name for file in files], 3) or "nothing"
        raise NotMarked(unread[0] if unread else f"there is no program in {KINDS}, only {names}")
    return Folder(contents, tuple(unread))
