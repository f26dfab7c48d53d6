"""A class on screen: what it is marked on, a progress bar, and the table of students."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

from explorer.features.marking.classroom import Grade, summary
from explorer.features.marking.course_sites import Submission
from explorer.features.marking.desk import Desk
from explorer.features.marking.results_folder import FEEDBACK, GRADEBOOK, SHEET, has_marks
from explorer.features.marking.submissions import Class
from explorer.features.marking.ui.panel import StudentView
from explorer.formats.doubts import Doubt
from explorer.programs.assignments.opening import ready_folders
from explorer.programs.diagnosis.finding import Finding
from explorer.programs.output import printable
from explorer.programs.sandbox import why_unconfined
from explorer.programs.source import Source
from explorer.ui.controls.file_dialogs import FileDialogs
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Confirmation, Dialog, Question
from explorer.ui.fonts import prose_height
from explorer.ui.widgets import Button, Command, State, Widget, card, label, pager, progress, prose
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, CONTROL, NOTE, TITLE, Paragraph, Style
from explorer.words import as_sentence, listed, say

ROW, NAME, SCORE = 32, 230, 104
PAGE_KEYS = ("PageUp",), ("PageDown",)
NO_SANDBOX = "This computer has no sandbox for them."
EMPTY = "Drop the zip from Moodle, Canvas or Gradescope here, or a folder with the students’ programs."


class ClassForm(Dialog):
    """The dialog of a class. It can be closed and opened again, as the desk holds all that matters."""

    shows_errors = True

    def __init__(
        self, workspace: Workspace, files: FileDialogs, watch: Callable[[Source, Finding, str], None]
    ) -> None:
        super().__init__()
        self.workspace, self.files, self._watch, self.desk = workspace, files, watch, Desk()
        self._page, self._drawn = 0, (False, False, 0)

    def show(self) -> None:
        self.closed, self.error = False, ""
        self.first_focus = "mark" if self.desk.submissions else "Class"
        if self not in self.workspace.dialogs:
            self.workspace.dialogs.append(self)

    def take(self, path: Path) -> None:
        if self.desk.is_busy:
            self.show()
        doubt = self.desk.take(path)
        self.workspace.remember(folder=str(path.absolute().parent))  # where the other two are likely to be
        self.show()
        self._ask_about(path, doubt)

    def _set_class(self, path: Path, layout: str | None = None) -> None:
        self._ask_about(path, self.desk.set_class(path, layout))

    def _ask_about(self, path: Path, doubt: Doubt[Class] | None) -> None:
        self._page, self.error = 0, ""
        if doubt:
            answers = [
                Command(
                    f"layout-{name}", printable(reading.in_full, 70), partial(self._set_class, path, name)
                )
                for name, reading in doubt.readings.items()
            ]
            self.workspace.dialogs.append(Question(doubt.question, printable(doubt.why, 300), answers))

    def _ask_to_start(self) -> None:
        if not has_marks(self.desk.out):
            self._start()
            return
        text = printable(
            f"The marks and pages in {self.desk.out.name} are replaced, even if you then stop.", 300
        )
        self.workspace.dialogs.append(Confirmation("Replace the marks?", text, "Replace them", self._start))

    def _start(self) -> None:
        self._page, self.error = 0, ""
        if not (reason := why_unconfined()):
            self.desk.start(wants_sandbox=True)
            return
        text = (
            f"{as_sentence(reason)} So the students’ programs could read, change and send whatever you can. "
            "Go on only if you trust them all."
        )
        run = partial(self.desk.start, wants_sandbox=False)
        self.workspace.dialogs.append(Confirmation("Run them without a sandbox?", text, "Run them", run))

    def _open(self, grade: Grade) -> None:
        marks = grade.marks
        if marks and marks.source and isinstance(marks.failure, Finding) and marks.failure.can_be_watched:
            self.close()
            self._watch(marks.source, marks.failure, f"{printable(grade.name, 16)}: {grade.score}")
        else:
            self.workspace.dialogs.append(StudentView(grade))

    def tick(self) -> bool:
        if self.desk.is_busy and len(self.desk.grades) != self._drawn[-1]:
            self.error = ""  # or it would hide the count
        self.desk.collect()
        before, self._drawn = self._drawn, (self.desk.is_busy, bool(self.desk.results), len(self.desk.grades))
        return self._drawn != before

    def wheel(self, turns: float) -> None:
        self._turn(self._page + (turns < 0) - (turns > 0))

    def _turn(self, page: int) -> None:
        self._page = min(max(0, page), self._pages(self.workspace.page) - 1)

    def _pages(self, page: Rect) -> int:
        return max(1, ceil(len(self.desk.submissions) / self._rows_that_fit(self._areas(page)[-1])))

    @staticmethod
    def _rows_that_fit(table: Rect) -> int:
        return max(1, int(table.h / ROW))

    def _areas(self, page: Rect) -> list[Rect]:
        whole = centred(page, min(page.w - 24, 1180), page.h - 24)
        body = inset(whole, 24, 16)
        top, choices, foot = cut_top(body, 34, gap=6), cut_top(body, 62, gap=12), cut_bottom(body, 38, gap=10)
        news = cut_top(body, min(150, max(50, prose_height(self._news(), body.w))), gap=8)
        return [whole, top, choices, news, foot, body]

    def widgets(self, page: Rect) -> list[Widget]:
        desk = self.desk
        whole, top, choices, news, foot, table = self._areas(page)
        widgets = [card(whole, 14), label(top, "Mark a class", TITLE), *self._choices(choices)]
        if desk.is_busy:
            share = len(desk.grades) / len(desk.submissions)
            widgets.append(progress(cut_bottom(news, 10, gap=4).move(0, -6), share))
        widgets.append(prose(news, self._news()))
        if not desk.submissions:
            widgets += [card(table, 8), label(table, EMPTY, BODY._replace(role="muted"), "centre")]
        down, pages = self._rows_that_fit(table), self._pages(page)
        number, grades = min(self._page, pages - 1), {grade.name: grade for grade in desk.grades}
        # Those that need the teacher go to the top, but only at the end, so that no row moves meanwhile.
        finished = [] if desk.is_busy else desk.grades
        ranks = {grade.name: bool(grade.marks) for grade in finished if not grade.score}
        students = sorted(desk.submissions, key=lambda submission: ranks.get(submission.full_name, 2))
        for row, student in enumerate(students[number * down :][:down]):
            grade = grades.get(student.full_name)
            action = partial(self._open, grade) if grade else None
            command = Command(f"student-{student.full_name}", student.full_name, action, enabled=bool(grade))
            widgets.append(_Row(cut_top(table, ROW), command, student, grade, is_shaded=row % 2 == 0))
        widgets += pager(cut_left(foot, 260), "students", "Students", number, pages, self._turn, PAGE_KEYS)
        verb = "Mark again" if desk.results else "Mark"
        start = Command("mark", verb, self._ask_to_start, enabled=bool(desk.submissions))
        command = Command("mark", "Stop", desk.stop) if desk.is_busy else start
        main = Button(cut_right(foot, 150, gap=10), command, "outlined" if desk.results else "primary")
        return [*widgets, main, Button(cut_right(foot, 100), Command("close", "Close", self.close, ("Esc",)))]

    def _news(self) -> list[Paragraph]:
        desk, total = self.desk, len(self.desk.submissions)
        if self.error:
            return [Paragraph(printable(self.error, 500), BODY._replace(role="bad"))]
        if desk.is_busy:
            done = f"Marking: {len(desk.grades)} of {total} done"
            return [Paragraph(done if desk.results else "Trying the assignment…")]
        if not desk.grades:
            found = say("Found {total:# submission|# submissions}. Are these your students?", total=total)
            where = NO_SANDBOX if why_unconfined() else "Each program runs in a sandbox."
            return [Paragraph(found), Paragraph(where, NOTE)] if total else []
        files = listed([name for name in (SHEET, GRADEBOOK, FEEDBACK) if (desk.out / name).exists()])
        stopped = "Stopped, so there is nothing to upload. " if desk.notes is None else ""
        return [
            Paragraph(f"{stopped}{summary(desk.grades, total)} Click a row to see why."),
            Paragraph(printable(f"{files} and a page for each student are in {desk.out}", 300)),
            *(Paragraph(printable(note, 300), NOTE._replace(role="bad")) for note in desk.notes or ()),
        ]

    def _choices(self, rect: Rect) -> list[Widget]:
        desk, choose = self.desk, self.files.ask_for
        choose_class = partial(choose, "Choose the class’s zip or folder", (".zip",), self._set_class)
        choose_out = partial(choose, "Choose a folder for the marks", (), self._change(desk.set_out))
        choices: list[tuple[str, str, Callable[[], object] | list[Command]]] = [
            ("Class", desk.handed_in.name if desk.handed_in else "Choose…", choose_class),
            ("Assignment", Path(desk.assignment or "Knight Moves").name, self._assignments()),
            ("Gradebook", desk.gradebook.name if desk.gradebook else "None", self._gradebooks()),
        ]
        if desk.columns:
            titles = {key: reading.words for key, reading in desk.columns.readings.items()}
            pick = partial(self._change, desk.set_gradebook, desk.gradebook)
            menu = [Command(f"column-{key}", printable(text, 60), pick(key)) for key, text in titles.items()]
            choices.append(("Its column", titles[desk.column] if desk.column else "Choose…", menu))
        choices.append(("Marks go to", desk.out.name or "A new folder", choose_out))
        widgets: list[Widget] = []
        for place, (title, value, action) in zip(columns(rect, len(choices), gap=12), choices, strict=True):
            widgets.append(label(cut_top(place, 24), title, NOTE))
            command = Command(title, title, enabled=not desk.is_busy, short=printable(value, 60))
            if isinstance(action, list):
                widgets.append(self.workspace.menu_button(place, command, action.copy))
            else:
                widgets.append(Button(place, command._replace(run=action)))
        return widgets

    def _assignments(self) -> list[Command]:
        pick = partial(self._change, self.desk.set_assignment)
        choose = partial(self.files.ask_for, "Choose the assignment’s folder", (), pick())
        ready = [
            Command(f"ready-{name}", name.replace("-", " ").capitalize(), pick(path))
            for name, path in ready_folders().items()
        ]
        own = Command("own-assignment", "A folder of my own…", choose)
        return [Command("knight", "Knight Moves", pick(None)), *ready, own]

    def _gradebooks(self) -> list[Command]:
        pick = partial(self._change, self.desk.set_gradebook)
        choose = partial(self.files.ask_for, "Choose the gradebook", (".csv",), pick(), False)
        sheet = Command("choose-gradebook", "The sheet from Moodle or Canvas…", choose)
        return [sheet, Command("no-gradebook", "None", pick(None))]

    def _change(self, change: Callable[..., None], *first: object) -> Callable[..., None]:
        """Returns an action that makes this change to the desk, and clears the last error."""

        def act(*rest: object) -> None:
            change(*first, *rest)
            self.error = ""

        return act


class _Row(Widget):
    def __init__(
        self, rect: Rect, command: Command, student: Submission, grade: Grade | None, is_shaded: bool
    ) -> None:
        super().__init__(rect, command)
        self.student, self.grade, self.is_shaded = student, grade, is_shaded

    def tip(self, state: State) -> str:
        return ""

    def draw(self, drawing: Drawing, state: State) -> None:
        grade, row, is_hot = self.grade, inset(self.rect, 10, 0), bool(state.pointer and self.grade)
        if self.is_shaded or is_hot:
            drawing.box(self.rect, drawing.theme.track if is_hot else drawing.theme.page, 6)
        drawing.text(printable(self.student.full_name, 28), cut_left(row, NAME, gap=10), CONTROL)
        account = listed(["/".join(file.parts) for file in self.student.files], 4)
        if grade and grade.marks:
            style = CONTROL._replace(role="good" if grade.score == 100 else "ink")
            drawing.text(str(grade.score), cut_left(row, SCORE), style)
            account = grade.account
        elif grade:
            drawing.text("not marked", cut_left(row, SCORE), CONTROL._replace(role="bad"))
            account = grade.remark
        else:
            cut_left(row, SCORE)
        drawing.text(printable(account, int(row.w / 7.2)), row, Style(15.5, role="ink" if grade else "muted"))
        super().draw(drawing, state)
