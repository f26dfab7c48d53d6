"""Predict the layer on screen, and the way back to the puzzles."""

from collections.abc import Callable
from functools import partial

from explorer.features.club.prediction import OWN_SCENE, Predicting
from explorer.features.club.rounds import LEVELS, seed_after
from explorer.features.club.ui.puzzles import ONWARD_KEYS, SEED
from explorer.playback.picture import Bookmark, Slide
from explorer.ui.controls.board_control import AnsweringControl
from explorer.ui.controls.tab import PLAY, OpenInExplore, Tab, explore_command
from explorer.ui.controls.workspace import Workspace
from explorer.ui.field import Field
from explorer.ui.layout import board_and_panel, is_narrow
from explorer.ui.widgets import Button, Command, Widget, card, label, prose
from explorer.view.panes import set_caption
from explorer.view.rect import GAP, Rect, columns, cut_bottom, cut_right, cut_top, inset
from explorer.view.text import HEADLINE, SMALL, TITLE


class PredictionTab(Tab):
    name = PLAY
    board: AnsweringControl

    def __init__(self, workspace: Workspace, explore: OpenInExplore, to_puzzles: Callable[[], None]) -> None:
        super().__init__(workspace)
        self.explore, self.to_puzzles, self.state = explore, to_puzzles, Predicting(workspace.editor)
        self.board = AnsweringControl(workspace, self.state.click, lambda: None)
        self._followed = self.state.game

    def arrive(self) -> None:
        self.state.take_own_scene()

    def follow(self) -> None:
        if self.state.game is not self._followed:
            self._followed = self.state.game
            self.board.fit()
        self.board.follow(self.state.game.scene)

    def tick(self, dt: float) -> bool:
        return self.state.game.tick(dt)

    def slide(self) -> Slide:
        return Slide([self.state.game.picture()], self.state.game.caption())

    def widgets(self, area: Rect) -> list[Widget]:
        state, game = self.state, self.state.game
        rect, panel = board_and_panel(area, narrowest=400 if is_narrow(area) else 436)
        widgets = [self.board.answer_board(rect, game.picture())]
        if not self.workspace.presenting:
            widgets += self._set_up(cut_top(panel, 138, GAP))
        score = cut_top(panel, 86, GAP)
        widgets.append(card(score))
        figures = {
            "Marked": str(len(game.marking.marked)),
            "Layers with no mistake": f"{game.perfect_layers} of {game.layers}",
        }
        for at, (name, figure) in zip(columns(inset(score, 20, 12), 2, gap=14), figures.items(), strict=True):
            widgets += [label(cut_top(at, 20), name, SMALL), label(at, figure, HEADLINE)]
        inner = inset(panel, 20, 16)
        left, right = columns(cut_bottom(inner, 36, gap=10), 2, gap=10)
        return [
            *widgets,
            card(panel),
            Button(cut_bottom(inner, 44, gap=10), self._onward(), "primary"),
            prose(inner, set_caption(game.caption(), 1.2)),
            Button(left, Command("start-over", "Start over", state.start_over, ("R",))),
            Button(right, self._look_closer()),
        ]

    def _set_up(self, rect: Rect) -> list[Widget]:
        state, inner = self.state, inset(rect, 20, 17)
        top = cut_top(inner, 36, gap=12)
        back = Command("puzzles", "Back to the puzzles", self.to_puzzles, ("P",))
        levels = {level: f"Level {level}" for level in range(1, len(LEVELS) + 1)}
        levels[OWN_SCENE] = "The scene in Explore"
        items = [
            Command(f"level-{level}", text, partial(state.choose_level, level), checked=level == state.level)
            for level, text in levels.items()
        ]
        left_name, right_name = columns(cut_top(inner, 20), 2, gap=14)
        left, right = columns(inner, 2, gap=14)
        level = Command("level", "Round", keys=("W",), short=levels[state.level])
        return [
            card(rect),
            Button(cut_right(top, 164, gap=10), back),
            label(top, "Predict the layer", TITLE),
            label(left_name, "Round", SMALL),
            self.workspace.menu_button(left, level, lambda: items),
            label(right_name, "Seed: share it with the class", SMALL),
            Field(right, SEED, str(state.seed), state.type_seed),
        ]

    def _look_closer(self) -> Command:
        game = self.state.game
        if game.finished:
            watch = partial(self.explore, Bookmark(game.scene))
            return Command("watch", "Watch the search", watch, ("V", "O"))
        return explore_command(self.explore, game.bookmark)

    def _onward(self) -> Command:
        """Return the obvious thing to do next."""
        state, game = self.state, self.state.game
        if not game.finished and game.marking.checked:
            return Command("next-layer", "Next layer", game.advance, ONWARD_KEYS)
        if not game.finished:
            return Command("check", "Check", game.advance, ONWARD_KEYS)
        if 0 < state.level < len(LEVELS):
            next_level = partial(state.choose_level, state.level + 1)
            return Command("next-level", "Next level", next_level, ONWARD_KEYS)
        return Command(
            "new-rounds", "New rounds", partial(state.start, 1, seed_after(state.seed)), ONWARD_KEYS
        )
