"""What a screen is made of: one list of widgets, which drawing, clicking and the Tab key all share."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pygame import FRect

from explorer.ui.canvas import CONTROL, NOTE, Align, Canvas, Paragraph, Point, Style
from explorer.ui.layout import columns, cut_left, cut_right, inset
from explorer.ui.theme import mix

RADIUS = 8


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


def shown_key(key: str) -> str:
    """As the user's keyboard has it. Ctrl and Cmd both work everywhere."""
    return key.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else key


class State(NamedTuple):
    pointer: Point | None = None  # if it is over the widget
    focused: bool = False


class Widget:
    """Widgets are made anew whenever anything changes. A command's id tells which is which."""

    takes_focus = False  # when its key is pressed
    single_clicks = False  # whether a double click counts as one
    repeating_keys: tuple[str, ...] = ()  # that it takes again and again while they are held down
    covers: FRect | None = None  # an area in which it paints every pixel

    def __init__(self, rect: FRect, command: Command | None = None) -> None:
        self.rect, self.command = rect, command

    @property
    def id(self) -> str:
        return self.command.id if self.command else ""

    @property
    def enabled(self) -> bool:
        return bool(self.command and self.command.enabled)

    def answers_to(self, key: str) -> bool:
        return self.enabled and self.command is not None and key in self.command.keys

    def draw(self, canvas: Canvas, state: State) -> None:
        if state.focused:
            canvas.ring(self.rect.inflate(6, 6), canvas.theme.focus, RADIUS + 3, 3)

    def tip(self, state: State) -> str:
        if not self.command:
            return ""
        label, keys = self.command.label, self.command.keys
        return self.command.tip or (
            f"{label} ({shown_key(keys[0])})" if keys else f"{label} (Tab, then Enter)"
        )

    def inherit(self, earlier: "Widget") -> None:
        """Take over from the widget with the same id that this one replaces."""

    def activate(self) -> None:
        if self.command and self.command.run and self.enabled:
            self.command.run()

    def part_at(self, point: Point) -> object:
        """A value that changes when a move of the pointer within the widget changes its look."""
        return None

    def press(self, point: Point, button: int) -> None:
        if button == 1:
            self.activate()

    def drag(self, point: Point) -> None: ...

    def release(self) -> None: ...

    def wheel(self, point: Point, turns: float) -> None: ...

    def key(self, key: str) -> bool:
        """Offered each key while the widget has the focus. True if it used the key."""
        if key in ("Enter", "Space"):
            self.activate()
        return key in ("Enter", "Space")


class Drawing(Widget):
    """Only to be looked at."""

    def __init__(self, rect: FRect, paint: Callable[[Canvas], None]) -> None:
        super().__init__(rect)
        self._paint = paint

    def draw(self, canvas: Canvas, state: State) -> None:
        self._paint(canvas)


def card(rect: FRect, radius: float = 11) -> Widget:
    drawing = Drawing(rect, lambda canvas: canvas.box(rect, canvas.theme.card, radius, canvas.theme.border))
    drawing.covers = inset(rect, 2, radius + 2)
    return drawing


def popup(rect: FRect) -> Widget:
    """A card that lies on top of others."""
    return Drawing(rect, lambda canvas: canvas.box(rect, canvas.theme.card, 10, canvas.theme.muted))


def bar(rect: FRect) -> Widget:
    """A strip across the window. Its border shows on the inner side only."""
    return card(FRect(-3, rect.y - 2 * (rect.y <= 0), rect.w + 6, rect.h + 2), 0)


def label(rect: FRect, text: str, style: Style, align: Align = "left") -> Widget:
    return Drawing(rect, lambda canvas: canvas.text(text, rect, style, align))


def prose(rect: FRect, paragraphs: Sequence[Paragraph]) -> Widget:
    return Drawing(rect, lambda canvas: canvas.prose(paragraphs, rect))


def progress(rect: FRect, share: float) -> Widget:
    def paint(canvas: Canvas) -> None:
        canvas.box(rect, canvas.theme.track, rect.h / 2)
        canvas.box(
            FRect(rect.topleft, (rect.w * min(1, share), rect.h)), canvas.theme.start.solid, rect.h / 2
        )

    return Drawing(rect, paint)


