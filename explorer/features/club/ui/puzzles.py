"""Play on screen: the puzzles as a child meets them, with few words, and those large."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from explorer.board.scene import Scene
from explorer.features.club.attempt import Attempt
from explorer.features.club.making import Maker
from explorer.features.club.playing import Playing
from explorer.features.club.results import FindLesson, Results
from explorer.features.club.rounds import BEAT, parse_seed
from explorer.features.club.ui.table import Table
from explorer.features.club.words import Words
from explorer.formats.results import MOST_STARS
from explorer.playback.picture import Bookmark, Slide
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.puzzle import Goal, PuzzleSet
from explorer.ui.controls.board_control import AnsweringControl
from explorer.ui.controls.file_dialogs import FileDialogs
from explorer.ui.controls.names import name_button
from explorer.ui.controls.tab import PLAY, OpenInExplore, Tab, explore_command
from explorer.ui.controls.workspace import Workspace
from explorer.ui.field import Field
from explorer.ui.fonts import prose_height
from explorer.ui.layout import board_and_panel
from explorer.ui.widgets import RADIUS, Button, Command, Figure, State, Widget, card, label
from explorer.view import symbols
from explorer.view.camera import Camera
from explorer.view.drawing import Drawing
from explorer.view.puzzle_pictures import film_of, instructed
from explorer.view.rect import GAP, Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, CONTROL, HEADLINE, NOTE, Font, Paragraph, Style
from explorer.view.theme import mix
from explorer.words import say

AIM, COUNT = HEADLINE._replace(size=40), HEADLINE._replace(size=58)
LINE, LARGE = BODY._replace(size=23, role="muted"), CONTROL._replace(size=20)
ONWARD_KEYS = ("Space", "Enter", "PageDown")
SEED = Command("seed", "Type a seed", keys=("S",), tip="The same seed gives everyone the same rounds (S)")
ACROSS = 8  # numbers of puzzles in their row
DISC, STARS = 42, 20  # the heights of a number, and of the stars under it


class _Number(Widget):
    def __init__(self, rect: Rect, command: Command, stars: int) -> None:
        super().__init__(rect, command)
        self.stars, self.text, self.is_chosen = stars, command.short, command.checked

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, side = drawing.theme, min(DISC, self.rect.w - 2, self.rect.h)
        disc = Rect(self.rect.centerx - side / 2, self.rect.y, side, side)
        fill, ink = mix(theme.card, theme.border, 0.8), theme.muted
        if self.is_chosen:
            fill, ink = theme.ink, theme.card
        elif self.stars:
            fill, ink = theme.good, theme.card
        drawing.box(disc, mix(fill, ink, 0.15 * bool(state.pointer)), side / 2)
        drawing.text(self.text, disc, Style(19, Font.BOLD), "centre", ink)
        for number in range(MOST_STARS if self.stars else 0):
            star = symbols.star(drawing.px(15), theme, is_full=number < self.stars)
            drawing.stamp(star, (disc.centerx + 14 * (number - 1), disc.bottom + 12))
        super().draw(drawing, state)


def numbers(
    rect: Rect, stars: Sequence[int], chosen: int | None, choose: Callable[[int], None]
) -> list[Widget]:
    """Return a number to click for each entry of `stars`. A long set shows the page of the chosen one."""
    count, rect = len(stars), rect.copy()

    def row(first: int, across: int) -> Iterator[Widget]:
        for place, at in zip(columns(rect, across), range(first, count), strict=False):
            command = Command(f"puzzle-{at + 1}", f"Puzzle {at + 1}", partial(choose, at), short=str(at + 1))
            yield _Number(place, command._replace(checked=at == chosen), stars[at])

    if count <= ACROSS:
        return list(row(0, ACROSS))
    across, height = ACROSS - 1, min(DISC, rect.h)
    first = (count - 1 if chosen is None else chosen) // across * across
    beyond = first + across
    earlier = Command("earlier-puzzles", "Earlier puzzles", partial(choose, first - 1), enabled=first > 0)
    later = Command("later-puzzles", "Later puzzles", partial(choose, beyond), enabled=beyond < count)
    back = Button(Rect(cut_left(rect, 28).x, rect.y, 26, height), earlier, "flat", "back")
    onward = Button(Rect(cut_right(rect, 28).x, rect.y, 26, height), later, "flat", "forward")
    return [back, *row(first, across), onward]


def _words_and_score(rect: Rect, attempt: Attempt, needs_name: bool) -> list[Widget]:
    caption, instruction = attempt.caption(), "" if attempt.stars else attempt.puzzle.instruction
    rect = centred(rect, rect.w, min(rect.h, 460 if instruction else 400))
    widgets = [label(cut_top(rect, 54, gap=6 if instruction else 2), caption.headline, AIM, "centre")]
    if instruction:
        widgets.append(_instruction(rect, instruction, most=rect.h - 100))
    style = LINE._replace(role="bad") if attempt.refusal or attempt.dead_end else LINE
    lines = cut_top(rect, 62, gap=4)
    widgets += [label(cut_top(lines, 31), line, style, "centre") for line in caption.lines]
    if attempt.stars:
        if needs_name:
            reminder = "Pick your name to keep your stars."
            widgets.append(label(cut_bottom(rect, 28), reminder, LINE._replace(size=19), "centre"))
        return [*widgets, Figure(rect, partial(_paint_stars, rect, attempt))]
    count, unit = _count(attempt)
    if rect.h < 88:
        return [*widgets, label(rect, f"{count} {unit}", LARGE, "centre")]
    if attempt.puzzle.goal in (Goal.STARS, Goal.CAPTURE_ALL) and attempt.puzzle.targets and rect.h >= 116:
        row = cut_top(rect, min(rect.h * 0.42, rect.h - 88))
        widgets.append(Figure(row, partial(_paint_targets, row, attempt)))
    rect = centred(rect, rect.w, 88)
    widgets.append(label(cut_top(rect, 64), count, COUNT, "centre"))
    return [*widgets, label(rect, unit, LINE._replace(size=20), "centre")]


def _instruction(rect: Rect, text: str, most: float) -> Widget:
    """Cut the coach's own words from the top, in the largest type at which they fit that height."""
    for size in (24, 22, 20, 18):
        words = [Paragraph(text, Style(size, Font.SEMIBOLD))]
        if (height := prose_height(words, rect.w - 20) + 14) <= most:
            break
    box = cut_top(rect, min(height, most), gap=6)

    def paint(drawing: Drawing) -> None:
        drawing.box(box, mix(drawing.theme.card, drawing.theme.focus, 0.1), RADIUS)
        drawing.prose(words, inset(box, 10, 7), centred=True)

    return Figure(box, paint)


