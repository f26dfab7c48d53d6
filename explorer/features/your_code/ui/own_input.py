"""In the board's place, for a program with an input of its own: its picture, its input and its output."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from explorer.features.your_code.given import Given, read_given
from explorer.features.your_code.ui.text_box import Scroll, TextBox
from explorer.features.your_code.watching import Watching
from explorer.formats.folders import check_plain_file, is_folder, natural_order
from explorer.programs.assignments.folder import is_assignment
from explorer.programs.assignments.opening import ready_folders
from explorer.programs.output import printable
from explorer.programs.own_input import tidy_input
from explorer.programs.source import Source, language_of
from explorer.ui.controls.file_dialogs import FileDialogs
from explorer.ui.controls.scene_controls import ROW
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import Command, Widget, between_arrows, choices, label, repeating
from explorer.view.rect import Rect, cut_bottom, cut_left, cut_right, cut_top
from explorer.view.text import CONTROL

INPUTS = (".txt", ".in", ".json", ".csv", ".dat", ".map")
BOXES = 148  # their height, with their headings
BOX = Command("input-text", "Edit the input", keys=("I",))
HEADING = CONTROL._replace(role="muted")


class InputPanel:
    def __init__(self, workspace: Workspace, files: FileDialogs, state: Watching) -> None:
        self.workspace, self.files, self.state = workspace, files, state
        self._scrolls, self._is_asking = (Scroll(), Scroll()), False

    def _give(self, given: Given) -> None:
        self._scrolls, self.workspace.next_focus = (Scroll(), Scroll()), ""
        self.state.give(given)

    def _open(self, path: Path) -> None:
        check_plain_file(path)
        self._give(read_given(path)._replace(assignment=self.state.given.assignment))

    def _ask_to_open(self) -> None:
        if isinstance(program := self.state.program, Source) and not program.handed_in:
            self.workspace.remember(folder=str(program.path.parent))
        self.files.ask_for("Open its input", INPUTS, self._open, takes_folders=False)

    def follow(self) -> None:
        """The box takes the keys when the input is asked for, and gives them back once there is one."""
        state = self.state
        is_asking = state.is_on_its_input and not (state.given.text or state.replay or state.is_busy)
        if is_asking and not self._is_asking:
            self.workspace.next_focus = BOX.id
        self._is_asking = is_asking

    def _leave(self) -> None:
        self.workspace.next_focus = ""

    def _assign(self, name: str | Path) -> None:
        self._give(Given(None, assignment=str(name)))

    def takes_file(self, path: Path) -> bool:
        """Take an input or an assignment. A program, a lesson or a class goes where it always does."""
        if is_folder(path) and is_assignment(path):
            self._assign(path)
        elif is_folder(path) or language_of(path.name) or path.suffix.lower() in (".zip", ".toml", ".pgn"):
            return False
        else:
            self._open(path)
        return True

    def paste(self, text: str) -> None:
        self._give(Given(tidy_input(text), assignment=self.state.given.assignment))
        self.state.typed = text

    def _sources(self) -> list[Command]:
        given, ask = self.state.given, self.files.ask_for
        ready = {name: f"Assignment: {name}" for name in ready_folders()}
        unassign = partial(self.state.give, given._replace(text=given.text or "", assignment=""))
        return [
            Command("open-input", "Open a file…", self._ask_to_open),
            Command(
                "typed-input",
                "What you last typed",
                partial(self.paste, self.state.typed),
                enabled=bool(self.state.typed),
            ),
            *choices("assignment", ready, given.assignment, self._assign),
            Command(
                "own-assignment", "Another assignment…", partial(ask, "Choose its folder", (), self._assign)
            ),
            Command("no-assignment", "No assignment", unassign, enabled=bool(given.assignment)),
            Command("use-board", "The knight’s board", self.state.use_the_board),
        ]

    def _cases(self) -> list[Command]:
        state = self.state
        names = {
            Given(case.given, None, state.given.assignment): printable(
                f"Case {case.name.removeprefix('data/')}", 60
            )
            for case in sorted(state.cases, key=lambda case: natural_order(case.name))
        }
        return choices("case", names, state.given, self._give)

    def _strip(self, rect: Rect) -> list[Widget]:
        state, menu = self.state, self.workspace.menu_button
        widgets: list[Widget] = [
            menu(cut_left(rect, 136, gap=8), Command("input", "Choose input"), self._sources)
        ]
        recording = state.replay and state.replay.recording
        if recording and (count := len(recording.diagnosis.following.searches)) > 1:
            at = recording.number
            back, on = (partial(state.choose_search, at + step) for step in (-1, 1))
            widgets += between_arrows(
                cut_right(rect, 200, gap=8),
                repeating("previous-search", "Previous search", back, "Ctrl+Left", at > 0),
                f"Search {at + 1} of {count}",
                repeating("next-search", "Next search", on, "Ctrl+Right", at + 1 < count),
            )
        if state.cases:
            name = next(
                (case.name for case in state.cases if case.given == state.given.text), "your own input"
            )
            short = printable(f"{Path(state.given.assignment).name}: {name.removeprefix('data/')}", 40)
            widgets.append(
                menu(cut_left(rect, min(rect.w, 300)), Command("case", "Case", short=short), self._cases)
            )
        return widgets

    def widgets(self, rect: Rect, picture: Callable[[Rect], Widget]) -> list[Widget]:
        """With no picture to show, the input and the output have all the room."""
        state, recording = self.state, self.state.replay and self.state.replay.recording
        if recording and recording.world and self.workspace.presenting:
            return [picture(rect)]
        rect = Rect(rect.x + 8, rect.y, rect.w - 8, rect.h - 12)
        widgets = self._strip(cut_top(rect, ROW, gap=8))
        if recording and recording.world:
            boxes = cut_bottom(rect, min(BOXES, rect.h * 0.3), gap=2)
            widgets.append(picture(rect))
            rect = boxes
        if recording:
            output = cut_right(rect, rect.w * 0.4, gap=10)
            case, heading = recording.diagnosis.case, "Output"
            if case and recording.diagnosis.verdict.fault:
                expected = recording.diagnosis.verdict.spelled(case.expected)
                heading = f"Output, which should be {printable(' '.join(expected.split()), 12)}"
            widgets.append(label(cut_top(output, 24), heading, HEADING))
            widgets.append(TextBox(output, Command("output", "Output"), recording.output, self._scrolls[1]))
        path = state.given.path
        title = label(
            cut_top(rect, 24), printable(f"Input, from {path.name}", 40) if path else "Input", HEADING
        )
        box = TextBox(rect, BOX, state.given.text or "", self._scrolls[0], state.type_input)
        box.done, box.paste = self._leave, self.paste
        box.placeholder = "Type or paste its input here"
        return [*widgets, title, box]
