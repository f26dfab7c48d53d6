"""Recent work on the disk: ordinary scene and set files beside the settings, dated by their last change."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.files import DRAFTS, read_bytes, write_bytes
from explorer.formats.folders import files_in, make_folder, matching, new_name, newest_first
from explorer.formats.scenes import MAX_BYTES, format_scene, parse_scene
from explorer.formats.text import decode
from explorer.puzzles.kept_sets import SETS
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import read_set

FOLDER = "recent"
RELEASE_1_FILES = ("unsaved.json", "unsaved-before.json")  # beside the folder; read, and never changed
KEPT = 200
OUR_NAMES = "????-??-?? ??.??.?? ????????.json"  # what a user saves into the folder is not ours to delete
DAY = 24 * 60 * 60


class RecentScene(NamedTuple):
    scene: Scene
    changed: float  # seconds since 1970


class RecentSet(NamedTuple):
    puzzle_set: PuzzleSet
    changed: float

    @property
    def scene(self) -> Scene:
        """For its picture."""
        return self.puzzle_set.puzzles[0].scene


def new_path(home: Path) -> Path:
    return home / FOLDER / new_name()


def write_recent(path: Path, recent: RecentScene) -> None:
    is_new = not os.path.lexists(path)
    make_folder(path.parent)
    write_bytes(path, format_scene(recent.scene).encode())
    with suppress(OSError):
        os.utime(path, (recent.changed, recent.changed))
    if is_new:
        _prune(path)


def _prune(newest: Path) -> None:
    """Delete the oldest scenes, and the drafts of a program that was killed while it wrote."""
    # The new file is spared by name: a school computer's clock can be years behind its older files.
    others = [path for _, path in newest_first(matching(newest.parent, OUR_NAMES)) if path != newest]
    drafts = newest_first(matching(newest.parent, DRAFTS))
    for path in others[KEPT - 1 :] + [path for changed, path in drafts if changed < time.time() - DAY]:
        with suppress(OSError):
            path.unlink()


def read_recent(home: Path) -> Iterator[RecentScene]:
    """The newest first, each scene once, and each read only when it is asked for."""
    paths = [*matching(home / FOLDER, "*.json"), *(home / name for name in RELEASE_1_FILES)]
    seen: set[Scene] = set()
    for changed, path in newest_first(paths):
        try:
            scene = parse_scene(decode(read_bytes(path, MAX_BYTES)))
        except InputError:
            continue  # empty, spoilt, or from a newer release: it stays where it is
        if scene not in seen:
            seen.add(scene)
            yield RecentScene(scene, changed)


def read_recent_sets(home: Path) -> Iterator[RecentSet]:
    for changed, path in files_in(home / SETS):
        with suppress(InputError):
            yield RecentSet(read_set(path), changed)
