"""What a screen is made of: one list of widgets, which drawing, clicking and the Tab key all share."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, columns, cut_left, cut_right, inset
from explorer.view.text import CONTROL, NOTE, Align, Paragraph, Style
from explorer.view.theme import mix

RADIUS = 8
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
SLIP = 5  # layout units that a click may move before it is a drag
Value = TypeVar("Value")


class Group(Enum):
    """The headings of the longer menus and of the sheet of keys, in their order."""

    TAB = "On this tab"
    PLAYING = "Play the search"
    BOARDS = "A new board"
    MAZES = "A new maze"
    GRAPHS = "A new graph"
    ELSEWHERE = "From elsewhere"
    NEW = "Start something new"
    EDIT = "Edit"
    VIEW = "View"
    KEEP = "Keep and share"
    WINDOW = "The window"


class Command(NamedTuple):
    """Something that the user can do. Buttons, menus, tooltips and the sheet of keys all come from these."""

    id: str  # which command it is, in any language
    label: str
    run: Callable[[], object] | None = None  # None where the widget itself does the work
    keys: tuple[str, ...] = ()  # such as "R", "Space" or "Ctrl+S"; the first is the one shown
    enabled: bool = True
    checked: bool = False
    repeats: bool = False  # while its key is held down
    short: str = ""  # the text on its button, where the label is too long
    tip: str = ""  # the tooltip, where the label and the key do not say it
    group: Group = Group.TAB


def in_group(group: Group, commands: Iterable[Command]) -> list[Command]:
    return [command._replace(group=group) for command in commands]


def repeating(id: str, label: str, run: Callable[[], object], key: str, enabled: bool) -> Command:
    """Return a command that is done again and again while its key is held down."""
    return Command(id, label, run, (key,), enabled, repeats=True)


def one_of(
    commands: Mapping[Value, Command], current: Value | None, choose: Callable[[Value], object]
) -> list[Command]:
    """Return the commands, each of which now chooses its value. That of the current value is checked."""
    return [
        command._replace(run=partial(choose, value), checked=value == current)
        for value, command in commands.items()
    ]


def choices(
    id: str, labels: Mapping[Value, str], current: Value | None, choose: Callable[[Value], object]
) -> list[Command]:
    """Return the same for values that need only a label."""
    commands = {value: Command(f"{id}-{number}", labels[value]) for number, value in enumerate(labels)}
    return one_of(commands, current, choose)


def shown_key(key: str) -> str:
    """Return the key's name as the user's keyboard has it. Ctrl and Cmd both work everywhere."""
    return key.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else key


class State(NamedTuple):
    pointer: Point | None = None  # if it is over the widget
    focused: bool = False


class Widget:
    """Widgets are made anew whenever anything changes. A command's id tells which is which."""

    takes_focus = False  # when its key is pressed
    single_clicks = False  # whether a double click counts as one
    repeating_keys: tuple[str, ...] = ()  # that it takes again and again while they are held down
    has_tip = True
    stays_clear = False  # of notices and tooltips, as code, tables and frontiers do
    covers: Rect | None = None  # an area in which it paints every pixel

    def __init__(self, rect: Rect, command: Command | None = None) -> None:
        self.rect, self.command = rect, command

    @property
    def id(self) -> str:
        return self.command.id if self.command else ""

    @property
    def enabled(self) -> bool:
        return bool(self.command and self.command.enabled)

    def answers_to(self, key: str) -> bool:
        return self.enabled and self.command is not None and key in self.command.keys

    def draw(self, drawing: Drawing, state: State) -> None:
        if state.focused:
            drawing.ring(self.rect.inflate(6, 6), drawing.theme.focus, RADIUS + 3, 3)

    def tip(self, state: State) -> str:
        if not (self.command and self.has_tip):
            return ""
        key = shown_key(self.command.keys[0]) if self.command.keys else "Tab, then Enter"
        return self.command.tip or f"{self.command.label} ({key})"

    def inherit(self, earlier: "Widget") -> None:
        """Take over from the widget with the same id that this one replaces."""

    def activate(self) -> None:
        if self.command and self.command.run and self.enabled:
            self.command.run()

    def part_at(self, point: Point) -> object:
        """Return a value that changes when a move of the pointer within the widget changes its look."""
        return None

    def press(self, point: Point, button: int) -> None:
        if button == 1:
            self.activate()

    def drag(self, point: Point) -> None: ...

    def release(self) -> None: ...

    def wheel(self, point: Point, turns: float) -> None: ...

    def key(self, key: str) -> bool:
        """Take a key while the widget has the focus, and return whether it was used."""
        if key in ("Enter", "Space"):
            self.activate()
        return key in ("Enter", "Space")


class Figure(Widget):
    """A widget that is only to be looked at."""

    def __init__(self, rect: Rect, paint: Callable[[Drawing], None]) -> None:
        super().__init__(rect)
        self._paint = paint

    def draw(self, drawing: Drawing, state: State) -> None:
        self._paint(drawing)


def card(rect: Rect, radius: float = 11) -> Widget:
    figure = Figure(rect, lambda drawing: drawing.box(rect, drawing.theme.card, radius, drawing.theme.border))
    figure.covers = inset(rect, 2, radius + 2)
    return figure


