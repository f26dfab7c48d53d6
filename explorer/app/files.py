"""Opening and saving from the window."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from heapq import merge
from pathlib import Path
from typing import Protocol

from explorer.app.chooser import Chooser, Offer, RecentList
from explorer.app.documents import SUFFIXES, Document, open_document
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.club.kept_drafts import KeptDraft, read_drafts
from explorer.formats.files import write_bytes
from explorer.formats.folders import check_plain_file, files_in, is_folder
from explorer.formats.recent import RecentScene, RecentWriter, read_recent
from explorer.formats.results import MAX_BYTES, Thread, parse_thread
from explorer.formats.scenes import format_scene
from explorer.formats.settings import checked_home
from explorer.formats.stems import file_stem, title_stem
from explorer.puzzles.kept_sets import SETS
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import format_set, read_set
from explorer.solver.searches import SEARCHES, Search
from explorer.ui.controls.file_dialogs import Saving
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.dialogs import Confirmation, Job
from explorer.ui.loading import when_first_used
from explorer.words import say

with when_first_used():
    from explorer.features.marking import archive, gradebook

BEFORE_LISTING = 0.25  # seconds that the list of recent work waits for the last change to be written


def open_file(path: Path) -> Document | Path:
    """Return the document, or the path of a class, an assignment or a gradebook, which the marking reads."""
    if is_folder(path):
        return path
    check_plain_file(path)  # the commands can wait on a pipe, but the window would freeze
    suffix = path.suffix.lower()
    if suffix == ".zip":
        return _thread_in(path) or path
    if suffix == ".csv" and gradebook.is_gradebook(path):
        return path
    return open_document(path, at_once=False)


def _thread_in(path: Path) -> Thread | None:
    """Return the result codes in a zip's text files. A phone exports a chat so."""
    with suppress(InputError), archive.open_zip(path, path.name) as opened:
        texts = [file for file in archive.zip_files(opened) if file.name.lower().endswith(".txt")]
        if sum(file.size for file in texts) <= MAX_BYTES:
            return parse_thread("\n".join(file.read().decode(errors="replace") for file in texts), path.name)
    return None


class Tabs(Protocol):
    """Where opened work goes."""

    tab: Tab

    def bring_up(self, document: Document | Path, *, from_file: bool) -> None: ...

    def resume(self, kept: KeptDraft) -> None: ...


class Files:
    def __init__(self, workspace: Workspace, writer: RecentWriter, tabs: Tabs) -> None:
        self.workspace, self._writer, self._tabs = workspace, writer, tabs

    def _remember_folder(self, path: Path) -> None:
        self.workspace.remember(folder=str(path.parent))

    def open(self, path: Path) -> None:
        if not self._tabs.tab.takes_file(path):
            self._tabs.bring_up(open_file(path), from_file=True)

    def ask_to_open(self, with_recent: bool = True, title: str = "") -> None:
        def chosen(path: Path) -> None:
            document = None if self._tabs.tab.takes_file(path) else open_file(path)
            chooser.close()
            self._remember_folder(path)
            if document is not None:
                self._tabs.bring_up(document, from_file=True)

        title = title or "Open a scene, graph, maze, lesson, puzzle set, game, FEN, judge file or program"
        recent = self._recent_list() if with_recent else None
        chooser = Chooser(title, self.workspace.settings.folder, (*SUFFIXES, ".zip"), chosen, recent=recent)
        self.workspace.dialogs.append(chooser)

    def _recent_list(self) -> RecentList:
        self._writer.finish(BEFORE_LISTING)
        try:
            home = checked_home()
        except InputError as error:
            return RecentList(iter(()), str(error))
        scenes = (Offer(recent, self._reopening(recent.scene)) for recent in read_recent(home))
        offers = merge(scenes, self._sets(home), self._drafts(), key=lambda offer: -offer.recent.changed)
        return RecentList(iter(offers), self._writer.trouble)

    def _reopening(self, document: Document) -> Callable[[], None]:
        return partial(self._tabs.bring_up, document, from_file=False)

    def _sets(self, home: Path) -> Iterator[Offer]:
        for changed, path in files_in(home / SETS):
            with suppress(InputError):
                kept = read_set(path)
                words = kept.title, say("{count:# puzzle|# puzzles}", count=len(kept.puzzles))
                yield Offer(RecentScene(kept.puzzles[0].scene, changed), self._reopening(kept), words)

    def _drafts(self) -> Iterator[Offer]:
        for kept in read_drafts():
            words = "Unfinished puzzle", kept.title
            yield Offer(RecentScene(kept.scene, kept.changed), partial(self._tabs.resume, kept), words)

    def ask_for(
        self, title: str, suffixes: tuple[str, ...], use: Callable[[Path], object], takes_folders: bool = True
    ) -> None:
        def chosen(path: Path) -> None:
            use(path)  # if this fails the chooser stays, and shows why
            chooser.close()
            self._remember_folder(path)

        folder = self.workspace.settings.folder
        chooser = Chooser(title, folder, suffixes, chosen, takes_folders=takes_folders)
        self.workspace.dialogs.append(chooser)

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
            names = [file.name for file in dict.fromkeys((path, beside(path))) if os.path.lexists(file)]
            if taken := " and ".join(names):
                text, replace = f"This folder already has {taken}.", partial(save, path)
                self.workspace.dialogs.append(Confirmation("Replace it?", text, "Replace", replace))
            else:
                save(path)

        chooser = Chooser(title, self.workspace.settings.folder, (Path(name).suffix,), chosen, name)
        self.workspace.dialogs.append(chooser)

    def ask_to_save(self, scene: Scene, search: Search | None) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, format_scene(scene).encode())
            if search and search.is_faulty:
                kept = SEARCHES[scene.search].label
                return Saving(f"Saved {path}, with the search “{kept}”, as a faulty search cannot be saved.")
            return Saving(f"Saved {path}")

        self.ask_where("Save the scene", f"{file_stem(scene)}.json", write)

    def ask_to_save_set(self, puzzle_set: PuzzleSet) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, format_set(puzzle_set).encode())
            return Saving(f"Saved {path}")

        if not puzzle_set.puzzles:
            raise InputError("add a puzzle to the set first")
        self.ask_where("Save the set", f"{title_stem(puzzle_set.title)}.json", write)
