"""The coach's table, on screen and as CSV: a row for each child, and a column for each set."""

from functools import partial
from math import ceil
from pathlib import Path

from explorer.formats.files import write_bytes
from explorer.formats.quoting import as_csv
from explorer.puzzles.progress import MOST_STARS, Club
from explorer.puzzles.puzzle import PuzzleSet
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.names import ask_to_rename
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Confirmation, Dialog
from explorer.ui.widgets import Button, Command, Figure, Widget, card, label, pager, prose
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, CONTROL, NOTE, TITLE, Paragraph

ROW, HEADING, NAME, COLUMN, LESSONS, CROSS = 36, 64, 130, 80, 70, 34


def _most_stars(puzzle_set: PuzzleSet) -> int:
    return MOST_STARS * len(puzzle_set.puzzles)


def _rows_for_csv(club: Club, sets: list[PuzzleSet]) -> list[list[str | int]]:
    headings = []
    for puzzle_set in sets:
        title, most, puzzles = puzzle_set.title, _most_stars(puzzle_set), len(puzzle_set.puzzles)
        headings += [f"{title}: stars (of {most})", f"{title}: solved (of {puzzles})"]
    rows: list[list[str | int]] = [["name", *headings, "lessons finished", "lessons"]]
    for name in club.names:
        child, scores = club.children[name], []
        for stars in map(child.stars_in, sets):
            scores += [sum(stars), len(stars) - stars.count(0)]
        rows.append([name, *scores, len(child.lessons), " / ".join(child.lessons)])
    return rows


class Table(Dialog):
    def __init__(self, workspace: Workspace, files: FileDialogs, sets: list[PuzzleSet]) -> None:
        super().__init__()
        self.workspace, self.files, self.sets, self.club = workspace, files, sets, workspace.club
        self.first_focus = "close"
        self._page_of_names = self._page_of_sets = 0

    def _turn_names(self, page: int) -> None:
        self._page_of_names = page

    def _turn_sets(self, page: int) -> None:
        self._page_of_sets = page

    def _export(self) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, as_csv(_rows_for_csv(self.club, self.sets)))
            self.close()
            return Saving(f"Saved {path}")

        self.files.ask_where("Export the table", "stars.csv", write)

    def _ask_to_delete(self, name: str) -> None:
        text = f"All the stars and finished lessons of {name} will be gone for good."
        delete = partial(self.club.delete, name)
        self.workspace.dialogs.append(Confirmation("Delete this name?", text, "Delete", delete))

    def widgets(self, page: Rect) -> list[Widget]:
        names = self.club.names
        rect = centred(page, min(page.w - 24, 1240), min(page.h - 24, 200 + ROW * max(3, len(names))))
        body = inset(rect, 24, 18)
        top, foot = cut_top(body, 36, gap=6), cut_bottom(body, 38, gap=10)
        down = max(1, int((body.h - HEADING) / ROW))
        across = max(1, int((body.w - NAME - LESSONS - CROSS) / COLUMN))
        name_pages, set_pages = max(1, ceil(len(names) / down)), ceil(len(self.sets) / across)
        name_page, set_page = min(self._page_of_names, name_pages - 1), min(self._page_of_sets, set_pages - 1)
        sets = self.sets[set_page * across :][:across]
        widgets = [card(rect, 14), label(cut_left(top, 300), "Everyone’s stars", TITLE)]
        widgets += pager(cut_right(top, 240), "sets", "Sets", set_page, set_pages, self._turn_sets)
        across = min(across, len(self.sets))
        widgets += _headings(cut_top(body, HEADING), sets, across)
        if not names:
            widgets.append(label(body, "Nobody has a name yet.", BODY._replace(role="muted"), "centre"))
        for number, name in enumerate(names[name_page * down :][:down]):
            row = cut_top(body, ROW)
            if number % 2 == 0:
                widgets.append(Figure(row, partial(_paint_shade, row)))
            widgets += self._row(row.copy(), name, sets, across)
        widgets += pager(cut_left(foot, 240), "names", "Names", name_page, name_pages, self._turn_names)
        close = Button(cut_right(foot, 100, gap=10), Command("close", "Close", self.close, ("Esc",)))
        export = Command("export-table", "Export as CSV…", self._export, enabled=bool(names))
        return [*widgets, Button(cut_right(foot, 160), export), close]

    def _row(self, rect: Rect, name: str, sets: list[PuzzleSet], across: int) -> list[Widget]:
        child, rename = self.club.children[name], partial(ask_to_rename, self.workspace, name)
        correct = Command(f"correct-{name}", f"Correct the name {name}", rename, short=name)
        delete = Command(f"delete-{name}", f"Delete {name}", partial(self._ask_to_delete, name))
        widgets = [
            Button(inset(cut_left(rect, NAME), 2, 3), correct, "flat"),
            Button(inset(cut_right(rect, CROSS), 2, 3), delete, "flat", "cross"),
            label(cut_right(rect, LESSONS, gap=10), str(len(child.lessons) or "–"), CONTROL),
        ]
        for place, puzzle_set in zip(columns(rect, across, gap=10), sets, strict=False):
            stars = sum(child.stars_in(puzzle_set))
            widgets.append(Figure(place, partial(_paint_score, place, stars, _most_stars(puzzle_set))))
        return widgets


def _headings(rect: Rect, sets: list[PuzzleSet], across: int) -> list[Widget]:
    cut_left(rect, NAME)
    cut_right(rect, CROSS)
    style = NOTE._replace(size=15, role="ink")
    widgets = [prose(cut_right(rect, LESSONS, gap=10), [Paragraph("Lessons finished", style)])]
    for place, puzzle_set in zip(columns(rect, across, gap=10), sets, strict=False):
        title = puzzle_set.title if len(puzzle_set.title) <= 30 else f"{puzzle_set.title[:29]}…"
        widgets += [prose(place, [Paragraph(title, style)]), Figure(place, partial(_paint_divider, place))]
    return widgets


def _paint_shade(row: Rect, drawing: Drawing) -> None:
    drawing.box(row, drawing.theme.page, 6)


def _paint_divider(heading: Rect, drawing: Drawing) -> None:
    drawing.box(Rect(heading.right + 3, heading.y + 2, 1, heading.h - 14), drawing.theme.outline)


def _paint_score(rect: Rect, stars: int, most: int, drawing: Drawing) -> None:
    rect = rect.copy()
    if not stars:
        drawing.text("–", rect, NOTE)
        return
    drawing.stamp(symbols.star(drawing.px(18), drawing.theme), cut_left(rect, 18, gap=3).center)
    drawing.text(f"{stars} / {most}", rect, CONTROL._replace(role="good" if stars == most else "ink"))
