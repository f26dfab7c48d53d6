"""What the window needs from a tab. Its state changes in commands, `follow` and `tick`, and nowhere else."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.board.scene import Scene
from explorer.playback.picture import Bookmark, Slide
from explorer.puzzles.puzzle import PuzzleSet
from explorer.ui.controls.board_control import BoardControl
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import Command, Widget
from explorer.view.rect import Rect

if TYPE_CHECKING:
    from explorer.view.pages.content import Content

OpenInExplore = Callable[[Bookmark], None]
PLAY = "Play"  # the puzzles, their maker and Predict the layer take turns under this name


def explore_command(explore: OpenInExplore, bookmark: Callable[[], Bookmark]) -> Command:
    return Command("explore-this", "Explore this position", lambda: explore(bookmark()), ("O",))


class Tab(ABC):
    name: str
    board: BoardControl
    page_label = ""  # in the Export menu, if it can be exported as a page
    shows_the_scene = False  # that is being edited, so that the keys of the New menu work here
    foot = 86  # the height of the controls at the bottom, which a notice keeps clear of

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @abstractmethod
    def follow(self) -> None:
        """Catch up with what the last command has changed, such as the scene."""

    @abstractmethod
    def tick(self, dt: float) -> bool:
        """Let time pass, and return whether the screen changed."""

    @abstractmethod
    def widgets(self, area: Rect) -> list[Widget]:
        """Return everything below the top bar."""

    @abstractmethod
    def slide(self) -> Slide:
        """Return the boards on screen and their caption, for Save and Export."""

    @property
    def scene(self) -> Scene:
        return self.slide().pictures[0].scene

    @property
    def takes_any_scene(self) -> bool:
        """Whether a scene that is opened shows here, and not in Explore."""
        return False

    def takes_file(self, path: Path) -> bool:
        """Return whether it has a use of its own for an opened file, and has taken it."""
        return False

    def takes_text(self, text: str) -> bool:
        """Return the same for pasted text."""
        return False

    @property
    def puzzle_set(self) -> PuzzleSet | None:
        """What Save and Export take in place of the scene."""
        return None

    def with_set(self, use: Callable[[PuzzleSet], None]) -> None:
        """Hand over the tab's set, if it has one. A tab may ask the user something first."""
        if self.puzzle_set:
            use(self.puzzle_set)

    def bookmark(self) -> Bookmark | None:
        """Return the position on screen, if a lesson can keep it."""
        return None

    def page(self) -> "Content":
        """Return the content of the page to export. Only a tab with a `page_label` has one."""
        raise NotImplementedError

    def arrive(self) -> None:  # noqa: B027
        """The user has switched to this tab."""

    def title(self) -> str:
        """Return a result for the window's title."""
        return ""

    def menu(self) -> list[Command]:
        """Return the rarer commands, for the menu in the top bar."""
        return self.board.commands()

    def hidden_commands(self) -> list[Command]:
        """Return the commands of controls that there is no room for, for the sheet of keys."""
        return []

    def unhide(self, key: str) -> bool:
        """Bring out the control for this key, and return whether it was hidden."""
        return False

    def keys(self) -> list[Command]:
        """Return the commands whose keys work even while they have no button on screen."""
        return []
