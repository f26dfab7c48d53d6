"""The sentences that say what a search is doing, and what it found."""

from collections.abc import Sequence

from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.board.square import Square, has_names
from explorer.playback.picture import Caption, Landing
from explorer.playback.pointing import fan_of_step
from explorer.solver.searches import Frontier, Promise
from explorer.trace.snapshot import Snapshot
from explorer.words import listed, say

_TAKING = {Frontier.QUEUE: "Take {square} from the queue", Frontier.STACK: "Take {square} from the stack"}
_RAN_OUT = {
    Side.START: "The search from the start, {origin}, ran out after {reached:# square|# squares}.",
    Side.END: "The search from the end, {origin}, ran out after {reached:# square|# squares}.",
}


def step_caption(snapshot: Snapshot, one_square: bool) -> Caption:
    if not snapshot.turn:
        return _ready_caption(snapshot)
    if one_square and snapshot.current:
        return _square_caption(snapshot, snapshot.current)
    reach, origin = snapshot.sides[snapshot.side], snapshot.origin_name(snapshot.side)
    if not reach.frontier:
        found = "No jump from the frontier lands on a new square."
    elif snapshot.search.has_layers:
        sentence = "{size:# new square|# new squares}, {depth:# move|# moves} from {origin}."
        found = say(sentence, size=reach.layer_size(reach.deepest), depth=reach.deepest, origin=origin)
    else:
        found = _progress(snapshot)
    return Caption(f"Searching from {origin}", (found, _stopping_rule(snapshot)))


def skipping_caption(snapshot: Snapshot) -> Caption:
    return Caption("Searching…", (_progress(snapshot),))


def meeting_caption(snapshot: Snapshot) -> Caption:
    return Caption("The frontiers meet" if snapshot.two_sided else "The end is reached")


def _progress(snapshot: Snapshot) -> str:
    return say("{reached:# square|# squares} reached so far.", reached=snapshot.reached)


def _ready_caption(snapshot: Snapshot) -> Caption:
    start = end = snapshot.origin_name(Side.START)
    if snapshot.two_sided:
        end = snapshot.origin_name(Side.END)
    reached = f"So far it has reached only {start}."
    if end != start:
        reached = f"So far it has reached only {start} and {end}."
    return Caption("Ready to search", (reached, _stopping_rule(snapshot)))


def _stopping_rule(snapshot: Snapshot) -> str:
    scene = snapshot.scene
    if snapshot.two_sided:
        return "The search stops when the two sides share a square."
    if scene.end is None:
        return "The flood stops when a layer finds nothing new."
    if not snapshot.board.is_open(scene.end):
        return " ".join((_unsafe(scene, scene.end), "This shows where it can go."))
    end = scene.name(scene.end)
    if snapshot.search.has_layers:
        return f"The search stops when a layer holds {end}."
    return f"The search stops when it gets to {end}."


def _unsafe(scene: Scene, square: Square) -> str:
    end, piece = scene.name(square), scene.piece.noun
    if scene.position and scene.position.man_at(square):
        return f"The enemy defends {end}, so the {piece} may not land there."
    return f"The enemy attacks {end}, so the {piece} may not land there."


def _square_caption(snapshot: Snapshot, square: Square) -> Caption:
    scene, fan = snapshot.scene, fan_of_step(snapshot)
    kinds = list(fan.landings.values()) if fan else []
    reached, blocked = kinds.count(Landing.REACHED), kinds.count(Landing.BLOCKED)
    sentences = ["None of its jumps lands on a new square."]
    if new := [scene.name(landing) for landing in snapshot.added]:
        sentence = "{count} of its jumps {count:lands on a new square|land on new squares}: {squares}."
        sentences = [say(sentence, count=len(new), squares=listed(new))]
    if reached and blocked:
        sentences.append(f"Skipped: {reached} already reached, {blocked} blocked.")
    elif reached:
        sentences.append(f"Skipped: {reached} already reached.")
    elif blocked:
        sentences.append(f"Skipped: {blocked} blocked.")
    return Caption(
        say(_TAKING[snapshot.search.frontier], square=scene.name(square)),
        (" ".join(sentences), *_contact(snapshot, len(kinds))),
    )


