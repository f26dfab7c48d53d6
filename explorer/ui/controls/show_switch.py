"""The Show switch: Route, Search, Tree or All routes."""

from collections.abc import Callable, Sequence
from functools import partial

from explorer.playback.picture import Show
from explorer.playback.showing import NAMES, Showing
from explorer.trace.routes import Routes
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import Command, Group, Widget, in_group, label, next_choice, one_of, segments
from explorer.view.rect import Rect, cut_left
from explorer.view.text import NOTE

HEIGHT = 34
_COMMANDS = {
    Show.ROUTE: Command("show-route", "Show the route"),
    Show.SEARCH: Command("show-search", "Show the search’s depths"),
    Show.TREE: Command("show-tree", "Show every square’s parent"),
    Show.ALL_ROUTES: Command("show-all-routes", "Show all shortest routes"),
}


class ShowSwitch(Showing):
    def __init__(self, show: Show, choose: Callable[[Show], None], found: Sequence[Routes]) -> None:
        super().__init__(show, found)
        self._choose = choose

    def choices(self) -> list[Command]:
        commands = {
            show: command._replace(short=NAMES[show], enabled=show in self.on_offer)
            for show, command in _COMMANDS.items()
        }
        return one_of(commands, self.shown, lambda show: self._choose(self.meant_by(show)))

    def next_command(self) -> Command:
        following = next_choice(self.choices())
        return Command("next-show", "Route, search, tree, all routes", following.run, ("H",))

    def keys(self) -> list[Command]:
        toggle = partial(self._choose, Show.ROUTE if self.chosen is Show.ALL_ROUTES else Show.ALL_ROUTES)
        on_offer = Show.ALL_ROUTES in self.on_offer
        all_routes = Command("all-routes", "All routes, or one", toggle, ("A",), on_offer)
        return in_group(Group.VIEW, [self.next_command(), all_routes])

    def widgets(self, rect: Rect) -> list[Widget]:
        name = label(cut_left(rect, 44, gap=4), "Show", NOTE)
        return [name, *segments(rect, self.choices(), key="H")]

    def dropdown(self, rect: Rect, workspace: Workspace) -> Widget:
        """Return a dropdown, for where the whole switch has no room."""
        choice = NAMES[self.shown]
        text = f"Show: {choice}" if rect.w > 150 else choice
        command = Command("show", "What to show", short=text, tip="What to show (H switches)")
        return workspace.menu_button(rect, command, self.choices)
