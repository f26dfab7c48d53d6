"""A step's scene, which may come from a file beside the lesson."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath

from explorer.board.puzzle import PuzzleSet
from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.formats.fields import Fields, check_keys, check_known, field, within, word_field
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import is_file
from explorer.formats.games import GameFile, scene_of
from explorer.formats.kinds import parse_board, plain_text
from explorer.formats.mazes import Maze, Zero
from explorer.formats.scenes import KEYS, scenario_scene, scene_from
from explorer.formats.text import decode

MAX_FILE = MB


class SceneFiles:
    """A lesson is handed round, so it can read only from its own folder and the folders in that."""

    def __init__(self, lesson: Path | None) -> None:
        self._folder = lesson.parent if lesson else None
        self._read: dict[tuple[str, str], Scene] = {}

    def scene(self, table: Fields) -> Scene:
        """The other keys of the table override the file."""
        check_keys(table, (*KEYS, "file", "zero"))
        name, zero = field(table, "file", str, "").strip(), word_field(table, "zero", "")
        if zero:
            check_known(zero, list(Zero), "value of zero")
        if "file" in table and (name, zero) not in self._read:
            self._read[name, zero] = self._open(name, Zero(zero) if zero else None)
        return scene_from({key: table[key] for key in KEYS if key in table}, self._read.get((name, zero)))

    def _open(self, name: str, zero: Zero | None) -> Scene:
        if self._folder is None:
            raise InputError(
                "a pasted lesson has no folder to find a file in: save it, and open it from there"
            )
        relative = PurePosixPath(name.replace("\\", "/"))
        if (
            not name.isprintable()
            or len(name) > 200
            or PureWindowsPath(name).anchor
            or ".." in relative.parts
        ):
            raise InputError(f"file must name a file in the lesson’s folder, or below it, not {quoted(name)}")
        path = self._folder / relative
        if not is_file(path):
            raise InputError(f"there is no file {name} in the lesson’s folder")
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._folder)):
            raise InputError(f"{name} is a link that leads out of the lesson’s folder")
        data = read_bytes(path, MAX_FILE)
        with within(name):
            found = parse_board(plain_text(decode(data)), path.suffix.lower())
            if isinstance(found, Maze):
                return found.reading(zero, 'add zero = "wall" or zero = "floor" to the scene').scene
            if isinstance(found, PuzzleSet):
                raise InputError("a puzzle set is no scene")
            if isinstance(found, GameFile):
                return scene_of(found.reading()[0])
            return found if isinstance(found, Scene) else scenario_scene(found, 0)
