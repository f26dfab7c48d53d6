"""A step's scene, which may come from a file beside the lesson, or from the hunt for a counterexample."""

import os
from dataclasses import replace
from functools import cache
from itertools import permutations, product
from pathlib import Path, PurePosixPath, PureWindowsPath

from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.formats.doubts import Doubt, ReadScene
from explorer.formats.fields import Fields, check_keys, check_known, field, within, word_field
from explorer.formats.files import MB, read_bytes
from explorer.formats.folders import is_file
from explorer.formats.games import GameFile, scene_of
from explorer.formats.kinds import READINGS, parse_board, plain_text
from explorer.formats.mazes import ZEROS
from explorer.formats.migrations import migrated, unasked_reading
from explorer.formats.scenes import KEYS, scenario_scene, scene_from
from explorer.formats.text import decode
from explorer.puzzles.set_files import is_a_set
from explorer.solver.layered import min_moves
from explorer.solver.searches import FAULTY
from explorer.trace.trace import Trace

MAX_FILE = MB
MAX_HUNT_SIZE = 6  # the hunt may have to try every pair of squares


class SceneFiles:
    """A lesson is handed round, so it can read only from its own folder and the folders in that."""

    def __init__(self, lesson: Path | None, version: int) -> None:
        self._folder = lesson.parent if lesson else None
        self._version = version
        self._open_once = cache(self._open)  # a hundred steps can share a maze

    def scene(self, table: Fields) -> Scene:
        """Return the scene of a step's table, whose other keys override the file."""
        check_keys(table, (*KEYS, "file", "zero", "as", "edges"))
        name, zero = field(table, "file", str, "").strip(), word_field(table, "zero", "")
        if zero:
            check_known(zero, ZEROS, "value of zero")
        if read_as := word_field(table, "as", ""):
            check_known(read_as, READINGS, "value of as")
        base = (
            self._open_once(name, zero, read_as, word_field(table, "edges", "")) if "file" in table else None
        )
        fields = {key: table[key] for key in KEYS if key in table}
        return scene_from(migrated(fields, "lesson", self._version), base)

    def _open(self, name: str, zero: str, read_as: str, edges: str) -> Scene:
        if self._folder is None:
            raise InputError(
                "a pasted lesson has no folder to find a file in: save it, and open it from there"
            )
        relative = PurePosixPath(name.replace("\\", "/"))
        leads_out = PureWindowsPath(name).anchor or ".." in relative.parts
        if leads_out or not name.isprintable() or len(name) > 200:
            raise InputError(f"file must name a file in the lesson’s folder, or below it, not {quoted(name)}")
        path = self._folder / relative
        if not is_file(path):
            raise InputError(f"there is no file {name} in the lesson’s folder")
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._folder)):
            raise InputError(f"{name} is a link that leads out of the lesson’s folder")
        data = read_bytes(path, MAX_FILE)
        with within(name):
            text, suffix = plain_text(decode(data)), path.suffix.lower()
            if is_a_set(text, suffix):
                raise InputError("a puzzle set is no scene")
            found = parse_board(text, suffix, read_as)
            while isinstance(found, Doubt):
                stated = {"zero": zero, "edges": edges, "as": unasked_reading(found, self._version)}
                found = found.settled(stated, '{} = "{}"')
            if isinstance(found, ReadScene):
                return found.scene
            if isinstance(found, GameFile):
                return scene_of(found.reading("save the game that you want in a file of its own")[0])
            return found if isinstance(found, Scene) else scenario_scene(found, 0)


def counterexample(scene: Scene) -> Scene:
    """Return the scene with the first pair of ends for which the faulty search gives too many moves."""
    if scene.size.longest > MAX_HUNT_SIZE or scene.position:
        raise InputError(f"a counterexample is sought on boards up to size {MAX_HUNT_SIZE}, without a FEN")
    board, (width, height) = scene.board, scene.size
    squares = [(x, y) for y, x in product(range(height), range(width)) if board.is_open((x, y))]
    for start, end in permutations(squares, 2):
        trial = replace(scene, start=start, end=end)
        if Trace(trial, FAULTY).finish().moves != min_moves(board, start, end):
            return trial
    raise InputError(f"the faulty search is always right for the {scene.piece.noun} on this board")
