"""The sentences that say what a search is doing, and what it found."""

from collections.abc import Sequence

from explorer.board.scene import Scene
from explorer.board.square import Square, has_names
from explorer.playback.picture import Caption, Fan, Landing
from explorer.solver.layer import Side
from explorer.solver.searches import FAULTY, FLOOD
from explorer.trace.trace import Snapshot, Trace
from explorer.words import counted, listed


def prompt_caption(scene: Scene, painting: bool) -> Caption:
    """What to do before there is a search."""
    noun = scene.piece.noun
    if painting:
        how = f"The {noun} jumps over blocks, but cannot land on one. Drag from a block to erase."
        return Caption("Drag to paint blocks", (how, "Then switch back to Ends."))
    if scene.start is None:
        return Caption(
            "Click a start square",
            (f"Then click an end square, and watch the search find the {noun}’s fewest moves.",),
        )
    more = ""
    if scene.position:
        own = "white" if scene.position.mover_is_white(scene.start) else "black"
        more = f" Click an enemy man to capture it, or another {own} knight to start from there."
    return Caption("Now click the end square", (f"The {noun} starts on {scene.name(scene.start)}.{more}",))


def origin_name(trace: Trace, side: Side) -> str:
    return trace.scene.name(trace.origins[side])


def _unsafe(scene: Scene, end: Square) -> str:
    verb = "defends" if scene.position and scene.position.man_at(end) else "attacks"
    return f"The enemy {verb} {scene.name(end)}, so the {scene.piece.noun} may not land there."


def layer_caption(snapshot: Snapshot) -> Caption:
    trace = snapshot.trace
    if len(trace.origins) > 1:
        rule = "The search stops when the two sides share a square."
    elif trace.scene.end and not trace.board.is_open(trace.scene.end):
        rule = f"{_unsafe(trace.scene, trace.scene.end)} This shows where it can go."
    elif trace.scene.end:
        rule = f"The search stops when a layer holds {trace.scene.name(trace.scene.end)}."
    else:
        rule = "The flood stops when a layer finds nothing new."
    if not snapshot.turn:
        origins = " and ".join(dict.fromkeys(origin_name(trace, side) for side in trace.origins))
        return Caption("Ready to search", (f"So far it has reached only {origins}.", rule))
    origin, depth = origin_name(trace, snapshot.side), snapshot.spans[snapshot.side].depth
    size = len(trace.logs[snapshot.side].layer(depth))
    if trace.ran_out and snapshot.turn == trace.turns:
        return Caption(f"Searching from {origin}", ("No jump from the frontier lands on a new square.", rule))
    found = f"{counted(size, 'new square')}, {counted(depth, 'move')} from {origin}."
    return Caption(f"Searching from {origin}", (found, rule))


def square_caption(scene: Scene, fan: Fan) -> Caption:
    new, reached, blocked = (
        [scene.name(square) for square, landing in fan.landings.items() if landing is kind]
        for kind in Landing
    )
    if new:
        lands = "lands on a new square" if len(new) == 1 else "land on new squares"
        sentence = f"{len(new)} of its jumps {lands}: {listed(new)}"
    else:
        sentence = "None of its jumps lands on a new square"
    others = [
        f"{len(names)} {why}" for names, why in ((reached, "already reached"), (blocked, "blocked")) if names
    ]
    return Caption(
        f"Take {scene.name(fan.square)} from the queue",
        (f"{sentence}.{f' Skipped: {listed(others)}.' if others else ''}",),
    )


def live_line(snapshot: Snapshot, fan: Fan | None) -> str:
    """Which line of the pseudocode has just run: one of the @names in `solver.searches`."""
    if fan:
        return "add" if Landing.NEW in fan.landings.values() else "skip"
    if snapshot.trace.search == FLOOD:
        return "check" if snapshot.done else "loop"
    return "loop" if not snapshot.turn or (snapshot.done and snapshot.trace.ran_out) else "check"


def answer_text(trace: Trace) -> str:
    return "no route" if trace.moves is None else f"{trace.moves} move{'' if trace.moves == 1 else 's'}"


def result_title(trace: Trace) -> str:
    start, end = origin_name(trace, Side.START), trace.scene.end
    return f"{start} → {trace.scene.name(end)}: {answer_text(trace)}" if end else f"{start}: distance map"


def result_caption(trace: Trace) -> Caption:
    scene, spans = trace.scene, trace.latest.spans
    start = origin_name(trace, Side.START)
    if scene.end is None:
        reach, missed = spans[Side.START], trace.board.open_count - spans[Side.START].tail
        lines = (
            f"The farthest square is {counted(reach.depth, 'move')} from {start}.",
            f"{counted(missed, 'open square')} cannot be reached."
            if missed
            else "Every open square is reached.",
        )
        return Caption("Distance map", lines, is_result=True)
    end = scene.name(scene.end)
    if trace.ran_out:
        side = trace.ran_out
        ran_out = (
            f"The search from the {side}, {origin_name(trace, side)}, ran out after "
            f"{counted(spans[side].tail, 'square')}."
        )
        why = f"No jump leads anywhere new, and it never reached {end if side is Side.START else start}."
        if not trace.board.is_open(scene.end):
            why = _unsafe(scene, scene.end)
        return Caption("No route", (ran_out, why), is_result=True)
    return Caption(answer_text(trace), _reason(trace, start, end), is_result=True)


def _reason(trace: Trace, start: str, end: str) -> tuple[str, ...]:
    if not trace.moves:
        return (f"The start and the end are the same square, {start}.",)
    too_few = f"so {trace.moves - 1} is too few."
    if len(trace.logs) == 1:
        return (
            f"The search from {start} first reaches {end} in layer {trace.moves}.",
            f"No earlier layer holds it, {too_few}",
        )
    from_start, from_end = (log.depths[trace.meeting[0]] for log in trace.logs.values())
    depths = f"{counted(from_start, 'move')} from {start} + {from_end} from {end}"
    if trace.search == FAULTY:
        return (f"It stopped at first contact: {depths}.",)
    return (
        f"The frontiers meet on {counted(len(trace.meeting), 'square')}: {depths}.",
        f"They had no square in common a layer ago, {too_few}",
    )


def route_text(scene: Scene, route: Sequence[Square], whole: bool = True) -> str:
    """The route's squares. Unless it is to be whole, its middle gives way so that it fits a line."""
    most = 11 if has_names(scene.size) else 5 if scene.size <= 100 else 4
    if whole or len(route) <= most:
        return " → ".join(map(scene.name, route))
    return " → ".join([*map(scene.name, route[: most - 1]), "…", scene.name(route[-1])])
