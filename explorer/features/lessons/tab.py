"""Lessons: the shelf of ready ones, and the lesson that is being walked through."""

from functools import partial
from pathlib import Path

from pygame import FRect

from explorer.board.scene import Scene
from explorer.controls.answering import AnsweringControl
from explorer.controls.file_dialogs import FileDialogs, Saving
from explorer.controls.tab import OpenInExplore, Tab
from explorer.controls.workspace import Workspace
from explorer.features.lessons.format import Lesson
from explorer.features.lessons.panel import LessonPanel
from explorer.features.lessons.run import LessonRun
from explorer.features.lessons.shelf import Shelf
from explorer.formats.files import write_bytes
from explorer.playback.picture import Caption, Picture, Slide
from explorer.ui.canvas import BODY, HEADLINE, NOTE, TITLE, Canvas, Paragraph
from explorer.ui.layout import GAP, centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset
from explorer.ui.widgets import Button, Command, State, Widget, label


class LessonTile(Widget):
    def __init__(self, rect: FRect, command: Command, number: int, lesson: Lesson) -> None:
        super().__init__(rect, command)
        self.number, self.lesson = number, lesson

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, inner = canvas.theme, inset(self.rect, 18, 14)
        canvas.box(self.rect, theme.card, 11, theme.start.solid if state.pointer else theme.border)
        disc = cut_top(cut_left(inner, 40, gap=14), 40)
        canvas.box(disc, theme.start.solid, 20)
        canvas.text(str(self.number), disc, TITLE, "centre", theme.card)
        canvas.text(f"{len(self.lesson.steps)} steps", cut_bottom(inner, 20), NOTE)
        canvas.prose(
            [Paragraph(self.lesson.title, TITLE), Paragraph(self.lesson.summary, BODY._replace(size=17))],
            inner,
        )
        super().draw(canvas, state)


class LessonsTab(Tab):
    name = "Lessons"
    board: AnsweringControl

    def __init__(self, workspace: Workspace, files: FileDialogs, explore: OpenInExplore) -> None:
        super().__init__(workspace)
        self.files, self.explore, self.state = files, explore, Shelf()
        self.board = AnsweringControl(workspace, self.state.click, self.state.piece)
        self._followed: tuple[LessonRun, Scene] | None = None

    def follow(self) -> None:
        if run := self.state.run:
            scene = run.current.step.scene
            if (run, scene) != self._followed:
                self._followed = run, scene
                self.board.fit()
            self.board.follow(scene)
        else:
            self.state.stock()

    def tick(self, dt: float) -> bool:
        return bool(self.state.run and self.state.run.current.tick(dt))

    def slide(self) -> Slide:
        run = self.state.run
        if run is None:
            return Slide([Picture(self.workspace.editor.scene)], Caption(""))
        step = run.current
        return Slide(step.pictures(), Caption(step.title or run.lesson.title), with_code=step.with_code)

    def _panel(self, run: LessonRun) -> LessonPanel:
        return LessonPanel(self.workspace, self.board, run, self.state.leave, self.explore)

    def menu(self) -> list[Command]:
        return super().menu() if self.state.run else []

    def keys(self) -> list[Command]:
        return self._panel(self.state.run).keys() if self.state.run else []

    def _copy(self, source: Path) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, source.read_bytes())
            return Saving(f"Edit the copy in any text editor, then open it here: {path}")

        self.files.ask_where("Save a copy of the lesson", f"my-{source.name}", write)

    def _copies(self) -> list[Command]:
        lessons = self.state.ready.items()
        return [
            Command(f"copy-{path.stem}", lesson.title, partial(self._copy, path)) for path, lesson in lessons
        ]

    def _tiles(self, rect: FRect) -> list[Widget]:
        lessons = self.state.ready.values()
        places = grid(rect, 2, (len(lessons) + 1) // 2, GAP)
        tiles: list[Widget] = []
        for number, lesson in enumerate(lessons, 1):
            keys = ("PageDown",) if lesson is self.state.following else ()
            command = Command(
                f"lesson-{number}", f"Begin lesson {number}", partial(self.state.begin, lesson), keys
            )
            tiles.append(LessonTile(places[number - 1], command, number, lesson))
        return tiles

    def widgets(self, area: FRect) -> list[Widget]:
        if self.state.run:
            return self._panel(self.state.run).widgets(area)
        page = centred(area, min(area.w - 40, 1100), min(area.h - 36, 640))
        widgets = [label(cut_top(page, 40), "Lessons", HEADLINE)]
        intro = (
            "Each takes about eight minutes. A clicker walks through it, and the solver marks the answers."
        )
        widgets.append(label(cut_top(page, 28, gap=12), intro, BODY._replace(role="muted")))
        row = cut_bottom(page, 36, GAP)
        widgets += self._tiles(page)
        own = Button(
            cut_right(row, 190, gap=10),
            Command(
                "open-lesson",
                "Open your own…",
                partial(self.files.ask_to_open, with_recent=False),
                ("Ctrl+O",),
            ),
        )
        copy = Command(
            "copy-lesson", "Save a lesson as a text file, to edit", keys=("C",), short="Copy one to edit"
        )
        return [
            *widgets,
            self.workspace.menu_button(cut_right(row, 190), copy, self._copies),
            own,
        ]
