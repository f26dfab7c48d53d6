"""The files in a folder or a zip. Nothing is unpacked under a name that the zip has chosen."""

import os
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from explorer.errors import InputError, cause
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import LEFTOVERS, is_file

MOST_FILES = 50_000
MAX_UNPACKED = 200 * MB  # of programs, and of the zips that hold them
_SKIPPED = {*LEFTOVERS, "thumbs.db", "desktop.ini", "__pycache__", "venv", "site-packages", "node_modules"}
_BROKEN = BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError
_UTF8_NAME = 0x800


class File(NamedTuple):
    parts: tuple[str, ...]  # of its path
    size: int  # unpacked
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.parts[-1]


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SKIPPED


def folder_files(folder: Path, without: Path) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        if Path(error.filename) == folder:
            raise InputError(f"cannot open {folder}: {cause(error)}")

    count, without = 0, without.resolve()
    for here, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [it for it in folders if not _is_clutter(it) and Path(here, it).resolve() != without]
        for path in (Path(here, name) for name in names if not _is_clutter(name)):
            if (count := count + 1) > MOST_FILES:
                raise InputError(f"{folder} holds more than {MOST_FILES:,} files: is it the right folder?")
            if is_file(path):
                parts = tuple(map(_composed, path.relative_to(folder).parts))
                yield File(parts, path.stat().st_size, partial(read_bytes, path, MAX_UNPACKED))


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


def zip_files(archive: ZipFile, refused: Callable[[str], object]) -> Iterator[File]:
    for member in archive.infolist():
        name = _name_of(member)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if name.startswith("/") or ".." in parts or name[1:3] == ":/":
            refused(name)
        elif parts and not (name.endswith("/") or any(map(_is_clutter, parts)) or _is_link(member)):
            yield File(parts, member.file_size, partial(_read_member, archive, member, parts[-1]))


def inner_files(file: File) -> list[File]:
    """Of a zip that a student has handed in."""
    return list(zip_files(open_zip(BytesIO(file.read()), file.name), refused=lambda name: None))


def _is_link(member: ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def _name_of(member: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and some Windows tools write backslashes."""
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
