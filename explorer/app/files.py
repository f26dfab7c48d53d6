"""Opening and saving from the window."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from explorer.app.chooser import Chooser
from explorer.app.documents import SUFFIXES, Document, open_document
from explorer.app.recent.files import RecentSet
from explorer.app.recent.listing import RecentList
from explorer.app.recent.tile import RecentTile
from explorer.app.recent.work import Recent, RecentWork
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.club.kept_drafts import KeptDraft
from explorer.formats.files import write_bytes
from explorer.formats.folders import check_plain_file, is_folder
from explorer.formats.scenes import format_scene
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import format_set
from explorer.solver.searches import SEARCHES, Search
from explorer.ui.controls.file_dialogs import Saving, file_stem, title_stem
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.dialogs import Confirmation, Job
from explorer.ui.widgets import Command, Widget
from explorer.view.rect import Rect


def open_file(path: Path) -> Document | Path:
    """A class, an assignment or a gradebook is left to the marking, which reads it."""
    if is_folder(path):
        return path
    check_plain_file(path)  # the commands can wait on a pipe, but the window would freeze
    if path.suffix.lower() == ".csv":
        from explorer.features.marking.gradebook import is_gradebook  # its libraries would slow the start

        if is_gradebook(path):
            return path
    if path.suffix.lower() == ".zip":
        return path
    return open_document(path, at_once=False)


class BringUp(Protocol):
    def __call__(self, document: Document | Path, *, from_file: bool) -> None: ...


class Files:
    def __init__(
        self, workspace: Workspace, recent: RecentWork, bring_up: BringUp, resume: Callable[[KeptDraft], None]
    ) -> None:
        self.workspace, self.recent, self.bring_up, self._resume = workspace, recent, bring_up, resume

    def _remember_folder(self, path: Path) -> None:
        self.workspace.remember(folder=str(path.parent))

    def open(self, path: Path) -> None:
        self.bring_up(open_file(path), from_file=True)

    def ask_to_open(self, with_recent: bool = True, title: str = "") -> None:
        def chosen(path: Path) -> None:
            document = open_file(path)
            chooser.close()
            self._remember_folder(path)
            self.bring_up(document, from_file=True)

        def reopen(work: Recent) -> None:
            chooser.close()
            if isinstance(work, KeptDraft):
                self._resume(work)
            else:
                self.bring_up(work.puzzle_set if isinstance(work, RecentSet) else work.scene, from_file=False)

        title = title or "Open a scene, maze, lesson, puzzle set, game, FEN, judge file or program"
        recent = RecentList(self.recent, reopen) if with_recent else None
        chooser = Chooser(title, self.workspace.settings.folder, (*SUFFIXES, ".zip"), chosen, recent=recent)
        self.workspace.dialogs.append(chooser)

    def ask_for(
        self, title: str, suffixes: tuple[str, ...], use: Callable[[Path], object], takes_folders: bool = True
    ) -> None:
        def chosen(path: Path) -> None:
            use(path)  # if this fails the chooser stays, and shows why
            chooser.close()
            self._remember_folder(path)

        chooser = Chooser(
            title, self.workspace.settings.folder, suffixes, chosen, takes_folders=takes_folders
        )
        self.workspace.dialogs.append(chooser)

    def reopen_command(self) -> Command:
        last, command = self.recent.last, Command("reopen", "Reopen the last scene", keys=("Ctrl+R",))
        if last is None or last.scene == self.workspace.editor.scene:
            return command._replace(enabled=False)
        return command._replace(run=lambda: self.bring_up(last.scene, from_file=False))

    def reopen_tile(self, rect: Rect) -> list[Widget]:
        last, command = self.recent.last, self.reopen_command()
        return [RecentTile(rect, command, last, command.label)] if last else []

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
                first, last = taken[0], taken[-1]
                text = f"This folder already has {first}."
                if last != first:
                    text = f"This folder already has {first} and {last}."
                self.workspace.dialogs.append(
                    Confirmation("Replace it?", text, "Replace", lambda: save(path))
                )
            else:
                save(path)

        chooser = Chooser(title, self.workspace.settings.folder, (Path(name).suffix,), chosen, name)
        self.workspace.dialogs.append(chooser)

    def ask_to_save(self, scene: Scene, search: Search | None) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, format_scene(scene).encode())
            if search and search.is_faulty:
                kept = SEARCHES[scene.search].label
                return Saving(f"Saved {path}, with the search “{kept}”: a scene keeps no faulty one.")
            return Saving(f"Saved {path}")

        self.ask_where("Save the scene", f"{file_stem(scene)}.json", write)

    def ask_to_save_set(self, puzzle_set: PuzzleSet) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, format_set(puzzle_set).encode())
            return Saving(f"Saved {path}")

        if not puzzle_set.puzzles:
            raise InputError("add a puzzle to the set first")
        self.ask_where("Save the set", f"{title_stem(puzzle_set.title)}.json", write)
