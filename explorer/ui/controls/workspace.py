"""What all the tabs share: the scene, the settings, and whatever lies on top of the screen."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from explorer.board.editor import Editor, Tool, Work
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.judge import JudgeFile
from explorer.formats.scenes import scenario_scene
from explorer.formats.settings import load_settings, save_settings
from explorer.playback.pace import Pace
from explorer.ui.dialogs import Dialog, Job, Menu
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import Button, Command
from explorer.view.board import Extras
from explorer.view.rect import Rect
from explorer.words import capitalised

with when_first_used():
    from explorer.formats import games
    from explorer.playback import game_reader
    from explorer.puzzles import kept_sets, progress

FRAMES_AT_ONCE = 3


@dataclass
class Notice:
    text: str
    is_error: bool = False
    lasting: bool = False  # whether it outlives the next click, key or edit
    seconds: float = 20.0  # until it goes by itself


class Workspace:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.settings = editor, load_settings()
        self.on_new_scene: list[Callable[[], None]] = []
        self.pace = Pace()
        self.judge_file: JudgeFile | None = None
        self.scenario = 0
        self.game: game_reader.GameReader | None = None  # the last that was opened
        self._game_work: Work | None = None
        self.page, self.scale = Rect(), 1.0  # the window in layout units, and the pixels in one
        self.presenting = False
        self.dialogs: list[Dialog] = []
        self.notice: Notice | None = None
        self.next_focus: str | None = None  # the control that a tab wants the keys to go to; empty for none

    @cached_property
    def club(self) -> progress.Club:
        return progress.Club(self.warn)

    @cached_property
    def sets(self) -> kept_sets.KeptSets:
        return kept_sets.KeptSets()

    @property
    def extras(self) -> Extras:
        return Extras(self.settings.names, self.settings.l_jumps)

    def remember(self, **changes: Any) -> None:
        """Only what changed is stored, so that two windows do not undo each other's settings."""
        self.settings = replace(self.settings, **changes)
        save_settings(replace(load_settings(), **changes))

    def show_scene(self, scene: Scene, from_file: bool = False) -> None:
        """Replace the scene. Undo and recent work both bring back the one before."""
        self.editor.begin_work(scene, from_file)
        self.editor.tool, self.judge_file = Tool.ENDS, None
        for react in self.on_new_scene:
            react()

    def still_avoiding(self, scene: Scene) -> Scene:
        """Return a typed or pasted position with "avoid attacked squares" left on, if it is on."""
        before = self.editor.scene
        if scene.position and before.avoid_attacks and not scene.avoid_attacks:
            return replace(scene, avoid_attacks=True, allow_protected=before.allow_protected)
        return scene

    def show_scenario(self, judge_file: JudgeFile, scenario: int) -> None:
        try:
            self.show_scene(scenario_scene(judge_file, scenario), from_file=True)
        finally:  # so that a scenario that is too large can be passed
            self.judge_file, self.scenario = judge_file, scenario

    def open_games(self, file: games.GameFile) -> None:
        self.show_game(game := game_reader.GameReader(file))
        if game.trouble:
            self.notice = Notice(game.trouble, is_error=True)

    def show_game(self, game: game_reader.GameReader) -> None:
        self.show_scene(self.still_avoiding(games.scene_of(game.position)), from_file=True)
        self.game, self._game_work = game, self.editor.version.work

    @property
    def shown_game(self) -> game_reader.GameReader | None:
        """The game that the scene was taken from."""
        is_shown = self.editor.version.work is self._game_work and self.editor.scene.position
        return self.game if is_shown else None

    def warn(self, text: str) -> None:
        self.notice = Notice(text, is_error=True, lasting=True)

    def change(self, **fields: Any) -> None:
        self.editor.set(replace(self.editor.scene, **fields))

    def work_on(self, title: str, work: Iterator[float], done: Callable[[], object]) -> None:
        """Do work that yields its progress once a frame. If it takes more than a few, a dialog shows it."""
        if sum(1 for _ in islice(work, FRAMES_AT_ONCE)) < FRAMES_AT_ONCE:
            done()
        else:
            self.dialogs.append(Job(title, work, done))

    def complain(self, error: InputError) -> None:
        text = capitalised(str(error))
        dialog = next((dialog for dialog in reversed(self.dialogs) if not dialog.closed), None)
        if dialog and dialog.shows_errors:
            dialog.error = text
        else:
            self.notice = Notice(text, is_error=True)

    def menu_button(self, rect: Rect, command: Command, items: Callable[[], list[Command]]) -> Button:
        """Return a dropdown: a button that opens a menu."""
        return Button(rect, command._replace(run=lambda: self.open_menu(rect, items())), "dropdown")

    def open_menu(self, anchor: Rect, items: list[Command]) -> None:
        self.dialogs.append(Menu(anchor, items))

    def top_menu(self, items: list[Command], from_right: float = 330) -> None:
        """Open a menu that hangs from the top bar."""
        self.open_menu(Rect(self.page.right - from_right, 11, 76, 34), items)
