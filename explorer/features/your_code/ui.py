"""Your code on screen: the board, and beside it the program, what it does, and its source."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from explorer.board.editor import Tool
from explorer.features.your_code import words
from explorer.features.your_code.examples import STARTERS, WITH_A_BUG, Example
from explorer.features.your_code.watching import Watching
from explorer.features.your_code.words import Report
from explorer.formats.files import write_bytes
from explorer.playback.picture import OwnCode, Pane, Slide
from explorer.programs.output import printable
from explorer.programs.room import Terms
from explorer.programs.source import Source, Task, read_source
from explorer.solver.searches import Frontier
from explorer.ui.controls import transport
from explorer.ui.controls.board_control import EditingControl
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.panes import CodePane
from explorer.ui.controls.scene_controls import ROW, SceneControls
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.transport import Transport
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Confirmation
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.layout import board_and_panel
from explorer.ui.widgets import Button, Command, Figure, Widget, card, choices, label, progress, prose
from explorer.view.camera import Camera
from explorer.view.drawing import Drawing
from explorer.view.frontier import draw_frontiers, frontiers_height, own_frontier
from explorer.view.panes import aspect_of, set_caption
from explorer.view.rect import GAP, Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, HEADLINE, NOTE, TITLE, Paragraph

CLOSE_UP = 14  # squares across
LEAST_WORDS = 76  # the height of the report, so that the code stays put from step to step
LEAST_BELOW = 230  # the height that the report leaves to the code
ROOM_FOR_BOTH = 340  # the height of a card that holds the code and the frontier
NAME = TITLE._replace(size=18)
LANGUAGES = (
    "Python is followed as it is. C, C++ and Java take part by printing “take X Y” and “add X Y” "
    "on standard error."
)


class YourCodeTab(Tab):
    name = "Your code"

    def __init__(self, workspace: Workspace, files: FileDialogs, show_class: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._show_class = show_class
        self.student = ""  # whose row of a class was opened last, with their mark
        self.files, self.board = files, EditingControl(workspace)
        self.state = Watching(workspace.editor, workspace.pace)
        self._trusted: set[Path] = set()  # until the window closes
        self._close_up: tuple[Camera, Camera] | None = None  # the view before it, and itself
        self._scroll: tuple[object, int] | None = None  # the moment at which the user scrolled, and where to

    @property
    def takes_any_scene(self) -> bool:
        return self.state.task is Task.FUNCTION

    def ask_to_run(self, source: Source, arrive: Callable[[], None]) -> None:
        def run() -> None:
            self._trusted.add(source.path)
            self.state.open(source, may_clear=True)
            arrive()

        if source.path in self._trusted:
            run()
        else:
            text = words.warning(printable(source.name, 60), Terms().is_confined)
            self.workspace.dialogs.append(Confirmation("Run this program?", text, "Run", run))

    def arrive(self) -> None:
        self.workspace.editor.tool = Tool.ENDS

    def close(self) -> None:
        self.state.close(wait=True)

    def follow(self) -> None:
        if not self.takes_any_scene:  # then there is no switch to come back from painting with
            self.workspace.editor.tool = Tool.ENDS
        self.state.follow()
        self.board.follow(self.state.scene)
        self._follow_mistake()

    def _follow_mistake(self) -> None:
        """On a large board the view goes to the mistake, and back unless the user has moved it."""
        replay, (width, height) = self.state.replay, self.state.scene.size
        mistake = replay.recording.mistake if replay and replay.at_mistake and not replay.at_end else None
        if mistake and mistake.square and not self._close_up and max(width, height) > 2 * CLOSE_UP:
            x, y = mistake.square
            close = Camera(max(width, height) / CLOSE_UP, (x + 0.5) / width, (y + 0.5) / height)
            self._close_up, self.board.camera = (self.board.camera, close), close
        elif self._close_up and not mistake:
            (before, close), self._close_up = self._close_up, None
            self.board.camera = before if self.board.camera == close else self.board.camera

    def tick(self, dt: float) -> bool:
        return self.state.tick(dt)

    def title(self) -> str:
        state = self.state
        result = state.replay.title() if state.replay else ""
        return f"{printable(state.program.name, 40)}: {result}" if state.program and result else ""

    def slide(self) -> Slide:
        replay = self.state.replay
        caption = self.state.report().caption if self.state.program else words.WELCOME
        return Slide([self.state.picture()], caption, pane=Pane.CODE, film=replay.film if replay else None)

    def _open_example(self, example: Example) -> None:
        source = read_source(example.path)
        self.workspace.show_scene(example.scene, from_file=True)
        self.state.open_riddle(source)

    def _save_a_copy(self, example: Example) -> None:
        def write(path: Path) -> Saving:
            write_bytes(path, read_source(example.path).text.encode())
            self._trusted.add(path.absolute())
            self.state.open(read_source(path), at_once=True, may_clear=True)
            return Saving(f"Saved {path}. Change it in your editor: it runs again when you save it.")

        self.files.ask_where("Save a copy to work on", example.file, write)

    def _hunt_command(self) -> Command:
        if self.state.hunt:
            return Command("hunt", "Stop looking", self.state.stop_hunt, ("X",))
        tip = "Run the checker, and put its smallest failing case on the board (X)"
        is_open = bool(self.state.program)
        return Command("hunt", "Find a failure", self.state.find_a_failure, ("X",), is_open, tip=tip)

    def _mistake_command(self) -> Command:
        replay, command = self.state.replay, Command("mistake", "Show the first mistake", keys=("J",))
        if replay is None or replay.mistake_at is None:
            return command._replace(enabled=False)
        return command._replace(run=replay.show_mistake)

    def _close_command(self) -> Command:
        close = partial(self.state.open, None)
        return Command("close-program", "Close the program", close, ("Ctrl+W",), bool(self.state.program))

    def _class_command(self) -> Command:
        return Command("mark-class", "Mark a class…", self._show_class)

    def menu(self) -> list[Command]:
        state = self.state
        again = Command("run-again", "Run the program again", state.run_again, ("F9",), bool(state.program))
        return [again, self._class_command(), *SceneControls(self.workspace).history(), *super().menu()]

    def _transport(self) -> Transport:
        return Transport(self.workspace, self.state.replay, offers_layers=False)

    def keys(self) -> list[Command]:
        playing = self._transport().keys()
        return [self._hunt_command(), self._mistake_command(), self._close_command(), *playing]

    def widgets(self, area: Rect) -> list[Widget]:
        state, picture, presenting = self.state, self.state.picture(), self.workspace.presenting
        bottom = [] if presenting else self._transport().widgets(cut_bottom(area, transport.HEIGHT))
        rect, panel = board_and_panel(area, max(460, min(area.w * 0.44, 560)), aspect_of(picture))
        widgets, below = list[Widget](), Rect()
        if state.scene.own_graph:  # it stays, for a teacher who is only passing through this tab
            back = Command("plain-board", "Use the chessboard", state.plain_board)
            note = label(
                centred(rect, rect.w, 30).move(0, -40),
                "Programs run on a board, not on a graph.",
                NOTE,
                "centre",
            )
            return [card(rect), note, Button(centred(rect, 200, 38), back), *self._welcome(panel), *bottom]
        if state.program and not presenting:
            strip = cut_top(rect, ROW, gap=8)
            cut_left(strip, 28)
            below = cut_bottom(rect, max(0, rect.h - rect.w))
            widgets += SceneControls(self.workspace).short_strip(strip, with_ground=self.takes_any_scene)
        widgets.append(self.board.widget(rect, picture))
        if not (state.program and picture.own_code):
            return [*widgets, *self._welcome(panel), *bottom]
        widgets += self._program_card(cut_top(panel, 54, GAP), printable(state.program.name, 80))
        widgets += _report_card(panel, state.report(), self._footer())
        first = self._scroll[1] if self._scroll and self._scroll[0] == self._moment else None
        return [*widgets, *_code_card(panel, below, picture.own_code, first, self._scroll_to), *bottom]

    @property
    def _moment(self) -> object:
        """When it changes, the code pane goes back to the live line."""
        replay = self.state.replay
        return self.state.listing, replay, replay and replay.step

    def _scroll_to(self, line: int) -> None:
        self._scroll = self._moment, line

    def _program_card(self, rect: Rect, name: str) -> list[Widget]:
        row = inset(rect, 20, 10)
        row.w += 10
        close = Button(cut_right(row, 34, gap=4), self._close_command(), "flat", icon="cross")
        buttons = [Button(cut_right(row, 132, gap=8), self._hunt_command()), close]
        program = self.state.program
        notes = ["runs again when you save it", "runs on each save"]
        if isinstance(program, Source) and program.handed_in:
            back = Command("mark-class", "Back to the class", self._show_class, short="The class")
            buttons.insert(0, Button(cut_right(row, 100, gap=8), back))
            name, notes = self.student, [f"{name}, as it was handed in", name]
        elif not (isinstance(program, Source) and Terms().is_confined):
            notes = ["runs again when you save it, in no sandbox", "in no sandbox"]
        examples = {example.path: example for example in WITH_A_BUG}
        if isinstance(program, Source) and program.path in examples:
            save = partial(self._save_a_copy, examples[program.path])
            copy = Command("copy-example", "Save a copy to mend", save, short="Mend a copy…")
            buttons.insert(0, Button(cut_right(row, 128, gap=8), copy))
            notes = ["an example"]
        title = label(cut_left(row, min(row.w, text_width(name, NAME) + 4), gap=10), name, NAME)
        note = next((note for note in notes if text_width(note, NOTE) * 0.95 <= row.w), "")
        return [card(rect), title, label(row, note, NOTE), *buttons]

    def _footer(self) -> Callable[[Rect], list[Widget]] | None:
        state, replay, hunt = self.state, self.state.replay, self.state.hunt
        if hunt:
            return lambda row: [progress(centred(row, row.w, 10), hunt.share)]
        if state.misfit:
            command = Command("plain-board", "Use a knight on an empty board", state.plain_board)
        elif replay and replay.at_end and replay.mistake_at not in (None, replay.last):
            command = self._mistake_command()
        else:
            return None
        return lambda row: [Button(cut_left(row, 250), command)]

    def _welcome(self, panel: Rect) -> list[Widget]:
        inner = inset(panel, 20, 14)
        text = [*set_caption(words.WELCOME), Paragraph(LANGUAGES, NOTE, 6)]
        widgets = [prose(cut_top(inner, prose_height(text, inner.w), gap=10), text)]
        left, middle, right = columns(cut_top(inner, 38), 3, gap=8)
        titles = {starter: starter.title for starter in STARTERS}
        starters = choices("starter", titles, None, self._save_a_copy)
        open_program = Command("open-program", "Open a program…", partial(self.files.ask_to_open, False))
        widgets += [
            Button(left, open_program, "primary"),
            self.workspace.menu_button(middle, Command("starter", "Copy a starter"), lambda: starters),
            Button(right, self._class_command()),
        ]
        widgets.insert(0, card(cut_top(panel, inner.y + 18 - panel.y, GAP)))
        rect = cut_top(panel, min(panel.h, 64 + 44 * len(WITH_A_BUG)))
        inner = inset(rect, 20, 12)
        widgets += [card(rect), label(cut_top(inner, 32, gap=6), "Or find the bug in one of these", TITLE)]
        height = min(38, inner.h / len(WITH_A_BUG) - 6)
        for example in WITH_A_BUG:
            command = Command(f"example-{example.file}", example.title, partial(self._open_example, example))
            widgets.append(Button(cut_top(inner, height, gap=6), command))
        return widgets


def _report_card(panel: Rect, report: Report, footer: Callable[[Rect], list[Widget]] | None) -> list[Widget]:
    """Return the report, cut from the top of the panel."""
    (headline, lines, _), inner = report.caption, inset(panel, 20, 10)
    style, top, widgets = HEADLINE._replace(role=report.tone), cut_top(inner, 40), list[Widget]()
    if icon := {"good": "tick", "bad": "cross"}.get(report.tone):
        place = cut_left(top, 24, gap=8)

        def paint(drawing: Drawing) -> None:
            drawing.icon(icon, place.center, 28, getattr(drawing.theme, report.tone))

        widgets.append(Figure(place, paint))
    size = min(style.size, style.size * 0.97 * top.w / max(1, text_width(headline, style)))
    widgets.append(label(top, headline, style._replace(size=max(20, size))))
    paragraphs = [Paragraph(line, BODY._replace(role="muted") if n else BODY) for n, line in enumerate(lines)]
    least, most = LEAST_WORDS - 40 * bool(footer), max(LEAST_WORDS, inner.h - LEAST_BELOW - 40 * bool(footer))
    height = min(max(least, prose_height(paragraphs, inner.w)), most)
    widgets.append(prose(cut_top(inner, height), paragraphs))
    if footer:
        cut_top(inner, 6)
        widgets += footer(cut_top(inner, 34))
    return [card(cut_top(panel, inner.y + 12 - panel.y, GAP)), *widgets]


def _code_card(
    rect: Rect, below_board: Rect, own: OwnCode, first: int | None, scroll_to: Callable[[int], None]
) -> list[Widget]:
    """The frontier is under the code or, where that would leave few lines, under the board if it fits."""
    inner, widgets, spare = inset(rect, 20, 12), [card(rect)], inset(below_board, 8, 6)
    kinds = [Frontier.QUEUE] * len(own.frontiers)
    needed = frontiers_height(kinds, min(18, spare.w / 24))
    if own.frontiers and rect.h < ROOM_FOR_BOTH and 0 < needed <= spare.h:
        widgets.append(_frontiers(cut_top(spare, needed), own))
    elif own.frontiers:
        height = min(frontiers_height(kinds, min(18, inner.w / 26)), inner.h * 0.45)
        widgets.append(_frontiers(cut_bottom(inner, height, gap=10), own))
        rule = cut_bottom(inner, 1, gap=6)
        widgets.append(Figure(rule, lambda drawing: drawing.box(rule, drawing.theme.border)))
    if not own.listing.lines:
        return [*widgets, label(inner, "A command has no source to show.", NOTE, "centre")]
    return [*widgets, CodePane(inner, own, first=first, scroll_to=scroll_to)]


def _frontiers(rect: Rect, own: OwnCode) -> Widget:
    return Figure(rect, lambda drawing: draw_frontiers(drawing, rect, list(map(own_frontier, own.frontiers))))
