"""The grid of the coach's table: a row for each child, and a column for each homework or for each puzzle."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from explorer.features.club.results import FIRST_TRIES, Answer, Tally, most, score
from explorer.formats.results import MOST_STARS, UNTRIED, FirstTry
from explorer.puzzles.records import Child, Sheet
from explorer.ui.widgets import Command, Figure, State, Widget, label
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import CONTROL, NOTE, Font, Style
from explorer.view.theme import mix

ROW, HEADING, NAME = 35, 52, 132
MOST_STRETCH = 1.5  # of the columns, to fill the room
DAY = Style(12.5, role="muted")

Answers = Mapping[str, Answer]  # by name


class Column(NamedTuple):
    width: float
    title: str
    paint: Callable[[Rect, str, Drawing], None]  # the cell of a name
    choose: Command | None = None  # what a click on its heading does
    tally: Tally | None = None


def total_column(sheet: Sheet, answers: Answers, choose: Command | None = None) -> Column:
    if choose:
        return Column(116, choose.label, partial(_paint_total, sheet, answers), choose)
    return Column(78, "Right" if sheet.is_lesson else "Stars", partial(_paint_total, sheet, answers))


def lessons_column(children: Mapping[str, Child]) -> Column:
    def paint(rect: Rect, name: str, drawing: Drawing) -> None:
        drawing.text(str(len(children[name].lessons) or "–"), rect, CONTROL, "centre")

    return Column(116, "Lessons finished here", paint)


def item_column(sheet: Sheet, answers: Answers, tally: Tally, choose: Command) -> Column:
    number, paint = tally.item.number, partial(_paint_result, sheet, answers, sheet.items.index(tally.item))
    if sheet.is_lesson:
        return Column(76, f"Step {number}", paint, choose, tally)
    return Column(58, str(number), paint, choose, tally)


def in_pages(every: Sequence[Column], room: float) -> list[list[Column]]:
    pages: list[list[Column]] = [[]]
    for column in every:
        if pages[-1] and sum(shown.width for shown in pages[-1]) + column.width > room:
            pages.append([])
        pages[-1].append(column)
    return pages


def grid_widgets(
    rect: Rect, shown: Sequence[Column], names: Sequence[str], command: Callable[[str, Rect], Command]
) -> list[Widget]:
    """`command` gives that of a name's button, and is told where the button is."""
    rect = rect.copy()
    heading = cut_top(rect, HEADING, gap=4)
    stretch = min(MOST_STRETCH, rect.w / (NAME + sum(column.width for column in shown)))
    widgets = [label(inset(cut_left(heading, NAME * stretch), 10, 0), "Name", CONTROL)]
    widgets += [_Heading(cut_left(heading, column.width * stretch), column) for column in shown]
    for number, name in enumerate(names):
        row = cut_top(rect, ROW)
        if number % 2 == 0:
            widgets.append(Figure(row.copy(), partial(_paint_shade, row.copy())))
        place = inset(cut_left(row, NAME * stretch), 2, 2)
        widgets.append(_Name(place, command(name, place)))
        for column in shown:
            cell = cut_left(row, column.width * stretch)
            widgets.append(Figure(cell, partial(column.paint, cell, name)))
    return widgets


class _Name(Widget):
    def draw(self, drawing: Drawing, state: State) -> None:
        assert self.command
        inner = inset(self.rect, 8, 0)
        if state.pointer:
            drawing.box(self.rect, drawing.theme.track, 8)
        drawing.icon("down", cut_right(inner, 14).center, 16, drawing.theme.outline)
        drawing.text(self.command.label, inner, CONTROL)
        super().draw(drawing, state)


class _Heading(Widget):
    """That of a puzzle or a question also says how many of those who tried it got it right."""

    def __init__(self, rect: Rect, column: Column) -> None:
        super().__init__(inset(rect, 2, 0), column.choose)
        self.column = column

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, (_, title, _, choose, tally), rect = drawing.theme, self.column, inset(self.rect, 5, 4)
        if choose:
            fill = mix(
                theme.highlight if choose.checked else theme.card, theme.ink, 0.07 * bool(state.pointer)
            )
            drawing.box(self.rect, fill, 8, theme.ink if choose.checked else theme.outline)
        if tally:
            style = Style(14, Font.BOLD, "bad") if tally.most_missed else Style(14, role="muted")
            drawing.text(
                f"{tally.right} of {tally.tried}" if tally.tried else "–",
                cut_bottom(rect, 20),
                style,
                "centre",
            )
        style = CONTROL._replace(size=15) if choose else NOTE
        first, *rest = drawing.ruler.wrap(title, drawing.px(style.size), style.font, rect.w * drawing.scale)
        if rest and not tally:
            drawing.text(first, cut_top(rect, rect.h / 2), style, "centre")
            title = title.removeprefix(first).lstrip()
        drawing.text(title, rect, style, "centre")
        super().draw(drawing, state)


def _paint_shade(row: Rect, drawing: Drawing) -> None:
    drawing.box(row, drawing.theme.page, 6)


def _paint_total(sheet: Sheet, answers: Answers, rect: Rect, name: str, drawing: Drawing) -> None:
    if name not in answers:
        drawing.text("no answer", rect, NOTE._replace(size=14), "centre")
        return
    won = score(answers[name], sheet)
    style = CONTROL._replace(role="good" if won == most(sheet) else "ink")
    drawing.text(f"{won} / {most(sheet)}", rect, style, "centre")


def _paint_result(sheet: Sheet, answers: Answers, at: int, rect: Rect, name: str, drawing: Drawing) -> None:
    if name not in answers:
        return
    result = answers[name][at]
    if result is None or result.mark == UNTRIED:
        drawing.text("–", rect, NOTE, "centre")
        return
    rect = inset(rect, 1, 1)
    if result.day:
        day = date.fromisoformat(result.day)
        drawing.text(f"{day.day} {day:%b}", cut_bottom(rect, 15), DAY, "centre")
    if sheet.is_lesson:
        style = Style(15, Font.SEMIBOLD, "good" if result.mark == sheet.best else "bad")
        drawing.text(FIRST_TRIES[FirstTry(result.mark)], rect, style, "centre")
    elif result.mark:
        for number in range(MOST_STARS):
            star = symbols.star(drawing.px(16), drawing.theme, is_full=number < result.mark)
            drawing.stamp(star, (rect.centerx + 15 * (number - 1), rect.centery))
    else:
        drawing.text("unsolved", rect, Style(15, Font.SEMIBOLD, "bad"), "centre")
