"""The sentences that say what a search has found. They claim only what it promises, or what was checked."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square, has_names
from explorer.playback.captions import unsafe
from explorer.playback.graph_captions import estimate_warning, traversal_caption
from explorer.playback.picture import Caption
from explorer.solver.searches import Promise, Search
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.words import say

_PROMISES = {
    Promise.FEWEST_MOVES: "This search always finds the fewest moves.",
    Promise.LEAST_COST: "This search always finds a cheapest route.",
    Promise.A_ROUTE: "This search does not always find the best route.",
    Promise.NOTHING: "This search is faulty, so it cannot be trusted.",
}
_CHANGED = "This search never makes that mistake, so its code must have been changed."
_RAN_OUT = {
    Side.START: "The search from the start, {origin}, could reach only {reached:# square|# squares}.",
    Side.END: "The search from the end, {origin}, could reach only {reached:# square|# squares}.",
}


def question_title(scene: Scene) -> str:
    """Return words such as "a1 → h8", with nothing of the answer."""
    return " → ".join(scene.name(square) for square in (scene.start, scene.end) if square)


def result_title(result: Snapshot, routes: Routes) -> str:
    question = question_title(result.scene)
    if result.fault:
        return f"{question}: stopped"
    if result.scene.end is None:
        return f"{question}: distance map"
    return f"{question}: no route" if result.moves is None else f"{question}: {score(routes)}"


def result_caption(result: Snapshot, routes: Routes) -> Caption:
    scene = result.scene
    if result.fault:
        return Caption("The search stopped", (result.fault,), is_result=True)
    if scene.end is None and scene.own_graph:
        return traversal_caption(result, scene.own_graph)
    if scene.end is None:
        return Caption("Distance map", _flood_summary(result), is_result=True)
    if result.moves is None and routes.best.moves is not None:
        return Caption("No route found, but there is one", (_CHANGED,), is_result=True)
    if result.moves is None:
        return Caption("No route", _why_no_route(result, scene.end), is_result=True)
    if scene.start != scene.end and (scene.has_costs or not routes.are_all):
        return Caption(score(routes), judgement(routes, result), is_result=True)
    return Caption(score(routes), _why_so_many(result, result.moves, scene.name(scene.end)), is_result=True)


def score(routes: Routes) -> str:
    """Return words such as "6 moves", "23 moves, but 5 will do" or "18 moves, cost 36"."""
    sentence, fewest = "{moves} {moves:move|moves}", routes.best.moves
    if routes.graph.has_costs and routes.route:
        sentence = "{moves} {moves:move|moves}, cost {cost}"
    elif not routes.graph.has_costs and fewest is not None and fewest < routes.moves:
        sentence = "{moves} moves, but {fewest} will do"
    elif not routes.graph.has_costs and fewest is not None and fewest > routes.moves:
        sentence = "{moves} {moves:move|moves}, but it takes {fewest}"
    return say(sentence, moves=routes.moves, cost=routes.graph.written(routes.cost), fewest=fewest)


def is_best(routes: Routes) -> bool | None:
    """Return whether the route is the cheapest or, with no costs, the shortest. None until that is known."""
    best = routes.best.cost if routes.graph.has_costs else routes.best.moves
    if best is None or not routes.route:
        return None
    # Only a cheaper route counts against it: the search that checks may be the one that was changed.
    return routes.cost <= best if routes.graph.has_costs else routes.moves == best


def verdict(routes: Routes, search: Search) -> str:
    """Return how good the route is, in a few words, or nothing until the best is known."""
    best, promise = routes.best, search.promise
    if is_best(routes) is None:
        return ""
    if not routes.graph.has_costs:
        if best.moves and routes.moves < best.moves:
            return f"Too few moves: it takes {best.moves:,}"
        if not is_best(routes):
            return f"Not the fewest moves: {best.moves:,} will do"
        by_promise = promise in (Promise.FEWEST_MOVES, Promise.LEAST_COST)
        return "The fewest moves" if by_promise else "The fewest moves, this time"
    if is_best(routes):
        return "The cheapest route" if promise is Promise.LEAST_COST else "The cheapest route, this time"
    least = routes.graph.written(best.cost or 0)
    if routes.moves == best.moves:
        return f"Fewest moves, but not the cheapest: the best costs {least}"
    return f"Not the cheapest: the best costs {least}"


def judgement(routes: Routes, result: Snapshot) -> tuple[str, ...]:
    """Return the same in sentences, with the promise."""
    scene, search = result.scene, result.search
    promise, fewest = _PROMISES[search.promise], routes.best.moves
    if search.counts_costs and (warning := estimate_warning(scene, search)):
        said = verdict(routes, replace(search, promise=Promise.NOTHING))
        return (f"{said}.", warning) if said else (warning,)
    if search.promise is Promise.FEWEST_MOVES and fewest not in (None, routes.moves):
        return (_CHANGED,)
    if search.promise is Promise.LEAST_COST and is_best(routes) is False:
        return f"{verdict(routes, search)}.", _CHANGED
    if search.promise is Promise.FEWEST_MOVES and routes.graph.has_costs:
        promise = "This search counts moves, and does not look at costs."
    elif search.promise is Promise.LEAST_COST and not routes.graph.has_costs:
        promise = "Every square costs 1, so the cheapest route is the shortest."
        if scene.own_graph:
            promise = "Every edge costs 1, so the cheapest route is the shortest."
    elif search.promise is Promise.LEAST_COST and fewest is not None and fewest < routes.moves:
        promise = say("There is a route of {fewest:# move|# moves}, but it is no cheaper.", fewest=fewest)
    elif search.is_faulty and search.estimator:
        promise = "Its estimate can be too high, so it may miss the best route."
    if is_best(routes) is False and not routes.graph.has_costs:
        return "Its route is not the shortest.", promise  # the score has the number
    return (f"{said}.", promise) if (said := verdict(routes, search)) else (promise,)


def tallies_legend(scene: Scene) -> str:
    start = scene.name(scene.start or (0, 0))
    return scene.say(
        "Each violet number counts the shortest routes from {start} to that square.", start=start
    )


def all_routes_caption(result: Snapshot, routes: Routes) -> Caption:
    lines = tallies_legend(result.scene), "It is the sum of the numbers that lead to it."
    return result_caption(result, routes)._replace(lines=lines)


def _flood_summary(result: Snapshot) -> tuple[str, str]:
    searched, start = result.sides[Side.START], result.origin_name(Side.START)
    sentence = "The farthest square is {depth:# move|# moves} from {start}."
    if result.shows_costs:
        sentence = "Each number is the lowest cost from {start}. The highest is {depth:,}."
    farthest = say(sentence, depth=searched.deepest, start=start)
    if missed := result.board.open_count - searched.reached:
        return farthest, say("{missed:# open square|# open squares} cannot be reached.", missed=missed)
    return farthest, "Every open square is reached."


def _why_no_route(result: Snapshot, end: Square) -> tuple[str, str]:
    scene, side = result.scene, result.ran_out or Side.START
    ran_out = scene.say(_RAN_OUT[side], origin=result.origin_name(side), reached=result.sides[side].reached)
    if not result.graph.is_open(end):
        return ran_out, unsafe(scene, end)
    goal = scene.name(end) if side is Side.START else result.origin_name(Side.START)
    return ran_out, f"It has nowhere new to go, so it can never reach {goal}."


def _why_so_many(result: Snapshot, moves: int, end: str) -> tuple[str, ...]:
    start, fewer, say = result.origin_name(Side.START), moves - 1, result.scene.say
    if not moves:
        return (say("The start and the end are the same square, {start}.", start=start),)
    if not result.two_sided:
        return (
            f"The search from {start} first reaches {end} in layer {moves:,}.",
            say("It is in no earlier layer, so {fewer:# move is|# moves are} too few.", fewer=fewer),
        )
    near, far = (searched.depth(result.meeting[0]) for searched in result.sides.values())
    sentence = (
        "The frontiers meet on {count:# square|# squares}: "
        "{near:# move|# moves} from {start} + {far:,} from {end}."
    )
    return (
        say(sentence, count=len(result.meeting), near=near, start=start, far=far, end=end),
        say("One layer ago they had not met, so {fewer:# move is|# moves are} too few.", fewer=fewer),
    )


def route_text(scene: Scene, route: Sequence[Square], whole: bool = True, room: float = 1.0) -> str:
    """Return the route's squares. Unless it is to be whole, its middle gives way to fit so much of a line."""
    most = 5 if scene.size.longest <= 100 else 4
    if has_names(scene.size):
        most = 11
    if scene.own_graph:
        most = 60 * len(route) // max(1, sum(3 + len(scene.name(place)) for place in route))
    most = max(3, int(most * min(room, 1)))
    if whole or len(route) <= most:
        return " → ".join(map(scene.name, route))
    return " → ".join([*map(scene.name, route[: most - 1]), "…", scene.name(route[-1])])


def with_route(caption: Caption, scene: Scene, route: Sequence[Square] | None) -> Caption:
    """Return a caption for a slide: a result's first sentence, and then its route."""
    if not route:
        return caption
    return caption._replace(lines=(caption.lines[0], route_text(scene, route, whole=False)))
