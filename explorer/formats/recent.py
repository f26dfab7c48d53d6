"""Recent work on the disk: ordinary scene files beside the settings, dated by their last change."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from explorer.board.scene import Scene
from explorer.errors import InputError, cause
from explorer.formats.files import DRAFTS, read_bytes, write_bytes
from explorer.formats.scenes import MAX_BYTES, format_scene, parse_scene
from explorer.formats.text import decode

FOLDER = "recent"
RELEASE_1_FILES = ("unsaved.json", "unsaved-before.json")  # beside the folder; read, and never changed
KEPT = 200
OUR_NAMES = "????-??-?? ??.??.?? ????????.json"  # what a user saves into the folder is not ours to delete
DAY = 24 * 60 * 60


class RecentScene(NamedTuple):
    scene: Scene
    changed: float  # seconds since 1970


def new_path(home: Path) -> Path:
    """A name that no other window will think of."""
    return home / FOLDER / f"{time.strftime('%Y-%m-%d %H.%M.%S')} {os.urandom(4).hex()}.json"


def write_recent(path: Path, recent: RecentScene) -> None:
    try:
        is_new = not path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot make the folder {path.parent}: {cause(error)}") from None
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
