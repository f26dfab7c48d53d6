"""How good a search's route is, in words. Until the best is known, only what the search promises."""

from explorer.solver.searches import Promise, Search
from explorer.trace.routes import Routes
from explorer.words import say

_PROMISES = {
    Promise.FEWEST_MOVES: "It promises the fewest moves.",
    Promise.LEAST_COST: "It promises that no route is cheaper.",
    Promise.A_ROUTE: "It promises a route, but not the best one.",
    Promise.NOTHING: "It is faulty, so it promises nothing.",
}


def score(routes: Routes) -> str:
    """Such as "6 moves", "23 moves, but 5 will do" or "18 moves, cost 36"."""
    sentence, fewest = "{moves} {moves:move|moves}", routes.best.moves
    if routes.board.has_costs and routes.route:
        sentence = "{moves} {moves:move|moves}, cost {cost:,}"
    elif not routes.board.has_costs and fewest is not None and fewest < routes.moves:
        sentence = "{moves} moves, but {fewest} will do"
    return say(sentence, moves=routes.moves, cost=routes.cost, fewest=fewest)


def is_best(routes: Routes) -> bool | None:
    """The cheapest where squares have costs, and else the shortest. None until that is known."""
    found, best = (
        (routes.cost, routes.best.cost) if routes.board.has_costs else (routes.moves, routes.best.moves)
    )
    return None if best is None or not routes.route else found == best


def verdict(routes: Routes, search: Search) -> str:
    """A few words. Nothing until the best is known."""
    best, promise = routes.best, search.promise
    if is_best(routes) is None:
        return ""
    if not routes.board.has_costs:
        if not is_best(routes):
            return f"Not the fewest moves: {best.moves:,} will do"
        by_promise = promise in (Promise.FEWEST_MOVES, Promise.LEAST_COST)
        return "The fewest moves" if by_promise else "The fewest moves, this time"
    if is_best(routes):
        return "The cheapest route" if promise is Promise.LEAST_COST else "The cheapest route, this time"
    if routes.moves == best.moves:
        return f"Fewest moves, but not the cheapest: cost {best.cost:,} will do"
    return f"Not the cheapest: cost {best.cost:,} will do"


def judgement(routes: Routes, search: Search) -> tuple[str, ...]:
    """The same in sentences, with the promise."""
    promise, fewest = _PROMISES[search.promise], routes.best.moves
    if search.promise is Promise.FEWEST_MOVES and routes.board.has_costs:
        promise = "This search counts moves, and does not look at costs."
    elif search.promise is Promise.LEAST_COST and not routes.board.has_costs:
        promise = "Every square costs 1, so the cheapest route is the shortest."
    elif search.promise is Promise.LEAST_COST and fewest is not None and fewest < routes.moves:
        promise = say("{fewest:# move|# moves} would do, but no route is cheaper.", fewest=fewest)
    elif search.is_faulty and search.estimator:
        promise = "Its estimate can be too high, so it promises nothing."
    if is_best(routes) is False and not routes.board.has_costs:
        return "Its route is not the shortest.", promise  # the score has the number
    return (f"{said}.", promise) if (said := verdict(routes, search)) else (promise,)
