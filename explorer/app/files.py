"""Opening and saving from the window, and keeping work that was not saved."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from explorer.app.desk import Desk, Notice
from explorer.app.dialogs.base import Question
from explorer.app.dialogs.chooser import Chooser
from explorer.formats.documents import MAX_BYTES, SUFFIXES, Document, open_document
from explorer.formats.files import write_bytes
from explorer.formats.scenes import format_scene, parse_scene
from explorer.formats.settings import keep, kept
from explorer.solver.errors import InputError
from explorer.solver.scene import Scene
from explorer.view.widgets import Command

UNSAVED, UNSAVED_BEFORE = "unsaved.json", "unsaved-before.json"


def file_stem(scene: Scene) -> str:
    """Such as knight-a1-h8."""
    ends = (
        scene.name(square).strip("()").replace(", ", "_") for square in (scene.start, scene.end) if square
    )
    return "-".join([scene.piece.noun.replace(" ", "-"), *ends])


class Files:
    def __init__(self, desk: Desk, show: Callable[[Document], None]) -> None:
        self.desk, self.show = desk, show
        self.unsaved: Scene | None = None  # from the last time
        self._restored = False
        with suppress(InputError):
            self.unsaved = parse_scene(kept(UNSAVED, MAX_BYTES))

    def _remember_folder(self, path: Path) -> None:
        self.desk.remember(replace(self.desk.settings, folder=str(path.parent)))

    def ask_to_open(self) -> None:
        def chosen(path: Path) -> None:
            document = open_document(path)
            chooser.close()
            self._remember_folder(path)
            self.show(document)

        title = "Open a scene, a lesson, a FEN or a judge file"
        chooser = Chooser(title, self.desk.settings.folder, SUFFIXES, chosen)
        self.desk.dialogs.append(chooser)

    def ask_where(
        self, title: str, name: str, write: Callable[[Path], object], beside: Callable[[Path], Path] = Path
    ) -> None:
        """Ask where to save, and before replacing that file or the one `beside` it."""

        def save(path: Path) -> None:
            write(path)  # if this fails the chooser stays, and shows why
            chooser.close()
            self._remember_folder(path)

        def chosen(path: Path) -> None:
            taken = [it.name for it in dict.fromkeys((path, beside(path))) if os.path.lexists(it)]
            if taken:
                text = f"This folder already has {' and '.join(taken)}."
                self.desk.dialogs.append(Question("Replace it?", text, "Replace", lambda: save(path)))
            else:
                save(path)

        chooser = Chooser(title, self.desk.settings.folder, (Path(name).suffix,), chosen, name)
        self.desk.dialogs.append(chooser)

    def ask_to_save(self, scene: Scene) -> None:
        def write(path: Path) -> None:
            write_bytes(path, format_scene(scene).encode())
            if scene == self.desk.editor.scene:
                self.desk.saved = scene
            self.desk.notice = Notice(f"Saved {path}")

        self.ask_where("Save the scene", f"{file_stem(scene)}.json", write)

    def copy_lesson(self, source: Path) -> None:
        def write(path: Path) -> None:
            write_bytes(path, source.read_bytes())
            self.desk.notice = Notice(f"Edit the copy in any text editor, then open it here: {path}")

        self.ask_where("Save a copy of the lesson", f"my-{source.name}", write)

    def restore_command(self) -> Command:
        return Command("Restore unsaved work", self._restore, ("Ctrl+R",), self.unsaved is not None)

    def _restore(self) -> None:
        if self.unsaved:
            saved = self.desk.saved
            self.show(self.unsaved)
            self.desk.saved, self.desk.notice, self.unsaved = saved, None, None
            self._restored = True

    def offer_unsaved(self) -> None:
        if self.unsaved and self.unsaved != self.desk.editor.scene:
            offer = self.restore_command()
            self.desk.notice = Notice("Last time’s scene was not saved.", offer=offer, lasting=True)

    def keep_unsaved(self) -> None:
        """Work from the last time is kept until it is restored, or newer work moves it aside."""
        scene = self.desk.editor.scene
        if scene != self.desk.saved and (scene.start or scene.blocks):
            if self.unsaved:
                keep(UNSAVED_BEFORE, format_scene(self.unsaved))
            keep(UNSAVED, format_scene(scene))
        elif self._restored:
            keep(UNSAVED, "")
