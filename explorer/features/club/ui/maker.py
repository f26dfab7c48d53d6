"""The maker on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from explorer.board.square import Size
from explorer.features.club.making import Maker
from explorer.features.club.ui.palette import MakerControl, palette
from explorer.features.club.ui.puzzles import numbers
from explorer.formats.games import scene_of
from explorer.playback.picture import Slide
from explorer.puzzles.puzzle import AIMS, MAX_INSTRUCTION, Goal, PuzzleSet
from explorer.ui.controls.file_dialogs import FileDialogs
from explorer.ui.controls.game_dialog import GameDialog
from explorer.ui.controls.tab import PLAY, Tab
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.dialogs import Confirmation, Question
from explorer.ui.field import Field
from explorer.ui.layout import board_and_panel, is_narrow
from explorer.ui.text_area import TextArea
from explorer.ui.widgets import Button, Command, Widget, card, label, prose
from explorer.view.camera import Viewport
from explorer.view.panes import set_caption
from explorer.view.rect import GAP, Rect, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import NOTE, Paragraph

ROW = 34
SIDES = (4, 5, 6, 7, 8, 10, 12)  # of the boards on offer. A scene of Explore brings any other
_GOALS = AIMS | {Goal.IN_ORDER: "Collect the stars in order"}
_HOW = (
    "The child moves the piece in the blue frame. Click another piece to choose that one. "
    "To remove something, drag it off the board."
)


class SetActions(NamedTuple):
    play: Callable[[PuzzleSet | None], None]
    print: Callable[[PuzzleSet], None]


class MakerTab(Tab):
    name = PLAY
    board: MakerControl
    foot = 250

    def __init__(self, workspace: Workspace, files: FileDialogs, actions: SetActions) -> None:
        super().__init__(workspace)
        self.files, self.actions, self.state = files, actions, Maker(workspace.sets)
        self.board = MakerControl(workspace, self.state)

    def follow(self) -> None:
        self.state.follow()
        self.board.follow(self.state.verdict.ground)
        self.board.camera = self.board.camera._replace(flipped=self.state.draft.flipped)

    def tick(self, dt: float) -> bool:
        return self.state.verdict.tick()

    @property
    def puzzle_set(self) -> PuzzleSet:
        return self.state.version.puzzle_set

    def with_set(self, use: Callable[[PuzzleSet], None]) -> None:
        """Use the set, after asking what becomes of a puzzle on the board that is not in it."""
        state, chosen = self.state, self.state.version.chosen
        if not state.has_loose_puzzle:
            use(self.puzzle_set)
            return

        def after(settle: Callable[[], None]) -> None:
            settle()
            use(self.puzzle_set)

        if state.only_rewords:  # new words are surely meant to be used
            after(state.replace_chosen)
            return
        answers = [Command("add", "Add it to the set", partial(after, state.add))]
        if chosen is not None:
            swap = partial(after, state.replace_chosen)
            answers.append(Command("replace", f"Replace puzzle {chosen + 1} with it", swap))
        answers.append(Command("leave-out", "Leave it out", partial(after, state.leave_out)))
        text = "The puzzle on the board is not in the set yet."
        self.workspace.dialogs.append(Question("What about this puzzle?", text, answers))

    def slide(self) -> Slide:
        return Slide([self.state.verdict.picture()], self.state.verdict.caption)

    def menu(self) -> list[Command]:
        has_puzzles = bool(self.state.puzzles)
        delete = Command("delete-set", "Delete this set…", self._ask_to_delete, enabled=has_puzzles)
        return [delete, *super().menu()]

    def _ask_to_delete(self) -> None:
        text = f"“{self.puzzle_set.title}” will be taken off the list. If you saved it as a file, that stays."
        self.workspace.dialogs.append(Confirmation("Delete this set?", text, "Delete", self.state.delete_set))

    def choose_from_game(self) -> None:
        if not (game := self.workspace.game):
            self._ask_for_game()
            return

        def take() -> None:
            self.state.take_scene(scene_of(game.position))

        dialog = GameDialog(self.workspace, game, take)
        dialog.open_another = self._ask_for_game
        self.workspace.dialogs.append(dialog)

    def _ask_for_game(self) -> None:
        self.files.ask_to_open(with_recent=False, title="Open a game (PGN) or a position")

    def _play(self, puzzle_set: PuzzleSet) -> None:
        self.state.keep()
        self.actions.play(puzzle_set if puzzle_set.puzzles else None)

    def widgets(self, area: Rect) -> list[Widget]:
        rect, panel = board_and_panel(area, narrowest=390 if is_narrow(area) else 436)
        board = self.board.widget(rect, self.state.verdict.picture())
        the_set = self._set_card(cut_bottom(panel, 3 * ROW + 48, GAP))
        return [board, *self._draft_card(panel, board.view), *the_set, *self.board.carried(board.view)]

    def _goals(self) -> list[Command]:
        draft = self.state.draft

        def choose(goal: Goal) -> None:
            self.state.change(replace(draft, goal=goal))

        return [
            Command(f"goal-{goal}", text, partial(choose, goal), checked=goal is draft.goal)
            for goal, text in _GOALS.items()
        ]

    def _sizes(self) -> list[Command]:
        draft = self.state.draft

        def choose(size: Size) -> None:
            self.state.change(draft.resized(size))

        sizes = sorted({draft.size, *(Size(side, side) for side in SIDES)})
        return [
            Command(f"size-{size.written}", str(size), partial(choose, size), checked=size == draft.size)
            for size in sizes
        ]

    def _draft_card(self, rect: Rect, view: Viewport) -> list[Widget]:
        state, draft, inner = self.state, self.state.draft, inset(rect, 18, 14)
        gap = 12 if inner.h > 420 else 7
        widgets = [card(rect), *palette(cut_top(inner, min(inner.w / 4, 112), gap), state, self.board, view)]
        left, right = columns(cut_top(inner, ROW, gap), 2, gap=8)
        goal = Command("goal", "The goal", keys=("W",), short=_GOALS[draft.goal])
        toggle = partial(state.change, replace(draft, is_safe=not draft.is_safe))
        text = "✓ Avoid attacked squares" if draft.is_safe else ""
        safe = Command("safe", "Avoid attacked squares", toggle, ("V",), checked=draft.is_safe, short=text)
        widgets += [self.workspace.menu_button(left, goal, self._goals), Button(right, safe)]
        tools = cut_top(inner, ROW, gap)
        game = Command("game", "Take a position from a game", self.choose_from_game, ("P",))
        size = Command("size", "The board’s size", keys=("X",), short=str(draft.size))
        widgets.append(self.workspace.menu_button(cut_left(tools, 96, gap=6), size, self._sizes))
        game = game._replace(short="From a game…" if inner.w > 390 else "Game…")
        widgets.append(Button(cut_left(tools, 120 if inner.w > 390 else 74, gap=6), game))
        widgets += map(Button, columns(tools, 3, gap=6), self._tools())
        widgets.append(self._instruction(cut_top(inner, 77 if inner.h > 290 else 56, gap)))
        buttons = self._adding(cut_bottom(inner, 42, gap))
        words = set_caption(state.verdict.caption)
        how = [Paragraph(_HOW, NOTE, 12)] if inner.h > 118 else []
        return [*widgets, prose(inner, words + how), *buttons]

    def _type_instruction(self, text: str) -> None:
        if len(text) == MAX_INSTRUCTION:
            self.workspace.notice = Notice(
                f"An instruction has room for {MAX_INSTRUCTION} characters.", seconds=5
            )
        self.state.type_instruction(text)

    def _instruction(self, rect: Rect) -> Widget:
        command = Command("instruction", "Your own instruction", keys=("I",))
        area = TextArea(rect, command, self.state.draft.instruction, self._type_instruction, has_breaks=False)
        area.longest, area.placeholder = MAX_INSTRUCTION, "Your own instruction to the child, if you like"
        return area

    def _tools(self) -> list[Command]:
        state = self.state
        return [
            self.board.flip_command()._replace(short="Flip"),
            Command("clear", "Clear the board", state.clear, ("C",), short="Clear"),
            Command("undo", "Undo", state.undo, ("Ctrl+Z",), bool(state.past), repeats=True),
        ]

    def _adding(self, rect: Rect) -> list[Widget]:
        state, chosen, is_new = self.state, self.state.version.chosen, bool(self.state.new_puzzle)
        add = Command("add", "Add to the set", state.add, ("A",), is_new)
        if chosen is None or not is_new:
            return [Button(rect, add, "primary")]
        change = self._replacing(chosen)
        if state.only_rewords:
            return [Button(rect, change, "primary")]
        left, right = columns(rect, 2, gap=8)
        return [Button(left, change), Button(right, add, "primary")]

    def _replacing(self, chosen: int) -> Command:
        words = "Keep these words for puzzle" if self.state.only_rewords else "Replace puzzle"
        return Command("replace", f"{words} {chosen + 1}", self.state.replace_chosen, ("R",))

    def _set_card(self, rect: Rect) -> list[Widget]:
        state, inner = self.state, inset(rect, 18, 14)
        top, bottom = cut_top(inner, ROW, gap=8), cut_bottom(inner, ROW, gap=8)
        words = "Play this set" if state.puzzles else "Back to the puzzles"
        play = Command("play-set", words, partial(self.with_set, self._play), ("Q",))
        door, name = Button(cut_right(top, 156, gap=8), play), label(cut_left(top, 34, gap=4), "Title", NOTE)
        title = Command("title", "The set’s title", keys=("T",))
        widgets = [card(rect), name, Field(top, title, self.puzzle_set.title, state.rename), door]
        widgets += numbers(inner, [0] * len(state.puzzles), state.version.chosen, state.choose)
        if not state.puzzles:
            widgets.append(label(inner, "The puzzles that you add will appear here.", NOTE, "centre"))
        commands = self._set_commands()
        return [*widgets, *map(Button, columns(bottom, len(commands), gap=6), commands)]

    def _set_commands(self) -> list[Command]:
        state, chosen, has_puzzles = self.state, self.state.version.chosen, bool(self.state.puzzles)
        is_chosen, has_before = chosen is not None, bool(chosen)
        has_after = is_chosen and chosen != len(state.puzzles) - 1
        earlier, later = partial(state.move_chosen, -1), partial(state.move_chosen, 1)
        remove, save = state.remove_chosen, partial(self.with_set, self.files.ask_to_save_set)
        print_set = partial(self.with_set, self.actions.print)
        return [
            Command("move-earlier", "Move this puzzle earlier", earlier, ("[",), has_before, short="Earlier"),
            Command("move-later", "Move this puzzle later", later, ("]",), has_after, short="Later"),
            Command("remove", "Remove this puzzle", remove, ("Delete",), is_chosen, short="Remove"),
            Command("save-set", "Save the set as a file", save, ("S",), has_puzzles, short="Save…"),
            Command("print-set", "Print the set", print_set, ("Ctrl+P",), has_puzzles, short="Print…"),
        ]
