"""What a program is given in place of the knight's board."""

from pathlib import Path
from typing import NamedTuple

from explorer.formats.fields import within
from explorer.formats.files import read_bytes
from explorer.formats.text import decode
from explorer.programs.own_input import MAX_INPUT, tidy_input


class Given(NamedTuple):
    text: str | None = ""  # None for the assignment's smallest failing case
    path: Path | None = None  # that it was read from, and is read from again when that is saved
    assignment: str = ""  # its folder, or a ready one's name


def read_given(path: Path) -> Given:
    data = read_bytes(path, MAX_INPUT)
    with within(path.name):
        return Given(tidy_input(decode(data)), path.absolute())
