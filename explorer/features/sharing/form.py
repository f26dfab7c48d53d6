"""The Export menu: a picture, an animation or a worksheet, each a form and then a place to save."""

from collections.abc import Callable
from pathlib import Path

from explorer.app.files import Files, Saving, file_stem
from explorer.controls.tab import Tab
from explorer.controls.workspace import Workspace
from explorer.errors import InputError
from explorer.features.sharing.images import Look, render, write_gif, write_png
from explorer.features.worksheets import LIMITS, PAPERS, Options, key_path, write_worksheet
from explorer.ui.form import Entry, Form
from explorer.ui.widgets import Command

ONWARD = "Save as…"


def export_commands(workspace: Workspace, files: Files, tab: Tab) -> list[Command]:
    exports = _Exports(workspace, files, tab)
    return [
        Command("Picture of this position (PNG)…", exports.picture),
        Command("Animation of the search (GIF)…", exports.animation),
        Command("Worksheet to print (PDF)…", exports.worksheet),
    ]


class _Exports:
    def __init__(self, workspace: Workspace, files: Files, tab: Tab) -> None:
        self.workspace, self.files, self.camera = workspace, files, tab.board.camera
        self.scene, (self.pictures, self.caption) = tab.scene, tab.slide()

    def _ask_for_look(
        self, title: str, note: str, suffix: str, write: Callable[[Path, Look], Saving]
    ) -> None:
        width = Entry("Width in pixels", str(Look.width * (len(self.pictures) if suffix == ".png" else 1)))
        theme = Entry("Theme", "Dark" if self.workspace.settings.dark else "Light", ("Light", "Dark"))
        caption = Entry("Show", "Board and caption", ("Board and caption", "Board alone"))

        def choose_place() -> None:
            look = Look(
                width.number, theme.value == "Dark", caption.value != "Board alone", self.workspace.extras
            )
            self.files.ask_where(title, file_stem(self.scene) + suffix, lambda path: write(path, look))

        self.workspace.dialogs.append(Form(title, note, [width, theme, caption], ONWARD, choose_place))

    def picture(self) -> None:
        def write(path: Path, look: Look) -> Saving:
            write_png(path, render(self.pictures, self.caption, look, self.camera))
            return Saving(f"Saved {path}")

        self._ask_for_look("Export a picture", "The board just as it stands now.", ".png", write)

    def animation(self) -> None:
        if self.scene.start is None:
            raise InputError("an animation needs a search: click a start square and an end square first")

        def write(path: Path, look: Look) -> Saving:
            return Saving(f"Saved {path}", "Drawing the animation", write_gif(path, self.scene, look))

        note = "The whole search, ending on the count and the route."
        self._ask_for_look("Export an animation", note, ".gif", write)

    def worksheet(self) -> None:
        usual = Options()
        labels = {"count": "Exercises", "size": "Board size", "versions": "Versions", "seed": "Seed"}
        numbers = {name: Entry(text, str(getattr(usual, name))) for name, text in labels.items()}
        levels = tuple(str(level) for level in range(LIMITS["level"][0], LIMITS["level"][1] + 1))
        title, level = Entry("Title", usual.title), Entry("Level", levels[0], levels)
        paper = Entry("Paper", usual.paper.capitalize(), tuple(map(str.capitalize, PAPERS)))

        def choose_place() -> None:
            chosen = {name: entry.number for name, entry in numbers.items()}
            options = Options(title=title.value, paper=paper.value.lower(), level=level.number, **chosen)

            def write(path: Path) -> Saving:
                both = f"{path} and, with the answers, {key_path(path).name}. Print them from any PDF viewer."
                return Saving(f"Saved {both}", "Setting the exercises", write_worksheet(path, options))

            self.files.ask_where("Save the worksheet", "worksheet.pdf", write, beside=key_path)

        note = (
            "Made-up exercises, with their answers in a second file. Higher levels add blocks. "
            "Each version, and each seed, has other exercises."
        )
        entries = [title, level, *numbers.values(), paper]
        self.workspace.dialogs.append(Form("Make a worksheet", note, entries, ONWARD, choose_place))
