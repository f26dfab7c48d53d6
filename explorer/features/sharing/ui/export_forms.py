"""The forms for a picture, an animation and a page. Each leads on to a place to save."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from explorer.errors import InputError
from explorer.features.sharing.ui.images import Look, render, write_frames, write_gif, write_png
from explorer.ui.controls.file_dialogs import FileDialogs, Saving, file_stem, title_stem
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.workspace import Workspace
from explorer.ui.form import ChoiceRow, Form, TextRow
from explorer.view.pages.content import Content
from explorer.view.pages.writing import write_page


class Parts(Enum):
    CAPTION = auto()
    NONE = auto()
    CODE = auto()


class ExportForms:
    def __init__(self, workspace: Workspace, files: FileDialogs, tab: Tab) -> None:
        self.workspace, self.files, self.camera = workspace, files, tab.board.camera
        self.scene, self.slide = tab.scene, tab.slide()

    def _theme_row(self) -> ChoiceRow[bool]:
        return ChoiceRow("Theme", self.workspace.settings.dark, {False: "Light", True: "Dark"})

    def _ask(self, title: str, note: str, suffix: str, write: Callable[[Path, Look], Saving]) -> None:
        boards = len(self.slide.pictures) if suffix == ".png" else 1
        texts = {Parts.CAPTION: "Board and caption", Parts.NONE: "Board alone"}
        if suffix == ".png" and any(picture.snapshot for picture in self.slide.pictures):
            texts[Parts.CODE] = "Code and queue too"
        usual = {it: str(Look.width * (2 if it is Parts.CODE else boards)) for it in texts}  # widths
        first = Parts.CODE if self.slide.with_code and Parts.CODE in texts else Parts.CAPTION
        width = TextRow("Width in pixels", usual[first])

        def suit_width(chosen: Parts) -> None:
            if width.text in usual.values():
                width.type(usual[chosen])

        dark = self._theme_row()
        parts = ChoiceRow("Show", first, texts, suit_width)

        def choose_place() -> None:
            look = Look(width.number, dark.value, parts.value is not Parts.NONE, self.workspace.extras)
            look = replace(look, code=parts.value is Parts.CODE, flipped=self.camera.flipped)
            self.files.ask_where(title, file_stem(self.scene) + suffix, lambda path: write(path, look))

        self.workspace.dialogs.append(Form(title, note, [width, dark, parts], "Save as…", choose_place))

    def picture(self) -> None:
        def write(path: Path, look: Look) -> Saving:
            stills = [picture.at_rest() for picture in self.slide.pictures]
            write_png(path, render(stills, self.slide.caption, look, self.camera))
            return Saving(f"Saved {path}")

        self._ask("Export a picture", "The board just as it stands now.", ".png", write)

    def animation(self) -> None:
        if self.scene.start is None:
            raise InputError("an animation needs a search: click a start square and an end square first")

        def write(path: Path, look: Look) -> Saving:
            film, search = self.slide.film, self.slide.search
            work = write_frames(path, film(), look) if film else write_gif(path, self.scene, look, search)
            return Saving(f"Saved {path}", "Drawing the animation", work)

        self._ask(
            "Export an animation", "The whole search, ending on the count and the route.", ".gif", write
        )

    def page(self, content: Content) -> None:
        title, dark = "Export a page", self._theme_row()
        note = (
            f"“{content.title}” as one file, to post or to mail. "
            "It plays in the browser of a phone, a tablet or a laptop, and needs no internet."
        )

        def write(path: Path) -> Saving:
            work = write_page(path, content, dark.value, self.workspace.extras)
            return Saving(f"Saved {path}. Open it in a browser to try it.", "Making the page", work)

        def choose_place() -> None:
            self.files.ask_where(title, f"{title_stem(content.title)}.html", write)

        self.workspace.dialogs.append(Form(title, note, [dark], "Save as…", choose_place))