def _count(attempt: Attempt) -> tuple[str, str]:
    """Return the large number, and the words under it."""
    puzzle = attempt.puzzle
    if puzzle.goal is Goal.TOUR:
        return str(len(attempt.route)), say(Words.OF_SQUARES, squares=len(puzzle.squares))
    if puzzle.goal is Goal.IN_ORDER:
        flags, reached = len(puzzle.stars), len(puzzle.stars) - len(attempt.state.left)
        return str(reached), say(Words.OF_FLAGS, flags=flags, moves=attempt.moves)
    return str(attempt.moves), say(Words.MOVES, moves=attempt.moves)


def _paint_targets(rect: Rect, attempt: Attempt, drawing: Drawing) -> None:
    """Paint a place for each target. Those that have been won come first."""
    puzzle, count = attempt.puzzle, len(attempt.puzzle.targets)
    won = [at for at in dict.fromkeys(state.square for state in attempt.route) if at in puzzle.targets]
    side = min(72, rect.h, rect.w / count)
    size = drawing.px(side * 0.92)
    for number, place in enumerate(columns(centred(rect, side * count, side), count)):
        if puzzle.goal is Goal.STARS:
            drawing.stamp(symbols.star(size, drawing.theme, number < len(won)), place.center)
        elif number < len(won):
            drawing.stamp(symbols.chessman(puzzle.men[won[number]], size), place.center)
        else:
            drawing.ring(centred(place, side * 0.6, side * 0.6), drawing.theme.outline, side, 2)