def _contact(snapshot: Snapshot, tried: int) -> list[str]:
    """What to say of a step that adds a square which the other side holds."""
    meeting = set(snapshot.meeting) if snapshot.two_sided else set()
    shared = listed([snapshot.scene.name(it) for it in snapshot.added if it in meeting], most=4)
    if not (shared and snapshot.current):
        return []
    if snapshot.search.has_layers:
        return [f"Both sides hold {shared}, but the layer is finished first."]
    if untried := len(snapshot.board.landings(snapshot.current)) - tried:
        sentence = "Both sides hold {shared}, and it stops with {untried:# jump|# jumps} untried."
        return [say(sentence, shared=shared, untried=untried)]
    return [f"Both sides hold {shared}, and it stops at once."]


def result_title(result: Snapshot) -> str:
    start = result.origin_name(Side.START)
    if result.scene.end is None:
        return f"{start}: distance map"
    end = result.scene.name(result.scene.end)
    if result.moves is None:
        return f"{start} → {end}: no route"
    return say("{start} → {end}: {moves} {moves:move|moves}", start=start, end=end, moves=result.moves)


def result_caption(result: Snapshot) -> Caption:
    scene = result.scene
    if scene.end is None:
        return Caption("Distance map", _flood_summary(result), is_result=True)
    if result.moves is None:
        return Caption("No route", _why_no_route(result, scene.end), is_result=True)
    headline = say("{moves} {moves:move|moves}", moves=result.moves)
    return Caption(headline, _why_so_many(result, result.moves, scene.name(scene.end)), is_result=True)


def tallies_legend(scene: Scene) -> str:
    start = scene.name(scene.start or (0, 0))
    return f"A violet number counts the shortest routes from {start} to its square."


def all_routes_caption(result: Snapshot) -> Caption:
    lines = tallies_legend(result.scene), "Each is the sum of the numbers that lead to it."
    return result_caption(result)._replace(lines=lines)


def _flood_summary(result: Snapshot) -> tuple[str, str]:
    reach, start = result.sides[Side.START], result.origin_name(Side.START)
    farthest = say(
        "The farthest square is {depth:# move|# moves} from {start}.", depth=reach.deepest, start=start
    )
    if missed := result.board.open_count - reach.reached:
        return farthest, say("{missed:# open square|# open squares} cannot be reached.", missed=missed)
    return farthest, "Every open square is reached."


def _why_no_route(result: Snapshot, end: Square) -> tuple[str, str]:
    scene, side = result.scene, result.ran_out or Side.START
    ran_out = say(_RAN_OUT[side], origin=result.origin_name(side), reached=result.sides[side].reached)
    if not result.board.is_open(end):
        return ran_out, _unsafe(scene, end)
    goal = scene.name(end) if side is Side.START else result.origin_name(Side.START)
    return ran_out, f"No jump leads anywhere new, and it never reached {goal}."


def _why_so_many(result: Snapshot, moves: int, end: str) -> tuple[str, ...]:
    search, start, fewer = result.search, result.origin_name(Side.START), moves - 1
    if not moves:
        return (f"The start and the end are the same square, {start}.",)
    if not search.finds_all_routes:
        claims = {
            Promise.FEWEST_MOVES: "It promises that no route is shorter.",
            Promise.A_ROUTE: "It does not promise the fewest moves.",
            Promise.NOTHING: "It is faulty, so there may be a shorter one.",
        }
        return f"The search has found a route from {start} to {end}.", claims[search.promise]
    if not result.two_sided:
        return (
            f"The search from {start} first reaches {end} in layer {moves}.",
            f"No earlier layer holds it, so {fewer} is too few.",
        )
    near, far = (reach.depth(result.meeting[0]) for reach in result.sides.values())
    sentence = (
        "The frontiers meet on {count:# square|# squares}: "
        "{near:# move|# moves} from {start} + {far} from {end}."
    )
    return (
        say(sentence, count=len(result.meeting), near=near, start=start, far=far, end=end),
        f"They had no square in common a layer ago, so {fewer} is too few.",
    )


def route_text(scene: Scene, route: Sequence[Square], whole: bool = True) -> str:
    """The route's squares. Unless it is to be whole, its middle gives way so that it fits a line."""
    most = 5 if scene.size <= 100 else 4
    if has_names(scene.size):
        most = 11
    if whole or len(route) <= most:
        return " → ".join(map(scene.name, route))
    return " → ".join([*map(scene.name, route[: most - 1]), "…", scene.name(route[-1])])


def with_route(caption: Caption, scene: Scene, route: Sequence[Square] | None) -> Caption:
    """For a slide: a result's first sentence, and then its route."""
    if not route:
        return caption
    return caption._replace(lines=(caption.lines[0], route_text(scene, route, whole=False)))
