"""The form for a worksheet, which leads on to a place to save."""

from pathlib import Path

from explorer.controls.file_dialogs import FileDialogs, Saving
from explorer.controls.workspace import Workspace
from explorer.features.worksheets.documents import key_path, write_worksheet
from explorer.features.worksheets.options import LIMITS, Options, worksheet_size
from explorer.ui.form import ChoiceRow, Form, TextRow

_NUMBERS = {"count": "Exercises", "size": "Board size", "versions": "Versions", "seed": "Seed"}
_NOTE = (
    "Made-up exercises, with their answers in a second file. Higher levels add blocks. "
    "Each version, and each seed, has other exercises."
)


def ask_for_worksheet(workspace: Workspace, files: FileDialogs) -> None:
    usual, (easiest, hardest) = Options(), LIMITS["level"]
    title = TextRow("Title", usual.title)
    level = ChoiceRow("Level", usual.level, {level: str(level) for level in range(easiest, hardest + 1)})
    numbers = {name: TextRow(text, str(getattr(usual, name))) for name, text in _NUMBERS.items()}
    paper = ChoiceRow("Paper", usual.paper, {"a4": "A4", "letter": "Letter"})

    def choose_place() -> None:
        chosen = {name: row.number for name, row in numbers.items() if name != "size"}
        options = Options(
            size=worksheet_size(numbers["size"].text),
            title=title.text,
            paper=paper.value,
            level=level.value,
            **chosen,
        )

        def write(path: Path) -> Saving:
            key = key_path(path).name
            saved = f"Saved {path} and, with the answers, {key}. Print them from any PDF viewer."
            return Saving(saved, "Setting the exercises", write_worksheet(path, options))

        files.ask_where("Save the worksheet", "worksheet.pdf", write, beside=key_path)

    form = Form("Make a worksheet", _NOTE, [title, level, *numbers.values(), paper], "Save as…", choose_place)
    workspace.dialogs.append(form)
