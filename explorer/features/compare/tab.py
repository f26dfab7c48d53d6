"""Compare: two searches on one scene, side by side."""

from functools import partial

from pygame import FRect

from explorer.board.scene import Scene
from explorer.controls import transport
from explorer.controls.cards import SCORE, lane, name_style
from explorer.controls.editing import EditingControl
from explorer.controls.scene_controls import ROW, SceneControls
from explorer.controls.tab import Tab
from explorer.controls.transport import Transport
from explorer.controls.workspace import Workspace
from explorer.errors import InputError
from explorer.playback.captions import prompt_caption
from explorer.playback.picture import Caption, Picture
from explorer.playback.race import Race
from explorer.solver.searches import COMPARABLE
from explorer.ui.layout import GAP, columns, cut_bottom, cut_top, inset
from explorer.ui.widgets import Command, Widget, label


class Compare(Tab):
    name = "Compare"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.board = EditingControl(workspace)
        self.searches = ["bfs", "bidirectional"]
        self._scene, self._searches = Scene(), list(self.searches)
        self._race: Race | None = None
        self._obstacle = ""  # why this scene has no race

    @property
    def race(self) -> Race | None:
        scene, before = self.workspace.editor.scene, self._scene
        if (scene, self.searches) != (before, self._searches):
            self._scene, self._searches, self._race, self._obstacle = scene, list(self.searches), None, ""
            try:
                if scene.start and scene.end:
                    self._race = Race(scene, (self.searches[0], self.searches[1]), self.workspace.pace)
                    self._race.begin(at_once=self.workspace.editor.is_adjusting(before))
            except InputError as error:
                self._obstacle = f"{str(error).capitalize()}."
        return self._race

    def tick(self, dt: float) -> bool:
        return bool(self.race and self.race.tick(dt))

    def title(self) -> str:
        return self.race.title() if self.race else ""

    def slide(self) -> tuple[list[Picture], Caption]:
        names = "Left: {}. Right: {}.".format(*(COMPARABLE[search].label.lower() for search in self.searches))
        return self._pictures(), Caption(names, (self.race.outcome(),) if self.race else ())

    def _pictures(self) -> list[Picture]:
        return self.race.pictures() if self.race else [Picture(self._scene)] * 2

    def menu(self) -> list[Command]:
        return [*SceneControls(self.workspace).menu(), *super().menu()]

    def keys(self) -> list[Command]:
        return [*Transport(self.workspace, self.race).keys(), *SceneControls(self.workspace).keys()]

    def reveal(self, key: str) -> bool:
        return SceneControls(self.workspace).reveal(key)

    def _choices(self, which: int) -> list[Command]:
        return [
            Command(
                method.label,
                partial(self.searches.__setitem__, which, name),
                checked=name == self.searches[which],
            )
            for name, method in COMPARABLE.items()
        ]

    def widgets(self, area: FRect) -> list[Widget]:
        workspace, race = self.workspace, self.race
        bottom = (
            []
            if workspace.presenting
            else Transport(workspace, race).widgets(cut_bottom(area, transport.HEIGHT))
        )
        area = inset(area, 20, 10)
        widgets = [] if workspace.presenting else SceneControls(workspace).strip(cut_top(area, ROW, gap=10))
        prompt = (
            self._obstacle
            or f"{prompt_caption(self._scene, workspace.editor.painting).headline} on either board."
        )
        style = SCORE._replace(size=22 if workspace.presenting else 18)
        widgets.append(
            label(
                cut_bottom(area, 30 + 30 * workspace.presenting, gap=8),
                race.outcome() if race else prompt,
                style,
                "centre",
            )
        )
        scores = race.scores() if race else ["", ""]
        for which, (rect, picture) in enumerate(zip(columns(area, 2, GAP), self._pictures(), strict=True)):
            name, (backing, *rest) = lane(rect, self.board, picture, scores[which], which)
            command = Command(f"Search on the {('left', 'right')[which]}", keys=("UW"[which],))
            search = self.searches[which]
            chooser = workspace.menu_button(
                name, command, COMPARABLE[search].label, partial(self._choices, which)
            )
            chooser.style = name_style(search)
            widgets += [backing, chooser, *rest]
        return widgets + bottom
