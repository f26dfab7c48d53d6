"""Play: beat the solver, predict the layer, and the queen drill."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pygame import FRect

from explorer.board.scene import Scene
from explorer.controls.answering import AnsweringControl
from explorer.controls.tab import Tab
from explorer.controls.workspace import Workspace
from explorer.errors import InputError
from explorer.features.puzzles.drill import QueenDrill
from explorer.features.puzzles.rounds import LEVELS, round_for
from explorer.playback.picture import Caption, Picture
from explorer.questions.challenge import Challenge
from explorer.questions.marking import Prediction
from explorer.questions.walk import Walk
from explorer.ui.canvas import HEADLINE, SMALL
from explorer.ui.field import Field
from explorer.ui.form import Entry
from explorer.ui.layout import GAP, board_and_panel, columns, cut_bottom, cut_top, inset
from explorer.ui.widgets import Button, Command, Widget, card, label, prose, segments
from explorer.view.caption import set_caption

BEAT, PREDICT, DRILL = "Beat the solver", "Predict the layer", "Queen drill"
GAMES: dict[str, Callable[[Scene], Walk | Prediction]] = {
    BEAT: Challenge,
    PREDICT: Prediction,
    DRILL: lambda _: QueenDrill(),
}
OWN_SCENE = 0  # in place of a level
MAX_SEED = 999_999_999


class Round(NamedTuple):
    game: Walk | Prediction
    level: int
    seed: int


class Play(Tab):
    name = "Play"
    board: AnsweringControl

    def __init__(self, workspace: Workspace, watch: Callable[[Scene], None]) -> None:
        super().__init__(workspace)
        self.board = AnsweringControl(workspace, lambda square: self.game.click(square))
        self._watch = watch
        self.clock = False
        self._rounds: dict[str, Round] = {}  # each game's own, which waits while another is played
        self.start(BEAT, 1, 1)

    @property
    def game(self) -> Walk | Prediction:
        return self._rounds[self.kind].game

    @property
    def level(self) -> int:
        return self._rounds[self.kind].level

    @property
    def seed(self) -> int:
        return self._rounds[self.kind].seed

    def _new_round(self, kind: str, level: int, seed: int) -> Round:
        return Round(
            GAMES[kind](round_for(seed, level) if level else self.workspace.editor.scene), level, seed
        )

    def start(self, kind: str, level: int, seed: int) -> None:
        self._show(kind, self._new_round(kind, level, seed))

    def _show(self, kind: str, round: Round) -> None:
        self.kind, self._rounds[kind] = kind, round
        self.board.fit()

    def _switch(self, kind: str) -> None:
        if kind not in self._rounds:
            try:
                self.start(kind, self.level, self.seed)
            except InputError:  # the scene in Explore does not suit this game
                self.start(kind, 1, self.seed)
        elif kind != self.kind:
            self._show(kind, self._rounds[kind])
            self.arrive()

    def arrive(self) -> None:
        """A round of the scene in Explore follows that scene until it is begun."""
        if self.level == OWN_SCENE and self.kind != DRILL and not self.game.begun:
            with suppress(InputError):
                self._choose_level(OWN_SCENE)

    def _choose_level(self, level: int) -> None:
        if level != self.level or (level == OWN_SCENE and self.game.scene != self.workspace.editor.scene):
            self.start(self.kind, level, self.seed)

    def _use_seed(self, seed: int, level: int) -> None:
        """The other games take it up too, unless they are begun."""
        for kind, round in self._rounds.items():
            if round.level == OWN_SCENE:
                self._rounds[kind] = round._replace(seed=seed)
            elif kind != self.kind and not round.game.begun:
                self._rounds[kind] = self._new_round(kind, round.level, seed)
        self.start(self.kind, level, seed)

    def _reseed(self, text: str) -> None:
        seed = Entry("the seed", text).number
        if seed > MAX_SEED:
            raise InputError(f"the seed can be up to {MAX_SEED:,}")
        self._use_seed(seed, self.level or 1)

    def _toggle_clock(self) -> None:
        self.clock = not self.clock

    def tick(self, dt: float) -> bool:
        before = self._figures()
        return self.game.tick(dt) or self._figures() != before

    def slide(self) -> tuple[list[Picture], Caption]:
        return [self.game.picture()], self.game.caption()

    def keys(self) -> list[Command]:
        following = list(GAMES)[(list(GAMES).index(self.kind) + 1) % len(GAMES)]
        return [Command("Next game", partial(self._switch, following), ("Q",))]

    def widgets(self, area: FRect) -> list[Widget]:
        rect, panel = board_and_panel(area, narrowest=436)
        walking = isinstance(self.game, Walk) and not self.game.finished
        widgets = [self.board.answer_board(rect, self.game.picture(), walking)]
        if not self.workspace.presenting:
            widgets += self._set_up(cut_top(panel, 70 if self.kind == DRILL else 138, GAP))
        score = cut_top(panel, 86, GAP)
        widgets.append(card(score))
        for at, (name, figure) in zip(
            columns(inset(score, 20, 12), 3), self._figures().items(), strict=False
        ):
            widgets += [label(cut_top(at, 20), name, SMALL), label(at, figure, HEADLINE)]
        inner, commands, onward = inset(panel, 20, 16), self._commands(), self._onward()
        others = cut_bottom(inner, 36, gap=10)
        main = cut_bottom(inner, 42 if onward else 0, gap=10)
        widgets += [card(panel), prose(inner, set_caption(self.game.caption(), 1.2))]
        widgets += map(Button, columns(others, len(commands), gap=10), commands)
        for number, (at, command) in enumerate(
            zip(columns(main, len(onward) or 1, gap=10), onward, strict=False), 1
        ):
            widgets.append(Button(at, command, kind="primary" if number == len(onward) else "outlined"))
        return widgets

    def _set_up(self, rect: FRect) -> list[Widget]:
        inner = inset(rect, 20, 17)
        games = {
            kind: Command(kind, partial(self._switch, kind), checked=kind == self.kind) for kind in GAMES
        }
        widgets = [card(rect), *segments(cut_top(inner, 36, gap=12), games, key="Q")]
        if self.kind == DRILL:
            return widgets
        names, seed_note = cut_top(inner, 20), "Seed: share it with the class"
        levels = {level: f"Level {level}" for level in range(1, len(LEVELS) + 1)} | {
            OWN_SCENE: "The scene in Explore"
        }
        items = [
            Command(text, partial(self._choose_level, level), checked=level == self.level)
            for level, text in levels.items()
        ]
        (left, right), (left_name, right_name) = columns(inner, 2, gap=14), columns(names, 2, gap=14)
        return [
            *widgets,
            label(left_name, "Round", SMALL),
            self.workspace.menu_button(
                left, Command("Round", keys=("W",)), levels[self.level], lambda: items
            ),
            label(right_name, seed_note, SMALL),
            Field(
                right,
                Command("Type a seed for the rounds", keys=("S",)),
                str(self.seed),
                self._reseed,
            ),
        ]

    def _figures(self) -> dict[str, str]:
        game = self.game
        if isinstance(game, Prediction):
            return {
                "Marked": str(len(game.marking.marked)),
                "Layers right": f"{game.perfect_layers} of {game.layers}",
            }
        figures = {"Your moves": str(game.moves)}
        if isinstance(game, QueenDrill):
            figures["Visited"] = f"{game.visited} of {len(game.targets)}"
        elif isinstance(game, Challenge):
            figures["The solver’s"] = str(game.least) if game.finished else "?"
        if self.clock:
            figures["Time"] = "{}:{:02}".format(*divmod(int(game.seconds), 60))
        return figures

    def _commands(self) -> list[Command]:
        game = self.game
        commands = [Command("Start over", self._start_over, ("R",))]
        if isinstance(game, Walk):
            commands.insert(
                0, Command("Undo", game.undo, ("Ctrl+Z", "Backspace", "PageUp"), game.moves > 0, repeats=True)
            )
            commands.append(Command("Clock", self._toggle_clock, ("C",), checked=self.clock))
        if isinstance(game, Challenge):
            commands.insert(
                1, Command("Hint", game.next_hint, ("H",), not game.finished and game.hint < game.HINTS)
            )
        return commands

    def _start_over(self) -> None:
        self._show(self.kind, Round(GAMES[self.kind](self.game.scene), self.level, self.seed))

    def _onward(self) -> list[Command]:
        """The last of these is the obvious thing to do next."""
        game, keys = self.game, ("Space", "Enter", "PageDown")
        if isinstance(game, Prediction) and not game.finished:
            return [Command("Next layer" if game.marking.checked else "Check", game.advance, keys)]
        if not game.finished or self.kind == DRILL:
            return []
        watch = Command("Watch the search", partial(self._watch, game.scene), ("V",))
        if 0 < self.level < len(LEVELS):
            return [
                watch,
                Command("Next level", partial(self.start, self.kind, self.level + 1, self.seed), keys),
            ]
        return [
            watch,
            Command("New rounds", partial(self._use_seed, (self.seed + 1) % MAX_SEED, 1), keys),
        ]