Kind = Literal["outlined", "primary", "flat", "segment", "dropdown", "row"]


class Button(Widget):
    def __init__(self, rect: FRect, command: Command, kind: Kind = "outlined", icon: str = "") -> None:
        super().__init__(rect, command)
        self.kind, self.icon = kind, icon
        self.text = "" if icon and kind != "row" else command.short or command.label
        self.checked = command.checked
        self.style = CONTROL
        self.aside = ""  # quiet text at the right of a row

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, rect, kind = canvas.theme, self.rect, self.kind
        hot = bool(state.pointer) and self.enabled
        fill, ink = mix(theme.card, theme.ink, 0.07 * hot), getattr(theme, self.style.role)
        if (kind == "primary" and self.enabled) or (kind == "outlined" and self.checked):
            ink = theme.card
            canvas.box(rect, mix(theme.ink, ink, 0.18 * hot), RADIUS if self.text else rect.h / 2)
        elif kind == "segment":
            ink = theme.ink if self.checked or hot else theme.muted
            if self.checked:
                canvas.box(rect, theme.raised, RADIUS - 2)
        elif kind not in ("flat", "row"):
            border = theme.outline if self.enabled else theme.border
            canvas.box(rect, fill, RADIUS if self.text or kind != "primary" else rect.h / 2, border)
        elif hot:
            canvas.box(rect, fill, RADIUS)
        if not self.enabled:
            ink = mix(theme.muted, theme.card, 0.45)
        inner = inset(rect, 4, 0)
        if kind == "dropdown":
            cut_left(inner, 8)
            canvas.icon("down", cut_right(inner, 26).center, 22, theme.muted if self.enabled else ink)
        if kind == "row":
            corner = cut_left(inner, 30, gap=2).center
            if self.icon or self.checked:
                canvas.icon(self.icon or "tick", corner, 20, ink)
            if self.aside:
                canvas.text(
                    self.aside, cut_right(inner, 64, gap=2).move(-6, 0), Style(14, role="muted"), "right"
                )
        elif self.icon:
            canvas.icon(self.icon, inner.center, min(26, rect.h * 0.62), ink)
        if self.text:
            canvas.text(
                self.text, inner, self.style, "left" if kind in ("dropdown", "row") else "centre", ink
            )
        super().draw(canvas, state)

    def tip(self, state: State) -> str:
        return "" if self.kind == "row" else super().tip(state)  # a row shows its label and its key already


def pager(
    rect: FRect,
    id: str,
    name: str,
    page: int,
    pages: int,
    turn: Callable[[int], None],
    keys: tuple[tuple[str, ...], tuple[str, ...]] = ((), ()),
) -> list[Widget]:
    """Nothing, while one page holds all. The page is from 0."""
    before, after = keys
    earlier = Command(f"earlier-{id}", f"{name}: the page before", partial(turn, page - 1), before, page > 0)
    later = Command(f"later-{id}", f"{name}: the next page", partial(turn, page + 1), after, page + 1 < pages)
    back, on = (
        Button(cut_left(rect, rect.h), earlier, icon="back"),
        Button(cut_right(rect, rect.h), later, icon="forward"),
    )
    return [back, label(rect, f"{name}: page {page + 1} of {pages}", NOTE, "centre"), on] if pages > 1 else []


def next_choice(commands: Sequence[Command]) -> Command:
    """The first after the checked one that is on offer, round and round."""
    chosen = next(n for n, command in enumerate(commands) if command.checked)
    return next(it for it in (*commands[chosen + 1 :], *commands) if it.enabled or it.checked)


def segments(rect: FRect, commands: Sequence[Command], key: str = "") -> list[Widget]:
    """A switch between a few choices. A key, if given, goes from each to the next."""
    if key:
        following = next_choice(commands)
        commands = [
            it._replace(keys=(key,)) if it is following else it._replace(tip=f"{it.label} ({key} switches)")
            for it in commands
        ]
    track = Drawing(rect, lambda canvas: canvas.box(rect, canvas.theme.track, RADIUS))
    rects = columns(inset(rect, 3, 3), len(commands))
    return [track, *(Button(at, command, "segment") for at, command in zip(rects, commands, strict=True))]
