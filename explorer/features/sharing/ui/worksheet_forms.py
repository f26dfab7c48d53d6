"""The forms for a worksheet, for questions on a scene, and for a set. Each leads on to a place to save."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.sharing.worksheets.documents import (
    check_instructions,
    key_path,
    write_own,
    write_worksheet,
)
from explorer.features.sharing.worksheets.exam import exercises_on
from explorer.features.sharing.worksheets.exercises import USUAL_KINDS
from explorer.features.sharing.worksheets.options import (
    EXAM_TITLE,
    GRAPH_TITLE,
    LIMITS,
    PER_PAGE,
    ExerciseKind,
    Options,
    worksheet_size,
)
from explorer.formats.stems import file_stem, title_stem
from explorer.puzzles.puzzle import PuzzleSet
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.workspace import Workspace
from explorer.ui.form import ChoiceRow, Form, TextRow, TicksRow

_NUMBERS = {"count": "Exercises", "size": "Board size", "versions": "Versions", "seed": "Seed"}
_NOTE = (
    "Made-up exercises, with their answers in a second file. Higher levels add blocks, or nodes. "
    "Each version and seed has different exercises."
)


def _paper_row() -> ChoiceRow[str]:
    return ChoiceRow("Paper", Options.paper, {"a4": "A4", "letter": "Letter"})


def _kinds_row(ticked: Iterable[ExerciseKind]) -> TicksRow[ExerciseKind]:
    return TicksRow("Kinds", set(ticked), {kind: kind.capitalize() for kind in ExerciseKind})


def _kinds(row: TicksRow[ExerciseKind]) -> tuple[ExerciseKind, ...]:
    if not row.values:
        raise InputError("choose at least one kind of exercise")
    return tuple(kind for kind in ExerciseKind if kind in row.values)


def _ask_where(files: FileDialogs, stem: str, work: Callable[[Path], Iterator[float]]) -> None:
    def write(path: Path) -> Saving:
        saved = f"Saved {path} and, with the answers, {key_path(path).name}. Print them from any PDF viewer."
        return Saving(saved, "Setting the exercises", work(path))

    files.ask_where("Save the worksheet", f"{stem}.pdf", write, beside=key_path)


def ask_for_worksheet(workspace: Workspace, files: FileDialogs) -> None:
    usual, (easiest, hardest) = Options(), LIMITS["level"]
    ticked = [ExerciseKind.GRAPH] if workspace.editor.scene.own_graph else USUAL_KINDS
    title, kinds, paper = (
        TextRow("Title", GRAPH_TITLE if len(ticked) == 1 else usual.title),
        _kinds_row(ticked),
        _paper_row(),
    )
    level = ChoiceRow("Level", usual.level, {level: str(level) for level in range(easiest, hardest + 1)})
    numbers = {name: TextRow(text, str(getattr(usual, name))) for name, text in _NUMBERS.items()}

    def choose_place() -> None:
        chosen = {name: row.number for name, row in numbers.items() if name != "size"}
        options = Options(
            size=worksheet_size(numbers["size"].text),
            title=title.text,
            paper=paper.value,
            level=level.value,
            kinds=() if _kinds(kinds) == USUAL_KINDS else _kinds(kinds),
            **chosen,
        )
        _ask_where(files, "worksheet", lambda path: write_worksheet(path, options))

    form = Form(
        "Make a worksheet", _NOTE, [title, level, *numbers.values(), kinds, paper], "Save as…", choose_place
    )
    workspace.dialogs.append(form)


def ask_for_exam(workspace: Workspace, files: FileDialogs, scene: Scene) -> None:
    suitable = [exercise.kind for exercise in exercises_on(scene, Options())]
    title, kinds, paper = (
        TextRow("Title", GRAPH_TITLE if scene.own_graph else EXAM_TITLE),
        _kinds_row(suitable),
        _paper_row(),
    )
    kinds.texts = {kind: text for kind, text in kinds.texts.items() if kind in suitable}
    note = "A question of each kind on the scene that is on screen, with the answers in a second file."
    rows: list[TextRow | ChoiceRow[str] | TicksRow[ExerciseKind]] = [title, kinds, paper]
    if scene.own_graph:
        note, rows = (
            "This graph with an empty table for its search, and the full key in a second file.",
            [title, paper],
        )

    def choose_place() -> None:
        options = Options(title=title.text, paper=paper.value, kinds=_kinds(kinds))
        exercises = exercises_on(scene, options)
        _ask_where(files, file_stem(scene), lambda path: write_own(path, options, exercises, ()))

    workspace.dialogs.append(
        Form(
            "Worksheet of this graph" if scene.own_graph else "Questions on this scene",
            note,
            rows,
            "Save as…",
            choose_place,
        )
    )


def ask_to_print(workspace: Workspace, files: FileDialogs, puzzle_set: PuzzleSet) -> None:
    check_instructions(puzzle_set.puzzles)
    title, paper = TextRow("Title", puzzle_set.title), _paper_row()
    per_page = ChoiceRow("On a page", Options.per_page, {count: f"{count} puzzles" for count in PER_PAGE})
    note = "A sheet for the children, and the answers in a second file."

    def choose_place() -> None:
        options = Options(title=title.text, paper=paper.value, per_page=per_page.value)
        _ask_where(
            files, title_stem(title.text), lambda path: write_own(path, options, (), puzzle_set.puzzles)
        )

    workspace.dialogs.append(Form("Print this set", note, [title, per_page, paper], "Save as…", choose_place))
