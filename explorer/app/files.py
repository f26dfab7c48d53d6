"""Opening and saving from the window."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from explorer.app.chooser import Chooser
from explorer.app.recent.listing import RecentList
from explorer.board.scene import Scene
from explorer.controls.workspace import Notice, Workspace
from explorer.documents import SUFFIXES, Document, open_document
from explorer.errors import InputError
from explorer.formats.files import NOT_A_FILE, write_bytes
from explorer.formats.folders import is_file
from explorer.formats.scenes import format_scene
from explorer.ui.dialogs import Job, Question
from explorer.ui.widgets import Command


def open_file(path: Path) -> Document:
    """The commands can wait on a pipe, but the window would freeze."""
    if os.path.exists(path) and not is_file(path):  # noqa: PTH110  (pathlib can raise)
        raise InputError(f"cannot read {path}: {NOT_A_FILE}")
    return open_document(path)


class Show(Protocol):
    def __call__(self, document: Document, *, from_file: bool) -> None: ...


class Saving(NamedTuple):
    """What to say once a file is written, and the long work that writes it if that is still to do."""

    message: str
    activity: str = ""
    work: Iterator[float] | None = None


def file_stem(scene: Scene) -> str:
    """Such as knight-a1-h8."""
    ends = (
        scene.name(square).strip("()").replace(", ", "_") for square in (scene.start, scene.end) if square
    )
    return "-".join([scene.piece.noun.replace(" ", "-"), *ends])


class Files:
    def __init__(self, workspace: Workspace, show: Show) -> None:
        self.workspace, self.show = workspace, show

    def _remember_folder(self, path: Path) -> None:
        self.workspace.remember(folder=str(path.parent))

    def ask_to_open(self, with_recent: bool = True) -> None:
        def chosen(path: Path) -> None:
            document = open_file(path)
            chooser.close()
            self._remember_folder(path)
            self.show(document, from_file=True)

        def reopen(scene: Scene) -> None:
            chooser.close()
            self.show(scene, from_file=False)

        title = "Open a scene, a lesson, a FEN or a judge file"
        recent = RecentList(self.workspace.recent, reopen) if with_recent else None
        chooser = Chooser(title, self.workspace.settings.folder, SUFFIXES, chosen, recent=recent)
        self.workspace.dialogs.append(chooser)

    def reopen_command(self) -> Command:
        last, label, keys = self.workspace.recent.last, "Reopen the last scene", ("Ctrl+R",)
        if last is None or last.scene == self.workspace.editor.scene:
            return Command(label, keys=keys, enabled=False)
        return Command(label, lambda: self.show(last.scene, from_file=False), keys)

    def ask_where(
        self, title: str, name: str, write: Callable[[Path], Saving], beside: Callable[[Path], Path] = Path
    ) -> None:
        """Ask where to save, and before replacing that file or the one `beside` it."""

        def save(path: Path) -> None:
            chooser.error = ""
            saving = write(path)  # if this or its work fails the chooser stays, and shows why

            def done() -> None:
                chooser.close()
                self._remember_folder(path)
                self.workspace.notice = Notice(saving.message)

            if saving.work:
                self.workspace.dialogs.append(Job(saving.activity, saving.work, done, chooser))
            else:
                done()

        def chosen(path: Path) -> None:
            taken = [it.name for it in dict.fromkeys((path, beside(path))) if os.path.lexists(it)]
            if taken:
                text = f"This folder already has {' and '.join(taken)}."
                self.workspace.dialogs.append(Question("Replace it?", text, "Replace", lambda: save(path)))
            else:
                save(path)

        chooser = Chooser(title, self.workspace.settings.folder, (Path(name).suffix,), chosen, name)
        self.workspace.dialogs.append(chooser)

    def ask_to_save(self, scene: Scene) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, format_scene(scene).encode())
            return Saving(f"Saved {path}")

        self.ask_where("Save the scene", f"{file_stem(scene)}.json", write)

    def copy_lesson(self, source: Path) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, source.read_bytes())
            return Saving(f"Edit the copy in any text editor, then open it here: {path}")

        self.ask_where("Save a copy of the lesson", f"my-{source.name}", write)
