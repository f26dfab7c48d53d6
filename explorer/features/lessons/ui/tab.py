"""Lessons: the shelf of ready ones, and the lesson that is being walked through."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.lessons.format import Lesson
from explorer.features.lessons.homework import homework_of, sheet_of_lesson
from explorer.features.lessons.run import LessonRun
from explorer.features.lessons.shelf import ListedLesson, Shelf, is_ready, ready_lessons
from explorer.features.lessons.ui.author import Author
from explorer.features.lessons.ui.panel import LessonPanel
from explorer.formats.files import write_bytes
from explorer.playback.picture import Caption, Picture, Slide
from explorer.ui.controls.board_control import AnsweringControl
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.names import name_button
from explorer.ui.controls.panes import TableScroll
from explorer.ui.controls.tab import OpenInExplore, Tab
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.widgets import Button, Command, State, Widget, label, pager
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import GAP, Rect, centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset
from explorer.view.text import BODY, HEADLINE, NOTE, TITLE, Paragraph
from explorer.words import say

if TYPE_CHECKING:
    from explorer.view.pages.content import Content

ACROSS, DOWN = 3, 5
LOOK_EVERY = 0.5  # seconds, at the open lesson's file
INTRO = "Each takes about eight minutes. You can use a clicker, and the answers are marked for you."


class LessonTile(Widget):
    """A lesson on the shelf. The user's own have the number 0, which does not show."""

    def __init__(
        self, rect: Rect, command: Command, number: int, lesson: ListedLesson, is_finished: bool
    ) -> None:
        super().__init__(rect, command)
        self.number, self.lesson, self.is_finished = number, lesson, is_finished

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, is_roomy = drawing.theme, self.rect.h > 120
        inner = inset(self.rect, 14, 14 if is_roomy else 7)
        drawing.box(self.rect, theme.card, 11, theme.start.solid if state.pointer else theme.border)
        disc = cut_top(cut_left(inner, 32, gap=10), 32)
        drawing.box(disc, theme.start.solid if self.number else theme.end.solid, 16 if self.number else 6)
        if self.number:
            drawing.text(str(self.number), disc, TITLE._replace(size=18), "centre", theme.card)
        else:
            drawing.icon("file", disc.center, 24, theme.card)
            cut_right(inner, 42)  # for its buttons
        if self.is_finished:
            tick = symbols.sign("tick", theme.good, theme, drawing.px(26))
            drawing.stamp(tick, (disc.centerx, disc.bottom + 19))
        title = Paragraph(self.lesson.title, TITLE._replace(size=21 if is_roomy else 18))
        summary = self.lesson.summary or self.lesson.path.name
        drawing.prose(
            [title, Paragraph(summary, BODY._replace(size=17.5 if is_roomy else 15, role="muted"), 0)], inner
        )
        super().draw(drawing, state)

    def tip(self, state: State) -> str:
        if not self.number:
            return say("{file}: {steps:# step|# steps}", file=self.lesson.path.name, steps=self.lesson.steps)
        return say("{steps:# step|# steps}. {tip}", steps=self.lesson.steps, tip=super().tip(state))


