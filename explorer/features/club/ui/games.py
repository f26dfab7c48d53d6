"""The games for a class on screen, and the way back to the puzzles."""

from collections.abc import Callable
from functools import partial

from explorer.features.club.games import LEVELS, MAX_SEED, OWN_SCENE, GameKind, Games, Prediction
from explorer.features.club.ui.puzzles import ONWARD_KEYS
from explorer.playback.challenge import Challenge
from explorer.playback.picture import Bookmark, Slide
from explorer.ui.controls.board_control import AnsweringControl
from explorer.ui.controls.tab import PLAY, OpenInExplore, Tab, explore_command
from explorer.ui.controls.workspace import Workspace
from explorer.ui.field import Field
from explorer.ui.layout import board_and_panel, is_narrow
from explorer.ui.widgets import Button, Command, Widget, card, label, next_choice, prose, segments
from explorer.view.panes import set_caption
from explorer.view.rect import GAP, Rect, columns, cut_bottom, cut_left, cut_top, inset
from explorer.view.text import HEADLINE, SMALL


class GamesTab(Tab):
    name = PLAY
    board: AnsweringControl

    def __init__(self, workspace: Workspace, explore: OpenInExplore, to_puzzles: Callable[[], None]) -> None:
        super().__init__(workspace)
        self.explore, self.to_puzzles, self.state = explore, to_puzzles, Games(workspace.editor)
        self.board = AnsweringControl(workspace, self.state.click, self.state.piece)
        self._followed = self.state.game

    def arrive(self) -> None:
        self.state.take_own_scene()

    def follow(self) -> None:
        if self.state.game is not self._followed:
            self._followed = self.state.game
            self.board.fit()
        self.board.follow(self.state.game.scene)

    def tick(self, dt: float) -> bool:
        return self.state.tick(dt)

    def slide(self) -> Slide:
        return Slide([self.state.game.picture()], self.state.game.caption())

    def _kinds(self) -> list[Command]:
        state = self.state
        return [
            Command(f"game-{number}", kind.value, partial(state.switch, kind), checked=kind is state.kind)
            for number, kind in enumerate(GameKind, 1)
        ]

    def keys(self) -> list[Command]:
        return [Command("next-game", "Next game", next_choice(self._kinds()).run, ("Q",))]

    def widgets(self, area: Rect) -> list[Widget]:
        state, game = self.state, self.state.game
        rect, panel = board_and_panel(area, narrowest=400 if is_narrow(area) else 436)
        widgets = [self.board.answer_board(rect, game.picture())]
        if not self.workspace.presenting:
            widgets += self._set_up(cut_top(panel, 138, GAP))
        score = cut_top(panel, 86, GAP)
        widgets.append(card(score))
        for at, (name, figure) in zip(columns(inset(score, 20, 12), 3), state.figures(), strict=False):
            widgets += [label(cut_top(at, 20), name, SMALL), label(at, figure, HEADLINE)]
        inner, commands = inset(panel, 20, 16), self._commands()
        others = cut_bottom(inner, 36, gap=10)
        left, right = columns(cut_bottom(inner, 42, gap=10), 2, gap=10)
        widgets += [card(panel), prose(inner, set_caption(game.caption(), 1.2))]
        widgets += map(Button, columns(others, len(commands), gap=10), commands)
        widgets.append(Button(left, self._look_closer()))
        return [*widgets, Button(right, onward, "primary")] if (onward := self._onward()) else widgets

    def _set_up(self, rect: Rect) -> list[Widget]:
        state, inner = self.state, inset(rect, 20, 17)
        top = cut_top(inner, 36, gap=12)
        back = Command("puzzles", "Back to the puzzles", self.to_puzzles, ("P",), short="Puzzles")
        levels = {level: f"Level {level}" for level in range(1, len(LEVELS) + 1)}
        levels[OWN_SCENE] = "The scene in Explore"
        items = [
            Command(f"level-{level}", text, partial(state.choose_level, level), checked=level == state.level)
            for level, text in levels.items()
        ]
        left_name, right_name = columns(cut_top(inner, 20), 2, gap=14)
        left, right = columns(inner, 2, gap=14)
        level = Command("level", "Round", keys=("W",), short=levels[state.level])
        seed = Command("seed", "Type a seed for the rounds", keys=("S",))
        return [
            card(rect),
            Button(cut_left(top, 84, gap=10), back),
            *segments(top, self._kinds(), key="Q"),
            label(left_name, "Round", SMALL),
            self.workspace.menu_button(left, level, lambda: items),
            label(right_name, "Seed: share it with the class", SMALL),
            Field(right, seed, str(state.seed), state.type_seed),
        ]

    def _commands(self) -> list[Command]:
        state, game = self.state, self.state.game
        start_over = Command("start-over", "Start over", state.start_over, ("R",))
        if not isinstance(game, Challenge):
            return [start_over]
        undo_keys = "Ctrl+Z", "Backspace", "PageUp"
        undo = Command("undo", "Undo", game.undo, undo_keys, game.moves > 0, repeats=True)
        clock = Command("clock", "Clock", state.toggle_clock, ("C",), checked=state.clock)
        hint = Command("hint", "Hint", game.next_hint, ("H",), not game.finished and game.hint < game.HINTS)
        return [undo, hint, start_over, clock]

    def _look_closer(self) -> Command:
        game = self.state.game
        if game.finished:
            watch = partial(self.explore, Bookmark(game.scene))
            return Command("watch", "Watch the search", watch, ("V", "O"))
        return explore_command(self.explore, game.bookmark)

    def _onward(self) -> Command | None:
        """Return the obvious thing to do next, if there is one."""
        state, game = self.state, self.state.game
        if isinstance(game, Prediction) and not game.finished:
            if game.marking.checked:
                return Command("next-layer", "Next layer", game.advance, ONWARD_KEYS)
            return Command("check", "Check", game.advance, ONWARD_KEYS)
        if not game.finished:
            return None
        if 0 < state.level < len(LEVELS):
            next_level = partial(state.choose_level, state.level + 1)
            return Command("next-level", "Next level", next_level, ONWARD_KEYS)
        new_rounds = partial(state.use_seed, (state.seed + 1) % MAX_SEED, 1)
        return Command("new-rounds", "New rounds", new_rounds, ONWARD_KEYS)
