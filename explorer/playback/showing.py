"""The choice of what to show: Route, Search, Tree or All routes."""

from collections.abc import Sequence

from explorer.playback.picture import Show
from explorer.trace.routes import Routes

NAMES = {Show.ROUTE: "Route", Show.SEARCH: "Search", Show.TREE: "Tree", Show.ALL_ROUTES: "All routes"}


class Showing:
    """Until there are routes, a choice that needs them waits, and Search is shown."""

    def __init__(self, chosen: Show, found: Sequence[Routes]) -> None:
        self.chosen, self.on_offer = chosen, {Show.SEARCH, Show.TREE}
        if found:
            self.on_offer.add(Show.ROUTE)
        if any(routes.are_all for routes in found):
            self.on_offer.add(Show.ALL_ROUTES)
        self.shown = next(show for show in (chosen, Show.ROUTE, Show.SEARCH) if show in self.on_offer)

    def meant_by(self, show: Show) -> Show:
        """Going back to Search in mid-search must not keep the route from appearing."""
        return Show.ROUTE if show is Show.SEARCH and Show.ROUTE not in self.on_offer else show
