"""The coach's table, on screen and as CSV: a row for each child, and a column for each set."""

from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

from explorer.formats.files import write_bytes
from explorer.formats.spreadsheet import as_csv
from explorer.puzzles.progress import MOST_STARS, Child, Club, stars_in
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


class Score(NamedTuple):
    stars: int
    solved: int


def score_of(child: Child, puzzle_set: PuzzleSet) -> Score:
    stars = stars_in(child, puzzle_set)
    return Score(sum(stars), len(stars) - stars.count(0))


def most_stars(puzzle_set: PuzzleSet) -> int:
    return MOST_STARS * len(puzzle_set.puzzles)


def scores_as_csv(club: Club, sets: list[PuzzleSet]) -> bytes:
    headings = [
        heading
        for it in sets
        for heading in (
            f"{it.title}: stars (of {most_stars(it)})",
            f"{it.title}: solved (of {len(it.puzzles)})",
        )
    ]
    rows: list[list[str | int]] = [["name", *headings, "lessons finished", "lessons"]]
    for name in club.names:
        child = club.children[name]
        scores = [number for it in sets for number in score_of(child, it)]
        rows.append([name, *scores, len(child.lessons), " / ".join(child.lessons)])
    return as_csv(rows)


ROW, HEADING, NAME, COLUMN, LESSONS, CROSS = 36, 64, 130, 80, 70, 34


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
            write_bytes(path, scores_as_csv(self.club, self.sets))
            self.close()
            return Saving(f"Saved {path}")

        self.files.ask_where("Export the table", "stars.csv", write)

    def _ask_to_delete(self, name: str) -> None:
        text = f"All the stars and finished lessons of {name} will be gone for good."
        self.workspace.dialogs.append(
            Confirmation("Delete this name?", text, "Delete", partial(self.club.delete, name))
        )

    def widgets(self, page: Rect) -> list[Widget]:
        names = self.club.names
        rect = centred(page, min(page.w - 24, 1240), min(page.h - 24, 200 + ROW * max(3, len(names))))
        body = inset(rect, 24, 18)
        top, foot = cut_top(body, 36, gap=6), cut_bottom(body, 38, gap=10)
        down, across = (
            max(1, int((body.h - HEADING) / ROW)),
            max(1, int((body.w - NAME - LESSONS - CROSS) / COLUMN)),
        )
        name_pages, set_pages = max(1, ceil(len(names) / down)), ceil(len(self.sets) / across)
        name_page, set_page = min(self._page_of_names, name_pages - 1), min(self._page_of_sets, set_pages - 1)
        sets = self.sets[set_page * across :][:across]
        widgets = [card(rect, 14), label(cut_left(top, 300), "Everyone’s stars", TITLE)]
        widgets += pager(cut_right(top, 240), "sets", "Sets", set_page, set_pages, self._turn_sets)
        widgets += self._headings(cut_top(body, HEADING), sets, across)
        if not names:
            widgets.append(label(body, "Nobody has a name yet.", BODY._replace(role="muted"), "centre"))
        for number, name in enumerate(names[name_page * down :][:down]):
            widgets += self._row(cut_top(body, ROW), name, sets, across, is_shaded=number % 2 == 0)
        widgets += pager(cut_left(foot, 240), "names", "Names", name_page, name_pages, self._turn_names)
        close = Button(cut_right(foot, 100, gap=10), Command("close", "Close", self.close, ("Esc",)))
        export = Command("export-table", "Export as CSV…", self._export, enabled=bool(names))
        return [*widgets, Button(cut_right(foot, 160), export), close]

    def _headings(self, rect: Rect, sets: list[PuzzleSet], across: int) -> list[Widget]:
        cut_left(rect, NAME)
        cut_right(rect, CROSS)
        style = NOTE._replace(size=15, role="ink")
        widgets = [prose(cut_right(rect, LESSONS, gap=10), [Paragraph("Lessons finished", style)])]
        for place, it in zip(columns(rect, min(across, len(self.sets)), gap=10), sets, strict=False):
            title = it.title if len(it.title) <= 30 else f"{it.title[:29]}…"
            divider = Figure(
                place, partial(_paint_divider, Rect(place.right + 3, place.y + 2, 1, place.h - 14))
            )
            widgets += [prose(place, [Paragraph(title, style)]), divider]
        return widgets

    def _row(
        self, rect: Rect, name: str, sets: list[PuzzleSet], across: int, is_shaded: bool
    ) -> list[Widget]:
        child, whole = self.club.children[name], rect.copy()
        widgets: list[Widget] = (
            [Figure(whole, lambda it: it.box(whole, it.theme.page, 6))] if is_shaded else []
        )
        delete = Command(f"delete-{name}", f"Delete {name}", partial(self._ask_to_delete, name))
        correct = Command(
            f"correct-{name}",
            f"Correct the name {name}",
            partial(ask_to_rename, self.workspace, name),
            short=name,
        )
        widgets += [
            Button(inset(cut_left(rect, NAME), 2, 3), correct, "flat"),
            Button(inset(cut_right(rect, CROSS), 2, 3), delete, "flat", "cross"),
            label(cut_right(rect, LESSONS, gap=10), str(len(child.lessons) or "–"), CONTROL),
        ]
        for place, it in zip(columns(rect, min(across, len(self.sets)), gap=10), sets, strict=False):
            stars = score_of(child, it).stars
            widgets.append(Figure(place, partial(_paint_score, place, stars, most_stars(it))))
        return widgets


def _paint_divider(rect: Rect, drawing: Drawing) -> None:
    drawing.box(rect, drawing.theme.outline)


def _paint_score(rect: Rect, stars: int, most: int, drawing: Drawing) -> None:
    rect = rect.copy()
    if not stars:
        drawing.text("–", rect, NOTE)
        return
    drawing.stamp(symbols.star(drawing.px(18), drawing.theme), cut_left(rect, 18, gap=3).center)
    drawing.text(f"{stars} / {most}", rect, CONTROL._replace(role="good" if stars == most else "ink"))