class LessonsTab(Tab):
    name = "Lessons"
    page_label = "This lesson, for any phone (HTML, SCORM)…"
    board: AnsweringControl

    def __init__(
        self,
        workspace: Workspace,
        files: FileDialogs,
        explore: OpenInExplore,
        show_results: Callable[[], object],
    ) -> None:
        super().__init__(workspace)
        self.files, self.explore, self.state = files, explore, Shelf()
        self.board = AnsweringControl(workspace, self.state.click, self.state.piece)
        self.author, self._unlooked = Author(workspace, files, self.state), 0.0
        self._table, self._show_results = TableScroll(), show_results
        self._followed: tuple[LessonRun, Scene] | None = None
        self._counted: LessonRun | None = None  # the last that went into a child's record

    def arrive(self) -> None:
        self.workspace.club.refresh()

    def follow(self) -> None:
        if run := self.state.run:
            scene = run.current.step.scene
            if (run, scene) != self._followed:
                self._followed = run, scene
                self.board.fit()
            self.board.follow(scene)
            if run.finished and run is not self._counted:
                self._counted = run
                self.workspace.club.finish_lesson(
                    homework_of(run.lesson).key, sheet_of_lesson(run.lesson), run.marks
                )

    def tick(self, dt: float) -> bool:
        self._unlooked += dt
        if self._unlooked > LOOK_EVERY:
            self._unlooked = 0.0
            if self.state.reload():
                self.workspace.notice = Notice("The lesson has been changed in its file.", seconds=4)
                return True
        return bool(self.state.run and self.state.run.tick(dt))

    def page(self) -> "Content":
        from explorer.features.lessons.page import lesson_page

        if self.state.run is None:
            raise InputError("open the lesson that you want to export, and then choose this again")
        return lesson_page(self.state.run.lesson)

    def slide(self) -> Slide:
        run = self.state.run
        if run is None:
            return Slide([Picture(self.workspace.editor.scene)], Caption(""))
        step, caption = run.current, Caption(run.current.title or run.lesson.title)
        return Slide(step.pictures(), caption, step.step.run, step.pane)

    def open(self, lesson: Lesson, done: Callable[[], object]) -> None:
        self.workspace.work_on("Checking the lesson", self.state.opening(lesson), done)

    def _panel(self, run: LessonRun) -> LessonPanel:
        return LessonPanel(self.workspace, self.board, run, self.state.leave, self.explore, self._table)

    def menu(self) -> list[Command]:
        if not (run := self.state.run):
            return []
        if (path := run.lesson.path) is None or is_ready(path):
            return super().menu()
        edit = Command("edit-lesson", "Edit the steps…", partial(self.author.edit, path), ("E",))
        return [edit, *super().menu()]

    def keys(self) -> list[Command]:
        return self._panel(self.state.run).keys() if self.state.run else []

    def _copy(self, source: Path) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, source.read_bytes())
            return Saving(f"Edit the copy in any text editor, then open it here: {path}")

        self.files.ask_where("Save a copy of the lesson", f"my-{source.name}", write)

    def _copies(self) -> list[Command]:
        lessons = ready_lessons().items()
        return [
            Command(f"copy-{path.stem}", lesson.title, partial(self._copy, path)) for path, lesson in lessons
        ]

    def _tile(self, place: Rect, number: int, listed: ListedLesson) -> list[Widget]:
        state, is_finished = self.state, listed.title in self.workspace.club.child.lessons
        if number <= len(ready_lessons()):
            lesson = list(ready_lessons().values())[number - 1]
            keys = ("PageDown",) if lesson is state.following else ()
            begin = Command(f"lesson-{number}", f"Begin lesson {number}", partial(state.begin, lesson), keys)
            return [LessonTile(place, begin, number, listed, is_finished)]
        begin = Command(f"own-{number}", f"Begin {listed.title}", partial(self.files.open, listed.path))
        words = "Take it off the list, but keep its file"
        forget = Command(f"forget-{number}", words, partial(state.forget, listed.path))
        cross = Button(Rect(place.right - 30, place.y + 4, 26, 26), forget, "flat", "cross")
        edit = Command(
            f"edit-{number}", f"Edit {listed.title}", partial(self.author.edit, listed.path), short="Edit"
        )
        corner = Rect(place.right - 54, place.bottom - 32, 48, 26)
        return [LessonTile(place, begin, 0, listed, is_finished), cross, Button(corner, edit)]

    def widgets(self, area: Rect) -> list[Widget]:
        state = self.state
        if state.run:
            return self._panel(state.run).widgets(area)
        page = centred(area, min(area.w - 32, 1200), min(area.h - 20, 690))
        top, intro, row = cut_top(page, 40), cut_top(page, 28, gap=12), cut_bottom(page, 36, GAP)
        name = name_button(self.workspace, inset(cut_right(top, 190), 0, 2))
        results = Command("results", "See the results of your class", self._show_results, short="Results")
        widgets: list[Widget] = [Button(inset(cut_right(top, 110), 0, 2).move(-10, 0), results)]
        widgets += [label(top, "Lessons", HEADLINE), label(intro, INTRO, BODY._replace(role="muted"))]
        lessons = [*(ListedLesson.of(lesson, path) for path, lesson in ready_lessons().items()), *state.own]
        places = grid(page, ACROSS, min(DOWN, ceil(len(lessons) / ACROSS)), 10)
        pages = ceil(len(lessons) / len(places))
        shown = min(state.page, pages - 1)
        for place, number in zip(places, range(shown * len(places), len(lessons)), strict=False):
            widgets += self._tile(place, number + 1, lessons[number])
        keys = ("Left",), ("Right",)
        widgets += pager(
            cut_left(row, 240 * (pages > 1)), "lessons", "Lessons", shown, pages, state.turn_to, keys
        )
        buttons = self._for_authors(row)
        hint = [label(row, "To make your own, use More > Add to a lesson in Explore.", NOTE, "right")]
        return [*widgets, *buttons, *(hint if row.w > 330 else []), name]

    def _for_authors(self, row: Rect) -> list[Widget]:
        ask_to_open = partial(self.files.ask_to_open, with_recent=False)
        own = Command("open-lesson", "Open your own…", ask_to_open, ("Ctrl+O",))
        words = "Save a lesson as a text file, to edit"
        copy = Command("copy-lesson", words, keys=("C",), short="Copy one to edit")
        right, left = cut_right(row, 190, gap=10), cut_right(row, 190, gap=14)
        return [self.workspace.menu_button(left, copy, self._copies), Button(right, own)]
