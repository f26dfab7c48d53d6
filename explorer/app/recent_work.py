"""Recent work: the scene on screen is kept as it changes, so that nobody needs to save.

An edit brings the scene's file up to date. Whatever replaces the scene begins another file.
"""

import time
from contextlib import suppress
from datetime import datetime

from explorer.board.editor import Editor, Version
from explorer.board.pieces import KNIGHT
from explorer.board.scene import Scene
from explorer.board.square import has_names
from explorer.errors import InputError
from explorer.formats.folders import new_name
from explorer.formats.recent import FOLDER, RecentScene, RecentWriter, read_recent
from explorer.formats.settings import checked_home
from explorer.playback.results import question_title
from explorer.ui.widgets import RADIUS, Command, State, Widget
from explorer.view.camera import Camera, SheetView
from explorer.view.cells import draw_thumbnail
from explorer.view.drawing import Drawing
from explorer.view.graph import draw_graph_thumbnail
from explorer.view.rect import Rect, centred, cut_left, grid, inset
from explorer.view.text import CONTROL, SMALL
from explorer.view.theme import mix
from explorer.words import listed, say

HANDOVER = 0.008  # seconds, half a frame, that the next scene waits for the one it replaces to be written


def _is_new(version: Version) -> bool:
    """Return whether it is more than the empty board, or than the file that it came from."""
    is_blank = version.scene.own_graph and not version.scene.own_graph.vertices
    return not is_blank and version.scene not in (Scene(), version.work.source)


class RecentWork:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._followed, self.writer = editor, editor.version, RecentWriter()
        self._file, self._changed, self._was_rewound = new_name(), 0.0, False
        self._in_file: RecentScene | None = None
        self.last: RecentScene | None = None  # the newest besides the work on screen
        with suppress(InputError):
            self.last = next(read_recent(checked_home()), None)

    def follow(self) -> None:
        """Call this after anything that may have changed the scene."""
        before, now, undone = self._followed, self._editor.version, self._editor.future
        if now is before:
            return
        is_rewound = len(undone) > 1  # one undo only takes back a slip
        if is_rewound and not self._was_rewound:
            self._keep(undone[0])  # as it stood before the first undo
            self._begin_file()
        elif now.work is not before.work and not is_rewound:
            self._begin_file()
        self._followed, self._was_rewound = now, is_rewound
        # Where the undos end on nothing to keep, no half-undone scene must be left as the newest.
        self._keep(undone[0] if is_rewound and not _is_new(now) else now)

    def _begin_file(self) -> None:
        self.writer.finish(HANDOVER)
        self.last, self._in_file, self._file = self._in_file or self.last, None, new_name()

    def _keep(self, version: Version) -> None:
        if _is_new(version):
            # Windows' clock is too coarse to put two changes in order.
            self._changed = max(time.time(), self._changed + 0.001)
            self._in_file = RecentScene(version.scene, self._changed)
            try:
                self.writer.put(checked_home() / FOLDER / self._file, self._in_file)
            except InputError as error:
                self.writer.trouble = str(error)

    def close(self) -> None:
        self.follow()
        self.writer.finish()


class RecentTile(Widget):
    """Recent work as something to click: its picture, a few words and its time."""

    def __init__(
        self, rect: Rect, command: Command, recent: RecentScene, words: tuple[str, ...] = ()
    ) -> None:
        super().__init__(rect, command)
        self.scene, self.heading = recent.scene, command.short  # in a list it has none
        self.lines = [*(words or _scene_words(recent.scene)), time_words(recent.changed, datetime.now())]
        self.has_tip = bool(self.heading)  # in a list it would cover the next tile

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, inner = drawing.theme, inset(self.rect, 6, 6)
        if state.pointer or self.heading:
            fill = mix(theme.card, theme.ink, 0.07 * bool(state.pointer))
            drawing.box(self.rect, fill, RADIUS, theme.border if self.heading else None)
        small = cut_left(inner, inner.h, gap=12 if self.heading else 8)
        if graph := self.scene.own_graph:
            draw_graph_thumbnail(drawing, SheetView(small, drawing.scale, graph, Camera()))
        else:
            draw_thumbnail(drawing, small, self.scene)
        lines = [self.heading, " · ".join(self.lines)] if self.heading else self.lines
        rows = grid(centred(inner, inner.w, 20 * len(lines)), 1, len(lines))
        for row, text, style in zip(rows, lines, (CONTROL, SMALL, SMALL), strict=False):
            drawing.text(text, row, style)
        super().draw(drawing, state)


def _scene_words(scene: Scene) -> tuple[str, str]:
    """Return its board, and what tells it best from others on that board where the picture cannot."""
    if graph := scene.own_graph:
        return scene.summary, question_title(scene) or listed([vertex.name for vertex in graph.vertices], 4)
    board = "Chess position" if scene.position else str(scene.size)
    if scene.piece == KNIGHT and scene.start and scene.end and has_names(scene.size):
        return board, f"{scene.name(scene.start)} → {scene.name(scene.end)}"
    if scene.piece == KNIGHT and scene.block_count:
        return board, say("{blocks:# block|# blocks}", blocks=scene.block_count)
    return board, scene.piece.label


def time_words(changed: float, now: datetime) -> str:
    """Return a time such as "Yesterday 07:05" or, after a week, a date."""
    try:
        then = datetime.fromtimestamp(changed)
    except (OSError, OverflowError, ValueError):  # a file can carry any date
        return "Undated"
    days = (now.date() - then.date()).days
    if not 0 <= days < 7:
        return f"{then.day} {then:%b %Y}"
    day = {0: "Today", 1: "Yesterday"}.get(days, f"{then:%a}")
    return f"{day} {then:%H:%M}"
