"""What all the tabs share: the scene, the settings, and whatever lies on top of the screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pygame import FRect

from explorer.app.dialogs.base import Dialog
from explorer.app.dialogs.menu import Menu
from explorer.formats.documents import scene_of
from explorer.formats.judge import JudgeFile
from explorer.formats.settings import Settings, save_settings
from explorer.model.editor import Editor
from explorer.model.pace import Pace
from explorer.solver.errors import InputError
from explorer.solver.scene import Scene
from explorer.view.board import Extras
from explorer.view.widgets import Button, Command


@dataclass
class Notice:
    text: str
    is_error: bool = False
    offer: Command | None = None
    lasting: bool = False  # whether it outlives the next click or key
    seconds: float = 20.0  # until it goes by itself


class Desk:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.editor = Editor(Scene())
        self.pace = Pace()
        self.judge_file: JudgeFile | None = None
        self.scenario = 0
        self.saved = self.editor.scene  # the last scene that needs no saving
        self.scale = 1.0  # pixels per layout unit
        self.presenting = False
        self.dialogs: list[Dialog] = []
        self.notice: Notice | None = None

    @property
    def extras(self) -> Extras:
        return Extras(self.settings.names, self.settings.l_jumps)

    def remember(self, settings: Settings) -> None:
        self.settings = settings
        save_settings(settings)

    def show_scene(self, scene: Scene, judge_file: JudgeFile | None = None) -> None:
        """Show a scene that came from outside. Undo brings back the one before."""
        self.editor.set(scene)
        self.editor.painting = False
        self.saved, self.judge_file = scene, judge_file

    def still_avoiding(self, scene: Scene) -> Scene:
        """A typed or pasted position leaves "avoid attacked squares" on, if it is on."""
        keep = scene.position and self.editor.scene.avoid_attacks
        return replace(scene, avoid_attacks=True) if keep else scene

    def show_scenario(self, judge_file: JudgeFile, scenario: int) -> None:
        self.judge_file, self.scenario = judge_file, scenario  # first, so that one too large can be passed
        self.show_scene(scene_of(judge_file, scenario), judge_file)

    def change(self, **fields: Any) -> None:
        self.editor.set(replace(self.editor.scene, **fields))

    def complain(self, error: InputError) -> None:
        text = str(error)
        first_word = text.split(" ", 1)[0]
        text = text[0].upper() + text[1:] if first_word.isalpha() else text  # not a1, or a file's name
        if self.dialogs and self.dialogs[-1].shows_errors and not self.dialogs[-1].closed:
            self.dialogs[-1].error = text
        else:
            self.notice = Notice(text, is_error=True)

    def menu_button(
        self, rect: FRect, command: Command, text: str, items: Callable[[], list[Command]]
    ) -> Button:
        """A dropdown: a button that opens a menu."""
        return Button(
            rect, replace(command, run=lambda: self.dialogs.append(Menu(rect, items()))), text, "dropdown"
        )
