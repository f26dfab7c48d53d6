"""Making a lesson in the window: the form for one step, and the list in which steps are moved and deleted."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil
from pathlib import Path

from explorer.errors import InputError
from explorer.features.lessons.drafts import RIGHT, Draft, Drafts, fitting_questions, position_keys, step_at
from explorer.features.lessons.format import CHOICE, LessonStep
from explorer.features.lessons.shelf import Shelf
from explorer.features.lessons.writing import LessonFile
from explorer.formats.files import write_bytes
from explorer.formats.stems import title_stem
from explorer.playback.picture import Bookmark
from explorer.playback.results import question_title
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.dialogs import Dialog
from explorer.ui.text_area import LINE, TextArea
from explorer.ui.widgets import Button, Command, Widget, choices, label, pager
from explorer.view.rect import Rect, cut_bottom, cut_left, cut_right, cut_top
from explorer.view.text import BODY, CONTROL, NOTE

WIDTH, ROW, GAP = 720, 35, 7
KEEP_EVERY = 60  # frames, after which what has been typed is on the disk
LISTED = 8  # steps on a page of the list
NEW_LESSON = "A new lesson"
_PANES = {
    "table": "the table",
    "queue": "the code",
    "layers": "the layers",
    "tree": "the tree",
    "routes": "all routes",
}


def _account(step: LessonStep) -> str:
    """Return what the step shows, in a line."""
    search = f"{step.compare.label} against {step.search.label}" if step.compare else step.search.label
    place = "at the end" if step.layer is None else "at the beginning"
    if step.layer or step.square:
        place = f"after step {step.square}" if not step.layer else f"after turn {step.layer}"
    parts = [question_title(step.scene), search, place, _PANES.get(step.show, "")] if step.scene.start else []
    return " · ".join(filter(None, (step.scene.summary, *parts)))


@dataclass
class Target:
    """The lesson that gets a new step."""

    path: Path | None = None  # None for a new one
    title: str = ""  # of that


class StepForm(Dialog):
    shows_errors = True

    def __init__(
        self,
        author: "Author",
        step: LessonStep,
        draft: Draft,
        save: Callable[[], None],
        target: Target | None,
    ) -> None:
        """A step that is in a lesson already has no target."""
        super().__init__()
        self._author, self._step, self.draft, self._save, self._target = author, step, draft, save, target
        self._questions, node = fitting_questions(step)
        draft.ask, draft.node = draft.ask if draft.ask in self._questions else "", draft.node or node
        self.first_focus, self._frames = "lesson-title" if target and not target.path else "step-title", 0

    def tick(self) -> bool:
        self._frames += 1
        if self._frames % KEEP_EVERY == 0:
            self._author.drafts.keep()
        return False

    def _choose_question(self, ask: str) -> None:
        draft = self.draft
        if draft.question in ("", *self._questions.values()):  # the teacher's own words stay
            draft.question = self._questions.get(ask, "")
        draft.ask = ask

    def _text(self, body: Rect, name: str, words: str, hint: str, lines: int = 1) -> list[Widget]:
        rect = cut_top(body, ROW + LINE * (lines - 1), GAP)
        heading = label(cut_top(cut_left(rect, 120), ROW), words, BODY)
        area = TextArea(
            rect,
            Command(f"step-{name}", words),
            getattr(self.draft, name),
            partial(setattr, self.draft, name),
        )
        area.placeholder = hint
        return [heading, area]

    def _target_row(self, rect: Rect, target: Target) -> list[Widget]:
        own = {None: NEW_LESSON} | {listed.path: listed.title for listed in self._author.shelf.own}
        items = partial(choices, "target", own, target.path, partial(setattr, target, "path"))
        command = Command("target", "Which lesson", short=own.get(target.path, NEW_LESSON))
        widgets = [label(cut_left(rect, 120), "Lesson", BODY)]
        widgets.append(
            self._author.workspace.menu_button(
                cut_left(rect, rect.w if target.path else 170, 8), command, items
            )
        )
        if not target.path:
            title = TextArea(
                rect, Command("lesson-title", "Its title"), target.title, partial(setattr, target, "title")
            )
            title.placeholder = "Its title"
            widgets.append(title)
        return widgets

    def _question_row(self, rect: Rect) -> list[Widget]:
        draft, scene = self.draft, self._step.scene
        start = scene.name(scene.start) if scene.start else ""
        names = {ask: words.format(node="a node", start=start) for ask, words in self._questions.items()}
        names = {"": "No question", **names, CHOICE: "Multiple choice"}
        items = partial(choices, "ask", names, draft.ask, self._choose_question)
        command = Command("ask", "Which question", short=names[draft.ask])
        widgets, node = [label(cut_left(rect, 120), "Question", BODY)], list[Widget]()
        if draft.ask == "distance":
            name = TextArea(
                cut_right(rect, 110, 8),
                Command("step-node", "Node"),
                draft.node,
                partial(setattr, draft, "node"),
            )
            node = [label(cut_right(rect, 46, 4), "Node", NOTE, "right"), name]
        return [*widgets, self._author.workspace.menu_button(rect, command, items), *node]

    def widgets(self, page: Rect) -> list[Widget]:
        ask, is_new = self.draft.ask, self._target is not None
        title, action = ("Add to a lesson", "Add the step") if is_new else ("Edit the step", "Save the step")
        save = Command("submit", action, self._save, ("Ctrl+Enter", "Enter"))
        body, widgets, after = self.frame(page, title, (WIDTH, 26 + 6 * (ROW + GAP) + 7 * LINE), save)
        widgets.append(label(cut_top(body, 22, 4).move(0, -8), _account(self._step), NOTE))
        if self._target:
            widgets += self._target_row(cut_top(body, ROW, GAP), self._target)
        rows_below = (ROW + GAP) * (3 + 2 * bool(ask)) + (ROW + GAP + 3 * LINE) * (ask == CHOICE)
        lines = 1 + max(1, int((body.h + GAP - rows_below) / LINE))
        widgets += self._text(body, "title", "Heading", "")
        widgets += self._text(body, "text", "Text", "What the class reads", lines)
        widgets += self._question_row(cut_top(body, ROW, GAP))
        if ask:
            widgets += self._text(body, "question", "Its words", "")
        if ask == CHOICE:
            widgets += self._text(
                body, "choices", "Choices", f"One on each line. Put {RIGHT} before the right one", 4
            )
        if ask:
            widgets += self._text(body, "after", "Afterwards", "What the class reads once it has answered")
        return widgets + after


class StepList(Dialog):
    """Each change is saved at once, and can be undone while the list is open."""

    shows_errors = True

    def __init__(self, author: "Author", path: Path) -> None:
        super().__init__()
        self._author, self._page, self._earlier = author, 0, list[tuple[str, str]]()
        self.take(LessonFile.read(path))
        self.first_focus = "edit-0"

    def take(self, file: LessonFile) -> None:
        self._file, self._lesson, self.error = file, file.lesson, ""

    def change(self, number: int, change: Callable[[LessonFile, int], LessonFile], step: str = "") -> None:
        """The file is read again first, so that what an editor has saved meanwhile stays."""
        step, now = step or self._file.steps[number][0], LessonFile.read(self._file.path)
        is_same = now == self._file
        self.take(now)
        self._author.saved(changed := change(now, number if is_same else now.index_of(step)))
        self._earlier.append((now.text, changed.text))
        self.take(LessonFile.read(now.path))

    def _move(self, number: int, by: int) -> None:
        self.change(number, lambda file, at: file.with_move(at, by))
        self._page = (number + by) // LISTED

    def _undo(self) -> None:
        (before, after), path = self._earlier.pop(), self._file.path
        if LessonFile.read(path).text != after:
            raise InputError(f"{path.name} has been changed in an editor since, so this cannot be undone")
        write_bytes(path, before.encode())
        self.take(LessonFile.read(path))
        self._author.shelf.take_change(self._lesson)

    def _edit(self, number: int) -> None:
        step, (text, _), drafts = self._lesson.steps[number], self._file.steps[number], self._author.drafts
        draft, before = drafts.by_step.setdefault(text, Draft.of(step)), Draft.of(step).keys()

        def save() -> None:
            keys = {key: value for key, value in draft.keys().items() if value != before[key]}
            self.change(number, lambda file, at: file.with_change(at, keys), text)
            self._author.done(form, text)

        self._author.workspace.dialogs.append(form := StepForm(self._author, step, draft, save, None))

    def _row(self, rect: Rect, number: int) -> list[Widget]:
        step, last, name = self._lesson.steps[number], len(self._lesson.steps) - 1, f"step {number + 1}"
        delete = partial(self.change, number, LessonFile.without)
        icons = {
            "bin": Command(f"delete-{number}", f"Delete {name}", delete, enabled=last > 0),
            "lower": Command(
                f"later-{number}", f"Move {name} down", partial(self._move, number, 1), enabled=number < last
            ),
            "raise": Command(
                f"earlier-{number}", f"Move {name} up", partial(self._move, number, -1), enabled=number > 0
            ),
        }
        buttons = [Button(cut_right(rect, ROW, 6), command, icon=icon) for icon, command in icons.items()]
        buttons[0].single_clicks = True  # the next step takes its place
        edit = Command(f"edit-{number}", f"Edit {name}", partial(self._edit, number), short="Edit")
        buttons.append(Button(cut_right(rect, 64, 10), edit))
        count = label(cut_left(rect, 30), str(number + 1), CONTROL._replace(role="muted"))
        return [count, label(rect, step.title or step.text.split("\n")[0], BODY), *buttons[::-1]]

    def widgets(self, page: Rect) -> list[Widget]:
        steps, path = len(self._lesson.steps), self._file.path
        teach = self.closing(Command("teach", "Begin the lesson", partial(self._author.files.open, path)))
        size = WIDTH, min(steps, LISTED) * (ROW + GAP) + ROW + 8
        body, widgets, after = self.frame(page, self._lesson.title, size, teach, leave="Close")
        foot, pages = cut_bottom(body, ROW), ceil(steps / LISTED)
        shown = min(self._page, pages - 1)
        for number in range(steps)[shown * LISTED :][:LISTED]:
            widgets += self._row(cut_top(body, ROW, GAP), number)
        undo = Command("undo", "Undo", self._undo, ("Ctrl+Z",), enabled=bool(self._earlier))
        widgets.append(Button(cut_right(foot, 80, 10), undo))
        widgets += pager(
            cut_right(foot, 220 * (pages > 1), 10),
            "steps",
            "Steps",
            shown,
            pages,
            partial(setattr, self, "_page"),
        )
        return [
            *widgets,
            label(foot, "To add a step, set it up in Explore. Then: More, Add to a lesson.", NOTE),
            *after,
        ]


@dataclass
class Author:
    workspace: Workspace
    files: FileDialogs
    shelf: Shelf
    drafts: Drafts = field(default_factory=Drafts)
    target: Target = field(default_factory=Target)

    def saved(self, file: LessonFile) -> None:
        self.shelf.take_change(file.save())

    def done(self, form: StepForm, step: str) -> None:
        form.close()
        self.drafts.by_step.pop(step, None)
        self.drafts.keep()

    def edit(self, path: Path) -> None:
        self.workspace.dialogs.append(StepList(self, path))
        self.target.path = path

    def add(self, bookmark: Bookmark) -> None:
        step, draft, target = step_at(bookmark), self.drafts.by_step.setdefault("", Draft()), self.target
        if target.path not in [listed.path for listed in self.shelf.own]:
            target.path = None

        def with_step(file: LessonFile) -> LessonFile:
            return file.with_step(step.scene, draft.keys() | position_keys(step))

        def write(file: LessonFile) -> Saving:
            self.saved(file := with_step(file))
            self.done(form, "")
            self.target = Target(file.path.absolute())
            return Saving(f"Step {len(file.steps)} is in {file.path.name}. The lesson is on the Lessons tab.")

        def save() -> None:
            if target.path:
                self.workspace.notice = Notice(write(LessonFile.read(target.path)).message)
            elif title := " ".join(target.title.split()):
                with_step(unsaved := LessonFile.new(Path(), title)).checked()
                name = f"{title_stem(title)}.toml"
                self.files.ask_where("Save the lesson", name, lambda path: write(replace(unsaved, path=path)))
            else:
                raise InputError("give the new lesson a title")

        self.workspace.dialogs.append(form := StepForm(self, step, draft, save, target))
