"""Recent work: each piece of work in this window is kept in a file of its own, as it changes."""

import time
from collections.abc import Iterator
from heapq import merge
from pathlib import Path

from explorer.app.recent.files import RecentScene, RecentSet, new_path, read_recent, read_recent_sets
from explorer.app.recent.writer import RecentWriter
from explorer.board.editor import Editor, Version, Work
from explorer.board.scene import Scene
from explorer.features.club.kept_drafts import KeptDraft, read_drafts
from explorer.formats.settings import home

HANDOVER = 0.008  # seconds, half a frame, that the next scene waits for the one it replaces to be written
BEFORE_LISTING = 0.25  # seconds

Recent = RecentScene | RecentSet | KeptDraft


class RecentWork:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._writer = editor, RecentWriter()
        self._followed = editor.version
        self._paths: dict[Work, Path] = {}
        self._newest: dict[Work, RecentScene] = {}  # the last two, the newer last
        self._changed = 0.0
        try:
            self._home: Path | None = home()
        except RuntimeError:
            self._home = None
        self._before_start = next(read_recent(self._home), None) if self._home else None

    @property
    def last(self) -> RecentScene | None:
        """The newest besides the work on screen."""
        others = (it for work, it in reversed(self._newest.items()) if work is not self._editor.version.work)
        return next(others, self._before_start)

    @property
    def trouble(self) -> str:
        """Why work is not being kept, if it is not."""
        return self._writer.trouble if self._home else "this account has no home folder"

    def follow(self) -> None:
        """Call this after anything that may have changed the scene."""
        before, now, undone = self._followed, self._editor.version, self._editor.future
        if now is before:
            return
        self._followed = now
        if undone and undone[0].work is not now.work:
            self._keep(undone[0])  # as it stood before the first of these undos
        if now.work is not before.work:
            self._writer.finish(HANDOVER)
        self._keep(now)

    def _keep(self, version: Version) -> None:
        scene, work = version
        if scene in (Scene(), work.source):
            return
        self._changed = max(time.time(), self._changed + 0.001)  # Windows' clock is too coarse to order them
        recent = RecentScene(scene, self._changed)
        others = [pair for pair in self._newest.items() if pair[0] is not work]
        self._newest = dict([*others[-1:], (work, recent)])
        if self._home:
            if work not in self._paths:
                self._paths[work] = new_path(self._home)
            self._writer.put(self._paths[work], recent)

    def listed(self) -> Iterator[Recent]:
        """Scenes, puzzle sets and unfinished puzzles, the newest first."""
        self._writer.finish(BEFORE_LISTING)
        if self._home:
            kinds: list[Iterator[Recent]] = [
                read_recent(self._home),
                read_recent_sets(self._home),
                read_drafts(),
            ]
            yield from merge(*kinds, key=lambda it: -it.changed)

    def close(self) -> None:
        self.follow()
        self._writer.finish()
