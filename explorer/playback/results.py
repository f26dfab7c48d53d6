"""The sentences that say what a search has found. They claim only what it promises, or what was checked."""

from collections.abc import Sequence

from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.board.square import Square, has_names
from explorer.playback.captions import unsafe
from explorer.playback.picture import Caption
from explorer.playback.quality import judgement, score
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.words import say

_RAN_OUT = {
    Side.START: "The search from the start, {origin}, ran out after {reached:# square|# squares}.",
    Side.END: "The search from the end, {origin}, ran out after {reached:# square|# squares}.",
}


def question_title(scene: Scene) -> str:
    """Such as "a1 → h8", with nothing of the answer."""
    return " → ".join(scene.name(square) for square in (scene.start, scene.end) if square)


def result_title(result: Snapshot, routes: Routes) -> str:
    question = question_title(result.scene)
    if result.scene.end is None:
        return f"{question}: distance map"
    return f"{question}: no route" if result.moves is None else f"{question}: {score(routes)}"


def result_caption(result: Snapshot, routes: Routes) -> Caption:
    scene = result.scene
    if scene.end is None:
        return Caption("Distance map", _flood_summary(result), is_result=True)
    if result.moves is None:
        return Caption("No route", _why_no_route(result, scene.end), is_result=True)
    if result.moves and (scene.costs or not routes.are_all):
        return Caption(score(routes), judgement(routes, result.search), is_result=True)
    return Caption(score(routes), _why_so_many(result, result.moves, scene.name(scene.end)), is_result=True)


def tallies_legend(scene: Scene) -> str:
    start = scene.name(scene.start or (0, 0))
    return f"A violet number counts the shortest routes from {start} to its square."


def all_routes_caption(result: Snapshot, routes: Routes) -> Caption:
    lines = tallies_legend(result.scene), "Each is the sum of the numbers that lead to it."
    return result_caption(result, routes)._replace(lines=lines)


def _flood_summary(result: Snapshot) -> tuple[str, str]:
    reach, start = result.sides[Side.START], result.origin_name(Side.START)
    sentence = "The farthest square is {depth:# move|# moves} from {start}."
    if result.shows_costs:
        sentence = "Each number is the least cost from {start}. The highest is {depth:,}."
    farthest = say(sentence, depth=reach.deepest, start=start)
    if missed := result.board.open_count - reach.reached:
        return farthest, say("{missed:# open square|# open squares} cannot be reached.", missed=missed)
    return farthest, "Every open square is reached."


def _why_no_route(result: Snapshot, end: Square) -> tuple[str, str]:
    scene, side = result.scene, result.ran_out or Side.START
    ran_out = say(_RAN_OUT[side], origin=result.origin_name(side), reached=result.sides[side].reached)
    if not result.board.is_open(end):
        return ran_out, unsafe(scene, end)
    goal = scene.name(end) if side is Side.START else result.origin_name(Side.START)
    return ran_out, f"No jump leads anywhere new, and it never reached {goal}."


def _why_so_many(result: Snapshot, moves: int, end: str) -> tuple[str, ...]:
    start, fewer = result.origin_name(Side.START), moves - 1
    if not moves:
        return (f"The start and the end are the same square, {start}.",)
    if not result.two_sided:
        return (
            f"The search from {start} first reaches {end} in layer {moves:,}.",
            f"No earlier layer holds it, so {fewer:,} is too few.",
        )
    near, far = (reach.depth(result.meeting[0]) for reach in result.sides.values())
    sentence = (
        "The frontiers meet on {count:# square|# squares}: "
        "{near:# move|# moves} from {start} + {far:,} from {end}."
    )
    return (
        say(sentence, count=len(result.meeting), near=near, start=start, far=far, end=end),
        f"They had no square in common a layer ago, so {fewer:,} is too few.",
    )


def route_text(scene: Scene, route: Sequence[Square], whole: bool = True, room: float = 1.0) -> str:
    """The route's squares. Unless it is to be whole, its middle gives way to fit so much of a line."""
    most = 5 if scene.size.longest <= 100 else 4
    if has_names(scene.size):
        most = 11
    most = max(3, int(most * min(room, 1)))
    if whole or len(route) <= most:
        return " → ".join(map(scene.name, route))
    return " → ".join([*map(scene.name, route[: most - 1]), "…", scene.name(route[-1])])


def with_route(caption: Caption, scene: Scene, route: Sequence[Square] | None) -> Caption:
    """For a slide: a result's first sentence, and then its route."""
    if not route:
        return caption
    return caption._replace(lines=(caption.lines[0], route_text(scene, route, whole=False)))