def bar(rect: Rect) -> Widget:
    """Return a strip across the window. Its border shows on the inner side only."""
    return card(Rect(-3, rect.y - 2 * (rect.y <= 0), rect.w + 6, rect.h + 2), 0)


def label(rect: Rect, text: str, style: Style, align: Align = "left") -> Widget:
    return Figure(rect, lambda drawing: drawing.text(text, rect, style, align))


def prose(rect: Rect, paragraphs: Sequence[Paragraph]) -> Widget:
    return Figure(rect, lambda drawing: drawing.prose(paragraphs, rect))


def progress(rect: Rect, share: float) -> Widget:
    def paint(drawing: Drawing) -> None:
        drawing.box(rect, drawing.theme.track, rect.h / 2)
        drawing.box(cut_left(rect.copy(), rect.w * min(1, share)), drawing.theme.start.solid, rect.h / 2)

    return Figure(rect, paint)


ButtonKind = Literal["outlined", "primary", "flat", "segment", "dropdown", "row"]


class Button(Widget):
    def __init__(self, rect: Rect, command: Command, kind: ButtonKind = "outlined", icon: str = "") -> None:
        super().__init__(rect, command)
        self.kind, self.icon = kind, icon
        self.text = "" if icon and kind != "row" else command.short or command.label
        self.checked = command.checked
        self.has_tip = kind != "row"  # a row shows its label and its key already
        self.style = CONTROL
        self.aside = ""  # quiet text at the right of a row

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, rect, kind = drawing.theme, self.rect, self.kind
        hot = bool(state.pointer) and self.enabled
        fill, ink = mix(theme.card, theme.ink, 0.07 * hot), getattr(theme, self.style.role)
        if (kind == "primary" and self.enabled) or (kind == "outlined" and self.checked):
            ink = theme.card
            drawing.box(rect, mix(theme.ink, ink, 0.18 * hot), RADIUS if self.text else rect.h / 2)
        elif kind == "segment":
            ink = theme.ink if self.checked or hot else theme.muted
            if self.checked:
                drawing.box(rect, theme.raised, RADIUS - 2)
        elif kind not in ("flat", "row"):
            border = theme.outline if self.enabled else theme.border
            drawing.box(rect, fill, RADIUS if self.text or kind != "primary" else rect.h / 2, border)
        elif hot:
            drawing.box(rect, fill, RADIUS)
        if not self.enabled:
            ink = mix(theme.muted, theme.card, 0.45)
        inner = inset(rect, 4, 0)
        if kind == "dropdown":
            cut_left(inner, 8)
            drawing.icon("down", cut_right(inner, 26).center, 22, theme.muted if self.enabled else ink)
        if kind == "row":
            corner = cut_left(inner, 30, gap=2).center
            if self.icon or self.checked:
                drawing.icon(self.icon or "tick", corner, 20, ink)
            if self.aside:
                right = cut_right(inner, 64, gap=2).move(-6, 0)
                drawing.text(self.aside, right, Style(14, role="muted"), "right")
        elif self.icon:
            drawing.icon(self.icon, inner.center, min(26, rect.h * 0.62), ink)
        if self.text:
            align: Align = "left" if kind in ("dropdown", "row") else "centre"
            drawing.text(self.text, inner, self.style, align, ink)
        super().draw(drawing, state)


def between_arrows(rect: Rect, back: Command, text: str, forward: Command) -> list[Widget]:
    left, right = cut_left(rect, rect.h), cut_right(rect, rect.h)
    return [
        Button(left, back, icon="back"),
        label(rect, text, NOTE, "centre"),
        Button(right, forward, icon="forward"),
    ]


def pager(
    rect: Rect,
    id: str,
    name: str,
    page: int,
    pages: int,
    turn: Callable[[int], None],
    keys: tuple[tuple[str, ...], tuple[str, ...]] = ((), ()),
) -> list[Widget]:
    """Return the arrows that turn the pages, or nothing while one holds all. Pages count from 0."""
    before, after = keys
    earlier = Command(f"earlier-{id}", f"{name}: the page before", partial(turn, page - 1), before, page > 0)
    later = Command(f"later-{id}", f"{name}: the next page", partial(turn, page + 1), after, page + 1 < pages)
    return between_arrows(rect, earlier, f"{name}: page {page + 1} of {pages}", later) if pages > 1 else []


def next_choice(commands: Sequence[Command]) -> Command:
    """Return the first enabled command after the checked one, going round."""
    chosen = next(n for n, command in enumerate(commands) if command.checked)
    following = (*commands[chosen + 1 :], *commands)
    return next(command for command in following if command.enabled or command.checked)


def segments(rect: Rect, commands: Sequence[Command], key: str = "") -> list[Widget]:
    """Return a switch between a few choices. A key, if given, goes from each to the next."""
    if key:
        following = next_choice(commands)
        commands = [
            choice._replace(keys=(key,))
            if choice is following
            else choice._replace(tip=f"{choice.label} ({key} switches)")
            for choice in commands
        ]
    track = Figure(rect, lambda drawing: drawing.box(rect, drawing.theme.track, RADIUS))
    rects = columns(inset(rect, 3, 3), len(commands))
    return [track, *(Button(at, command, "segment") for at, command in zip(rects, commands, strict=True))]
