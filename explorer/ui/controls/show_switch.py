"""The Show switch: Route, Search, Tree or All routes."""

from collections.abc import Callable, Sequence
from functools import partial

from explorer.playback.picture import Show
from explorer.trace.routes import Routes
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import Command, Widget, label, next_choice, one_of, segments
from explorer.view.rect import Rect, cut_left
from explorer.view.text import NOTE

HEIGHT = 34
_COMMANDS = {
    Show.ROUTE: Command("show-route", "Show the route", short="Route"),
    Show.SEARCH: Command("show-search", "Show the search’s depths", short="Search"),
    Show.TREE: Command("show-tree", "Show every square’s parent", short="Tree"),
    Show.ALL_ROUTES: Command("show-all-routes", "Show all shortest routes", short="All routes"),
}


class ShowSwitch:
    """Until there are routes, a choice that needs them waits, and the switch says Search."""

    def __init__(self, show: Show, choose: Callable[[Show], None], found: Sequence[Routes]) -> None:
        self._choose = choose
        self._on_offer = {Show.SEARCH, Show.TREE}
        if found:
            self._on_offer.add(Show.ROUTE)
        if any(routes.are_all for routes in found):
            self._on_offer.add(Show.ALL_ROUTES)
        self._chosen = show
        self._shown = next(choice for choice in (show, Show.ROUTE, Show.SEARCH) if choice in self._on_offer)

    def _pick(self, show: Show) -> None:
        """Going back to Search in mid-search must not keep the route from appearing."""
        self._choose(Show.ROUTE if show is Show.SEARCH and Show.ROUTE not in self._on_offer else show)

    def choices(self) -> list[Command]:
        commands = {show: _COMMANDS[show]._replace(enabled=show in self._on_offer) for show in _COMMANDS}
        return one_of(commands, self._shown, self._pick)

    def next_command(self) -> Command:
        following = next_choice(self.choices())
        return Command("next-show", "Route, search, tree, all routes", following.run, ("H",))

    def keys(self) -> list[Command]:
        toggle = partial(self._choose, Show.ROUTE if self._chosen is Show.ALL_ROUTES else Show.ALL_ROUTES)
        on_offer = Show.ALL_ROUTES in self._on_offer
        return [self.next_command(), Command("all-routes", "All routes, or one", toggle, ("A",), on_offer)]

    def widgets(self, rect: Rect) -> list[Widget]:
        name = label(cut_left(rect, 44, gap=4), "Show", NOTE)
        return [name, *segments(rect, self.choices(), key="H")]

    def dropdown(self, rect: Rect, workspace: Workspace) -> Widget:
        """Return a dropdown, for where the whole switch has no room."""
        choice = _COMMANDS[self._shown].short
        text = f"Show: {choice}" if rect.w > 150 else choice
        command = Command("show", "What to show", short=text, tip="What to show (H switches)")
        return workspace.menu_button(rect, command, self.choices)
