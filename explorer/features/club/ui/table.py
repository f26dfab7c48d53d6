"""The coach's table: where results are pasted, looked over and exported."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

from explorer.features.club import result_words as words
from explorer.features.club.results import DoubtfulName, Results, Tally, item_name
from explorer.features.club.ui import grid
from explorer.formats.fields import within
from explorer.formats.files import write_bytes
from explorer.formats.quoting import as_csv
from explorer.formats.results import Thread, parse_thread, read_thread
from explorer.formats.stems import title_stem
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.records import Sheet
from explorer.ui.clipboard import clipboard
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.names import ask_to_join, ask_to_rename
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Confirmation, Dialog, Question
from explorer.ui.text_area import TextArea
from explorer.ui.widgets import Button, Command, Widget, card, choices, label, pager, prose
from explorer.view.rect import Rect, centred, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, CONTROL, NOTE, TITLE, Paragraph

ALL = "All sets and lessons"
SIDE, SIDE_TEXT = 270, BODY._replace(size=16)
OPENED = ".json", ".toml", ".zip"  # as usual: they may hold a set, a lesson or a class, and else a chat
MOST_QUESTIONS = 10  # for one paste. Rows that are not asked about stay apart.


class Table(Dialog):
    shows_errors = True

    def __init__(
        self,
        workspace: Workspace,
        files: FileDialogs,
        results: Results,
        play: Callable[[PuzzleSet, int], None],
    ) -> None:
        super().__init__()
        self.workspace, self.files, self.results, self._play = workspace, files, results, play
        self.club, self.first_focus = results.club, "close"
        self.sheet: Sheet | None = None  # with none, it shows the totals of all
        self._number: int | None = None  # of the item that has been chosen
        self._saved = ""  # a notice would lie under this dialog
        self._doubts: list[DoubtfulName] = []
        self._pages = {"names": 0, "columns": 0}

    def take(self, thread: Thread) -> None:
        self.error = self._saved = ""
        self._doubts += self.results.take(thread)[:MOST_QUESTIONS]
        sheets = {self.results.sheet_for(sent.homework.key) for sent in self.results.arrivals.results}
        if thread.results:
            self._show(sheets.pop() if len(sheets) == 1 else None)

    def tick(self) -> bool:
        """Ask about the next doubt. An earlier answer may have taken some of its names away."""
        if not self._doubts:
            return False
        doubt = self._doubts.pop(0)
        answers = [
            Command(f"same-{other}", f"It is {other}", partial(self.club.rename, doubt.name, other))
            for other in doubt.others[:4]
            if other in self.club.children
        ]
        if answers and doubt.name in self.club.children:
            apart = Command("apart", f"Keep {doubt.name} as a row of its own")
            self.workspace.dialogs.append(Question(*words.question(doubt), [apart, *answers]))
        return True

    def takes_file(self, path: Path) -> bool:
        if is_taken := path.suffix.lower() not in OPENED:
            self.take(read_thread(path))
        return is_taken

    def _paste(self) -> None:
        text = clipboard()
        with within("the pasted text"):
            self.take(parse_thread(text))

    def _show(self, sheet: Sheet | None) -> None:
        self.sheet, self._number, self._pages["columns"] = sheet, None, 0

    def _export(self) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, as_csv(self.results.rows(self.sheet)))
            self._saved = f"Saved {path}"
            return Saving(self._saved)

        name = f"{title_stem(self.sheet.title)}-results" if self.sheet else "results"
        self.files.ask_where("Export the table", f"{name}.csv", write)

    def _ask_to_delete(self, name: str) -> None:
        text, delete = f"All the results of {name} will be gone for good.", partial(self.club.delete, name)
        self.workspace.dialogs.append(Confirmation("Delete this name?", text, "Delete", delete))

    def _name_command(self, name: str, rect: Rect) -> Command:
        workspace = self.workspace

        def list_others() -> None:
            others = {other: f"Join with {other}" for other in self.results.others(name)}
            workspace.open_menu(rect, choices("join", others, None, partial(ask_to_join, workspace, name)))

        items = [
            Command("correct", "Correct the spelling…", partial(ask_to_rename, workspace, name)),
            Command("join", "Join with another name…", list_others, enabled=len(self.club.children) > 1),
            Command("delete", "Delete…", partial(self._ask_to_delete, name)),
        ]
        menu = partial(workspace.open_menu, rect, items)
        return Command(f"child-{name}", name, menu, tip="Correct, join or delete this name")

    def widgets(self, page: Rect) -> list[Widget]:
        rect = centred(page, min(page.w - 16, 1240), min(page.h - 16, 860))
        body = inset(rect, 20, 16)
        sheets = self.results.sheets
        if self.sheet and self.sheet not in sheets:  # its last name has been deleted
            sheets.append(self.sheet)
        widgets = [card(rect, 14), *self._top(cut_top(body, 38, gap=12), sheets)]
        foot, side = cut_bottom(body, 38, gap=8), cut_right(body, SIDE, gap=14)
        tallies = self.results.tallies(self.sheet) if self.sheet else []
        chosen = self._chosen(tallies)
        widgets += self._grid(body, cut_left(foot, body.w), sheets, tallies, chosen)
        widgets += self._side(side, tallies, chosen)
        close = Button(cut_right(foot, 100, gap=10), Command("close", "Close", self.close, ("Esc",)))
        export = Command("export-table", "Export as CSV…", self._export, enabled=bool(self.club.children))
        return [*widgets, Button(cut_right(foot, SIDE - 110), export), close]

    def _top(self, rect: Rect, sheets: list[Sheet]) -> list[Widget]:
        titles: dict[Sheet | None, str] = {None: ALL}
        titles.update(self._titles(sheets).items())
        menu = partial(choices, "sheet", titles, self.sheet, self._show)
        pick = Command("sheets", "Choose a set or a lesson", short=titles[self.sheet])
        tip = "Paste a chat or a mail thread that has result codes in it"
        paste = Button(
            cut_right(rect, 100, 10), Command("paste", "Paste", self._paste, ("Ctrl+V",), tip=tip), "primary"
        )
        names = Command(
            "add-names", "Add names…", lambda: self.workspace.dialogs.append(_Names(self.results))
        )
        add = Button(cut_right(rect, SIDE - 110, gap=14), names)
        title = label(cut_left(rect, grid.NAME), "Results", TITLE)
        return [title, self.workspace.menu_button(cut_left(rect, min(420, rect.w)), pick, menu), add, paste]

    def _titles(self, sheets: list[Sheet]) -> dict[Sheet, str]:
        titles = self.results.titles
        return {sheet: titles.get(sheet, sheet.title) for sheet in sheets}

    def _chosen(self, tallies: list[Tally]) -> Tally | None:
        """Until the coach chooses a puzzle or a question, it is the one that most children missed."""
        return max(tallies, key=lambda tally: (tally.item.number == self._number, tally.missed), default=None)

    def _columns(self, sheets: list[Sheet], tallies: list[Tally], chosen: Tally | None) -> list[grid.Column]:
        if sheet := self.sheet:
            names = {tally.item.number: item_name(sheet, tally.item) for tally in tallies}
            commands = choices(
                "item", names, chosen and chosen.item.number, partial(setattr, self, "_number")
            )
            told = (
                command._replace(tip=f"{command.label}: {words.share(sheet, tally)}")
                for command, tally in zip(commands, tallies, strict=True)
            )
            return list(map(partial(grid.item_column, sheet, self.results.answers(sheet)), tallies, told))
        commands = choices("open", self._titles(sheets), None, self._show)
        told = (command._replace(tip=f"See all of “{command.label}”") for command in commands)
        has_lessons = any(child.lessons for child in self.club.children.values())
        totals = map(grid.total_column, sheets, map(self.results.answers, sheets), told)
        return [*totals, *([grid.lessons_column(self.club.children)] if has_lessons else [])]

    def _grid(
        self, rect: Rect, foot: Rect, sheets: list[Sheet], tallies: list[Tally], chosen: Tally | None
    ) -> list[Widget]:
        if not (names := self.club.names):
            how = [Paragraph("No results yet", TITLE), *(Paragraph(line, BODY, 10) for line in words.HOW)]
            return [prose(centred(rect, 480, 240), how)]
        total = [grid.total_column(self.sheet, self.results.answers(self.sheet))] if self.sheet else []
        room = rect.w - grid.NAME - sum(column.width for column in total)
        across = grid.in_pages(self._columns(sheets, tallies, chosen), room)
        down = max(1, int((rect.h - grid.HEADING - 4) / grid.ROW))
        counts = {"names": ceil(len(names) / down), "columns": len(across)}
        at = {which: min(self._pages[which], count - 1) for which, count in counts.items()}
        shown = [*total, *across[at["columns"]]]
        widgets = grid.grid_widgets(rect, shown, names[at["names"] * down :][:down], self._name_command)
        for which in ("columns", "names"):
            place = cut_right(foot, 250 * (counts[which] > 1), gap=10)
            turn = partial(self._pages.__setitem__, which)
            widgets += pager(place, which, which.capitalize(), at[which], counts[which], turn)
        if self.sheet and foot.w > 400:
            widgets.append(label(foot, words.legend(self.sheet), NOTE._replace(size=14)))
        return widgets

    def _side(self, rect: Rect, tallies: list[Tally], chosen: Tally | None) -> list[Widget]:
        sheet, arrivals, inner = self.sheet, self.results.arrivals, inset(rect, 14, 12)
        text: list[Paragraph] = []

        def section(heading: str, *lines: str) -> None:
            text.append(Paragraph(heading, CONTROL, 12))
            text.extend(Paragraph(line, SIDE_TEXT) for line in lines if line)

        widgets = [
            card(rect),
            prose(cut_bottom(inner, 56, 8), [Paragraph(words.NO_PROOF, NOTE._replace(size=14))]),
        ]
        troubles = arrivals.troubles
        if len(troubles) > 1:
            listing = partial(self.workspace.dialogs.append, _Troubles(troubles))
            more = Command("troubles", f"See all {len(troubles)} problems", listing)
            widgets.append(Button(cut_top(inner, 34, gap=8), more))
        text += [
            Paragraph(line, SIDE_TEXT._replace(role="bad"), 8) for line in (self.error, *troubles[:1]) if line
        ]
        if news := self._saved or words.news(arrivals, self.club.children):
            text.append(Paragraph(news, SIDE_TEXT, 8))
        if sheet and chosen:
            answers = self.results.answers(sheet)
            silent = [name for name in self.club.names if name not in answers]
            section("Not answered yet", f"{words.names_listed(silent)}." if silent else words.ALL_IN)
            section("What to go over", *words.hardest(sheet, tallies, len(answers)))
            section(
                item_name(sheet, chosen.item),
                chosen.item.words if sheet.is_described else words.unknown(sheet),
                *words.how_it_went(sheet, chosen),
            )
            if place := self.results.puzzle_of(sheet, chosen.item):
                show = Command(
                    "show-puzzle", f"Go to puzzle {chosen.item.number}", partial(self._play, *place)
                )
                widgets.append(Button(cut_bottom(inner, 36, gap=8), self.closing(show)))
        else:
            section("Who is missing?", words.ROSTER)
            section("One person, two spellings?", words.SPELLINGS)
        return [*widgets, prose(inner, text)]


class _Names(Dialog):
    shows_errors = True

    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._text, self.first_focus = results, "", "names"

    def _add(self) -> None:
        self._results.add_names(self._text)
        self.close()

    def widgets(self, page: Rect) -> list[Widget]:
        body, before, after = self.frame(page, "Add names", (420, 330), Command("add", "Add them", self._add))
        note = label(cut_top(body, 22, gap=8), "Type or paste the class’s names, one on each line.", NOTE)
        area = TextArea(body, Command("names", "The names"), self._text, partial(setattr, self, "_text"))
        area.longest = 16_000
        return [*before, note, area, *after]


class _Troubles(Dialog):
    DOWN = 6

    def __init__(self, troubles: list[str]) -> None:
        super().__init__()
        self._troubles, self._page = troubles, 0

    def widgets(self, page: Rect) -> list[Widget]:
        body, before, after = self.frame(page, "Ask for these again", (640, 400), leave="Close")
        pages, turn = ceil(len(self._troubles) / self.DOWN), partial(setattr, self, "_page")
        arrows = pager(cut_left(cut_bottom(body, 36), 260), "troubles", "Problems", self._page, pages, turn)
        shown = self._troubles[self._page * self.DOWN :][: self.DOWN]
        return [*before, prose(body, [Paragraph(line, SIDE_TEXT, 10) for line in shown]), *arrows, *after]