def _paint_stars(rect: Rect, attempt: Attempt, drawing: Drawing) -> None:
    """Paint the stars that were earned, which swell into their places, one after another."""
    side = min(124, rect.h, rect.w / MOST_STARS)
    for number, place in enumerate(columns(centred(rect, side * MOST_STARS, side), MOST_STARS)):
        drawing.stamp(symbols.star(drawing.px(side * 0.86), drawing.theme, is_full=False), place.center)
        part = min(1.0, attempt.celebration * 5 - number)
        if number < attempt.stars and part > 0:
            swell = round(part * (1 + 1.6 * (1 - part)), 1)
            drawing.stamp(symbols.star(drawing.px(side * 0.86 * swell), drawing.theme), place.center)


class Doors(NamedTuple):
    """The ways to the other parts of the program."""

    explore: OpenInExplore
    maker: Callable[[], Maker]
    prediction: Callable[[], None]
    puzzles: Callable[[], None]  # back here, as the results also open over Lessons
    find_lesson: FindLesson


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
    foot = 138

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
        caption = attempt.caption() if attempt.stars else instructed(attempt.caption(), attempt.puzzle)
        return Slide([attempt.picture()], caption, film=lambda: film_of(answer_to(attempt.puzzle)))

    def _explore(self) -> Command:
        scene = self.state.attempt.as_scene()
        explore = explore_command(self.doors.explore, lambda: Bookmark(scene or self.scene))
        return explore._replace(enabled=bool(scene))

    def menu(self) -> list[Command]:
        return [self._explore(), *super().menu()]

    def keys(self) -> list[Command]:
        state = self.state
        back, onward = partial(state.choose, state.number - 1), partial(state.choose, state.number + 1)
        return [
            Command("puzzle-before", "The puzzle before", back, ("Left", "PageUp"), state.number > 0),
            Command("puzzle-after", "The next puzzle", onward, ("Right", "PageDown"), not state.is_last),
            *self._making(),
            Command(
                "class-games", "Class games", lambda: self.workspace.top_menu(self._games()), ("Ctrl+G",)
            ),
            self._results(),
        ]

    def show_results(self) -> Table:
        workspace = self.workspace
        self.arrive()
        sets = list(dict.fromkeys((*workspace.sets.own, *ready_sets(), self.puzzle_set)))
        results = Results(workspace.club, sets, self.doors.find_lesson)
        workspace.dialogs.append(table := Table(workspace, self.files, results, self._go_to))
        return table

    def _go_to(self, puzzle_set: PuzzleSet, number: int) -> None:
        self.doors.puzzles()
        self.state.choose_set(puzzle_set)
        self.state.choose(number)

    def _making(self) -> list[Command]:
        maker, shown = self.doors.maker, (self.puzzle_set, self.state.number)
        new = Command("new-set", "Make your own set…", lambda: maker().begin(None), ("Ctrl+M",))
        change = Command("change-set", "Change this set…", lambda: maker().begin(*shown), ("Ctrl+K",))
        copy = Command("copy-set", "Change a copy of this set…", lambda: maker().begin_copy(*shown))
        is_own = self.puzzle_set in self.workspace.sets.own
        return [new, change, copy] if is_own else [new, copy._replace(keys=change.keys)]

    def _games(self) -> list[Command]:
        state, scene = self.state, self.workspace.editor.scene
        return [
            Command("beat", BEAT, partial(state.play_rounds, state.seed)),
            Command("own-scene", "Play the scene in Explore", partial(state.play_scene, scene)),
            Command("predict", "Predict the layer", self.doors.prediction),
        ]

    def _results(self) -> Command:
        return Command("table", "Results", self.show_results, ("Ctrl+L",))

    def _coach_row(self, rect: Rect) -> list[Widget]:
        """It is small and quiet, and its keys need Ctrl, so that a child stays with the puzzles."""
        heading = label(cut_left(rect, 92, gap=8), "For the coach", NOTE, "right") if rect.w > 400 else None
        making, games, results = columns(rect, 3, gap=8)
        make = Command("make", "Make puzzles", lambda: self.workspace.open_menu(making, self._making()))
        play = Command("class-games", "Class games", keys=("Ctrl+G",))
        buttons = [
            Button(making, make._replace(tip="Make a set of your own, or change this one (Ctrl+M, Ctrl+K)")),
            Button(games, play._replace(run=lambda: self.workspace.open_menu(games, self._games()))),
            Button(results, self._results()),
        ]
        for button in buttons:
            button.style = CONTROL._replace(size=15, role="muted")
        return [heading, *buttons] if heading else list(buttons)

    def _sets(self) -> list[Command]:
        state, shown = self.state, self.puzzle_set
        state.sets.refresh()
        return [
            Command(f"set-{number}", listed.title, partial(state.choose_set, listed), checked=listed == shown)
            for number, listed in enumerate(state.sets.all, 1)
        ]

    def widgets(self, area: Rect) -> list[Widget]:
        attempt = self.state.attempt
        rect, panel = board_and_panel(area, narrowest=min(436, area.w * 0.42))
        widgets = [self.board.answer_board(rect, attempt.picture())]
        widgets += self._choice(cut_top(panel, 82 + DISC + STARS + 44 * self.state.has_seed, GAP))
        for_the_coach = [] if self.workspace.presenting else self._coach_row(cut_bottom(panel, 28, gap=10))
        inner = inset(panel, 20, 18)
        row, commands = cut_bottom(inner, 56, gap=10), self._commands()
        widgets.append(card(panel))
        if attempt.stars and self.state.is_class_game:
            watch = self._explore()._replace(label="Watch the solver’s search", keys=("V", "O"))
            widgets.append(Button(cut_bottom(inner, 34, gap=6), watch))
        widgets += _words_and_score(
            inner, attempt, not (self.state.is_class_game or self.workspace.club.name)
        )
        for place, command in zip(columns(row, len(commands), gap=10), commands, strict=True):
            button = Button(place, command, "primary" if "Space" in command.keys else "outlined")
            button.style = LARGE
            widgets.append(button)
        return widgets + for_the_coach

    def _choice(self, rect: Rect) -> list[Widget]:
        state, inner = self.state, inset(rect, 20, 16)
        top = cut_top(inner, 38, gap=16)
        name = name_button(self.workspace, cut_left(top, top.w * 0.35, gap=12))
        title = BEAT if state.has_seed else state.puzzle_set.title
        command = Command("sets", "Choose the puzzles", keys=("W",), short=title)
        sets = self.workspace.menu_button(top, command, self._sets)
        name.style = sets.style = LARGE._replace(size=18)
        seed = self._seed_row(cut_top(inner, 32, gap=12).move(0, -4)) if state.has_seed else []
        return [card(rect), name, sets, *seed, *numbers(inner, state.stars, state.number, state.choose)]

    def _seed_row(self, rect: Rect) -> list[Widget]:
        state = self.state
        new = Button(cut_right(rect, 112, gap=8), Command("new-rounds", "New rounds", state.new_rounds))
        field = Field(
            cut_right(rect, 100, gap=8),
            SEED,
            str(state.seed),
            lambda text: state.play_rounds(parse_seed(text)),
        )
        return [label(rect, "Same seed, same game", NOTE, "right"), field, new]

    def _commands(self) -> list[Command]:
        state, attempt = self.state, self.state.attempt
        if attempt.stars:
            again = Command("try-again", "Try again", state.start_over, ("R",))
            after_the_last = "New rounds" if state.has_seed else "Next set"
            onward = Command("next-puzzle", after_the_last if state.is_last else "Next", state.go_on)
            if attempt.was_too_long:
                return [again._replace(keys=(*ONWARD_KEYS, "R")), onward._replace(keys=("Right",))]
            return [again, onward._replace(keys=ONWARD_KEYS)]
        can_undo = bool(attempt.moves) and not attempt.is_done
        return [
            Command("undo", "Undo", attempt.undo, ("Ctrl+Z", "Backspace"), can_undo, repeats=True),
            Command("hint", "Hint", attempt.next_hint, ("H",), attempt.has_hint),
            Command("start-over", "Start over", state.start_over, ("R",)),
        ]
