"""Play on screen: the puzzles, as a child meets them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from explorer.board.scene import Scene
from explorer.features.club.playing import Playing
from explorer.features.club.ui import numbers
from explorer.features.club.ui.panel import words_and_score
from explorer.features.club.ui.table import Table
from explorer.playback.picture import Bookmark, Slide
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.puzzle import PuzzleSet
from explorer.ui.controls.answering import AnsweringControl
from explorer.ui.controls.file_dialogs import FileDialogs
from explorer.ui.controls.names import name_button
from explorer.ui.controls.tab import PLAY, OpenInExplore, Tab, explore_command
from explorer.ui.controls.workspace import Workspace
from explorer.ui.layout import board_and_panel
from explorer.ui.widgets import Button, Command, Widget, card
from explorer.view.camera import Camera
from explorer.view.puzzle_pictures import film_of
from explorer.view.rect import GAP, Rect, columns, cut_bottom, cut_left, cut_top, inset
from explorer.view.text import CONTROL

LARGE = CONTROL._replace(size=20)
ONWARD_KEYS = ("Space", "Enter", "PageDown")


class Doors(NamedTuple):
    """To the other parts of the program."""

    explore: OpenInExplore
    maker: Callable[[PuzzleSet | None], None]
    games: Callable[[], None]


class PuzzleControl(AnsweringControl):
    def __init__(self, workspace: Workspace, playing: Playing) -> None:
        super().__init__(workspace, playing.click, playing.piece)
        self._playing = playing

    def release(self) -> None:
        was_carried = self.is_carrying
        super().release()
        if was_carried:
            self._playing.attempt.put_down()


class PuzzlesTab(Tab):
    name = PLAY
    board: PuzzleControl
    foot = 100

    def __init__(self, workspace: Workspace, files: FileDialogs, doors: Doors) -> None:
        super().__init__(workspace)
        self.files, self.doors, self.state = files, doors, Playing(workspace.club, workspace.sets)
        self.board = PuzzleControl(workspace, self.state)
        self._followed: object = None

    def arrive(self) -> None:
        self.workspace.club.refresh()
        self.workspace.sets.refresh()

    def follow(self) -> None:
        self.state.follow()
        attempt = self.state.attempt
        self.board.follow(attempt.puzzle.scene)
        if attempt is not self._followed:
            self._followed, self.board.camera = attempt, Camera(flipped=attempt.puzzle.flipped)
            self.board.cursor = attempt.puzzle.start

    def tick(self, dt: float) -> bool:
        return self.state.attempt.tick(dt)

    @property
    def scene(self) -> Scene:
        return self.state.attempt.puzzle.scene

    @property
    def puzzle_set(self) -> PuzzleSet:
        return self.state.puzzle_set

    def slide(self) -> Slide:
        attempt = self.state.attempt
        return Slide([attempt.picture()], attempt.caption(), film=lambda: film_of(answer_to(attempt.puzzle)))

    def menu(self) -> list[Command]:
        scene = self.state.attempt.as_scene()
        explore = explore_command(self.doors.explore, lambda: Bookmark(scene or self.scene))
        return [self._table(), *self._for_the_coach(), explore._replace(enabled=bool(scene)), *super().menu()]

    def keys(self) -> list[Command]:
        state = self.state
        return [
            Command(
                "puzzle-before",
                "The puzzle before",
                partial(state.choose, state.number - 1),
                ("Left", "PageUp"),
                state.number > 0,
            ),
            Command(
                "puzzle-after",
                "The next puzzle",
                partial(state.choose, state.number + 1),
                ("Right", "PageDown"),
                not state.is_last,
            ),
        ]

    def _show_table(self) -> None:
        self.arrive()
        sets = list(dict.fromkeys((*self.workspace.sets.own, *ready_sets())))
        self.workspace.dialogs.append(Table(self.workspace, self.files, sets))

    def _table(self) -> Command:
        return Command("table", "Everyone’s stars…", self._show_table, ("Ctrl+L",))

    def _for_the_coach(self) -> list[Command]:
        """Their keys need Ctrl, so that a child at the keyboard stays with the puzzles."""
        is_own = self.puzzle_set not in ready_sets()
        change = "Change this set…" if is_own else "Change a copy of this set…"
        return [
            Command("new-set", "Make your own set…", partial(self.doors.maker, None), ("Ctrl+M",)),
            Command("change-set", change, partial(self.doors.maker, self.puzzle_set), ("Ctrl+K",)),
            Command("class-games", "Games for a class…", self.doors.games, ("Ctrl+G",)),
        ]

    def _sets(self) -> list[Command]:
        state = self.state
        state.sets.refresh()
        sets = [
            Command(f"set-{number}", it.title, partial(state.choose_set, it), checked=it == state.puzzle_set)
            for number, it in enumerate(state.sets.all, 1)
        ]
        return [*sets, *self._for_the_coach()]

    def widgets(self, area: Rect) -> list[Widget]:
        attempt = self.state.attempt
        rect, panel = board_and_panel(area, narrowest=min(436, area.w * 0.42))
        widgets = [self.board.answer_board(rect, attempt.picture())]
        widgets += self._choice(cut_top(panel, 82 + numbers.DISC + numbers.STARS, GAP))
        inner = inset(panel, 20, 18)
        row, commands = cut_bottom(inner, 56, gap=10), self._commands()
        widgets += [card(panel), *words_and_score(inner, attempt, bool(self.workspace.club.name))]
        for place, command in zip(columns(row, len(commands), gap=10), commands, strict=True):
            widgets.append(
                button := Button(place, command, "primary" if "Space" in command.keys else "outlined")
            )
            button.style = LARGE
        return widgets

    def _choice(self, rect: Rect) -> list[Widget]:
        state, inner = self.state, inset(rect, 20, 16)
        top = cut_top(inner, 38, gap=16)
        name = name_button(self.workspace, cut_left(top, top.w * 0.35, gap=12), [self._table()])
        command = Command("sets", "Choose the puzzles", keys=("W",), short=state.puzzle_set.title)
        sets = self.workspace.menu_button(top, command, self._sets)
        name.style = sets.style = LARGE._replace(size=18)
        return [card(rect), name, sets, *numbers.numbers(inner, state.stars, state.number, state.choose)]

    def _commands(self) -> list[Command]:
        state, attempt = self.state, self.state.attempt
        if attempt.stars:
            again = Command("try-again", "Try again", state.start_over, ("R",))
            onward = Command("next-puzzle", "Next set" if state.is_last else "Next", state.go_on)
            if attempt.was_too_long:
                return [again._replace(keys=(*ONWARD_KEYS, "R")), onward._replace(keys=("Right",))]
            return [again, onward._replace(keys=ONWARD_KEYS)]
        can_undo = bool(attempt.moves) and not attempt.is_done
        return [
            Command("undo", "Undo", attempt.undo, ("Ctrl+Z", "Backspace"), can_undo, repeats=True),
            Command("hint", "Hint", attempt.next_hint, ("H",), attempt.has_hint),
            Command("start-over", "Start over", state.start_over, ("R",)),
        ]
