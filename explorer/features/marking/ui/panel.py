"""One student's program, beside the case on which it fails."""

from functools import partial

from explorer.features.marking.classroom import Grade
from explorer.features.marking.report import Block
from explorer.playback.picture import OwnCode
from explorer.programs.output import printable
from explorer.solver.listing import Listing
from explorer.ui.controls.panes import CodePane
from explorer.ui.dialogs import Dialog
from explorer.ui.fonts import prose_height
from explorer.ui.widgets import Button, Command, Figure, Widget, card, label, prose
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, CONTROL, NOTE, TITLE, Paragraph, Style
from explorer.words import listed

LINE, SIGN = 19, 10  # the room for a line and for a sign, so that a maze's columns stand under each other


class StudentView(Dialog):
    def __init__(self, grade: Grade) -> None:
        super().__init__()
        self.grade, self.first_focus = grade, "back"
        reports = grade.reports(for_the_teacher=True)
        parts = [part for report in reports for part in (report.headline, *report.parts)]
        self.blocks = {part.title: part.lines for part in parts if isinstance(part, Block)}
        self.line = max(report.line for report in reports)
        said = [part for part in parts if isinstance(part, str)]
        if grade.marks:
            said.append(grade.remark)
        elif not grade.source:
            said.append(printable(f"Handed in: {listed([file.name for file in grade.submission.files], 4)}"))
        self.text = [Paragraph(text, BODY._replace(size=17), 4) for text in said if text]
        self._first_line: int | None = None

    def _scroll_to(self, line: int) -> None:
        self._first_line = line

    def widgets(self, page: Rect) -> list[Widget]:
        grade, source = self.grade, self.grade.source
        whole = centred(page, *((min(page.w - 24, 1180), page.h - 24) if source else (620, 240)))
        body = inset(whole, 24, 16)
        top, foot = cut_top(body, 34, gap=8), cut_bottom(body, 38, gap=10)
        widgets = [card(whole, 14), label(top, grade.heading(40), TITLE)]
        if source:
            code = cut_right(body, body.w * 0.52, gap=20)
            listing, line = Listing(source.name, tuple(source.text.rstrip().split("\n"))), self.line
            own = OwnCode(
                listing,
                line if line <= len(listing.lines) else 0,
                is_faulty=True,
                anchor=min(line, len(listing.lines)),
            )
            widgets += [label(cut_top(code, 24), printable(source.name, 60), NOTE), card(code, 8)]
            widgets.append(
                CodePane(inset(code, 18, 10), own, first=self._first_line, scroll_to=self._scroll_to)
            )
        height = min(body.h * (0.5 if source else 1), prose_height(self.text, body.w))
        widgets.append(prose(cut_top(body, height, gap=8), self.text))
        back = Command("back", "Back to the class", self.close, ("Esc",))
        return [*widgets, *self._blocks(body), Button(cut_right(foot, 180), back)]

    def _blocks(self, rect: Rect) -> list[Widget]:
        """Returns the case's blocks. The answers stand side by side, and the input has what room is left."""
        blocks, widgets = dict(self.blocks), list[Widget]()
        for title in blocks.keys() & {"On standard error", "The compiler says"}:
            # Lines of arrows would point amiss in this font.
            blocks[title] = [line for line in blocks[title] if line.strip(" |^~")]
        rows = [
            {title: blocks.pop(title) for title in titles if title in blocks}
            for titles in (["On standard error"], ["Expected", "Got"])
        ]
        rows += [{title: lines} for title, lines in reversed(blocks.items())]
        rows = list(filter(None, rows))
        heights, room = [], rect.h
        for number, row in enumerate(rows):
            heights.append(min(room / (len(rows) - number), 44 + LINE * max(map(len, row.values()))))
            room -= heights[-1]
        for row, height in zip(rows[::-1], heights[::-1], strict=True):
            places = columns(cut_top(rect, height), len(row), gap=12)
            for place, (title, lines) in zip(places, row.items(), strict=True):
                widgets.append(label(cut_top(place, 26), title, CONTROL._replace(role="muted")))
                widgets.append(Figure(place, partial(_paint_lines, place, lines)))
        return widgets


def _paint_lines(rect: Rect, lines: list[str], drawing: Drawing) -> None:
    rows = [line for line in lines[1:] if line != "..."]
    in_columns = len({len(row) for row in rows}) == 1 < len(rows)  # a grid, below its size
    drawing.box(Rect(rect.x, rect.y, rect.w, rect.h - 4), drawing.theme.page, 8)
    inner, style = inset(rect, 12, 7), Style(15)
    down, across = max(1, int(inner.h / LINE)), int(inner.w / (SIGN if in_columns else 7.5))
    if len(lines) > down:
        lines = [*lines[: down // 2], "...", *lines[len(lines) - (down - 1) // 2 :]][:down]
    for line in lines:
        row, line = cut_top(inner, LINE), line if len(line) <= across else f"{line[: across - 1]}…"
        if in_columns:
            for sign in line:
                drawing.text(sign, cut_left(row, SIGN).inflate(6, 0), style, "centre")
        else:
            drawing.text(line, row, style)
