"""Choosing a file inside the window. A system dialog would need Tk, which crashes beside pygame on macOS."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

from explorer.app.places import drives, places
from explorer.app.recent_work import RecentTile
from explorer.errors import InputError
from explorer.formats.folders import Item, is_folder, read_folder
from explorer.formats.recent import RecentScene
from explorer.ui.dialogs import Dialog
from explorer.ui.field import Field
from explorer.ui.widgets import Button, Command, Widget, card, label, prose, repeating
from explorer.view.rect import Rect, cut_bottom, cut_left, cut_right, cut_top, grid, inset
from explorer.view.text import BODY, CONTROL, NOTE, Font, Paragraph

ACROSS, DOWN = 2, 10
WIDEST, HEIGHT, SIDEBAR = 960, 452, 136
TILES_ACROSS, TILES_DOWN = 4, 5
TILES = TILES_ACROSS * TILES_DOWN
SQUARES_A_FRAME = 250_000


class Offer(NamedTuple):
    """A scene, a puzzle set or an unfinished puzzle in the list of recent work."""

    recent: RecentScene
    open: Callable[[], None]
    words: tuple[str, ...] = ()  # a scene needs none


class RecentList:
    def __init__(self, offers: Iterator[Offer], trouble: str) -> None:
        self._unread, self._trouble = offers, trouble
        self.offers: list[Offer] = []
        self._first = 0  # of those on show
        self.read_on()

    @property
    def _has_older(self) -> bool:
        return len(self.offers) > self._first + TILES

    def read_on(self) -> bool:
        """Read small scenes all at once, and large ones a frame each. Return whether there were more."""
        squares = 0
        while squares < SQUARES_A_FRAME and not self._has_older and (offer := next(self._unread, None)):
            self.offers.append(offer)
            squares += offer.recent.scene.size.area
        return squares > 0

    def turn(self, pages: int) -> None:
        if pages < 0 or self._has_older:
            self._first = max(0, self._first + pages * TILES)
            self.read_on()

    def widgets(self, top: Rect, body: Rect, chooser: Dialog) -> list[Widget]:
        widgets = [card(body, 8)]
        if self._first or self._has_older:
            older = repeating("older", "Older", partial(self.turn, 1), "PageDown", self._has_older)
            newer = repeating("newer", "Newer", partial(self.turn, -1), "PageUp", self._first > 0)
            right = Button(cut_right(top, 76, gap=6), older)
            widgets += [Button(cut_right(top, 76, gap=10), newer), right]
        if self._trouble:
            warning = Paragraph(f"New work is not kept: {self._trouble}", NOTE._replace(role="bad"))
            widgets.append(prose(top, [warning]))
        else:
            widgets.append(label(top, "What you made last, saved or not. Click one to open it.", NOTE))
        if not self.offers:
            widgets.append(label(body, "Nothing yet", NOTE, "centre"))
        places = grid(inset(body, 5, 5), TILES_ACROSS, TILES_DOWN)
        shown = zip(places, self.offers[self._first :], strict=False)
        for number, (rect, offer) in enumerate(shown, self._first + 1):
            command = chooser.closing(Command(f"recent-{number}", f"Recent work {number}", offer.open))
            widgets.append(RecentTile(rect, command, offer.recent, offer.words))
        return widgets


class Showing(Enum):
    FOLDER = auto()
    DRIVES = auto()
    RECENT = auto()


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
        recent: RecentList | None = None,
        takes_folders: bool = False,
    ) -> None:
        super().__init__()
        self.takes_folders = takes_folders
        self.title, self.suffixes, self._chosen, self.name = title, suffixes, chosen, name
        self.saving, self.recent, self.places = bool(name), recent, places()
        self.first_focus = "file-name"
        self.showing, self.folder, self.page = Showing.FOLDER, Path(), 0
        self.items: list[Item] = []
        self._reading: Iterator[list[Item]] | None = None
        for start in (*([Path(folder)] if folder else []), *self.places.values(), Path()):
            with suppress(InputError):  # the remembered folder may be gone
                self._enter(start)
                break
        if self.folder not in self.places.values():
            self.places["Last folder"] = self.folder
        if recent and recent.offers:
            self._show_recent()

    def _enter(self, folder: Path) -> None:
        reading = read_folder(folder, self.suffixes)
        first = next(reading, [])
        # Not resolved: that would turn the drive H: into its server's name.
        self.folder = Path(os.path.abspath(folder))  # noqa: PTH100
        self._show(Showing.FOLDER, [])
        self._reading = reading
        self._add(first)
        self._read_on()

    def _show(self, showing: Showing, items: list[Item]) -> None:
        self.showing, self.items, self.page, self.error, self._reading = showing, items, 0, "", None

    def _show_drives(self) -> None:
        self._show(Showing.DRIVES, [Item(name, path, is_folder=True) for name, path in drives().items()])

    def _show_recent(self) -> None:
        self._show(Showing.RECENT, [])

    def _go_up(self) -> None:
        if self.folder.parent == self.folder:
            self._show_drives()
        else:
            self._enter(self.folder.parent)

    def _add(self, items: list[Item]) -> None:
        if items:
            self.items = sorted(self.items + items, key=lambda item: item.order)

    def _read_on(self) -> None:
        reading, self._reading = self._reading, None  # stays so if the reading fails
        if reading and (batch := next(reading, None)) is not None:
            self._reading = reading
            self._add(batch)

    def tick(self) -> bool:
        if self.recent and self.showing is Showing.RECENT:
            return self.recent.read_on()
        was_reading = self._reading is not None
        self._read_on()
        return was_reading

    def _pick(self, item: Item) -> None:
        if item.is_folder:
            self._enter(item.path)
        elif self.saving:
            self.name = item.name
        else:
            self._chosen(item.path)

    def _submit(self) -> None:
        name = self.name.strip().strip('"')  # Windows puts quotes round a copied path
        if not (name or self.takes_folders) or "\0" in name:
            raise InputError("type a file name" if self.saving else "click a file, or type its name")
        typed = Path(os.path.expanduser(name))  # noqa: PTH111  (pathlib raises where there is no home)
        if self.showing is Showing.DRIVES and not typed.anchor:
            raise InputError("click a drive first")
        path = self.folder / typed
        if self.takes_folders and (is_folder(path) or not self.suffixes):
            self._chosen(path)
        elif is_folder(path):
            self._enter(path)
            self.name = ""
        else:
            self._chosen(self._with_suffix(path))

    def _with_suffix(self, path: Path) -> Path:
        """Return the path with its suffix, which people leave out because Windows hides it."""
        suffixed = [Path(f"{path}{suffix}") for suffix in self.suffixes]
        if self.saving:
            return path if path.suffix.lower() in self.suffixes else suffixed[0]
        return next(filter(os.path.lexists, [path, *suffixed]), path)

    @property
    def _last_page(self) -> int:
        return max(0, len(self.items) - 1) // (ACROSS * DOWN)

    def wheel(self, turns: float) -> None:
        pages = (turns < 0) - (turns > 0)
        self.page = min(max(0, self.page + pages), self._last_page)
        if self.recent and self.showing is Showing.RECENT:
            self.recent.turn(pages)

    def widgets(self, page: Rect) -> list[Widget]:
        action = Command("submit", "Save" if self.saving else "Open", self._submit, ("Enter",))
        if self.takes_folders and not self.name:
            action = action._replace(label="This folder")
        body, widgets, after = self.frame(page, self.title, (min(WIDEST, page.w - 64), HEIGHT), action)
        widgets += self._sidebar(cut_left(body, SIDEBAR, gap=14))
        top, bottom = cut_top(body, 32, gap=6), cut_bottom(body, 36, gap=10)
        if self.recent and self.showing is Showing.RECENT:
            widgets += self.recent.widgets(top, body, self)
        else:
            widgets += [*self._heading(top), card(body, 8), *self._listing(inset(body, 6, 6))]
        widgets.append(label(cut_left(bottom, 62), "Name", BODY))
        rename = partial(setattr, self, "name")
        return [
            *widgets,
            Field(bottom, Command("file-name", "File name"), self.name, rename, live=True),
            *after,
        ]

    def _sidebar(self, rect: Rect) -> list[Widget]:
        here = self.folder if self.showing is Showing.FOLDER else None
        commands = [
            Command(f"place-{at}", name, partial(self._enter, at), checked=at == here)
            for name, at in self.places.items()
        ]
        drives = Command("drives", "Drives", self._show_drives, checked=self.showing is Showing.DRIVES)
        recent = Command("recent", "Recent work", self._show_recent, checked=self.showing is Showing.RECENT)
        commands = [recent, *commands, drives] if self.recent else [*commands, drives]
        height = min(40, rect.h / len(commands))
        return [Button(cut_top(rect, height - 6, gap=6), command) for command in commands]

    def _heading(self, rect: Rect) -> list[Widget]:
        in_folder = self.showing is Showing.FOLDER
        up = Command("up", "The folder above", self._go_up, ("Ctrl+Up",), in_folder, short="Up")
        widgets: list[Widget] = [Button(cut_left(rect, 56, gap=10), up)]
        if self._last_page:
            back, on = partial(self.wheel, 1), partial(self.wheel, -1)
            earlier = repeating("earlier-files", "Earlier files", back, "PageUp", self.page > 0)
            later = repeating("more-files", "More files", on, "PageDown", self.page < self._last_page)
            right = Button(cut_right(rect, 32), later, icon="forward")
            pages = label(cut_right(rect, 84), f"{self.page + 1} of {self._last_page + 1}", NOTE, "centre")
            widgets += [pages, Button(cut_right(rect, 32, gap=8), earlier, icon="back"), right]
        if self._reading:
            widgets.append(label(cut_right(rect, 76), "Reading…", NOTE))
        where, room = str(self.folder) if in_folder else "Drives", int(rect.w / 7.5)
        return [*widgets, label(rect, where if len(where) <= room else f"…{where[-room:]}", NOTE)]

    def _listing(self, rect: Rect) -> list[Widget]:
        if not self.items and not self._reading:
            kinds = ", ".join(self.suffixes)
            text = f"No {kinds} files in this folder" if kinds else "No folders in this one"
            return [label(rect, text, NOTE, "centre")]
        rows: list[Widget] = []
        for at, item in zip(grid(rect, ACROSS, DOWN), self.items[self.page * ACROSS * DOWN :], strict=False):
            icon = "folder" if item.is_folder else "file"
            pick = partial(self._pick, item)
            command = Command(f"item-{item.path}", f"Choose {item.name}", pick, short=item.name)
            row = Button(at, command, "row", "drive" if self.showing is Showing.DRIVES else icon)
            row.style = CONTROL._replace(font=Font.REGULAR)
            rows.append(row)
        return rows
