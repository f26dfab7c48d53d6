"""A set's puzzles as a row of numbers to click, in Play and in the maker."""

from collections.abc import Callable, Sequence
from functools import partial

from explorer.puzzles.progress import MOST_STARS
from explorer.ui.widgets import Button, Command, State, Widget
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, columns, cut_left, cut_right
from explorer.view.text import Font, Style
from explorer.view.theme import mix

ACROSS = 8
DISC, STARS = 42, 20  # their heights


class _Number(Widget):
    def __init__(self, rect: Rect, command: Command, stars: int) -> None:
        super().__init__(rect, command)
        self.stars, self.text, self.is_chosen = stars, command.short, command.checked

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, side = drawing.theme, min(DISC, self.rect.w - 2, self.rect.h)
        disc = Rect(self.rect.centerx - side / 2, self.rect.y, side, side)
        fill, ink = (
            (theme.good, theme.card) if self.stars else (mix(theme.card, theme.border, 0.8), theme.muted)
        )
        if self.is_chosen:
            fill, ink = theme.ink, theme.card
        drawing.box(disc, mix(fill, ink, 0.15 * bool(state.pointer)), side / 2)
        drawing.text(self.text, disc, Style(19, Font.BOLD), "centre", ink)
        for number in range(MOST_STARS if self.stars else 0):
            star = symbols.star(drawing.px(15), theme, is_full=number < self.stars)
            drawing.stamp(star, (disc.centerx + 14 * (number - 1), disc.bottom + 12))
        super().draw(drawing, state)


def numbers(
    rect: Rect, stars: Sequence[int], chosen: int | None, choose: Callable[[int], None]
) -> list[Widget]:
    """`stars` has an entry for each puzzle. A long set shows the page of the chosen one, or else its last."""
    count, across = len(stars), ACROSS if len(stars) <= ACROSS else ACROSS - 1
    first = 0 if count <= ACROSS else (count - 1 if chosen is None else chosen) // across * across
    turners: list[Widget] = []
    if count > ACROSS:
        rect, height = rect.copy(), min(DISC, rect.h)
        earlier = Command("earlier-puzzles", "Earlier puzzles", partial(choose, first - 1), enabled=first > 0)
        later = Command(
            "later-puzzles", "Later puzzles", partial(choose, first + across), enabled=first + across < count
        )
        turners = [
            Button(Rect(cut_left(rect, 28).x, rect.y, 26, height), earlier, "flat", "back"),
            Button(Rect(cut_right(rect, 28).x, rect.y, 26, height), later, "flat", "forward"),
        ]
    widgets: list[Widget] = []
    for place, at in zip(columns(rect, across), range(first, count), strict=False):
        command = Command(
            f"puzzle-{at + 1}",
            f"Puzzle {at + 1}",
            partial(choose, at),
            checked=at == chosen,
            short=str(at + 1),
        )
        widgets.append(_Number(place, command, stars[at]))
    return [*turners[:1], *widgets, *turners[1:]]
