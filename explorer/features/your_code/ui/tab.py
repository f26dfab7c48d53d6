"""Your code on screen: the board, and beside it the program, what it does, and its source."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from explorer.board.editor import Tool
from explorer.features.your_code import words
from explorer.features.your_code.close_up import CloseUp
from explorer.features.your_code.examples import STARTERS, WITH_A_BUG, Example
from explorer.features.your_code.ui.cards import code_card, report_card
from explorer.features.your_code.ui.own_input import InputPanel
from explorer.features.your_code.watching import Watching
from explorer.formats.files import write_bytes
from explorer.playback.picture import Pane, Slide
from explorer.programs.output import printable
from explorer.programs.room import Terms
from explorer.programs.source import Source, Task, read_source
from explorer.ui.controls import transport
from explorer.ui.controls.board_control import BoardControl, EditingControl
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.new_scenes import empty_board
from explorer.ui.controls.scene_controls import ROW, SceneControls
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.transport import Transport
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Confirmation
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.layout import board_and_panel
from explorer.ui.widgets import Button, Command, Widget, card, choices, label, progress, prose
from explorer.view.panes import aspect_of, set_caption
from explorer.view.rect import GAP, Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import NOTE, TITLE, Paragraph

NAME = TITLE._replace(size=18)
LANGUAGES = "Python needs no changes. In C, C++ or Java, print “take X Y” and “add X Y” on standard error."


class YourCodeTab(Tab):
    name = "Your code"

    def __init__(self, workspace: Workspace, files: FileDialogs, show_class: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._show_class = show_class
        self.student = ""  # whose row of a class was opened last, with their mark
        self.files, self.state = files, Watching(workspace.editor, workspace.pace)
        self._boards = (
            EditingControl(workspace),
            BoardControl(workspace, lambda square: None),
        )  # ours, its own
        self.board, self.input = self._boards[0], InputPanel(workspace, files, self.state)
        self._trusted: set[Path] = set()  # until the window closes
        self._close_up = CloseUp()
        self._scroll: tuple[object, int] | None = None  # the moment at which the user scrolled, and where to

    @property
    def takes_any_scene(self) -> bool:
        return self.state.task is Task.FUNCTION and not self.state.has_own_input

    def takes_file(self, path: Path) -> bool:
        return self.state.is_on_its_input and self.input.takes_file(path)

    def takes_text(self, text: str) -> bool:
        if self.state.is_on_its_input:
            self.input.paste(text)
        return self.state.is_on_its_input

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
        self.state.close()

    def follow(self) -> None:
        editor = self.workspace.editor
        if not self.takes_any_scene or editor.tool is Tool.COSTS:  # there is no switch to come back with
            editor.tool = Tool.ENDS
        self.state.follow()
        self.input.follow()
        self.board = self._boards[self.state.is_on_its_input]
        self.board.follow(self.state.shown_scene)
        self.board.camera = self._close_up.camera(self.state, self.board.camera)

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
        if self.state.has_own_input:
            is_open = is_open and bool(self.state.given.assignment)
            tip = "Run every case of the assignment, and show the smallest that fails (X)"
            tip = tip if is_open else "It needs an assignment, from “Choose input”"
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
        if state.is_on_its_input:
            return [again, self._class_command(), *self.board.commands()[:3]]
        give = partial(state.give, state.given)
        own = Command("own-input", "Give the program its own input", give, enabled=bool(state.program))
        return [again, own, self._class_command(), *SceneControls(self.workspace).history(), *super().menu()]

    def _transport(self) -> Transport:
        return Transport(self.workspace, self.state.replay, offers_layers=False)

    def keys(self) -> list[Command]:
        playing = self._transport().keys()
        board = [] if self.state.is_on_its_input else [empty_board(self.workspace)]
        return [self._hunt_command(), self._mistake_command(), self._close_command(), *board, *playing]

    def widgets(self, area: Rect) -> list[Widget]:
        state, picture, presenting = self.state, self.state.picture(), self.workspace.presenting
        bottom = [] if presenting else self._transport().widgets(cut_bottom(area, transport.HEIGHT))
        aspect = 1.15 if state.is_on_its_input else aspect_of(picture)
        rect, panel = board_and_panel(area, max(460, min(area.w * 0.44, 560)), aspect)
        widgets, below = list[Widget](), Rect()
        if state.is_on_its_input:
            widgets += self.input.widgets(rect, partial(self.board.widget, picture=picture))
        elif state.scene.own_graph:  # it stays, for a teacher who is only passing through this tab
            back = Command("plain-board", "Use the chessboard", state.plain_board)
            text = "A program brings its own graph, in its input."
            note = label(centred(rect, rect.w, 30).move(0, -40), text, NOTE, "centre")
            widgets += [card(rect), note, Button(centred(rect, 200, 38), back)]
        else:
            if state.program and not presenting:
                strip = cut_top(rect, ROW, gap=8)
                cut_left(strip, 28)
                below = cut_bottom(rect, max(0, rect.h - rect.w))
                widgets += SceneControls(self.workspace).short_strip(strip, with_ground=self.takes_any_scene)
            widgets.append(self.board.widget(rect, picture))
        if not (state.program and picture.own_code):
            return [*widgets, *self._welcome(panel), *bottom]
        widgets += self._program_card(cut_top(panel, 54, GAP), printable(state.program.name, 80))
        widgets += report_card(panel, state.report(), self._footer())
        first = self._scroll[1] if self._scroll and self._scroll[0] == self._moment else None
        return [*widgets, *code_card(panel, below, picture.own_code, first, self._scroll_to), *bottom]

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
            notes = ["runs again when you save it, with no sandbox", "no sandbox"]
        examples = {example.path: example for example in WITH_A_BUG}
        if isinstance(program, Source) and program.path in examples:
            save = partial(self._save_a_copy, examples[program.path])
            copy = Command("copy-example", "Save a copy to fix", save, short="Fix a copy…")
            buttons.insert(0, Button(cut_right(row, 128, gap=8), copy))
            notes = ["an example"]
        title = label(cut_left(row, min(row.w, text_width(name, NAME) + 4), gap=10), name, NAME)
        note = next((note for note in notes if text_width(note, NOTE) * 0.95 <= row.w), "")
        return [card(rect), title, label(row, note, NOTE), *buttons]

    def _footer(self) -> Callable[[Rect], list[Widget]] | None:
        state, replay, hunt = self.state, self.state.replay, self.state.hunt
        if hunt:
            return lambda row: [progress(centred(row, row.w, 10), hunt.share)]
        if state.misfit and not state.scene.own_graph:
            command = Command("plain-board", "Use a knight on an empty board", state.plain_board)
        elif state.has_own_input and not (replay or state.is_busy or state.given.text):
            command = Command("use-board", "No, it is for the knight", state.use_the_board)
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
