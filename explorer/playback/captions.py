"""The sentences that say what a search is doing."""

from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.playback.graph_captions import estimate_warning, node_caption
from explorer.playback.picture import Caption, Landing
from explorer.playback.pointing import fan_of_step, tries_moves
from explorer.solver.searches import Frontier
from explorer.trace.snapshot import Entry, Snapshot
from explorer.words import listed, say

_TAKING = {Frontier.QUEUE: "Take {square} from the queue", Frontier.STACK: "Take {square} from the stack"}
_WHY = {Frontier.QUEUE: "It was first in the queue.", Frontier.STACK: "It was added last, so it was on top."}


def step_caption(snapshot: Snapshot, one_square: bool) -> Caption:
    if not snapshot.turn:
        return _ready_caption(snapshot)
    if one_square and snapshot.scene.own_graph and (entry := snapshot.current_entry):
        return node_caption(snapshot, entry)
    if (
        one_square
        and (entry := snapshot.current_entry)
        and not (snapshot.search.has_layers or snapshot.two_sided)
    ):
        return _entry_caption(snapshot, entry)
    if one_square and snapshot.current:
        return _square_caption(snapshot, snapshot.current)
    searched, origin = snapshot.sides[snapshot.side], snapshot.origin_name(snapshot.side)
    if not searched.waiting:
        found = snapshot.scene.say("No new square can be reached from the frontier.")
    elif snapshot.search.has_layers:
        sentence = "{size:# new square|# new squares}, {depth:# move|# moves} from {origin}."
        found = snapshot.scene.say(
            sentence, size=searched.layer_size(searched.deepest), depth=searched.deepest, origin=origin
        )
    else:
        found = _progress(snapshot)
    return Caption(f"Searching from {origin}", (found, _stopping_rule(snapshot)))


def skipping_caption(snapshot: Snapshot) -> Caption:
    return Caption("Searching…", (_progress(snapshot),))


def meeting_caption(snapshot: Snapshot) -> Caption:
    return Caption("The frontiers meet" if snapshot.two_sided else "The end is reached")


def _progress(snapshot: Snapshot) -> str:
    return snapshot.scene.say("{reached:# square|# squares} reached so far.", reached=snapshot.reached)


def _ready_caption(snapshot: Snapshot) -> Caption:
    start = end = snapshot.origin_name(Side.START)
    if snapshot.two_sided:
        end = snapshot.origin_name(Side.END)
    reached = f"So far it has reached only {start}."
    if end != start:
        reached = f"So far it has reached only {start} and {end}."
    warning = estimate_warning(snapshot.scene, snapshot.search)
    return Caption("Ready to search", (warning or reached, _stopping_rule(snapshot)))


def _stopping_rule(snapshot: Snapshot) -> str:
    scene = snapshot.scene
    if snapshot.two_sided:
        return scene.say("The search stops when the two sides share a square.")
    if scene.end is None and not snapshot.search.has_layers:
        return scene.say("The search stops when there are no squares left to take.")
    if scene.end is None:
        return "The search stops when a layer finds nothing new."
    if not snapshot.graph.is_open(scene.end):
        return " ".join((unsafe(scene, scene.end), "Here is where it can go."))
    end = scene.name(scene.end)
    if snapshot.search.has_layers:
        return f"The search stops when a layer contains {end}."
    return f"The search stops when it takes {end}."


def unsafe(scene: Scene, square: Square) -> str:
    end, piece = scene.name(square), scene.piece.noun
    if scene.position and scene.position.man_at(square):
        return f"The enemy defends {end}, so the {piece} may not land there."
    return f"The enemy attacks {end}, so the {piece} may not land there."


def _square_caption(snapshot: Snapshot, square: Square) -> Caption:
    scene, fan = snapshot.scene, fan_of_step(snapshot)
    kinds = list(fan.landings.values()) if fan else []
    reached, blocked = kinds.count(Landing.REACHED), kinds.count(Landing.BLOCKED)
    sentences = ["None of its moves lands on a new square."]
    if new := [scene.name(landing) for landing in snapshot.added]:
        sentence = "{count} of its moves {count:lands on a new square|land on new squares}: {squares}."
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


def _entry_caption(snapshot: Snapshot, entry: Entry) -> Caption:
    """Return why a search without layers takes this square, and what it adds."""
    search, square = snapshot.search, snapshot.scene.name(entry.square)
    if entry.is_stale:
        why = "It was added twice, and has already been taken."
        if search.counts_costs:
            why = f"This entry costs {entry.depth:,}, but {square} was already taken for less."
        return Caption(f"Skip {square}: it is stale", (why, "Nothing is added."))
    if search.frontier in _TAKING:
        headline, why = say(_TAKING[search.frontier], square=square), _WHY[search.frontier]
    elif not search.estimator:
        headline = f"Take {square}: cost {entry.depth:,}"
        why = "No square in the queue had a lower cost."
    elif not search.counts_costs:
        headline = f"Take {square}: estimate {entry.estimate:,}"
        why = "No square in the queue looked closer to the end."
    else:
        headline = f"Take {square}: {entry.depth:,} + {entry.estimate:,} = {entry.depth + entry.estimate:,}"
        why = "No square in the queue had a lower total."
    return Caption(
        headline, (why, _adds(snapshot) if tries_moves(snapshot) else "It is the end, so the search stops.")
    )


def _adds(snapshot: Snapshot) -> str:
    name, entries = snapshot.graph.name, snapshot.added_entries
    new = [name(entry.node) for entry in entries if entry.earlier_depth is None]
    again = [entry for entry in entries if entry.earlier_depth is not None]
    sentences = [f"It adds {listed(new, 6)}."] if new else []
    if again and snapshot.search.counts_costs:
        ways = [f"{name(entry.node)} for {entry.depth:,}, not {entry.earlier_depth:,}" for entry in again[:2]]
        sentences.append(f"A cheaper way: {'; '.join(ways)}.")
    elif again:
        squares = listed([name(entry.node) for entry in again], 4)
        sentences.append(f"Added again, at depth {again[0].depth:,}: {squares}.")
    return " ".join(sentences) or "It adds nothing."


def _contact(snapshot: Snapshot, tried: int) -> list[str]:
    """Return what to say of a step that adds a square which the other side holds."""
    meeting = set(snapshot.meeting) if snapshot.two_sided else set()
    shared = listed([snapshot.scene.name(square) for square in snapshot.added if square in meeting], most=4)
    if not (shared and snapshot.current):
        return []
    if snapshot.search.has_layers:
        return [f"Both sides have reached {shared}, but we finish the layer first."]
    if untried := len(snapshot.board.landings(snapshot.current)) - tried:
        sentence = "Both sides have reached {shared}. It stops with {untried:# move|# moves} untried."
        return [say(sentence, shared=shared, untried=untried)]
    return [f"Both sides have reached {shared}, so it stops at once."]
