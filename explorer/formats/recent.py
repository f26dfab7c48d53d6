"""Recent work on the disk: ordinary scene and set files beside the settings, dated by their last change."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from explorer.board.puzzle import PuzzleSet
from explorer.board.scene import Scene
from explorer.errors import InputError, cause
from explorer.formats.files import DRAFTS, read_bytes, write_bytes
from explorer.formats.puzzles import parse_set
from explorer.formats.scenes import MAX_BYTES, format_scene, parse_scene
from explorer.formats.text import decode

FOLDER, SETS = "recent", "sets"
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


def new_name() -> str:
    """One that no other window will think of."""
    return f"{time.strftime('%Y-%m-%d %H.%M.%S')} {os.urandom(4).hex()}.json"


def new_path(home: Path) -> Path:
    return home / FOLDER / new_name()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot make the folder {folder}: {cause(error)}") from None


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
    others = [path for _, path in _newest_first(_matching(newest.parent, OUR_NAMES)) if path != newest]
    drafts = _newest_first(_matching(newest.parent, DRAFTS))
    for path in others[KEPT - 1 :] + [path for changed, path in drafts if changed < time.time() - DAY]:
        with suppress(OSError):
            path.unlink()


def read_recent(home: Path) -> Iterator[RecentScene]:
    """The newest first, each scene once, and each read only when it is asked for."""
    paths = [*_matching(home / FOLDER, "*.json"), *(home / name for name in RELEASE_1_FILES)]
    seen: set[Scene] = set()
    for changed, path in _newest_first(paths):
        try:
            scene = parse_scene(decode(read_bytes(path, MAX_BYTES)))
        except InputError:
            continue  # empty, spoilt, or from a newer release: it stays where it is
        if scene not in seen:
            seen.add(scene)
            yield RecentScene(scene, changed)


def files_in(folder: Path) -> list[tuple[float, Path]]:
    """The newest first, each after its date."""
    return _newest_first(_matching(folder, "*.json"))


def read_set(path: Path) -> PuzzleSet:
    return parse_set(decode(read_bytes(path, MAX_BYTES)))


def read_recent_sets(home: Path) -> Iterator[RecentSet]:
    for changed, path in files_in(home / SETS):
        with suppress(InputError):
            yield RecentSet(read_set(path), changed)


def _matching(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except (OSError, ValueError):
        return []


def _newest_first(paths: list[Path]) -> list[tuple[float, Path]]:
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):  # another window may have just deleted it
            if path.is_file():
                dated.append((path.stat().st_mtime, path))
    return sorted(dated, reverse=True)
