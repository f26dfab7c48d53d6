"""Lessons: the shelf of ready ones, and the lesson that is being walked through."""

from functools import cached_property, partial
from pathlib import Path

from pygame import FRect

from explorer.app.files import Files
from explorer.board.square import Square
from explorer.controls.answering import AnsweringControl
from explorer.controls.tab import Tab
from explorer.controls.workspace import Workspace
from explorer.features.lessons.format import Lesson, parse_lesson
from explorer.features.lessons.panel import LessonScreen
from explorer.features.lessons.run import LessonRun
from explorer.formats.files import asset
from explorer.playback.picture import Caption, Picture
from explorer.ui.canvas import BODY, HEADLINE, NOTE, TITLE, Canvas, Paragraph
from explorer.ui.layout import GAP, centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset
from explorer.ui.widgets import Button, Command, State, Widget, label


class Tile(Widget):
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


class Lessons(Tab):
    name = "Lessons"
    board: AnsweringControl

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self.files = files
        self.board = AnsweringControl(workspace, self._click)
        self.screen: LessonScreen | None = None
        self._last: Lesson | None = None

    @cached_property
    def shelf(self) -> dict[Path, Lesson]:
        paths = sorted(asset("lessons").glob("*.toml"))
        return {path: parse_lesson(path.read_text(encoding="utf-8")) for path in paths}

    def begin(self, lesson: Lesson) -> None:
        self._last = lesson
        self.board.fit()
        self.screen = LessonScreen(self.workspace, self.board, LessonRun(lesson), self._leave)

    def _leave(self) -> None:
        self.screen = None

    def _click(self, square: Square) -> None:
        if self.screen:
            self.screen.run.current.click(square)

    def tick(self, dt: float) -> bool:
        return bool(self.screen and self.screen.run.current.tick(dt))

    def slide(self) -> tuple[list[Picture], Caption]:
        if self.screen is None:
            return [Picture(self.workspace.editor.scene)], Caption("")
        step = self.screen.run.current
        return step.pictures(), Caption(step.facts.fill(step.step.title) or self.screen.run.lesson.title)

    def menu(self) -> list[Command]:
        return super().menu() if self.screen else []

    def keys(self) -> list[Command]:
        if self.screen is None:
            return []
        step = self.screen.run.current
        pause = [Command("Pause the race", step.race.toggle, ("P",), not step.asking)] if step.race else []
        return self.screen.keys() + pause

    def _copies(self) -> list[Command]:
        return [
            Command(lesson.title, partial(self.files.copy_lesson, path))
            for path, lesson in self.shelf.items()
        ]

    def _tiles(self, rect: FRect) -> list[Widget]:
        """A clicker begins the lesson after the last one."""
        lessons = list(self.shelf.values())
        following = lessons[(lessons.index(self._last) + 1) % len(lessons) if self._last in lessons else 0]
        places = grid(rect, 2, (len(lessons) + 1) // 2, GAP)
        tiles: list[Widget] = []
        for number, lesson in enumerate(lessons, 1):
            keys = ("PageDown",) if lesson is following else ()
            command = Command(f"Begin lesson {number}", partial(self.begin, lesson), keys)
            tiles.append(Tile(places[number - 1], command, number, lesson))
        return tiles

    def widgets(self, area: FRect) -> list[Widget]:
        if self.screen:
            return self.screen.widgets(area)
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
            Command("Open your own…", partial(self.files.ask_to_open, with_recent=False), ("Ctrl+O",)),
        )
        copy = Command("Save a lesson as a text file, to edit", keys=("C",))
        return [
            *widgets,
            self.workspace.menu_button(cut_right(row, 190), copy, "Copy one to edit", self._copies),
            own,
        ]
