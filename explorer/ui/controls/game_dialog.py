"""Choosing a position from a game: its board, its moves with their variations, and its comments."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from typing import NamedTuple

from explorer.board.game import Ply
from explorer.board.scene import Scene
from explorer.playback.game_reader import GameReader
from explorer.playback.picture import Picture, PuzzlePicture
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Dialog
from explorer.ui.fonts import text_width
from explorer.ui.widgets import Button, Command, Figure, State, Widget, card, choices, label, prose, repeating
from explorer.view.board import draw_board
from explorer.view.camera import Camera, Viewport
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, columns, cut_bottom, cut_left, cut_top, inset
from explorer.view.text import CONTROL, NOTE, Font, Paragraph

LINE, INDENT, DEEPEST = 28, 16, 5
VARIATION = CONTROL._replace(font=Font.REGULAR, role="muted")


class _Place(NamedTuple):
    text: str
    line: int
    x: float
    width: float


def _flow(plies: list[Ply], room: float) -> Iterator[_Place]:
    """Yield the moves as running text. A variation is set in, on its own lines. A dot is a comment."""
    line, x = 0, 0.0
    for at, ply in enumerate(plies):
        follows = at == 0 or (ply.before == at - 1 and ply.depth == plies[at - 1].depth)
        text = ply.text if at > 1 and follows and not ply.is_white else ply.label
        text += " •" if ply.comment else ""
        width = text_width(text, VARIATION if ply.depth else CONTROL) + 12
        if not follows or x + width > room:
            line, x = line + 1, INDENT * min(ply.depth, DEEPEST)
        yield _Place(text, line, x, width)
        x += width


class _Move(Widget):
    has_tip = False  # it would cover the next line

    def __init__(self, rect: Rect, command: Command, ply: Ply) -> None:
        super().__init__(rect, command)
        self.text, self.is_chosen = command.short, command.checked
        self.style = VARIATION if ply.depth else CONTROL

    def draw(self, drawing: Drawing, state: State) -> None:
        theme = drawing.theme
        if self.is_chosen or state.pointer:
            drawing.box(self.rect, theme.ink if self.is_chosen else theme.track, 5)
        drawing.text(self.text, self.rect, self.style, "centre", theme.card if self.is_chosen else None)
        super().draw(drawing, state)


class GameDialog(Dialog):
    shows_errors = True

    def __init__(self, workspace: Workspace, reader: GameReader, use: Callable[[], object]) -> None:
        """The reader moves only when a position is used."""
        super().__init__()
        self.workspace, self._source, self.reader, self._use = workspace, reader, copy(reader), use
        self.first_focus = "use-position"
        self.open_another: Callable[[], None] | None = None

    def _choose(self) -> None:
        self._source.number, self._source.at = self.reader.number, self.reader.at
        self._use()
        self.close()

    def _go_to(self, at: int | None) -> None:
        if at is not None:
            self.reader.go_to(at)

    def _choose_game(self, number: int) -> None:
        self.error = ""
        self.reader.choose_game(number)

    def wheel(self, turns: float) -> None:
        if turns:
            self._go_to(self.reader.before if turns > 0 else self.reader.after)

    def widgets(self, page: Rect) -> list[Widget]:
        use = Command("use-position", "Use this position", self._choose, ("Enter",))
        size = min(page.w - 72, 1000), min(page.h - 164, 520)
        body, widgets, after = self.frame(page, "Choose a position", size, use)
        if self.open_another:
            another = self.closing(Command("another-file", "Another file…", self.open_another))
            after.append(Button(Rect(body.x, after[-1].rect.y, 140, after[-1].rect.h), another))
        board = cut_left(body, min(body.h, body.w * 0.52), gap=18)
        widgets.append(Figure(board, partial(self._paint_board, board)))
        if len(self.reader.games.games) > 1 or self.reader.game.title:
            widgets.append(self._games(cut_top(body, 34, gap=8)))
        steps = self._steps(cut_bottom(body, 34, gap=8))
        remarks = [
            Paragraph(self.reader.trouble, NOTE._replace(role="bad")),
            Paragraph(self.reader.ply.comment, NOTE),
        ]
        widgets.append(prose(cut_bottom(body, 66, gap=6), [remark for remark in remarks if remark.text]))
        return [*widgets, card(body, 8), *self._moves(inset(body, 8, 6)), *steps, *after]

    def _paint_board(self, rect: Rect, drawing: Drawing) -> None:
        ply = self.reader.ply
        figures = PuzzlePicture(None, men=dict(ply.position.men), trail=ply.move)
        view = Viewport(rect, drawing.scale, Scene().size, Camera())
        draw_board(drawing, view, Picture(Scene(), puzzle=figures), self.workspace.extras)

    def _games(self, rect: Rect) -> Widget:
        reader, games = self.reader, self.reader.games.games
        if len(games) == 1:
            return label(rect, reader.game.title, CONTROL)

        def title(number: int) -> str:
            return f"{number + 1}. {games[number].title}".rstrip(". ")

        def items() -> list[Command]:
            titles = {number: title(number) for number in range(len(games))}
            return choices("game", titles, reader.number, self._choose_game)

        command = Command("games", "Which game", keys=("W",), short=title(reader.number))
        return self.workspace.menu_button(rect, command, items)

    def _steps(self, rect: Rect) -> list[Widget]:
        reader, last = self.reader, self.reader.game.moves.last
        steps = {
            "first": ("To the start", "Home", 0 if reader.at else None),
            "back": ("A move back", "Left", reader.before),
            "forward": ("A move forward", "Right", reader.after),
            "last": ("To the end", "End", None if reader.at == last else last),
        }
        return [
            Button(place, repeating(icon, text, partial(self._go_to, at), key, at is not None), icon=icon)
            for place, (icon, (text, key, at)) in zip(columns(rect, 4, gap=8), steps.items(), strict=True)
        ]

    def _moves(self, rect: Rect) -> list[Widget]:
        """Return the page with the move that is on the board. Pages overlap, so that a click can turn one."""
        reader, places = self.reader, list(_flow(self.reader.plies, rect.w))
        lines = max(3, int(rect.h / LINE))
        stride = lines - 2
        first = max(0, places[reader.at].line - 1) // stride * stride if places[-1].line >= lines else 0
        widgets: list[Widget] = []
        for at, (ply, (text, line, x, width)) in enumerate(zip(reader.plies, places, strict=True)):
            if first <= line < first + lines:
                go = partial(self._go_to, at)
                command = Command(f"ply-{at}", f"Go to {ply.label}", go, checked=at == reader.at, short=text)
                place = Rect(rect.x + x, rect.y + (line - first) * LINE, width, LINE - 2)
                widgets.append(_Move(place, command, ply))
        return widgets
