"""What the window needs from a tab."""

from abc import ABC, abstractmethod

from pygame import FRect

from explorer.board.scene import Scene
from explorer.controls.board_control import BoardControl
from explorer.controls.workspace import Workspace
from explorer.playback.picture import Caption, Picture
from explorer.ui.widgets import Command, Widget


class Tab(ABC):
    name: str
    board: BoardControl

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @abstractmethod
    def widgets(self, area: FRect) -> list[Widget]:
        """Everything below the top bar."""

    @abstractmethod
    def tick(self, dt: float) -> bool:
        """Let time pass. True if the screen changed."""

    @abstractmethod
    def slide(self) -> tuple[list[Picture], Caption]:
        """The boards on screen and their caption, for Save and Export."""

    @property
    def scene(self) -> Scene:
        return self.slide()[0][0].scene

    def arrive(self) -> None:  # noqa: B027
        """The user has switched to this tab."""

    def title(self) -> str:
        """A result for the window's title."""
        return ""

    def menu(self) -> list[Command]:
        """Rarer commands, for the menu in the top bar."""
        return self.board.commands()

    def hidden_commands(self) -> list[Command]:
        """The commands of controls that a small window has no room for, for the sheet of keys."""
        return []

    def reveal(self, key: str) -> bool:
        """Bring out the control for this key, if it is tucked away. True if it was."""
        return False

    def keys(self) -> list[Command]:
        """Commands whose keys work even while they have no button on screen."""
        return []
