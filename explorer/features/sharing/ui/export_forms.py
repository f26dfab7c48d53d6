"""The forms for a picture, an animation and a page. Each leads on to a place to save."""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.features.sharing.slides import Look
from explorer.features.sharing.ui.images import STILLS, write_frames, write_gif
from explorer.formats.files import write_bytes
from explorer.formats.stems import file_stem, title_stem
from explorer.playback.picture import Pane
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.workspace import Workspace
from explorer.ui.form import ChoiceRow, Form, TextRow
from explorer.view.pages.content import Content
from explorer.view.pages.writing import write_page


class Parts(Enum):
    CAPTION = auto()
    NONE = auto()
    CODE = auto()
    TABLE = auto()


_PANES = {Parts.CODE: Pane.CODE, Parts.TABLE: Pane.TABLE}


class ExportForms:
    def __init__(self, workspace: Workspace, files: FileDialogs, tab: Tab) -> None:
        self.workspace, self.files, self.camera = workspace, files, tab.board.camera
        self.scene, self.slide = tab.scene, tab.slide()

    def _theme_row(self) -> ChoiceRow[bool]:
        return ChoiceRow("Theme", self.workspace.settings.dark, {False: "Light", True: "Dark"})

    def _ask(self, title: str, note: str, suffixes: list[str], write: Callable[[Path, Look], Saving]) -> None:
        is_still = ".gif" not in suffixes
        boards = len(self.slide.pictures) if is_still else 1
        texts = {Parts.CAPTION: "With caption", Parts.NONE: "Alone"}
        if is_still and any(picture.snapshot for picture in self.slide.pictures):
            texts |= {Parts.CODE: "Code too", Parts.TABLE: "Table too"}
        usual = {part: str(Look.width * (2 if part in _PANES else boards)) for part in texts}  # widths
        first = next((part for part in texts if _PANES.get(part) is self.slide.pane), Parts.CAPTION)
        width = TextRow("Width in pixels", usual[first])

        def suit_width(chosen: Parts) -> None:
            if width.text in usual.values():
                width.type(usual[chosen])

        dark, parts = self._theme_row(), ChoiceRow("Show", first, texts, suit_width)
        kind = ChoiceRow("Format", suffixes[0], {suffix: suffix[1:].upper() for suffix in suffixes})

        def choose_place() -> None:
            has_caption, pane = parts.value is not Parts.NONE, _PANES.get(parts.value)
            look = Look(width.number, dark.value, has_caption, self.workspace.extras, pane, self.camera)
            self.files.ask_where(title, file_stem(self.scene) + kind.value, lambda path: write(path, look))

        rows: list[TextRow | ChoiceRow[Any]] = [width, dark, parts, *([kind] if is_still else [])]
        self.workspace.dialogs.append(Form(title, note, rows, "Save as…", choose_place))

    def picture(self) -> None:
        def write(path: Path, look: Look) -> Saving:
            stills = [picture.at_rest() for picture in self.slide.pictures]
            write_bytes(path, STILLS[path.suffix.lower()](stills, self.slide.caption, look))
            return Saving(f"Saved {path}")

        note = self.scene.say("The board just as you see it now. SVG and PDF stay sharp at any size.")
        self._ask("Export a picture", note, list(STILLS), write)

    def animation(self) -> None:
        if self.scene.start is None and not self.slide.film:
            raise InputError(
                self.scene.say("an animation needs a search: click a start square and an end square first")
            )

        def write(path: Path, look: Look) -> Saving:
            film, search = self.slide.film, self.slide.search
            work = write_frames(path, film(), look) if film else write_gif(path, self.scene, look, search)
            return Saving(f"Saved {path}", "Drawing the animation", work)

        self._ask(
            "Export an animation", "The whole search, ending on the count and the route.", [".gif"], write
        )

    def page(self, content: Content) -> None:
        title, dark = "Export a page", self._theme_row()
        note = (
            f"“{content.title}” as one file that plays in a browser. For phones, put it on a website "
            "and send the link: mail and chat apps may show only a preview, which does not play."
        )

        kind = ChoiceRow("Format", ".html", {".html": "Page (HTML)", ".zip": "For a course site (SCORM)"})
        if content.homework:
            note += (
                " Students send you a code with their result. SCORM fills in a course’s gradebook instead."
            )

        def write(path: Path) -> Saving:
            work = write_page(path, content, dark.value, self.workspace.extras)
            advice = (
                "Open it in a browser to try it"
                if kind.value == ".html"
                else "Upload it without unpacking it"
            )
            return Saving(f"Saved {path}. {advice}.", "Making the page", work)

        def choose_place() -> None:
            self.files.ask_where(title, title_stem(content.title) + kind.value, write)

        rows: list[ChoiceRow[Any]] = [dark, kind] if content.homework else [dark]
        self.workspace.dialogs.append(Form(title, note, rows, "Save as…", choose_place))
