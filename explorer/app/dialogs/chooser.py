"""Choosing a file inside the window. A system dialog would need Tk, which crashes beside pygame on macOS."""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path
from pygame import FRect

from explorer.app.dialogs.base import Dialog
from explorer.formats.files import cause
from explorer.solver.errors import InputError
from explorer.view.canvas import BODY, CONTROL, NOTE
from explorer.view.field import Field
from explorer.view.fonts import Weight
from explorer.view.layout import cut_bottom, cut_left, cut_right, cut_top, grid, inset
from explorer.view.widgets import Button, Command, Widget, card, label

ACROSS, DOWN = 2, 8
MOST_ENTRIES = 5000


def places() -> dict[str, Path]:
    found = {
        "Desktop": user_desktop_path(),
        "Documents": user_documents_path(),
        "Downloads": user_downloads_path(),
    }
    found["Home"] = Path(os.path.expanduser("~"))  # noqa: PTH111  (pathlib raises where there is no home)
    return {name: path for name, path in found.items() if os.path.isdir(path)}  # noqa: PTH112


class Chooser(Dialog):
    """It saves if it is given a name to suggest, and opens if not. `chosen` closes it when all is well."""

    shows_errors = True

    def __init__(
        self,
        title: str,
        folder: str,
        suffixes: tuple[str, ...],
        chosen: Callable[[Path], object],
        name: str = "",
    ) -> None:
        super().__init__()
        self.title, self.suffixes, self._chosen, self.name = title, suffixes, chosen, name
        self.saving, self.places = bool(name), places()
        self.first_focus = "File name"
        self.folder, self.page = Path(), 0
        self.entries: list[tuple[bool, str]] = []  # whether it is a file, and its name
        for start in (Path(folder), *self.places.values()):
            try:
                self._enter(start)
                break
            except InputError:
                continue  # the remembered folder may be gone

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as scan:
                found = [(not entry.is_dir(), entry.name) for entry in islice(scan, MOST_ENTRIES)]
            self.folder, self.page, self.error = folder.resolve(), 0, ""
        except (OSError, ValueError) as error:
            raise InputError(f"cannot open {folder}: {cause(error)}") from None
        wanted = (entry for entry in found if not entry[0] or entry[1].lower().endswith(self.suffixes))
        shown = (entry for entry in wanted if not entry[1].startswith("."))
        self.entries = sorted(shown, key=lambda entry: (entry[0], entry[1].casefold()))

    def _rename(self, name: str) -> None:
        self.name = name

    def _pick(self, is_file: bool, name: str) -> None:
        if not is_file:
            self._enter(self.folder / name)
        elif self.saving:
            self.name = name
        else:
            self._chosen(self.folder / name)

    def _submit(self) -> None:
        name = self.name.strip().strip('"')  # Windows puts quotes round a copied path
        if not name or "\0" in name:
            raise InputError("type a file name" if self.saving else "click a file, or type its name")
        path = self.folder / os.path.expanduser(name)  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112  (pathlib raises on a name that is too long)
            self._enter(path)
            self.name = ""
        elif self.saving and path.suffix.lower() not in self.suffixes:
            self._chosen(Path(f"{path}{self.suffixes[0]}"))
        else:
            self._chosen(path)

    @property
    def _last_page(self) -> int:
        return max(0, len(self.entries) - 1) // (ACROSS * DOWN)

    def wheel(self, turns: float) -> None:
        self.page = min(max(0, self.page + (turns < 0) - (turns > 0)), self._last_page)

    def widgets(self, page: FRect) -> list[Widget]:
        action = Command("Save" if self.saving else "Open", self._submit, ("Enter",))
        body, widgets, after = self.frame(page, self.title, (700, 400), action)
        top, bottom = cut_top(body, 34, gap=8), cut_bottom(body, 36, gap=10)
        up = Command("The folder above", partial(self._enter, self.folder.parent), ("Ctrl+Up",))
        widgets.append(Button(cut_left(top, 56, gap=8), up, "Up"))
        for name, path in self.places.items():
            widgets.append(Button(cut_left(top, 106, gap=8), Command(name, partial(self._enter, path))))
        if self._last_page:
            earlier = Command("Earlier files", partial(self.wheel, 1), ("PageUp",), self.page > 0)
            later = Command("More files", partial(self.wheel, -1), ("PageDown",), self.page < self._last_page)
            right = Button(cut_right(top, 34), later, icon="forward")
            widgets.append(
                label(cut_right(top, 70), f"{self.page + 1} of {self._last_page + 1}", NOTE, "centre")
            )
            widgets += [Button(cut_right(top, 34), earlier, icon="back"), right]
        where = str(self.folder)
        widgets.append(label(cut_top(body, 26, gap=2), where if len(where) < 90 else f"…{where[-88:]}", NOTE))
        widgets += [card(body, 8), *self._listing(inset(body, 6, 6))]
        widgets.append(label(cut_left(bottom, 62), "Name", BODY))
        return [*widgets, Field(bottom, Command("File name"), self.name, self._rename, live=True), *after]

    def _listing(self, rect: FRect) -> list[Widget]:
        if not self.entries:
            return [label(rect, f"No {', '.join(self.suffixes)} files in this folder", NOTE, "centre")]
        rows: list[Widget] = []
        shown = self.entries[self.page * ACROSS * DOWN :]
        for at, (is_file, name) in zip(grid(rect, ACROSS, DOWN), shown, strict=False):
            command = Command(f"Choose {name}", partial(self._pick, is_file, name))
            row = Button(at, command, name, "row", "file" if is_file else "folder")
            row.style = CONTROL._replace(weight=Weight.REGULAR)
            rows.append(row)
        return rows
